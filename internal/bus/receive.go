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
	"sync/atomic"

	"povel/dialog"
	"povel/dictionaries"
)

// The most bytes of a message that comes in, and of the text in one.
const (
	maxMessage = 64 << 10
	maxText    = 1000
)

var errTooLong = fmt.Errorf("a message may have %d bytes at most", maxMessage)

// An input is any message that comes in.
type input struct {
	Type   string         `json:"type"`
	Values map[string]any `json:"values"`
	ID     string         `json:"id"`
	OK     *bool          `json:"ok"`
	Down   *bool          `json:"down"`
	Text   string         `json:"text"`
}

// receive decodes a message for take.
func receive(data []byte, take func(input) error) error {
	if len(data) > maxMessage {
		return errTooLong
	}
	var in input
	var wrong *json.UnmarshalTypeError
	switch err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &in); {
	case errors.As(err, &wrong) && wrong.Field != "":
		return fmt.Errorf("%q cannot be this JSON %s", wrong.Field, wrong.Value)
	case err != nil:
		return fmt.Errorf("a message is one JSON object: %w", err)
	}
	return take(in)
}

// A driver is one connection's hand on the controls.
type driver struct {
	Controls
	down atomic.Bool
}

func (d *driver) take(in input) error {
	switch {
	case in.Type == "text" && len(in.Text) > maxText:
		return fmt.Errorf("a text may have %d bytes at most", maxText)
	case in.Type == "text" && strings.TrimSpace(in.Text) != "":
		d.Type(in.Text)
	case in.Type == "text":
		return errors.New(`a text message needs "text"`)
	case in.Type != "button":
		return fmt.Errorf(`"type" is %q; Povel takes state, outcome, button and text`, in.Type)
	case in.Down == nil:
		return errors.New(`a button message needs "down": true or false`)
	case *in.Down:
		d.down.Store(true)
		d.Press()
	default:
		d.letGo()
	}
	return nil
}

// letGo is also for a connection that breaks, which would leave the microphone open.
func (d *driver) letGo() {
	if d.down.Swap(false) {
		d.Release()
	}
}

// take acts on a message from the car.
func (b *Bus) take(d *driver, in input) error {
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
	}
	return d.take(in)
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
func (b *Bus) state(values map[string]any) (err error) {
	if values == nil {
		return errors.New(`a state message needs "values"`)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if misfit := checkValue(*b.attributes.Load(), name, values[name]); misfit != nil {
			err = errors.Join(err, misfit)
			delete(values, name)
		}
	}
	if len(values) > 0 {
		b.unit.Send(dialog.Event{State: values})
	}
	return err
}

func checkValue(attributes []*dictionaries.Attribute, name string, value any) error {
	i := slices.IndexFunc(attributes, func(a *dictionaries.Attribute) bool {
		return a.Name == name || slices.ContainsFunc(a.Parts, func(p dictionaries.Part) bool { return p.Key == name || slices.Contains(p.VSS, name) })
	})
	if i < 0 {
		return fmt.Errorf("no dictionary has an attribute or a VSS path %q", name)
	}
	switch got, want := kindOf(value), kindOf(attributes[i].Start); {
	case value == nil:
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
