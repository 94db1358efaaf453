package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"povel"
	"povel/asr"
	"povel/asr/ctc"
	"povel/asr/julius"
	"povel/asr/network"
	"povel/internal/audio"
	"povel/internal/eval"
	"povel/internal/julius/setup"
	"povel/internal/progress"
)

// A hearing is what a recogniser made of a clip.
type hearing struct {
	text       string
	confidence float64 // the mean of its words'
}

// ears recognise the clips with one language model after another.
type ears struct {
	Experiment
	bar   progress.Bar
	net   *network.Model // nil unless the engine is the built-in one
	clips []clip
}

// A clip keeps the network's scores, which no language model changes.
type clip struct {
	quiet, noisy [][]float32
	seconds      float64
}

// newEars reads every clip, so that a bad one stops the experiment at its start.
func newEars(ctx context.Context, x Experiment, bar progress.Bar) (e *ears, err error) {
	e = &ears{Experiment: x, bar: bar, clips: make([]clip, len(x.Set.Entries))}
	switch {
	case x.Options.Engine == "julius" && julius.IsAddress(x.Options.Julius):
		err = errors.New("a Julius that already runs keeps its own language model; name the program, not an address")
	case x.Options.Engine != "julius":
		e.net, err = x.Engine.Network()
	}
	if err != nil {
		return nil, err
	}
	faults := make([]error, len(e.clips))
	err = eval.Share(ctx, len(e.clips), func(jobs iter.Seq[int]) error {
		for i := range jobs {
			if err := e.load(i); err != nil {
				faults[i] = x.Set.Fault(i, err)
			}
			bar.Add(1)
		}
		return nil
	})
	return e, cmp.Or(err, errors.Join(faults...))
}

func (e *ears) load(i int) error {
	entry := e.Set.Entries[i]
	samples, err := audio.ReadFile(entry.Path)
	if err != nil {
		return err
	}
	e.clips[i].seconds = float64(len(samples)) / audio.Rate
	if e.net != nil {
		stream := e.net.NewStream()
		e.clips[i].quiet = ctc.Scores(stream, samples)
		e.clips[i].noisy = ctc.Scores(stream, e.Driving.Apply(samples, entry))
		return stream.Err()
	}
	return nil
}

func (e *ears) seconds() (total float64) {
	for _, c := range e.clips {
		total += c.seconds
	}
	return total
}

// hear recognises a fold's clips under a row's condition.
func (e *ears) hear(row *Row, fold int, clips []int) error {
	defer e.bar.Add(len(clips))
	if row.engine != nil {
		return e.hearEngine(row, row.engine(fold), clips)
	}
	model, err := row.model(fold)
	if err != nil {
		return err
	}
	lexicon, err := e.Engine.LexiconOf(model)
	if err != nil {
		return err
	}
	if e.net == nil {
		return e.hearJulius(row, setup.Language{Entries: lexicon, Model: model}, clips)
	}
	graph, err := ctc.Compile(e.net, slices.Values(lexicon), model, ctc.DefaultOptions())
	if err != nil {
		return err
	}
	decoder := graph.NewDecoder()
	for _, i := range clips {
		frames := e.clips[i].quiet
		if row.noisy {
			frames = e.clips[i].noisy
		}
		row.heard[i] = best(decoder.Decode(frames))
	}
	return nil
}

func best(readings []asr.Hypothesis) (h hearing) {
	if len(readings) > 0 {
		h.text = readings[0].Text()
		for _, word := range readings[0].Words {
			h.confidence += word.Confidence / float64(len(readings[0].Words))
		}
	}
	return h
}

func (e *ears) condition(row *Row) eval.Condition {
	if row.noisy {
		return e.Driving
	}
	return eval.Condition{}
}

func (e *ears) hearJulius(row *Row, language setup.Language, clips []int) error {
	write := language.Write
	if row.Kind == kindGrammar {
		write = language.WritePairs
	}
	process, err := julius.Start(e.Options.Julius, write)
	if err != nil {
		return err
	}
	defer process.Close()
	for _, i := range clips {
		var readings []asr.Hypothesis
		samples, err := audio.ReadFile(e.Set.Entries[i].Path)
		if err == nil {
			err = process.Feed(e.condition(row).Apply(samples, e.Set.Entries[i]))
		}
		if err == nil {
			readings, err = process.Finish()
		}
		if err != nil {
			return e.Set.Fault(i, err)
		}
		row.heard[i] = best(readings)
	}
	return nil
}

func (e *ears) hearEngine(row *Row, engine *povel.Engine, clips []int) error {
	var unread error
	err := e.Set.Listen(engine, e.condition(row), slices.Values(clips), func(i int, o eval.Outcome) {
		row.heard[i].text, unread = o.Text, cmp.Or(unread, o.Err)
	})
	return cmp.Or(err, unread)
}
