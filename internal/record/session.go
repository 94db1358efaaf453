// Package record prompts a speaker through sentences of the dictionaries, and
// stores what they say with a manifest for evaluation and training.
package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	patience      = 10 * second // before silence is reported
	perLetter     = 1.5         // frames; nobody speaks faster
	slowPerLetter = 10          // nor, after a second's grace, slower
	belowLastTake = 20          // decibels; softer sounds are breath, or other people
)

const keysHelp = "Type r (redo the last), s (skip), p (pause) or q (quit), and Enter. Enter alone ends a sentence by hand."

// A Session is one sitting of one speaker.
type Session struct {
	Folder  *Folder
	Prompts []Prompt      // all of the speaker's, in order
	Count   int           // how many of them the folder is to hold
	Pause   time.Duration // that ends a sentence
	Source  Source
	Keys    io.Reader // the speaker's keyboard; nil if there is none
	Live    bool      // the speaker sees the screen, and so can be asked again
	Screen  io.Writer

	frames   frames
	cutter   cutter
	keys     chan string
	queue    []Prompt
	recorded int
	last     *turn // the one that r goes back to
	peak     float64
}

// A turn is a prompt, with its file if it has been said.
type turn struct {
	Prompt
	file string
}

var errQuit = errors.New("the speaker quit")

// Run records until the folder holds Count sentences, the speaker quits or the
// sound ends. Each sentence is on disk before the next is shown. It returns how
// many the folder holds, and how many it should.
func (s *Session) Run() (recorded, wanted int, err error) {
	s.Count = min(s.Count, len(s.Prompts))
	if s.queue, s.recorded, err = s.Folder.Remaining(s.Prompts); err == nil && s.recorded < s.Count {
		err = s.run()
	}
	if errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
		err = nil
	}
	return s.recorded, s.Count, err
}

func (s *Session) run() error {
	if err := s.Folder.create(); err != nil {
		return err
	}
	s.frames, s.cutter, s.peak = frames{source: s.Source}, cutter{pause: int(s.Pause.Seconds() * second)}, quietest
	s.say("Say each sentence as you would in the car, then wait. Some are meant to make no sense to it.")
	if s.Keys != nil && s.Live {
		s.say(keysHelp)
		s.keys = make(chan string, 16)
		go func() {
			for lines := bufio.NewScanner(s.Keys); lines.Scan(); {
				s.keys <- strings.ToLower(strings.TrimSpace(lines.Text()))
			}
		}()
	}
	for len(s.queue) > 0 && s.recorded < s.Count {
		if err := s.play(&turn{Prompt: s.queue[0]}); err != nil {
			return err
		}
	}
	return nil
}

// play shows a prompt until it is said or skipped, or the speaker goes back.
func (s *Session) play(t *turn) error {
	for {
		if t.file == "" {
			s.say("\n%d/%d  %s", s.recorded+1, s.Count, t.Text)
		} else {
			s.say("\nagain  %s", t.Text)
		}
		heard, key, err := s.listen(t.Text)
		switch {
		case err != nil:
			return err
		case heard.samples != nil:
			if again, err := s.keep(t, heard); !again {
				return err
			}
		case key == "q":
			return errQuit
		case key == "s":
			if t.file == "" {
				s.queue = s.queue[1:]
			}
			return nil
		case key == "r" && s.last != nil && t.file == "":
			return s.play(s.last)
		case key == "p":
			if err := s.rest(); err != nil {
				return err
			}
		case key != "r" && key != "":
			s.say(keysHelp)
		}
	}
}

// keep stores a take, and reports whether the speaker should try it again.
func (s *Session) keep(t *turn, heard take) (again bool, err error) {
	if t.file != "" {
		err = s.Folder.store(t.file, heard.samples)
	} else if t.file, err = s.Folder.add(t.Prompt, heard.samples); err == nil {
		s.queue, s.recorded = s.queue[1:], s.recorded+1
	}
	if err != nil {
		return false, err
	}
	s.last, s.peak = t, heard.peak
	s.say("  saved %s (%.1f s)", t.file, float64(len(heard.samples))/frame/second)
	if warning := heard.warning(); warning != "" {
		s.say("  %s", warning)
	}
	if heard.speech > second+slowPerLetter*utf8.RuneCountInString(t.Text) {
		s.say("  That was long for this sentence. Check that it holds nothing else.")
	}
	if s.keys == nil || s.recorded < s.Count {
		return false, nil
	}
	s.say("\nThat was the last. Press Enter to finish, or r and Enter to say it again.")
	key, err := s.await()
	return key == "r", err
}

// listen returns the next utterance or, failing that, the next key.
func (s *Session) listen(text string) (heard take, key string, err error) {
	s.cutter.restart()
	for waited := 1; ; waited++ {
		select {
		case key := <-s.keys:
			if key != "" {
				return take{}, key, nil
			}
			if heard, ok := s.cutter.all(); ok {
				return heard, "", nil
			}
			s.say("  Nothing was heard.")
		default:
		}
		pause := s.cutter.pause
		samples, err := s.frames.next()
		switch {
		case errors.Is(err, io.EOF):
			pause = smoothing
		case err != nil:
			return take{}, "", err
		default:
			if s.cutter.add(samples); waited%smoothing != 0 {
				continue
			}
		}
		heard, ok := s.cutter.cut(pause)
		switch {
		case ok && s.isSpeech(heard, text):
			return heard, "", nil
		case err != nil:
			return take{}, "", err
		case ok:
			s.say("  That was too short or too soft for this sentence, and was left out.")
			s.cutter.restart()
			s.peak -= belowLastTake / 2 // the microphone may have been turned down
		case s.cutter.overrun() && !s.Live: // going on would put the wrong texts to all that follows
			return take{}, "", fmt.Errorf("the sound goes on for more than %d s without a pause", maxSpeech/second)
		case s.cutter.overrun():
			s.say("  That was %d s without a pause, and was left out. Turn the radio off, or end each sentence with Enter.", maxSpeech/second)
			s.cutter.restart()
			s.cutter.spoilt = true
		case waited == patience && s.cutter.idle():
			s.say("  Nothing is heard. If you are speaking, check the microphone and its volume.")
		}
	}
}

func (s *Session) isSpeech(heard take, text string) bool {
	return float64(heard.speech) >= perLetter*float64(utf8.RuneCountInString(text)) && heard.peak > s.peak-belowLastTake
}

func (s *Session) rest() error {
	s.say("  Paused; nothing is kept. Press Enter to go on.")
	key, err := s.await()
	if key == "q" {
		return errQuit
	}
	return err
}

// await waits for a key, while the sound flows by.
func (s *Session) await() (string, error) {
	for {
		select {
		case key := <-s.keys:
			return key, nil
		default:
		}
		samples, err := s.frames.next()
		if err != nil {
			return "", err
		}
		s.cutter.add(samples)
		s.cutter.restart()
	}
}

func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.Screen, format+"\n", args...) }
