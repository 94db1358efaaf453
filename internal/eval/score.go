package eval

import (
	"maps"
	"slices"

	"povel/grammars"
	"povel/internal/wer"
)

// Measures say which figures make sense for a run.
type Measures struct {
	Words    bool // there was audio, so the transcript can be wrong
	Accuracy bool // each recording is one line of a list
	Commands bool // the engine understands commands
}

// A Rate is how often something happened, out of how often it could have.
type Rate struct {
	Rate     float64      `json:"rate"`
	Count    int          `json:"count"`
	Total    int          `json:"total"`
	Interval wer.Interval `json:"interval"`
}

func newRate(count, total int) *Rate {
	if total == 0 {
		return nil
	}
	return &Rate{float64(count) / float64(total), count, total, wer.Wilson(count, total)}
}

// Figures are the results for some utterances. What was not measured is nil.
type Figures struct {
	Utterances int `json:"utterances"`
	*wer.Score
	Accuracy        *Rate `json:"accuracy,omitempty"`         // of whole transcripts
	CommandAccuracy *Rate `json:"command_accuracy,omitempty"` // of the utterances labelled with a command
	WrongCommands   *Rate `json:"wrong_commands,omitempty"`   // of the same
	FalseCommands   *Rate `json:"false_commands,omitempty"`   // of the utterances labelled null
}

// A Group is the utterances of one speaker or one condition.
type Group struct {
	By   string `json:"by"`
	Name string `json:"name"`
	Figures
}

// A Kind says what went wrong with an utterance.
type Kind string

// The kinds of miss. Misheard is a wrong transcript that did no harm to a command.
const (
	Wrong    Kind = "wrong"
	False    Kind = "false"
	Refused  Kind = "refused"
	Misheard Kind = "misheard"
)

// A Miss is an utterance with a wrong transcript or the wrong commands.
type Miss struct {
	Kind       Kind               `json:"kind"`
	File       string             `json:"file"`
	Line       int                `json:"line"`
	Said       string             `json:"said"`
	Heard      string             `json:"heard"`
	Confidence float64            `json:"confidence"`
	Expected   []grammars.Command `json:"expected,omitempty"`
	Commands   []grammars.Command `json:"commands,omitempty"`
	Reason     grammars.Reason    `json:"reason,omitempty"`
}

// A Report is the results for a set.
type Report struct {
	Figures
	Unread       int     `json:"unread"` // recordings that could not be read, and are in no figure
	AudioSeconds float64 `json:"audio_seconds,omitempty"`
	CPUSeconds   float64 `json:"cpu_seconds,omitempty"`
	CPUPerSecond float64 `json:"cpu_per_audio_second,omitempty"`
	Groups       []Group `json:"groups,omitempty"`
	Misses       []Miss  `json:"misses,omitempty"`
	Curve        *Curve  `json:"curve,omitempty"`
}

// A trial is one utterance, judged.
type trial struct {
	Miss                     // with no Kind if all was right
	order, chatter bool      // labelled with a command; labelled null
	groups         [2]string // speaker and condition
}

// NewNormalizer returns what makes a transcript comparable with a recogniser's output, which has no punctuation.
func NewNormalizer() *wer.Normalizer { return wer.NewNormalizer(wer.Rules{IgnorePunctuation: true}) }

// Score judges the outcomes by the set's labels.
func (r *Run) Score(m Measures) Report {
	var report Report
	var trials []trial
	normalizer := NewNormalizer()
	for i, o := range r.Outcomes {
		if o.Err != nil {
			report.Unread++
			continue
		}
		t := r.set.judge(i, o, m, normalizer)
		if t.Kind != "" {
			report.Misses = append(report.Misses, t.Miss)
		}
		trials = append(trials, t)
		report.AudioSeconds += o.Seconds
	}
	if report.AudioSeconds > 0 {
		report.CPUSeconds, report.CPUPerSecond = r.cpu.Seconds(), r.cpu.Seconds()/report.AudioSeconds
	}
	report.Figures = m.figures(trials)
	for i, by := range []string{"speaker", "condition"} {
		groups := map[string][]trial{}
		for _, t := range trials {
			groups[t.groups[i]] = append(groups[t.groups[i]], t)
		}
		if len(groups) < 2 {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			report.Groups = append(report.Groups, Group{by, name, m.figures(groups[name])})
		}
	}
	return report
}

func (s *Set) judge(i int, o Outcome, m Measures, n *wer.Normalizer) trial {
	e, label := s.Entries[i], s.labels[i]
	labelled := m.Commands && e.Command != nil
	t := trial{
		Miss:  Miss{"", e.File, e.Line, n.Text(e.Text), n.Text(o.Text), o.Confidence, label, o.Commands, o.Reason},
		order: labelled && len(label) > 0, chatter: labelled && len(label) == 0, groups: [2]string{e.Speaker, e.Condition},
	}
	switch fired := len(o.Commands) > 0; {
	case t.chatter && fired:
		t.Kind = False
	case t.order && !fired:
		t.Kind = Refused
	case t.order && !slices.EqualFunc(label, o.Commands, grammars.Command.Equal):
		t.Kind = Wrong
	case m.Words && t.Said != t.Heard:
		t.Kind = Misheard
	}
	return t
}

func (m Measures) figures(trials []trial) Figures {
	var orders, chatter int
	kinds, pairs := map[Kind]int{}, make([]wer.Pair, len(trials))
	for i, t := range trials {
		kinds[t.Kind]++
		pairs[i] = wer.Pair{Ref: t.Said, Hyp: t.Heard}
		if t.order {
			orders++
		} else if t.chatter {
			chatter++
		}
	}
	f := Figures{
		Utterances:      len(trials),
		CommandAccuracy: newRate(orders-kinds[Wrong]-kinds[Refused], orders),
		WrongCommands:   newRate(kinds[Wrong], orders),
		FalseCommands:   newRate(kinds[False], chatter),
	}
	if m.Words && len(trials) > 0 {
		f.Score = new(wer.Measure(pairs, wer.Options{Characters: true, Intervals: true}).Score)
		if m.Accuracy {
			f.Accuracy = newRate(f.Sentences-f.WrongSentences, f.Sentences)
		}
	}
	return f
}
