package dictionaries

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// unsaid, among a Part's values, is for commands that leave the slot out.
const unsaid = "unsaid"

// An Attribute is one thing that is known of a device. Its value is a bool, a
// float64 or a string.
type Attribute struct {
	Pos
	Name     string // device.attribute
	Label    string // for a display, which leaves out an attribute without one
	Unit     string
	Shows    []string // how a display words true and false, if not as on and off
	Start    any      // in the simulated car; nil if unknown
	Min, Max float64
	Scale    float64 // if not 0, a VSS signal is the value times this, as a whole number
	By       string  // the choice slot that picks among the parts
	Parts    []Part  // at least one
}

// A Part is one place where an attribute has its own value, such as a seat.
type Part struct {
	Key   string   // device.attribute, or device.attribute.part
	Name  string   // the slot's value that picks this part alone
	Label string   // for a display: how replies word that value
	For   []string // the other values that include it
	VSS   []string // the paths of its COVESA signals
}

// A Change is what an action does to an attribute.
type Change struct {
	Pos
	Attribute *Attribute
	Sign      float64  // +1 or -1 to add or take away the value, 0 to set it
	Slots     []string // the first that the command has gives the value
	Value     any      // or else this does
	Forgets   bool     // the attribute becomes unknown

	name string
}

// Picked returns the parts that a command with these slots is about.
func (a *Attribute) Picked(slots map[string]any) []Part {
	if a.By == "" {
		return a.Parts
	}
	value, said := slots[a.By].(string)
	if !said {
		value = unsaid
	}
	return slices.DeleteFunc(slices.Clone(a.Parts), func(p Part) bool { return p.Name != value && !slices.Contains(p.For, value) })
}

// Attributes returns the attributes of all devices.
func (s *Set) Attributes() (all []*Attribute) {
	for _, f := range s.Files {
		all = append(all, f.Attributes...)
	}
	return all
}

// attribute leaves the device out of the names: it may not have been read yet.
func (d decoder) attribute(name, n *yaml.Node) *Attribute {
	a := &Attribute{Pos: d.at(name), Name: d.name(name), Min: math.Inf(-1), Max: math.Inf(1)}
	var whole Part
	given := d.fields(n, map[string]func(*yaml.Node){
		"label":     func(n *yaml.Node) { a.Label = d.text(n) },
		"unit":      func(n *yaml.Node) { a.Unit = d.text(n) },
		"shows":     func(n *yaml.Node) { a.Shows = d.texts(n) },
		"start":     func(n *yaml.Node) { a.Start = stateValue(d.text(n)) },
		"min":       func(n *yaml.Node) { a.Min = d.number(n) },
		"max":       func(n *yaml.Node) { a.Max = d.number(n) },
		"vss":       func(n *yaml.Node) { whole.VSS = d.texts(n) },
		"vss_scale": func(n *yaml.Node) { a.Scale = d.number(n) },
		"by":        func(n *yaml.Node) { a.By = d.name(n) },
		"parts": func(n *yaml.Node) {
			d.entries(n, func(name, n *yaml.Node) {
				p := Part{Name: d.name(name), Label: name.Value}
				d.fields(n, map[string]func(*yaml.Node){
					"for": func(n *yaml.Node) { p.For = d.texts(n) },
					"vss": func(n *yaml.Node) { p.VSS = d.texts(n) },
				})
				a.Parts = append(a.Parts, p)
			})
		},
	})
	if given["shows"] && len(a.Shows) != 2 {
		d.fault(name, "\"shows\" takes two words: for true and for false")
	}
	switch {
	case given["by"] != (a.Parts != nil), given["by"] && given["vss"]:
		d.fault(name, "attribute %q takes \"by\" and \"parts\" together, and then \"vss\" in each part", a.Name)
	case a.Parts == nil:
		a.Parts = []Part{whole}
	}
	return a
}

func (a *Attribute) qualify(device string) {
	a.Name = device + "." + a.Name
	for i, p := range a.Parts {
		a.Parts[i].Key = strings.TrimSuffix(a.Name+"."+p.Name, ".")
	}
}

// labelParts words the parts as the replies of an action that picks among them do.
func (a *Attribute) labelParts(action *Action) {
	slot := action.Slot(a.By)
	for i, p := range a.Parts {
		if slot != nil && slot.Choice(p.Name) != nil {
			a.Parts[i].Label = cmp.Or(slot.Choice(p.Name).Reply, p.Label)
		}
	}
}

func stateValue(text string) any {
	if number, ok := parseNumber(text); ok {
		return number
	}
	if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		return lower == "true"
	}
	return text
}

// changes reads entries such as `power: true`, `level: $level`, `level: +$by|5` and `station: "?"`.
func (d decoder) changes(n *yaml.Node) []Change {
	var changes []Change
	d.entries(n, func(name, value *yaml.Node) {
		c, text := Change{Pos: d.at(name), name: name.Value}, d.text(value)
		if i := strings.IndexAny(text, "+-"); i == 0 {
			c.Sign, text = map[byte]float64{'+': 1, '-': -1}[text[0]], text[1:]
		}
		for source := range strings.SplitSeq(text, "|") {
			if slot, isSlot := strings.CutPrefix(source, "$"); isSlot {
				c.Slots = append(c.Slots, slot)
			} else if c.Forgets = source == "?"; !c.Forgets {
				c.Value = stateValue(source)
			}
		}
		if _, isNumber := c.Value.(float64); c.Sign != 0 && c.Value != nil && !isNumber {
			d.fault(value, "only a number can be added or taken away")
		}
		changes = append(changes, c)
	})
	return changes
}

// resolveState points the action's needs, changes and replies at attributes.
// A name without a dot is of the action's own device.
func (a *Action) resolveState(device string, attributes map[string]*Attribute, found *faults) {
	find := func(name string, at Pos) *Attribute {
		if !strings.Contains(name, ".") {
			name = device + "." + name
		}
		if attributes[name] == nil {
			found.add(at, "there is no attribute %q; define it under \"attributes\"", name)
		}
		return attributes[name]
	}
	for i, need := range a.Needs {
		if a.Needs[i].Attribute = find(need.name, need.Pos); need.Sign != 0 || need.Slots != nil || need.Value == nil {
			found.add(need.Pos, "\"needs\" takes plain values")
		}
	}
	for i, change := range a.Sets {
		if a.Sets[i].Attribute = find(change.name, change.Pos); a.Sets[i].Attribute != nil {
			a.Sets[i].Attribute.labelParts(a)
		}
		if text, _ := change.Value.(string); a.Slot(text) != nil {
			found.add(change.Pos, "write $%s for the slot's value", text)
		}
		for _, key := range change.Slots {
			if slot := a.Slot(key); slot == nil || change.Sign != 0 && slot.Type != Number {
				found.add(change.Pos, "no wording of %q has a slot %q that fits here", a.Name, key)
			}
		}
	}
	for _, reply := range [][]ReplyPart{a.Reply, a.Confirm, a.Answer} {
		for i, part := range reply {
			if name, isAttribute := strings.CutPrefix(part.Slot, "@"); isAttribute {
				reply[i].Slot, reply[i].Attribute = "", find(name, a.Pos)
			} else if part.Slot != "" && a.Slot(part.Slot) == nil {
				found.add(a.Pos, "a reply of %q names slot %q, which none of its wordings has", a.Name, part.Slot)
			}
		}
	}
}
