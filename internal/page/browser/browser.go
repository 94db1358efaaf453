// Package browser drives a headless Chromium through its DevTools protocol, for
// the page's tests and benchmark.
package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const patience = time.Minute

// Params are the parameters of a call.
type Params = map[string]any

// A Tab is a browser with one tab. It is not safe for concurrent use.
type Tab struct {
	process *exec.Cmd
	dir     string
	conn    *websocket.Conn
	session string
	calls   int
}

// Open starts a browser that can reach nothing but loopback. The caller closes it.
func Open(program string) (_ *Tab, err error) {
	t := &Tab{}
	if t.dir, err = os.MkdirTemp("", "povel-browser"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			t.Close()
		}
	}()
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-extensions", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0", "--user-data-dir=" + t.dir}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	t.process = exec.Command(program, append(args, "about:blank")...)
	log, err := t.process.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := t.process.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "DevTools listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return t, t.attach(address)
		}
	}
	return nil, fmt.Errorf("%s ended as it started", program)
}

func (t *Tab) attach(address string) (err error) {
	if t.conn, _, err = websocket.Dial(context.Background(), address, nil); err != nil {
		return err
	}
	t.conn.SetReadLimit(-1)
	var got struct{ TargetID, SessionID string }
	if err := t.Call("Target.createTarget", Params{"url": "about:blank"}, &got); err != nil {
		return err
	}
	err = t.Call("Target.attachToTarget", Params{"targetId": got.TargetID, "flatten": true}, &got)
	t.session = got.SessionID
	return err
}

// Close ends the browser and deletes its files.
func (t *Tab) Close() {
	if t.process != nil && t.process.Process != nil {
		if t.session = ""; t.conn == nil || t.Call("Browser.close", nil, nil) != nil {
			_ = t.process.Process.Kill()
		}
		_ = t.process.Wait()
	}
	_ = os.RemoveAll(t.dir)
}

// Call calls a method of the protocol, and decodes its result into result unless that is nil.
func (t *Tab) Call(method string, params Params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	t.calls++
	request := Params{"id": t.calls, "method": method}
	if params != nil {
		request["params"] = params
	}
	if t.session != "" {
		request["sessionId"] = t.session
	}
	for err := wsjson.Write(ctx, t.conn, request); ; {
		var answer struct {
			ID            int
			Result, Error json.RawMessage
		}
		if err == nil {
			err = wsjson.Read(ctx, t.conn, &answer)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case answer.ID != t.calls: // an event
		case answer.Error != nil:
			return fmt.Errorf("%s: %s", method, answer.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(answer.Result, result)
		}
	}
}

// Eval runs a script, waits if it gives a promise, and decodes its value into result unless that is nil.
func (t *Tab) Eval(script string, result any) error {
	var got struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	got.Result.Value = result
	err := t.Call("Runtime.evaluate", Params{"expression": script, "returnByValue": true, "awaitPromise": true}, &got)
	if got.ExceptionDetails != nil {
		return errors.New(string(got.ExceptionDetails))
	}
	return err
}

// Await waits until a script's value is true.
func (t *Tab) Await(condition string) (err error) {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(30 * time.Millisecond) {
		var met bool
		if err = t.Eval("Boolean("+condition+")", &met); met { // it fails while a page loads
			return nil
		}
	}
	return errors.Join(fmt.Errorf("never true: %s", condition), err)
}
