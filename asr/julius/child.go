package julius

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"povel/asr"
	"povel/internal/audio"
	"povel/internal/tail"
)

// readyLine is what Julius prints, and flushes, before it asks for a file name.
const readyLine = "------"

// maxLines bounds what Julius may print for one utterance.
const maxLines = 1 << 20

var errStopped = errors.New("Julius stopped") //nolint:staticcheck // a proper name

// A child is one run of Julius. It reads the name of the audio file from a
// pipe, and that name is always its own handle on a file that has no other.
type child struct {
	cmd    *exec.Cmd
	names  io.WriteCloser
	output *os.File
	lines  *bufio.Scanner
	stderr tail.Buffer
	audio  *os.File
	stop   func() error // ends it, once, and returns how it ended
}

func startChild(program, jconf string, patience time.Duration) (*child, error) {
	c := &child{cmd: exec.Command(program, "-C", jconf, "-input", "rawfile", "-walign", "-palign")}
	c.stop = sync.OnceValue(c.end)
	err := c.launch()
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("cannot find the program %s: install Julius, or give its path with --julius", program)
	}
	if err == nil {
		_, err = c.await(patience)
	}
	if err != nil {
		_ = c.stop()
		return nil, err
	}
	return c, nil
}

func (c *child) launch() (err error) {
	if c.audio, err = anonymousFile(); err != nil {
		return err
	}
	var stdout *os.File
	if c.output, stdout, err = os.Pipe(); err != nil {
		return err
	}
	defer stdout.Close()
	if c.names, err = c.cmd.StdinPipe(); err != nil {
		return err
	}
	c.lines = bufio.NewScanner(c.output)
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.ExtraFiles, c.cmd.WaitDelay = stdout, &c.stderr, []*os.File{c.audio}, time.Second
	// In a group of its own, Julius can be ended together with a script that started it.
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return c.cmd.Start()
}

func (c *child) end() error {
	_, _ = c.audio.Close(), c.output.Close()
	if c.cmd.Process == nil {
		return nil
	}
	_ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) // it has nothing to save
	return c.cmd.Wait()
}

func (c *child) recognize(samples []float32, patience time.Duration) ([]string, error) {
	if err := c.audio.Truncate(0); err != nil {
		return nil, err
	}
	if err := audio.WriteWAV(io.NewOffsetWriter(c.audio, 0), samples, asr.SampleRate); err != nil {
		return nil, err
	}
	if _, err := c.audio.Seek(0, io.SeekStart); err != nil { // on some systems Julius shares the offset
		return nil, err
	}
	_, _ = io.WriteString(c.names, "/dev/fd/3\n") // await tells if Julius has gone
	return c.await(patience)
}

// await returns what Julius prints until it is ready for a file.
func (c *child) await(patience time.Duration) (lines []string, err error) {
	if err := c.output.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	for len(lines) < maxLines && c.lines.Scan() {
		if c.lines.Text() == readyLine {
			return lines, nil
		}
		lines = append(lines, c.lines.Text())
	}
	if errors.Is(c.lines.Err(), os.ErrDeadlineExceeded) {
		return nil, fmt.Errorf("%s gave no answer for %v, and was stopped", c.cmd.Path, patience.Round(time.Second))
	}
	how := "it ended without a result; is it Julius?"
	if err := c.stop(); err != nil {
		how = err.Error()
	}
	if said := complaints(append(lines, strings.Split(string(c.stderr), "\n")...)); said != "" {
		if status := c.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() && status.Signal() != syscall.SIGKILL {
			said = how + ", after: " + said // a crash need not follow from the last complaint
		}
		how = said
	}
	return nil, fmt.Errorf("%w (%s): %s", errStopped, c.cmd.Path, how)
}

// complaints returns the first few errors of a log, without the names of Julius' functions.
func complaints(log []string) string {
	var found []string
	for _, line := range log {
		level, text, _ := strings.Cut(line, ": ")
		if !strings.EqualFold(level, "error") && level != "povel" && !strings.HasPrefix(text, "error while loading") {
			continue
		}
		if function, rest, ok := strings.Cut(text, ": "); ok && !strings.ContainsAny(function, " /.") {
			text = rest
		}
		if text = strings.TrimSpace(text); len(found) < 3 && !slices.Contains(found, text) {
			found = append(found, text)
		}
	}
	return strings.Join(found, "; ")
}
