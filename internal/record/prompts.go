package record

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"povel/dictionaries"
	"povel/grammars"
)

// A Prompt is a sentence to say, with the commands that it asks for, if any.
type Prompt struct {
	Text     string
	Commands []grammars.Command
}

const (
	variations      = 12 // tried of each example
	refusalInterval = 6  // every so many prompts, one must fire nothing
)

// Prompts returns what a speaker is to say, in order. The sentences are the
// dictionaries' examples, with other names, numbers and
// forms of address; sentences drawn from the wordings would not be grammatical.
// Every beginning of the list is spread over the devices and their actions.
// If devices are named, there are prompts for those alone.
func Prompts(g *grammars.Grammar, speaker string, devices []string) ([]Prompt, error) {
	for _, name := range devices {
		if !slices.ContainsFunc(g.Dictionaries(), func(f *dictionaries.File) bool { return f.Device == name }) {
			return nil, fmt.Errorf("there is no device %q", name)
		}
	}
	seed := fnv.New64a()
	seed.Write([]byte(strings.ToLower(speaker)))
	v := newVarier(g, rand.New(rand.NewPCG(seed.Sum64(), 0)))
	var orders, refusals [][]Prompt
	for _, file := range g.Dictionaries() {
		if len(devices) == 0 || slices.Contains(devices, file.Device) {
			orders, refusals = append(orders, v.orders(file)), append(refusals, v.refusals(file))
		}
	}
	var all []Prompt
	rest := v.interleave(refusals)
	for _, p := range v.interleave(orders) {
		if all = append(all, p); (len(all)+1)%refusalInterval == 0 && len(rest) > 0 {
			all, rest = append(all, rest[0]), rest[1:]
		}
	}
	if all == nil {
		return nil, errors.New("the dictionaries have no examples that work with these lists and have their numbers spelled")
	}
	return append(all, rest...), nil
}

func (v *varier) orders(file *dictionaries.File) []Prompt {
	var actions [][]Prompt
	for _, action := range file.Actions {
		var examples [][]Prompt
		for _, example := range action.Examples {
			var prompts []Prompt
			for range variations {
				text, slots := v.vary(example, action)
				prompts = v.appendTrue(prompts, Prompt{text, []grammars.Command{{Device: file.Device, Action: action.Name, Slots: slots}}})
			}
			examples = append(examples, prompts)
		}
		actions = append(actions, v.interleave(examples))
	}
	return v.interleave(actions)
}

func (v *varier) refusals(file *dictionaries.File) (prompts []Prompt) {
	for _, i := range v.random.Perm(len(file.Refuse)) {
		prompts = v.appendTrue(prompts, Prompt{Text: file.Refuse[i].Text})
	}
	return prompts
}

// appendTrue adds a prompt if it is new, can be read in one way only, and means
// in this car, with these lists, what its label says.
func (v *varier) appendTrue(prompts []Prompt, p Prompt) []Prompt {
	p.Text = strings.Join(strings.Fields(p.Text), " ")
	first, _ := utf8.DecodeRuneInString(p.Text)
	if v.seen[key(p.Text)] || !unicode.IsLetter(first) || strings.ContainsFunc(p.Text, unicode.IsDigit) {
		return prompts
	}
	if !slices.EqualFunc(v.grammar.Parse(grammars.Split(p.Text)).Commands, p.Commands, grammars.Command.Equal) {
		return prompts
	}
	v.seen[key(p.Text)] = true
	return append(prompts, p)
}

// interleave takes the first of each group, in random order, then the second of each, and so on.
func (v *varier) interleave(groups [][]Prompt) (all []Prompt) {
	for round := 0; len(groups) > 0; round++ {
		groups = slices.DeleteFunc(groups, func(group []Prompt) bool { return round >= len(group) })
		for _, i := range v.random.Perm(len(groups)) {
			all = append(all, groups[i][round])
		}
	}
	return all
}

// key is the same for texts that are said alike.
func key(text string) string { return strings.Join(grammars.Split(text), " ") }
