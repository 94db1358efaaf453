package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"povel"
	"povel/asr/ctc"
	"povel/asr/julius"
	"povel/asr/network"
	"povel/internal/audio"
	"povel/internal/eval"
	"povel/internal/progress"
	"povel/lm"
)

const builtin = "builtin"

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
	case cmp.Or(x.Options.Engine, builtin) != builtin:
	case x.Options.AM == "":
		e.net, err = network.Builtin()
	default:
		e.net, err = network.Load(x.Options.AM)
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
		e.clips[i].quiet, e.clips[i].noisy = ctc.Scores(stream, samples), ctc.Scores(stream, e.Driving.Apply(samples, entry))
	}
	return nil
}

func (e *ears) seconds() (total float64) {
	for _, c := range e.clips {
		total += c.seconds
	}
	return total
}

// hear recognises some clips with model, or with the engine's own if that is nil, and fills their places in heard.
func (e *ears) hear(model *lm.Model, noisy bool, clips []int, heard []hearing) error {
	defer e.bar.Add(len(clips))
	if e.net == nil || model == nil {
		return e.hearAudio(model, noisy, clips, heard)
	}
	lexicon, err := e.Engine.LexiconOf(model)
	if err != nil {
		return err
	}
	graph, err := ctc.Compile(e.net, lexicon, model, ctc.DefaultOptions())
	if err != nil {
		return err
	}
	decoder := graph.NewDecoder()
	for _, i := range clips {
		frames := e.clips[i].quiet
		if noisy {
			frames = e.clips[i].noisy
		}
		if readings := decoder.Decode(frames); len(readings) > 0 {
			heard[i].text = readings[0].Text()
			for _, word := range readings[0].Words {
				heard[i].confidence += word.Confidence / float64(len(readings[0].Words))
			}
		}
	}
	return nil
}

func (e *ears) hearAudio(model *lm.Model, noisy bool, clips []int, heard []hearing) (err error) {
	engine, options, condition := e.Engine, e.Options, eval.Condition{}
	if options.LM = model; model != nil {
		if engine, err = povel.New(options); err != nil {
			return err
		}
	}
	if noisy {
		condition = e.Driving
	}
	var unread error
	err = e.Set.Listen(engine, condition, slices.Values(clips), func(i int, o eval.Outcome) {
		heard[i].text, unread = o.Text, cmp.Or(unread, o.Err)
		for _, word := range o.Words {
			heard[i].confidence += word.Confidence / float64(len(o.Words))
		}
	})
	return cmp.Or(err, unread)
}
