package hmm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"povel/asr/htk"
)

// A phone numbers a base phone of the model. noPhone is a missing context.
type phone = int32

const noPhone phone = 0

// A triphone is a logical name; either context may be noPhone.
type triphone struct{ left, centre, right phone }

// key packs t for fast maps.
func (t triphone) key() uint64 {
	return uint64(t.left)<<42 | uint64(t.centre)<<21 | uint64(t.right)
}

// A phoneSet is the model's logical names, parsed.
type phoneSet struct {
	contexts bool
	names    []string
	numbers  map[string]phone
	physical map[uint64]int32
	variants [][]variant // by centre phone
}

type variant struct {
	triphone
	hmm int32
}

func newPhoneSet(model *htk.Model, noContext bool) phoneSet {
	s := phoneSet{
		names: []string{""}, numbers: map[string]phone{"": noPhone}, variants: make([][]variant, 1),
		physical: make(map[uint64]int32, len(model.Logical)),
	}
	for name, hmm := range model.Logical {
		left, centre, right := "", name, ""
		if !noContext {
			left, centre, right = htk.SplitName(name)
		}
		t := triphone{s.number(left), s.number(centre), s.number(right)}
		s.contexts = s.contexts || t.left != noPhone || t.right != noPhone
		s.physical[t.key()] = hmm
		s.variants[t.centre] = append(s.variants[t.centre], variant{t, hmm})
	}
	return s
}

func (s *phoneSet) number(name string) phone {
	p, ok := s.numbers[name]
	if !ok {
		p = phone(len(s.names))
		s.numbers[name] = p
		s.names, s.variants = append(s.names, name), append(s.variants, nil)
	}
	return p
}

func (s *phoneSet) name(t triphone) string {
	return htk.JoinName(s.names[t.left], s.names[t.centre], s.names[t.right])
}

// context returns p as the context of a neighbour.
func (s *phoneSet) context(p phone) phone {
	if !s.contexts {
		return noPhone
	}
	return p
}

// within returns the name of a word's i-th phone, without context from other words.
func (s *phoneSet) within(word []phone, i int) triphone {
	t := triphone{centre: word[i]}
	if i > 0 {
		t.left = s.context(word[i-1])
	}
	if i+1 < len(word) {
		t.right = s.context(word[i+1])
	}
	return t
}

// covers reports whether v belongs in the pseudo-phone t, which lacks a context.
func (t triphone) covers(v variant) bool {
	return (t.left == noPhone || t.left == v.left) && (t.right == noPhone || t.right == v.right)
}

// has reports whether t is a model, or can be pooled from some.
func (s *phoneSet) has(t triphone) bool {
	if _, ok := s.physical[t.key()]; ok {
		return true
	}
	return (t.left == noPhone || t.right == noPhone) && slices.ContainsFunc(s.variants[t.centre], t.covers)
}

// across adds to t the contexts that neighbouring words give, as far as the
// model knows them, in the order in which Julius tries.
func (s *phoneSet) across(t triphone, left, right phone) triphone {
	if wider := (triphone{t.left, t.centre, right}); t.right == noPhone && s.has(wider) {
		t = wider
	}
	if wider := (triphone{left, t.centre, t.right}); t.left == noPhone && s.has(wider) {
		t = wider
	}
	return t
}

// spell numbers the phones of a word, and checks that there is a model for each.
func (s *phoneSet) spell(names []string) ([]phone, error) {
	if len(names) == 0 {
		return nil, errors.New("there are no phones")
	}
	word := make([]phone, len(names))
	for i, name := range names {
		if word[i] = s.numbers[name]; word[i] == noPhone {
			return nil, fmt.Errorf("the acoustic model has no phone %q", name)
		}
	}
	for i := range word {
		if t := s.within(word, i); !s.has(t) {
			return nil, fmt.Errorf("the acoustic model has no %q", s.name(t))
		}
	}
	return word, nil
}

// Check reports why a word with these phones cannot be recognised, or nil if it can.
func (a *Acoustic) Check(phones []string) error {
	_, err := a.phones.spell(phones)
	return err
}

// units numbers the HMMs of a graph: first the model's, then the pseudo-phones
// that stand in for missing ones by pooling the states of all that match.
type units struct {
	*Acoustic
	pseudo   []htk.HMM // in their States, pools follow the model's states
	pseudoOf map[uint64]int32
	pools    [][]int32 // of states

	// Emissions number the states and pools that the graph uses, so that no others are scored.
	sources []source
	numbers map[int32]int32
}

// A source is one of the model's states, or a pool of emissions.
type source struct {
	state int32
	pool  []int32
}

// emission returns the number of one of an HMM's States. It changes u only for a new one.
func (u *units) emission(state int32) int32 {
	n, ok := u.numbers[state]
	if !ok {
		s := source{state: state}
		if pool := int(state) - len(u.places); pool >= 0 {
			for _, member := range u.pools[pool] {
				s.pool = append(s.pool, u.emission(member))
			}
		}
		n = int32(len(u.sources))
		u.sources, u.numbers[state] = append(u.sources, s), n
	}
	return n
}

func (u *units) hmm(unit int32) *htk.HMM {
	if n := len(u.model.HMMs); int(unit) >= n {
		return &u.pseudo[int(unit)-n]
	}
	return &u.model.HMMs[unit]
}

// of returns the unit for t, which the phone set has. It changes u only for a
// name that it has not seen.
func (u *units) of(t triphone) int32 {
	if unit, ok := u.phones.physical[t.key()]; ok {
		return unit
	}
	unit, ok := u.pseudoOf[t.key()]
	if !ok {
		unit = int32(len(u.model.HMMs) + len(u.pseudo))
		u.pseudo, u.pseudoOf[t.key()] = append(u.pseudo, u.pool(t)), unit
	}
	return unit
}

// pool makes a pseudo-phone, with the transitions of its longest member.
func (u *units) pool(t triphone) htk.HMM {
	var members []int32
	for _, v := range u.phones.variants[t.centre] {
		if t.covers(v) {
			members = append(members, v.hmm)
		}
	}
	slices.SortFunc(members, func(a, b int32) int {
		return cmp.Or(len(u.hmm(b).States)-len(u.hmm(a).States), int(a-b))
	})
	longest := u.hmm(members[0])
	pseudo := htk.HMM{Name: "{" + u.phones.name(t) + "}", Transitions: longest.Transitions}
	for i := range longest.States {
		var states []int32
		for _, m := range members {
			if own := u.hmm(m).States; i < len(own) {
				states = append(states, own[i])
			}
		}
		slices.Sort(states)
		if states = slices.Compact(states); len(states) > 1 {
			u.pools = append(u.pools, states)
			states = []int32{int32(len(u.places) + len(u.pools) - 1)}
		}
		pseudo.States = append(pseudo.States, states[0])
	}
	return pseudo
}
