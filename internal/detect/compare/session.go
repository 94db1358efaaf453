package compare

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"povel/detect/agreement"
	"povel/detect/gesture"
	"povel/internal/detect/signers"
	"povel/internal/detect/trial"
)

const (
	firstYes = "áno"

	spokenNods   = 0.8 // the share of nods that come with a word
	ownWord      = 0.7 // the share of words for yes that are the subject's own
	silentAgrees = 0.3 // words for yes without a nod, for each nod
	chatterEvery = 6.0 // seconds
)

type word struct {
	agreement.Utterance
	nod int // the index of the nod that it agrees with; alone or chatter if there is none
}

const (
	alone = -1 - iota
	chatter
)

// A session is one subject's tracks end to end, with generated words.
type session struct {
	trial.Recording // its Truth holds nods only
	windows         []gesture.Window
	words           []word
}

func newSession(tracks []signers.Track, random *rand.Rand) *session {
	var s session
	end := 0.0
	for _, i := range random.Perm(len(tracks)) {
		r, _ := trial.FromTrack(tracks[i])
		start := end + 2
		for _, f := range r.Frames {
			f.Time += start
			s.Frames, end = append(s.Frames, f), f.Time
		}
		for _, e := range r.Truth {
			if e.Kind == gesture.Nod {
				s.Truth = append(s.Truth, gesture.Event{Start: start + e.Start, End: start + e.End})
			}
		}
	}
	s.windows = s.Windows()
	s.addWords(end, random)
	return &s
}

func (s *session) addWords(end float64, random *rand.Rand) {
	say := func(text string, at float64, nod int) {
		s.words = append(s.words, word{agreement.Utterance{Text: text, Start: at, End: at + 0.4}, nod})
	}
	yes := func() string {
		if random.Float64() < ownWord {
			return "hej"
		}
		return firstYes
	}
	for i, e := range s.Truth {
		if random.Float64() < spokenNods {
			say(yes(), e.Start+1.5*random.Float64()-0.5, i)
		}
		if at := end * random.Float64(); random.Float64() < silentAgrees && s.nodAt(at, agreement.Reach) < 0 {
			say(yes(), at, alone)
		}
	}
	others := rand.NewZipf(random, 1.2, 2, 100)
	for range int(end / chatterEvery) {
		say(fmt.Sprint("slovo", others.Uint64()), end*random.Float64(), chatter)
	}
	slices.SortFunc(s.words, func(a, b word) int { return cmp.Compare(a.End, b.End) })
}

// nodAt returns the index of the nod within a margin of a time, or -1.
func (s *session) nodAt(time, margin float64) int {
	return slices.IndexFunc(s.Truth, func(e gesture.Event) bool { return e.Start-margin <= time && time <= e.End+margin })
}

// A judge says how much like agreement a window and a word are.
type judge struct {
	window func(gesture.Window) float64
	word   func(word) float64
}

// rates returns the share of agreements found at the two rates. A nod and its
// word are one agreement, found if either is. Every window outside a nod, and every
// other word, may be a false positive.
func (s *session) rates(j judge) (found [2]float64) {
	positives := make([]float64, len(s.Truth))
	var negatives []float64
	add := func(nod int, score float64) {
		switch nod {
		case chatter:
			negatives = append(negatives, score)
		case alone:
			positives = append(positives, score)
		default:
			positives[nod] = max(positives[nod], score)
		}
	}
	for _, w := range s.windows {
		if nod := s.nodAt(w.Time, 0); nod >= 0 {
			add(nod, j.window(w))
		} else {
			add(chatter, j.window(w))
		}
	}
	for _, w := range s.words {
		add(w.nod, j.word(w))
	}
	slices.Sort(negatives)
	for i, rate := range [...]float64{UsualRate, StrictRate} {
		threshold := negatives[int((1-rate)*float64(len(negatives)))]
		for _, score := range positives {
			if score > threshold {
				found[i] += 1 / float64(len(positives))
			}
		}
	}
	return found
}
