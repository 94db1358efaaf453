package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"povel/internal/audio"
)

// An attachedCar is the other end of a running povel listen --stdio. It reads standard error too.
type attachedCar struct {
	*testing.T
	in    io.Writer
	lines chan string
}

func attachCar(t *testing.T, args ...string) attachedCar {
	var silence bytes.Buffer
	if err := audio.WriteWAV(&silence, make([]float32, 120*audio.Rate), audio.Rate); err != nil {
		t.Fatal(err)
	}
	args = append([]string{"listen", "--stdio", "--page", "none", "--synthesiser", "none", "--audio", tempFile(t, "silence.wav", silence.String())}, args...)
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	car, status := attachedCar{t, in, make(chan string, 1000)}, make(chan int)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		code := run(ctx, args, stdin, stdout, stdout)
		stdout.Close()
		status <- code
	}()
	go func() {
		defer close(car.lines)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			car.lines <- lines.Text()
		}
	}()
	t.Cleanup(func() {
		stop()
		if in.Close(); <-status != 0 {
			t.Error("povel listen failed")
		}
	})
	return car
}

// await returns the next line that holds a text.
func (c attachedCar) await(text string) string {
	c.Helper()
	for deadline, passed := time.After(time.Minute), ""; ; {
		select {
		case line, more := <-c.lines:
			if strings.Contains(line, text) {
				return line
			}
			if passed += line + "\n"; more {
				continue
			}
		case <-deadline:
		}
		c.Fatalf("no %s in:\n%s", text, passed)
	}
}

func (c attachedCar) say(text, want string) string {
	c.Helper()
	fmt.Fprintf(c.in, `{"type":"text","text":%q}`+"\n", text)
	return c.await(want)
}

func TestADeviceIsDroppedIntoARunningUnit(t *testing.T) {
	dir := t.TempDir()
	drop := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wheel, err := os.ReadFile("../../examples/wheel_heating.yaml")
	if err != nil {
		t.Fatal(err)
	}
	car := attachCar(t, "--watch", dir)
	car.await(`"running":true`)
	car.say("aký mám dojazd", "Zisťujem dojazd") // a real car's state is unknown
	fmt.Fprintln(car.in, `{"type":"state","values":{"Vehicle.Powertrain.Range":3000}}`)
	car.say("aký mám dojazd", "3 kilometre")

	drop("wheel.yaml", string(wheel))
	car.await("Reloaded")
	var command struct{ ID string }
	if err := json.Unmarshal([]byte(car.say("zohrej mi volant", `"device":"wheel_heating","action":"on"`)), &command); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintf(car.in, `{"type":"outcome","id":%q,"ok":false}`+"\n", command.ID)
	car.await("Nepodarilo sa")

	drop("wheel.yaml", string(wheel[:bytes.Index(wheel, []byte("zohrej"))]))
	car.await("wheel.yaml is refused")
	drop("contact.txt", "\ufeffPeter Kováč\r\n")
	car.await("Reloaded")
	car.say("vypni ohrev volantu", `"device":"wheel_heating","action":"off"`)
	car.say("zavolaj Petrovi", "Mám zavolať Petrovi Kováčovi?")
}

func TestWrongBusFlags(t *testing.T) {
	for _, flags := range []string{"--stdio --audio -", "--websocket --page none", "--mqtt http://localhost"} {
		if got := call(t, "", append([]string{"listen"}, strings.Fields(flags)...)...); got.status != 2 {
			t.Errorf("%s: %+v", flags, got)
		}
	}
}
