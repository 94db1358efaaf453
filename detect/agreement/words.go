package agreement

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"povel/detect/gesture"
)

const (
	mostWords   = 3   // in an utterance that could be an answer
	mostBytes   = 64  // of its text
	mostPhones  = 16  // of its sound
	mostSounds  = 8   // remembered for a word
	mostEntries = 300 // words and candidates

	nearestSound = 0.4  // the share of phones that may differ from the nearest remembered sound
	usualSound   = 0.55 // and from all of them on average, so that a word cannot creep

	habit       = 0.75 // how often a true answer comes with its gesture
	leastChance = 0.1  // how often any other word is taken to, at the least
	// convinced is the log of how much better habit must explain a word's pairings than
	// chance does. It takes six pairings in a row, and more from a driver who nods a lot.
	convinced = 11
)

// An entry is a word that is learnt, or is a candidate.
type entry struct {
	Text   string     `json:"text,omitzero"`
	Sounds [][]string `json:"sounds,omitzero"`
	Answer Answer     `json:"answer,omitzero"`
	// Heard has a bit for each of the last 16 times that the word was heard in view
	// of the camera, and With has that bit set if a gesture came with it.
	Heard uint16                   `json:"heard"`
	With  [gesture.NumKinds]uint16 `json:"with"`
}

func (e *entry) name() string {
	if e.Text != "" {
		return e.Text
	}
	return "/" + strings.Join(e.Sounds[0], " ") + "/"
}

func count(times uint16) float64 { return float64(bits.OnesCount16(times)) }

// A vocabulary is the keyword learner.
type vocabulary struct {
	Entries []*entry `json:"words"` // the longest unheard first
	// How often words of no known meaning were heard, and came with each gesture.
	Heard float64                   `json:"heard"`
	With  [gesture.NumKinds]float64 `json:"with"`
}

// find returns the entry of an utterance, or nil. Two texts have to be equal, but
// where either side has none, their sounds need only be near.
func (v *vocabulary) find(u Utterance) (best *entry) {
	least := math.Inf(1)
	for _, e := range v.Entries {
		if u.Text != "" && e.Text == u.Text {
			return e
		}
		if u.Text != "" && e.Text != "" || len(u.Phones) == 0 {
			continue
		}
		nearest, mean := math.Inf(1), 0.0
		for _, sound := range e.Sounds {
			d := unlikeness(sound, u.Phones)
			nearest, mean = min(nearest, d), mean+d/float64(len(e.Sounds))
		}
		if nearest <= nearestSound && mean <= usualSound && nearest < least {
			best, least = e, nearest
		}
	}
	return best
}

// SoundAlike reports whether a Learner could take one run of phones for the other.
func SoundAlike(a, b []string) bool {
	return min(len(a), len(b)) > 0 && max(len(a), len(b)) <= mostPhones && unlikeness(a, b) <= nearestSound
}

// unlikeness returns the share of phones that differ. A word with a prefix is
// wholly unlike the word, since prefixes negate.
func unlikeness(a, b []string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	d := edits(a, b)
	if len(b) >= len(a)+2 && edits(a, b[2:]) <= d-2 {
		return 1
	}
	return float64(d) / float64(len(b))
}

// edits is Levenshtein's distance.
func edits(a, b []string) int {
	var row [mostPhones + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// note records that an utterance came with a gesture, or with none.
func (v *vocabulary) note(u Utterance, with gesture.Kind) *entry {
	e := v.touch(u)
	e.Heard = e.Heard<<1 | 1
	for kind := range e.With {
		e.With[kind] <<= 1
	}
	if with != gesture.None {
		e.With[with] |= 1
	}
	if e.Answer != Neither {
		return e
	}
	v.Heard++
	if with != gesture.None {
		v.With[with]++
	}
	if v.Heard > 400 { // habits change
		v.Heard, v.With[gesture.Nod], v.With[gesture.Shake] = v.Heard/2, v.With[gesture.Nod]/2, v.With[gesture.Shake]/2
	}
	return e
}

// touch makes the utterance's entry, new if need be, the last one heard.
func (v *vocabulary) touch(u Utterance) *entry {
	e := v.find(u)
	if e == nil {
		e = &entry{Text: u.Text}
	}
	if len(u.Phones) > 0 {
		if len(e.Sounds) == mostSounds {
			e.Sounds = slices.Delete(e.Sounds, 1, 2) // the first is its name
		}
		e.Sounds = append(e.Sounds, u.Phones)
	}
	v.Entries = slices.DeleteFunc(v.Entries, func(other *entry) bool { return other == e })
	if len(v.Entries) >= mostEntries {
		stale := max(0, slices.IndexFunc(v.Entries, func(other *entry) bool { return other.Answer == Neither }))
		v.Entries = slices.Delete(v.Entries, stale, stale+1)
	}
	v.Entries = append(v.Entries, e)
	return e
}

// goesWith reports whether a candidate comes with a gesture far too often for chance,
// which is how often the other words do.
func (v *vocabulary) goesWith(e *entry, kind gesture.Kind) bool {
	heard, with := count(e.Heard), count(e.With[kind])
	others := max(0, v.With[kind]-with)
	chance := max(leastChance, others/(max(others, v.Heard-heard)+25)) // a few words prove little
	return chance < habit && with*math.Log(habit/chance)+(heard-with)*math.Log((1-habit)/(1-chance)) >= convinced
}

// learn gives a candidate its meaning. Its pairings were then no chance.
func (v *vocabulary) learn(e *entry, kind gesture.Kind) {
	e.Answer = Meaning(kind)
	v.Heard, v.With[kind] = max(0, v.Heard-count(e.Heard)), max(0, v.With[kind]-count(e.With[kind]))
}

// contradicted reports whether a learnt word has lately come more with the opposite gesture.
func (e *entry) contradicted() bool {
	own, opposite := count(e.With[gesture.Nod]), count(e.With[gesture.Shake])
	if e.Answer == No {
		own, opposite = opposite, own
	}
	return opposite >= 3 && opposite > own
}
