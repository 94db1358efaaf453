package bus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"povel/dialog"
	"povel/dictionaries"
)

// An input is any message that comes in.
type input struct {
	Type   string         `json:"type"`
	Values map[string]any `json:"values"`
	ID     string         `json:"id"`
	OK     *bool          `json:"ok"`
	Down   *bool          `json:"down"`
	Text   string         `json:"text"`

	Expires float64 `json:"expires"` // Unix milliseconds
}

func decode(data []byte) (in input, err error) {
	var wrong *json.UnmarshalTypeError
	switch err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &in); {
	case !utf8.Valid(data):
		return in, errors.New("a message is UTF-8, and this is not")
	case errors.As(err, &wrong) && wrong.Field != "":
		return in, fmt.Errorf("%q cannot be this JSON %s", wrong.Field, wrong.Value)
	case err != nil:
		return in, fmt.Errorf("a message is one JSON object: %w", err)
	case in.isTurn() && in.Expires != 0 && in.Expires < float64(time.Now().UnixMilli()):
		return in, fmt.Errorf("the %s message has expired", in.Type)
	}
	return in, nil
}

// isTurn reports whether a message can lead to a command.
func (in input) isTurn() bool {
	return in.Type == "text" || in.Type == "button" && in.Down != nil && *in.Down
}

// recent holds the last ids that were seen.
type recent struct {
	mu  sync.Mutex
	ids []string
}

func (r *recent) add(id string) (isNew bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if isNew = !slices.Contains(r.ids, id); isNew {
		r.ids = append(r.ids[max(0, len(r.ids)+1-keptIDs):], id)
	}
	return isNew
}

// take acts on a message from the car.
func (b *Bus) take(c *connection, in input) error {
	select {
	case <-b.running:
	case <-b.ctx.Done():
		return nil
	}
	switch in.Type {
	case "state":
		return b.state(in.Values)
	case "outcome":
		return b.outcome(in)
	case "text":
		if len(in.ID) > maxText {
			return fmt.Errorf("an id may have %d bytes at most", maxText)
		} else if in.ID != "" && !b.texts.add(in.ID) {
			return nil // it was delivered twice
		}
	}
	return c.take(in)
}

func (b *Bus) outcome(in input) error {
	if in.OK == nil {
		return errors.New(`an outcome needs "ok": true or false`)
	}
	number, ours := strings.CutPrefix(in.ID, b.run)
	id, err := strconv.Atoi(number)
	if !ours || err != nil {
		return fmt.Errorf("no command since Povel started has the id %q", in.ID)
	}
	b.unit.Send(dialog.Event{Outcome: &dialog.Outcome{ID: id, OK: *in.OK}})
	return nil
}

// state passes on the values that fit, and names the others.
func (b *Bus) state(values map[string]any) error {
	if values == nil {
		return errors.New(`a state message needs "values"`)
	}
	var misfits []error
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := checkValue((*b.attributes.Load())[name], name, values[name]); err != nil {
			misfits = append(misfits, err)
			delete(values, name)
		}
	}
	if len(values) > 0 {
		b.unit.Send(dialog.Event{State: values})
	}
	return errors.Join(misfits...)
}

func byName(attributes []*dictionaries.Attribute) map[string]*dictionaries.Attribute {
	names := map[string]*dictionaries.Attribute{}
	for _, a := range slices.Backward(attributes) {
		names[a.Name] = a
		for _, p := range a.Parts {
			names[p.Key] = a
			for _, path := range p.VSS {
				names[path] = a
			}
		}
	}
	return names
}

func checkValue(a *dictionaries.Attribute, name string, value any) error {
	if a == nil {
		return fmt.Errorf("no dictionary has an attribute or a VSS path %q", name)
	}
	text, _ := value.(string)
	switch got, want := kindOf(value), kindOf(a.Start); {
	case value == nil:
	case len(text) > maxText:
		return fmt.Errorf("%s may have %d bytes at most", name, maxText)
	case got == "":
		return fmt.Errorf("%s cannot be an array or an object", name)
	case want != "" && got != want:
		return fmt.Errorf("%s is a %s, not a %s", name, want, got)
	}
	return nil
}

func kindOf(value any) string {
	switch value.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	}
	return ""
}
