package mkdfa

import (
	"slices"

	"povel/internal/textfile"
)

// maxDepth is how many rules deep a grammar may nest.
const maxDepth = 10_000

// A compiler turns each symbol into its smallest automaton, from the words up.
// Symbols that are defined through each other form a group, found by Tarjan's
// method, and share one automaton with a state for each.
type compiler struct {
	*grammar
	budget
	order map[string]int // place on the stack
	stack []string
	// shapes holds each finished symbol's group, with the symbol's own start and stop.
	shapes  map[string]*automaton
	reduced map[string]*automaton
}

// compile returns the smallest automata that read the sentences backwards and forwards.
func compile(g *grammar) (backward, forward *automaton, err error) {
	c := compiler{grammar: g, budget: newBudget(g.size), order: map[string]int{}, shapes: map[string]*automaton{}, reduced: map[string]*automaton{}}
	if _, err := c.visit(g.start); err != nil {
		return nil, nil, err
	}
	if forward, err = c.automaton(g.start); err != nil {
		return nil, nil, err
	}
	backward, err = c.deterministic(forward.reversed())
	return backward, forward, c.at(g.rules[g.start][0], err)
}

func (c *compiler) at(r rule, err error) error {
	if err == nil {
		return nil
	}
	return &textfile.Error{File: c.file, Line: r.line, Err: err}
}

// visit builds the groups below a symbol, and returns the lowest place on the stack that it reaches.
func (c *compiler) visit(symbol string) (low int, err error) {
	place := len(c.stack)
	if place >= maxDepth {
		return 0, textfile.Errorf(c.file, c.rules[symbol][0].line, "the rules nest more than %d deep", maxDepth)
	}
	c.order[symbol], low = place, place
	c.stack = append(c.stack, symbol)
	for _, r := range c.rules[symbol] {
		for _, part := range r.body {
			if c.rules[part] == nil || c.shapes[part] != nil {
				continue
			}
			reached, onStack := c.order[part]
			if !onStack {
				if reached, err = c.visit(part); err != nil {
					return 0, err
				}
			}
			low = min(low, reached)
		}
	}
	if low == place {
		err = c.buildGroup(c.stack[place:])
		c.stack = c.stack[:place]
	}
	return low, err
}

// recursesLeft tells at which end the rules of a group refer to the group.
func (c *compiler) recursesLeft(group []string, states map[string]int32) (bool, error) {
	inGroup := func(symbol string) bool { _, ok := states[symbol]; return ok }
	left, right := true, true
	for _, symbol := range group {
		for _, r := range c.rules[symbol] {
			left = left && !slices.ContainsFunc(r.body[1:], inGroup)
			right = right && !slices.ContainsFunc(r.body[:len(r.body)-1], inGroup)
			if !left && !right {
				return false, textfile.Errorf(c.file, r.line,
					"%s contains itself with words on both sides; a rule may recur at its start or at its end only", symbol)
			}
		}
	}
	return left, nil
}

// buildGroup makes the automaton of a group. With left recursion a symbol's
// state is where it has been read, with right recursion where it is to come.
func (c *compiler) buildGroup(group []string) error {
	a := &automaton{}
	outside := a.addState()
	states := map[string]int32{}
	for _, symbol := range group {
		states[symbol] = a.addState()
	}
	left, err := c.recursesLeft(group, states)
	if err != nil {
		return err
	}
	for _, symbol := range group {
		for _, r := range c.rules[symbol] {
			from, to, body := states[symbol], outside, r.body
			if left {
				from, to = to, from
				if state, ok := states[body[0]]; ok {
					from, body = state, body[1:]
				}
			} else if state, ok := states[body[len(body)-1]]; ok {
				to, body = state, body[:len(body)-1]
			}
			if err := c.addPath(a, r, from, body, to); err != nil {
				return err
			}
		}
	}
	for _, symbol := range group {
		shape := &automaton{arcs: a.arcs, starts: []int32{states[symbol]}, stops: []int32{outside}}
		if left {
			shape.starts, shape.stops = shape.stops, shape.starts
		}
		c.shapes[symbol] = shape
	}
	return nil
}

func (c *compiler) addPath(a *automaton, r rule, from int32, body []string, to int32) error {
	for _, symbol := range body {
		next := a.addState()
		if category, ok := c.categories[symbol]; ok {
			a.addArc(from, category, next)
		} else {
			part, err := c.automaton(symbol)
			if err != nil {
				return err
			}
			if err := c.spend(a.insert(part, from, next)); err != nil {
				return c.at(r, err)
			}
		}
		from = next
	}
	a.addArc(from, empty, to)
	return nil
}

// automaton returns the smallest automaton of a symbol whose group is built.
func (c *compiler) automaton(symbol string) (*automaton, error) {
	if a := c.reduced[symbol]; a != nil {
		return a, nil
	}
	first := c.rules[symbol][0]
	a, err := c.minimal(c.shapes[symbol])
	if err != nil {
		return nil, c.at(first, err)
	}
	if len(a.stops) == 0 {
		return nil, textfile.Errorf(c.file, first.line, "%s never ends: give it a rule that does not contain it", symbol)
	}
	c.reduced[symbol] = a
	return a, nil
}
