package headunit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"povel/dialog"
	"povel/grammars"
	"povel/internal/spool"
	"povel/internal/textfile"
)

const (
	logFormat = 1
	maxEvent  = 1 << 20 // bytes of a line
)

// A logLine is one line of a drive's log: how the drive began, or an event.
type logLine struct {
	Format  int                 `json:"format,omitempty"`
	Options *dialog.Options     `json:"options,omitempty"`
	Entries map[string][]string `json:"entries,omitempty"` // of lists, beside those in files
	Event   *dialog.Event       `json:"event,omitempty"`
}

// Log appends every event of the drive to a file as a line of JSON, for Replay. Call it
// before Run, and finish afterwards. The driver's irritation is never stored, so replayed prompts may be longer.
func (u *Unit) Log(path string) (finish func() error, err error) {
	if err := dropCutLine(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	w := spool.New(file, func(err error) { u.Report(fmt.Errorf("the log is behind: %w", err)) })
	out := json.NewEncoder(w)
	u.Report(out.Encode(logLine{Format: logFormat, Options: &u.config.Dialog, Entries: u.config.Engine.Entries}))
	u.Observe(func(n Notice) {
		if n.Turn != nil {
			u.Report(out.Encode(logLine{Event: &n.Turn.Event}))
		}
	})
	return func() error { return errors.Join(w.Close(), file.Close()) }, nil
}

// dropCutLine removes the part of a line that a crash left at the end of a log.
func dropCutLine(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil // there is nothing to mend
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	tail := make([]byte, min(info.Size(), maxEvent))
	if _, err := file.ReadAt(tail, info.Size()-int64(len(tail))); err != nil {
		return err
	}
	last := string(tail[bytes.LastIndexByte(tail, '\n')+1:])
	for _, start := range []string{`{"event":`, `{"format":`} {
		if last != "" && (strings.HasPrefix(last, start) || strings.HasPrefix(start, last)) {
			return os.Truncate(path, info.Size()-int64(len(last)))
		}
	}
	return nil
}

// Replay runs the drives in a log through the dialogue manager. Nothing is carried out.
// Compile gives the grammar with a drive's further entries of lists.
func Replay(log io.Reader, name string, compile func(entries map[string][]string) (*grammars.Grammar, error), each func(Turn) error) error {
	var grammar *grammars.Grammar
	var entries map[string][]string
	var manager *dialog.Manager
	return textfile.Scan(log, name, func(_ int, text []byte) (err error) {
		var line logLine
		switch {
		case len(bytes.TrimSpace(text)) == 0:
			return nil
		case len(text) > maxEvent:
			return fmt.Errorf("a line of a log may have %d MiB at most", maxEvent>>20)
		case json.Unmarshal(text, &line) != nil:
			return errors.New("not a whole line of a drive's log")
		case line.Format == logFormat && line.Options != nil:
			if grammar == nil || !maps.EqualFunc(entries, line.Entries, slices.Equal) {
				if grammar, err = compile(line.Entries); err != nil {
					return err
				}
			}
			entries, manager = line.Entries, dialog.New(grammar, *line.Options)
			return nil
		case manager == nil || line.Event == nil:
			return fmt.Errorf("not a line of a drive's log in format %d", logFormat)
		}
		return each(Turn{Event: *line.Event, Effects: manager.Handle(*line.Event), Text: textOf(line.Event.Heard)})
	})
}

func textOf(h *dialog.Heard) string {
	if h == nil || len(h.Readings) == 0 {
		return ""
	}
	var words []string
	for _, w := range h.Readings[0] {
		words = append(words, w.Text)
	}
	return strings.Join(words, " ")
}
