package headunit

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"povel"
	"povel/dialog"
	"povel/internal/textfile"
)

const logFormat = 1

// A logLine is one line of a drive's log: how the drive began, or an event.
type logLine struct {
	Format  int                 `json:"format,omitempty"`
	Options *dialog.Options     `json:"options,omitempty"`
	Entries map[string][]string `json:"entries,omitempty"` // of lists, beside those in files
	Event   *dialog.Event       `json:"event,omitempty"`
}

// Log writes every event of the drive as a line of JSON, for Replay. Call it before Run.
// The driver's irritation is never stored, so replayed prompts may be longer.
func (u *Unit) Log(w io.Writer) error {
	out := json.NewEncoder(w)
	var failed error
	u.Observe(func(n Notice) {
		if n.Turn != nil && n.Turn.Event.Irritated == nil && failed == nil {
			failed = out.Encode(logLine{Event: &n.Turn.Event})
			u.Report(failed)
		}
	})
	return out.Encode(logLine{Format: logFormat, Options: &u.config.Dialog, Entries: u.config.Engine.Entries})
}

// Replay runs the drives in a log through the dialogue manager. Nothing is carried out.
func Replay(path string, o povel.Options, each func(Turn) error) error {
	var manager *dialog.Manager
	return textfile.ScanFile(path, func(_ int, text []byte) error {
		var line logLine
		switch err := json.Unmarshal(text, &line); {
		case err != nil:
			return err
		case line.Format == logFormat && line.Options != nil:
			o.Entries = line.Entries
			engine, err := povel.New(o)
			if err == nil {
				manager = dialog.New(engine.Grammar(), *line.Options)
			}
			return err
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
