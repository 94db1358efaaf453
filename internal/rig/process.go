// Package rig runs the head unit and a broker as whole programs, for tests and benchmarks.
package rig

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Patience is how long anything that should happen may take on a busy machine.
const Patience = time.Minute

// Lines gathers what a program or a connection says. It is safe for concurrent use.
type Lines struct {
	mu      sync.Mutex
	all     []string
	unread  []string
	changed chan struct{}
}

// NewLines returns Lines that hold nothing.
func NewLines() *Lines { return &Lines{changed: make(chan struct{}, 1)} }

// Add adds a line.
func (l *Lines) Add(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all, l.unread = append(l.all, line), append(l.unread, line)
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// Holding returns all the lines so far that hold a text.
func (l *Lines) Holding(text string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.all), func(line string) bool { return !strings.Contains(line, text) })
}

// Skip makes Await pass over what has come so far.
func (l *Lines) Skip() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unread = nil
}

// Await returns the first line that holds a text and has not been returned yet.
func (l *Lines) Await(text string, limit time.Duration) (string, error) {
	for late := time.After(limit); ; {
		if line, found := l.take(text); found {
			return line, nil
		}
		select {
		case <-l.changed:
		case <-late:
			all := l.Holding("")
			return "", fmt.Errorf("no %s within %v, after:\n%s", text, limit, strings.Join(all[max(0, len(all)-30):], "\n"))
		}
	}
}

func (l *Lines) take(text string) (line string, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.unread, func(line string) bool { return strings.Contains(line, text) })
	if i >= 0 {
		line = l.unread[i]
		l.unread = slices.Delete(l.unread, i, i+1)
	}
	return line, i >= 0
}

// A Process is a running program with the lines of both its outputs.
type Process struct {
	*os.Process
	*Lines
	Stdin io.WriteCloser
	page  string
	ended chan struct{}
	err   error
}

// Start starts a program, which the caller ends. Its standard error may be set to go elsewhere.
func Start(cmd *exec.Cmd) (*Process, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if cmd.Stdout = w; cmd.Stderr == nil {
		cmd.Stderr = w
	}
	p := &Process{Lines: NewLines(), ended: make(chan struct{})}
	if p.Stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	p.Process = cmd.Process
	go func() {
		defer close(p.ended)
		defer r.Close()
		lines := bufio.NewScanner(r)
		for lines.Buffer(nil, 16<<20); lines.Scan(); {
			p.Add(lines.Text())
		}
		p.err = cmd.Wait()
	}()
	return p, nil
}

// Page returns the address of a head unit's page.
func (p *Process) Page() (url string, err error) {
	const lead = "The page is at "
	if p.page == "" {
		p.page, err = p.Await(lead, Patience)
	}
	return strings.TrimPrefix(p.page, lead), err
}

// Kill ends the program at once, and reads the last that it printed.
func (p *Process) Kill() {
	_ = p.Process.Kill() // it may have ended
	<-p.ended
}

// Stop asks the program to end, and returns how it did.
func (p *Process) Stop() error {
	_ = p.Signal(syscall.SIGTERM) // it may have ended
	defer time.AfterFunc(Patience, p.Kill).Stop()
	<-p.ended
	return p.err
}

// Megabytes reads one of Linux's figures on the program, such as VmHWM, or 0 if it has ended.
func Megabytes(p *os.Process, field string) (kilobytes float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	_, value, _ := strings.Cut(string(status), field+":")
	_, _ = fmt.Sscan(value, &kilobytes)
	return kilobytes * 1024 / 1e6
}

// Text returns the message that types a turn.
func Text(turn string) string {
	quoted, _ := json.Marshal(turn) // a string always can be
	return `{"type":"text","text":` + string(quoted) + "}"
}
