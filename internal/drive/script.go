package drive

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"povel"
	"povel/internal/headunit"
	"povel/internal/textfile"
)

const (
	roadLoudness  = 0.02
	lorryLoudness = 0.3
	longestWait   = 3600 // seconds
	maxLine       = 1000 // bytes
	maxLines      = 100_000
)

// A Script is a drive written down: see examples/drive.txt.
type Script struct {
	Entries map[string][]string // of the run-time lists
	steps   []step
}

// A step is a line for the driver or, if that is empty, a wait.
type step struct {
	text    string
	seconds float64
}

// ReadScript reads the script at path.
func ReadScript(path string) (*Script, error) {
	s := &Script{Entries: map[string][]string{}}
	err := textfile.ScanFile(path, func(number int, line []byte) error {
		if number > maxLines || len(line) > maxLine {
			return fmt.Errorf("a script may have %d lines of %d bytes at most", maxLines, maxLine)
		}
		return s.add(strings.Join(strings.Fields(string(line)), " "))
	})
	if err == nil && s.steps == nil {
		err = fmt.Errorf("%s: the driver has nothing to say", path)
	}
	return s, err
}

func (s *Script) add(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	switch list, isList := strings.CutPrefix(key, "list "); {
	case key == "format":
		if value != "1" {
			return fmt.Errorf("the format is %q; this Povel reads format 1", value)
		}
	case key == "driver" && value != "":
		s.steps = append(s.steps, step{text: value})
	case key == "wait":
		seconds, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
		if err != nil || !(seconds >= 0 && seconds <= longestWait) {
			return fmt.Errorf("a wait is 0 to %d seconds, not %q", longestWait, value)
		}
		s.steps = append(s.steps, step{seconds: seconds})
	case isList && value != "":
		s.Entries[list] = append(s.Entries[list], value)
	default:
		return errors.New(`a line is "driver: WORDS", "wait: SECONDS" or "list NAME: ENTRY"`)
	}
	return nil
}

// Play directs a cabin through the script, and announces each line as the driver starts it.
func (s *Script) Play(ctx context.Context, c *Cabin, driver headunit.Voice, announce func(text string)) error {
	c.Noise = Rumble(5, roadLoudness)
	for _, step := range s.steps {
		c.Wait(max(step.seconds, 0.8))
		if step.text == "" || c.stopped {
			continue
		}
		samples, err := speak(ctx, driver, step.text)
		if err != nil {
			return err
		}
		announce(step.text)
		c.Say(samples)
		c.AwaitReply()
	}
	return nil
}

// speak puts a passing lorry in the place of words in brackets.
func speak(ctx context.Context, driver headunit.Voice, text string) (samples []float32, err error) {
	for i, part := range strings.Split(strings.ReplaceAll(text, "]", "["), "[") {
		if strings.Trim(part, " .,!?") == "" {
			continue
		}
		said, err := driver.Say(ctx, part)
		if err != nil {
			return nil, err
		}
		if i%2 == 1 {
			said = Rumble(float64(len(said))/povel.SampleRate, lorryLoudness)
		}
		samples = append(samples, said...)
	}
	return samples, nil
}
