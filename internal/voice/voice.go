// Package voice turns text into sound with an outside synthesiser.
package voice

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"povel/internal/audio"
	"povel/internal/tail"
)

// Espeak is the default Synthesiser.
const Espeak Synthesiser = "espeak-ng -v sk -b 1 --stdout"

// What one text may take.
const (
	timeLimit  = 8 * time.Second
	maxOutput  = 16 << 20 // bytes
	maxSeconds = 120
)

// A Synthesiser is a program and its arguments, parted by spaces. It reads UTF-8
// text from standard input and writes WAV to standard output. No shell is
// involved, and the text is never an argument.
type Synthesiser string

// Say returns the text as mono samples at audio.Rate, without silence at either end.
func (s Synthesiser) Say(ctx context.Context, text string) ([]float32, error) {
	args := strings.Fields(string(s))
	if len(args) == 0 {
		return nil, errors.New("no synthesiser is named")
	}
	wav, err := run(ctx, args, plain(text))
	if err != nil {
		return nil, fmt.Errorf("cannot speak with %s: %w", args[0], err)
	}
	reader, err := audio.NewReader(bytes.NewReader(wav), "the output of "+args[0])
	if err != nil {
		return nil, err
	}
	var all []float32
	err = reader.Each(func(samples []float32) error {
		if all = append(all, samples...); len(all) > maxSeconds*audio.Rate {
			return fmt.Errorf("%s spoke for over %d s", args[0], maxSeconds)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return trim(all), nil
}

func run(ctx context.Context, args []string, text string) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(timeLimit, func() { stop(fmt.Errorf("it took over %v", timeLimit)) }).Stop()
	wav := &head{limit: maxOutput, full: func() { stop(fmt.Errorf("it wrote over %d MiB", maxOutput>>20)) }}
	complaint := new(tail.Buffer)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(text+"\n"), wav, complaint, time.Second
	// In a group of its own, a script is ended together with what it started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w %s", err, bytes.TrimSpace(*complaint))
	}
	return wav.data, context.Cause(ctx)
}

// A head keeps the beginning of what is written to it.
type head struct {
	data  []byte
	limit int
	full  func()
}

func (h *head) Write(p []byte) (int, error) {
	room := h.limit - len(h.data)
	if h.data = append(h.data, p[:min(len(p), room)]...); len(p) > room {
		h.full()
	}
	return len(p), nil
}

// Legible puts spaces for control characters, which a terminal or a synthesiser would obey.
func Legible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// plain drops what a synthesiser may take for markup, since a reply can hold a name from the phone book.
func plain(text string) string {
	return strings.NewReplacer("[", " ", "]", " ", "<", " ", ">", " ").Replace(Legible(text))
}

func trim(samples []float32) []float32 {
	sounds := func(v float32) bool { return max(v, -v) > 0.002 }
	end := len(samples)
	for end > 0 && !sounds(samples[end-1]) {
		end--
	}
	return samples[max(0, slices.IndexFunc(samples, sounds)):end]
}
