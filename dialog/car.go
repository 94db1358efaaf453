package dialog

import (
	"maps"
	"math"
	"slices"

	"povel/dictionaries"
	"povel/grammars"
)

// maxPlanDepth bounds how many actions may prepare for one another.
const maxPlanDepth = 3

// A car is what is known of the devices' attributes, by part. An unknown one is absent.
type car struct {
	grammar *grammars.Grammar
	state   map[string]any
}

func (c car) clone() car { return car{c.grammar, maps.Clone(c.state)} }

// report takes the car's own word on attributes. Nil makes one unknown.
func (c car) report(values map[string]any) {
	for _, a := range c.grammar.Attributes() {
		for _, part := range a.Parts {
			for _, name := range append([]string{a.Name, part.Key}, part.VSS...) {
				value, given := values[name]
				if number, ok := value.(float64); ok && a.Scale != 0 && slices.Contains(part.VSS, name) {
					value = math.Round(number/a.Scale*10) / 10
				}
				if given {
					c.set(part.Key, value)
				}
			}
		}
	}
}

func (c car) set(key string, value any) {
	switch value := value.(type) {
	case bool, float64, string:
		c.state[key] = value
	case int:
		c.state[key] = float64(value)
	default:
		delete(c.state, key)
	}
}

// A step is a command that was applied, with the values that it replaced.
type step struct {
	Order
	before map[string]any // nil for a value that was unknown
}

// apply changes the state as the command's action says it will.
func (c car) apply(command grammars.Command) step {
	s := step{Order{Command: command, Sets: map[string]any{}, VSS: map[string]any{}}, map[string]any{}}
	for _, change := range c.grammar.Action(command).Sets {
		given := givenValue(change, command)
		if given == nil && !change.Forgets {
			continue
		}
		for _, part := range change.Attribute.Picked(command.Slots) {
			s.before[part.Key] = c.state[part.Key]
			value := newValue(change, c.state[part.Key], given)
			if c.set(part.Key, value); value == nil {
				continue
			}
			s.Sets[part.Key] = value
			if number, ok := value.(float64); ok && change.Attribute.Scale != 0 {
				value = math.Round(number * change.Attribute.Scale)
			}
			for _, path := range part.VSS {
				s.VSS[path] = value
			}
		}
	}
	return s
}

func givenValue(change dictionaries.Change, command grammars.Command) any {
	for _, key := range change.Slots {
		if value, said := command.Slots[key]; said {
			return value
		}
	}
	return change.Value
}

func newValue(change dictionaries.Change, old, given any) any {
	if change.Sign == 0 {
		return given
	}
	from, known := old.(float64)
	if !known {
		return nil
	}
	by, _ := given.(float64)
	return min(max(math.Round((from+change.Sign*by)*1000)/1000, change.Attribute.Min), change.Attribute.Max)
}

// isRelative reports whether a command moves something by a step, so that saying it again does more.
func (c car) isRelative(command grammars.Command) bool {
	return slices.ContainsFunc(c.grammar.Action(command).Sets, func(change dictionaries.Change) bool { return change.Sign != 0 })
}

// atLimit reports whether a step was relative and could move nothing.
func (c car) atLimit(s step) bool {
	return c.isRelative(s.Command) && len(s.Sets) > 0 && maps.Equal(s.Sets, s.before)
}

// plan applies a command, after whatever brings about what it needs. A need is
// taken as met where the state is unknown: the car will say if it was not.
func (c car) plan(command grammars.Command, depth int) (steps []step, ok bool) {
	for _, need := range c.grammar.Action(command).Needs {
		unmet := func(p dictionaries.Part) bool { return c.state[p.Key] != nil && c.state[p.Key] != need.Value }
		if !slices.ContainsFunc(need.Attribute.Picked(command.Slots), unmet) {
			continue
		}
		first, found := c.setter(need.Attribute, need.Value, command.Slots[need.Attribute.By])
		if !found || depth == maxPlanDepth {
			return nil, false
		}
		more, ok := c.plan(first, depth+1)
		if !ok {
			return nil, false
		}
		steps = append(steps, more...)
	}
	return append(steps, c.apply(command)), true
}

