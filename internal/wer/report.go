package wer

import (
	"cmp"
	"maps"
	"slices"
)

// A Score is the error rates, as fractions, of some utterances.
type Score struct {
	WER float64 `json:"wer"`
	Counts
	SER         float64   `json:"ser"`
	CER         *float64  `json:"cer,omitempty"`
	Interval    *Interval `json:"interval,omitempty"` // of WER
	SERInterval *Interval `json:"ser_interval,omitempty"`
	CERInterval *Interval `json:"cer_interval,omitempty"`
}

// Options say what Measure finds beyond the word and sentence errors of the whole.
type Options struct {
	Characters bool
	Intervals  bool
	Utterances bool // a row, with its alignment, for each
	Confusions int  // how many of the commonest errors
	Groupings  []Grouping
}

// A Grouping sorts utterances into groups, such as by speaker.
type Grouping struct {
	By    string
	Label func(id string) string
}

// A Group is the utterances that have one label in a Grouping.
type Group struct {
	By   string `json:"by"`
	Name string `json:"name"`
	Score
}

// An Utterance is one pair's errors.
type Utterance struct {
	ID  string `json:"id"`
	Ref string `json:"ref"`
	Hyp string `json:"hyp"`
	Score
	Alignment []Edit `json:"alignment"`
}

// A Confusion is an error and how often it was made.
type Confusion struct {
	Edit
	Count int `json:"count"`
}

// A Report is everything that was measured about one system.
type Report struct {
	Score
	Groups     []Group     `json:"groups,omitempty"`
	Confusions []Confusion `json:"confusions,omitempty"`
	Utterances []Utterance `json:"utterances,omitempty"`
}

// Measure scores pairs.
func Measure(pairs []Pair, o Options) Report {
	c := &counter{characters: o.Characters}
	r := Report{Score: c.score(pairs, o.Intervals)}
	for _, grouping := range o.Groupings {
		groups := map[string][]Pair{}
		for _, p := range pairs {
			label := grouping.Label(p.ID)
			groups[label] = append(groups[label], p)
		}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			r.Groups = append(r.Groups, Group{grouping.By, name, c.score(groups[name], o.Intervals)})
		}
	}
	if o.Confusions > 0 {
		all := confusions(pairs)
		r.Confusions = all[:min(len(all), o.Confusions)]
	}
	if o.Utterances {
		r.Utterances = make([]Utterance, len(pairs))
		for i, p := range pairs {
			r.Utterances[i] = Utterance{p.ID, p.Ref, p.Hyp, c.score(pairs[i:i+1], false), Align(p.Ref, p.Hyp)}
		}
	}
	return r
}

func (c *counter) score(pairs []Pair, withInterval bool) Score {
	var s Score
	var words, characters []sample
	for _, p := range pairs {
		counts := c.count(p.Ref, p.Hyp)
		s.add(counts)
		if withInterval {
			words = append(words, sample{int32(counts.Errors()), int32(counts.Words)})
		}
		if withInterval && c.characters {
			characters = append(characters, sample{int32(counts.CharacterErrors), int32(counts.Characters)})
		}
	}
	s.WER, s.SER = rate(s.Errors(), s.Words), rate(s.WrongSentences, s.Sentences)
	if c.characters {
		s.CER = new(rate(s.CharacterErrors, s.Characters))
	}
	if words != nil {
		s.Interval, s.SERInterval = new(rateInterval(words)), new(Wilson(s.WrongSentences, s.Sentences))
	}
	if characters != nil {
		s.CERInterval = new(rateInterval(characters))
	}
	return s
}

// confusions returns every error, the commonest first.
func confusions(pairs []Pair) []Confusion {
	counts := map[Edit]int{}
	for _, p := range pairs {
		if p.Ref == p.Hyp {
			continue
		}
		for _, e := range Align(p.Ref, p.Hyp) {
			if e.Ref != e.Hyp {
				counts[e]++
			}
		}
	}
	all := make([]Confusion, 0, len(counts))
	for e, count := range counts {
		all = append(all, Confusion{e, count})
	}
	slices.SortFunc(all, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Ref, b.Ref), cmp.Compare(a.Hyp, b.Hyp))
	})
	return all
}
