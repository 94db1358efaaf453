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
	"time"

	"povel/internal/audio"
)

// Espeak is the default Synthesiser.
const Espeak Synthesiser = "espeak-ng -v sk -b 1 --stdout"

const timeLimit = 20 * time.Second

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
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	var complaint strings.Builder
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(plain(text)+"\n"), &complaint, time.Second
	wav, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot speak with %s: %w %s", args[0], err, strings.TrimSpace(complaint.String()))
	}
	reader, err := audio.NewReader(bytes.NewReader(wav), "the output of "+args[0])
	if err != nil {
		return nil, err
	}
	samples, err := reader.All()
	return trim(samples), err
}

// plain drops what a synthesiser may take for markup, since a reply can hold a name from the phone book.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune("[]<>", r) {
			return ' '
		}
		return r
	}, text)
}

func trim(samples []float32) []float32 {
	sounds := func(v float32) bool { return max(v, -v) > 0.002 }
	end := len(samples)
	for end > 0 && !sounds(samples[end-1]) {
		end--
	}
	return samples[max(0, slices.IndexFunc(samples, sounds)):end]
}