// search returns the command with the fewest side effects among those that fit
// makes of the actions that change an attribute. It never picks one that needs a yes.
func (c car) search(a *dictionaries.Attribute, part any, fit func(*dictionaries.Action, dictionaries.Change) (slots map[string]any, cost int)) (best grammars.Command, found bool) {
	least := math.MaxInt
	for _, f := range c.grammar.Dictionaries() {
		for _, action := range f.Actions {
			for _, change := range action.Sets {
				if change.Attribute != a || action.Confirm != nil || part != nil && action.Slot(a.By) == nil {
					continue
				}
				slots, cost := fit(action, change)
				if slots != nil && part != nil {
					slots[a.By] = part
				}
				command := grammars.Command{Device: f.Device, Action: action.Name, Slots: slots}
				if cost += len(action.Sets); slots != nil && cost < least && action.Takes(slots) && !c.grammar.Lacks(command) {
					best, least, found = command, cost, true
				}
			}
		}
	}
	return best, found
}

// setter finds a command that gives an attribute a value.
func (c car) setter(a *dictionaries.Attribute, value, part any) (grammars.Command, bool) {
	return c.search(a, part, func(action *dictionaries.Action, change dictionaries.Change) (map[string]any, int) {
		if change.Sign != 0 {
			return nil, 0
		}
		if change.Value == value {
			return map[string]any{}, 0
		}
		for _, key := range change.Slots {
			slot := action.Slot(key)
			number, isNumber := value.(float64)
			text, isText := value.(string)
			if isNumber && slot.Type == dictionaries.Number && slot.Holds(number) || isText && slot.Choice(text) != nil ||
				isText && c.grammar.Listed(slot, text) {
				return map[string]any{key: value}, 10
			}
		}
		return nil, 0
	})
}

// reverser finds a command that takes back a relative change.
func (c car) reverser(done dictionaries.Change, command grammars.Command) (grammars.Command, bool) {
	by := givenValue(done, command)
	return c.search(done.Attribute, command.Slots[done.Attribute.By], func(_ *dictionaries.Action, change dictionaries.Change) (map[string]any, int) {
		switch {
		case change.Sign != -done.Sign:
			return nil, 0
		case change.Value == by:
			return map[string]any{}, 0
		case change.Slots != nil:
			return map[string]any{change.Slots[0]: by}, 0
		}
		return nil, 0
	})
}

// undo applies the commands that restore what a step changed, except the parts in keep.
func (c car) undo(s step, keep map[string]bool) (steps []step) {
	action := c.grammar.Action(s.Command)
	if action == nil || action.Final {
		return nil
	}
	for _, change := range action.Sets {
		for _, command := range c.restorers(s, change, keep) {
			steps = append(steps, c.apply(command))
		}
	}
	return steps
}

func (c car) restorers(s step, change dictionaries.Change, keep map[string]bool) (commands []grammars.Command) {
	a := change.Attribute
	oldValue := func(p dictionaries.Part) any {
		if now, isSwitch := s.Sets[p.Key].(bool); isSwitch && s.before[p.Key] == nil {
			return !now // whoever switches a thing on had it off
		}
		return s.before[p.Key]
	}
	picked := a.Picked(s.Slots)
	changed := slices.DeleteFunc(slices.Clone(picked), func(p dictionaries.Part) bool {
		_, touched := s.before[p.Key]
		return !touched || keep[p.Key] || change.Forgets || oldValue(p) != nil && oldValue(p) == c.state[p.Key]
	})
	if len(changed) == 0 {
		return nil
	}
	alike := len(changed) == len(picked) && !slices.ContainsFunc(changed, func(p dictionaries.Part) bool { return oldValue(p) != oldValue(changed[0]) })
	if alike {
		changed = changed[:1]
	}
	for _, p := range changed {
		var part any = p.Name
		if alike {
			part = s.Slots[a.By]
		}
		if old := oldValue(p); old != nil {
			if command, ok := c.setter(a, old, part); ok {
				commands = append(commands, command)
			}
		}
	}
	if len(commands) < len(changed) && change.Sign != 0 {
		if command, ok := c.reverser(change, s.Command); ok {
			return []grammars.Command{command}
		}
	}
	return commands
}
