// Package experiment repeats the evaluation of "Domain-specific language models
// training methodology for the in-car infotainment": the general grammar against
// random n-grams in quiet, and then adaptation in noise, with cross-validation.
package experiment

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"povel"
	"povel/internal/eval"
	"povel/internal/progress"
	"povel/internal/wer"
	"povel/lm"
)

// baseSentences is the size of the corpus of the paper's best model, which is the one that is adapted.
const baseSentences = 1000

// Settings are the choices of one experiment.
type Settings struct {
	Manifest      string  `json:"manifest"` // names, for the report
	Noise         string  `json:"noise"`
	Folds         int     `json:"folds"`
	Sizes         []int   `json:"sizes"` // of the random corpora; baseSentences is added
	Seed          uint64  `json:"seed"`
	Draw          lm.Draw `json:"draw"`
	MergeWeight   float64 `json:"merge_weight"`
	MinConfidence float64 `json:"confidence"` // of what unsupervised adaptation learns from
}

// An Experiment is what Run needs.
type Experiment struct {
	Settings
	Options povel.Options // which engine hears
	Engine  *povel.Engine // made from Options; its dictionaries pronounce every word
	Words   []string      // the vocabulary; nil for that of the dictionaries
	Set     *eval.Set
	Driving eval.Condition
}

// A Report is the two tables and what they show.
type Report struct {
	Settings
	SNR             float64   `json:"snr"`
	Engine          string    `json:"engine"`
	Default         string    `json:"default_model"`
	Utterances      int       `json:"utterances"`
	Words           int       `json:"words"`
	AudioSeconds    float64   `json:"audio_seconds"`
	Vocabulary      int       `json:"vocabulary"`
	OutOfVocabulary float64   `json:"out_of_vocabulary"` // the share of the words said
	Confident       int       `json:"confident"`         // utterances fit for unsupervised adaptation
	Quiet           []*Row    `json:"quiet"`
	Driving         []*Row    `json:"driving"`
	Findings        []Finding `json:"findings"`
}

// A Row is one model's errors over all folds.
type Row struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Order  int    `json:"order,omitempty"`  // of a random model in quiet
	Corpus int    `json:"corpus,omitempty"` // its number of sentences
	wer.Score
	Short         *float64      `json:"wer_short,omitempty"` // of the utterances of one or two words
	ShortInterval *wer.Interval `json:"wer_short_interval,omitempty"`
	Paper         float64       `json:"paper,omitempty"` // the paper's WER

	Commands *wer.Score `json:"commands,omitempty"` // of the utterances labelled with a command, without the chatter

	noisy  bool
	model  func(fold int) (*lm.Model, error)
	engine func(fold int) *povel.Engine // in place of model, one with its own
	heard  []hearing                    // by clip
	pairs  []wer.Pair
}

// Run carries the experiment out. It calls start with the number of steps that it will add to the bar.
func (e Experiment) Run(ctx context.Context, start func(steps int64) progress.Bar) (*Report, error) {
	p, err := newPlan(e)
	if err != nil {
		return nil, err
	}
	quiet, driving, adapted := p.tables()
	rows := slices.Concat(quiet, driving, adapted)
	bar := start(int64((1 + len(rows)) * len(p.said)))
	defer bar.Done()
	ears, err := newEars(ctx, e, bar)
	if err != nil {
		return nil, err
	}
	// Unsupervised adaptation needs what the base model heard.
	for _, stage := range [][]*Row{slices.Concat(quiet, driving), adapted} {
		if err := p.decode(ctx, ears, stage); err != nil {
			return nil, err
		}
	}
	for _, row := range rows {
		p.score(row)
	}
	r := p.describe()
	r.AudioSeconds, r.Quiet, r.Driving, r.Findings = ears.seconds(), quiet, slices.Concat(driving, adapted), p.findings()
	return r, nil
}

// decode has each row's model for each fold hear that fold's test clips.
func (p *plan) decode(ctx context.Context, ears *ears, rows []*Row) error {
	for _, row := range rows {
		row.heard = make([]hearing, len(p.said))
	}
	return eval.Share(ctx, len(rows)*len(p.folds), func(jobs iter.Seq[int]) error {
		for job := range jobs {
			row, fold := rows[job/len(p.folds)], job%len(p.folds)
			if err := ears.hear(row, fold, p.folds[fold].test); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *plan) score(row *Row) {
	var short, commands []wer.Pair
	for clip, said := range p.said {
		pair := wer.Pair{ID: p.Set.Entries[clip].File, Ref: said, Hyp: p.normalizer.Text(row.heard[clip].text)}
		row.pairs = append(row.pairs, pair)
		if said != "" && strings.Count(said, " ") < 2 {
			short = append(short, pair)
		}
		if len(p.Set.Label(clip)) > 0 {
			commands = append(commands, pair)
		}
	}
	row.Score = wer.Measure(row.pairs, wer.Options{Intervals: true}).Score
	if commands != nil {
		row.Commands = new(wer.Measure(commands, wer.Options{Intervals: true}).Score)
	}
	if short != nil {
		score := wer.Measure(short, wer.Options{Intervals: true})
		row.Short, row.ShortInterval = &score.WER, score.Interval
	}
}

func (p *plan) describe() *Report {
	r := &Report{
		Settings: p.Settings, SNR: p.Driving.SNR, Engine: cmp.Or(p.Options.Engine, "builtin"), Utterances: len(p.said), Vocabulary: len(p.words),
		Default: "the one that povel recognize builds from the dictionaries: a bigram over classes, from random pairs, the dictionaries' wordings and their examples",
	}
	if p.Words != nil {
		r.Default = "what povel lm generate makes of the word list when given no settings"
	}
	unknown := 0
	for clip, said := range p.said {
		for word := range strings.FieldsSeq(said) {
			r.Words++
			if _, known := slices.BinarySearch(p.words, word); !known {
				unknown++
			}
		}
		if p.confident(clip) {
			r.Confident++
		}
	}
	r.OutOfVocabulary = float64(unknown) / float64(max(1, r.Words))
	return r
}
