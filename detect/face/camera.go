package face

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"povel/internal/tail"
)

// ProgramName is the program that looks at the pictures.
const ProgramName = "povel-camera"

const (
	defaultPatience = 20 * time.Second
	firstPause      = 250 * time.Millisecond
	longestPause    = 30 * time.Second
)

// A Camera says how to run the camera program.
type Camera struct {
	Source   string        // a device, such as /dev/video0, or a video file
	Program  string        // if empty, ProgramName beside this program or on PATH
	Draw     string        // a video file to write, with the tracking drawn on
	Patience time.Duration // a program silent for so long is killed; 20 s if zero
}

// FindProgram returns the path of the camera program: beside this one, or on PATH.
func FindProgram() (string, error) {
	if self, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), ProgramName)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(ProgramName)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside this program nor on PATH; 'make camera' builds it", ProgramName)
	}
	return path, nil
}

// Run calls each for every frame of the source, as fast as they can be had, until
// the source or ctx ends. The program has ended when Run returns.
func (c Camera) Run(ctx context.Context, each func(Frame)) error { return c.run(ctx, each) }

// Watch is Run for a head unit. It plays a file at its own pace, and counts
// Frame.Time from the call of Watch. When the program fails or falls silent,
// Watch tells down why and starts it again, after a pause that grows while it
// keeps failing. It returns when ctx ends, or a file has been played to its end.
// Both functions are called on the caller's goroutine.
func (c Camera) Watch(ctx context.Context, each func(Frame), down func(error)) {
	start, pause, last := time.Now(), firstPause, 0.0
	for {
		began, first, offset := time.Now(), true, 0.0
		err := c.run(ctx, func(f Frame) {
			if first {
				first, offset = false, max(time.Since(start).Seconds(), last)-f.Time
			}
			f.Time += offset
			last = f.Time
			each(f)
		}, "--real-time")
		if err == nil || ctx.Err() != nil {
			return
		}
		down(err)
		if time.Since(began) > longestPause {
			pause = firstPause
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			pause = min(2*pause, longestPause)
		}
	}
}

func (c Camera) run(ctx context.Context, each func(Frame), flags ...string) (err error) {
	if c.Program == "" {
		if c.Program, err = FindProgram(); err != nil {
			return err
		}
	}
	if c.Draw != "" {
		flags = append(flags, "--draw", c.Draw)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(ctx, c.Program, append(flags, "--tethered", "--", c.Source)...)
	var said tail.Buffer
	cmd.Stderr, cmd.WaitDelay = &said, time.Second
	// The program quits when this pipe closes, as it does however we die.
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	lines, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { lines.Close() })()

	patience := cmp.Or(c.Patience, defaultPatience)
	watchdog := time.AfterFunc(patience, func() { stop(fmt.Errorf("%s: no picture for %v", c.Source, patience)) })
	defer watchdog.Stop()
	if err := Read(lines, ProgramName, func(f Frame) {
		watchdog.Stop()
		each(f)
		watchdog.Reset(patience)
	}); err != nil {
		stop(err)
	}
	err = cmd.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return c.explain(err, said)
}

// explain prefers the program's own last words to its exit status.
func (c Camera) explain(err error, said tail.Buffer) error {
	if err == nil {
		return nil
	}
	text := strings.TrimSpace(string(said))
	text = text[strings.LastIndexByte(text, '\n')+1:]
	if own, ok := strings.CutPrefix(text, ProgramName+": "); ok {
		return errors.New(own)
	}
	if text != "" {
		text = ", after: " + text
	}
	return fmt.Errorf("%s: %s ended with %w%s", c.Source, ProgramName, err, text)
}
