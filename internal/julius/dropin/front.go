package dropin

import (
	"fmt"
	"slices"
	"sync"

	"povel/asr/hmm"
	"povel/asr/htk"
	"povel/asr/mfcc"
	"povel/internal/atomicfile"
	"povel/internal/julius/dnn"
	"povel/internal/julius/jconf"
	"povel/internal/julius/param"
)

// A front turns the input into the frames that the processes of one acoustic model decode.
type front struct {
	*jconf.Acoustic
	mfcc.Config
	model     *htk.Model
	kind      mfcc.Kind
	dim       int
	extractor *mfcc.Extractor // nil unless the input is audio
	network   *dnn.Stream     // nil without -dnnconf

	take         func(f *front, frame []float32)
	scored       bool // frames hold state scores, not features
	acoustics    map[bool]*hmm.Acoustic
	hasTriphones func() bool
	restorePrior func()
	vectors      []float32
	frames       int // of the current utterance
}

func newFront(a *jconf.Acoustic, input jconf.Input, take func(*front, []float32)) (*front, error) {
	model, err := htk.Load(a.HMMs, a.List)
	if err != nil {
		return nil, err
	}
	f := &front{Acoustic: a, Config: mfcc.Default(), model: model, kind: model.Kind, dim: model.Dim, take: take}
	f.acoustics = map[bool]*hmm.Acoustic{}
	f.hasTriphones = sync.OnceValue(func() bool {
		for name := range model.Logical {
			if left, _, right := htk.SplitName(name); left != "" && right != "" {
				return true
			}
		}
		return false
	})
	if input == jconf.ScoreFiles {
		f.scored, f.dim = true, len(model.States)
	} else if a.Network != nil {
		if err := f.loadNetwork(); err != nil {
			return nil, err
		}
	} else if model.Analysis != nil {
		f.Config = *model.Analysis
	}
	if err := f.configure(); err != nil || input < jconf.AudioFiles {
		return f, err
	}
	if f.extractor, err = mfcc.New(f.Config, f.kind, f.dim); err != nil {
		return nil, fmt.Errorf("%s: %w", a.HMMs, err)
	}
	if a.Noise != "" {
		err = f.extractor.LoadNoise(a.Noise)
	}
	if a.MeanFrom != "" && err == nil {
		err = f.extractor.LoadPrior(a.MeanFrom)
	}
	return f, err
}

func (f *front) configure() error {
	if f.HTKConfig != "" {
		if err := f.ReadHTKConfig(f.HTKConfig); err != nil {
			return err
		}
	}
	for _, option := range f.Analysis {
		if err := f.Set(option[0], option[1:]...); err != nil {
			return err
		}
	}
	if f.SampleRate < 1 || f.FrameShift < 1 {
		return fmt.Errorf("%s: the sample rate and the frame shift must be positive", f.HMMs)
	}
	return nil
}

func (f *front) loadNetwork() error {
	network, err := f.Network.Load()
	if err != nil {
		return err
	}
	if network.States() != len(f.model.States) {
		return fmt.Errorf("%s has %d states, and the network %d outputs", f.HMMs, len(f.model.States), network.States())
	}
	f.scored, f.kind, f.dim = true, f.Network.FeatureKind, f.Network.FeatureLen
	f.network = network.NewStream(func(scores []float32) { f.take(f, scores) })
	return nil
}

// acoustic returns the model prepared for decoding, which processes share.
func (f *front) acoustic(noContext bool) *hmm.Acoustic {
	if f.acoustics[noContext] == nil {
		f.acoustics[noContext] = hmm.NewAcoustic(f.model, hmm.AcousticOptions{NoContext: noContext, TiedTop: f.TiedTop})
	}
	return f.acoustics[noContext]
}

func (f *front) hasModel(name string) bool {
	_, ok := f.model.Logical[name]
	return ok
}

func (f *front) milliseconds(frames int) int { return frames * f.FrameShift * 1000 / f.SampleRate }

// feed analyses more of a live utterance.
func (f *front) feed(samples []float32) {
	f.vectors = f.extractor.Feed(f.vectors[:0], samples)
	f.pass()
}

// finish analyses the rest of a live utterance.
func (f *front) finish() {
	f.restorePrior = f.extractor.SavePrior()
	f.vectors = f.extractor.Finish(f.vectors[:0])
	f.passLast()
}

// settle lets a finished live utterance count towards the prior mean only if it was recognised.
func (f *front) settle(recognized bool) error {
	if !recognized {
		f.restorePrior()
	} else if f.MeanTo != "" && f.frames > 0 && !f.KeepPrior && !f.StaticMean {
		return atomicfile.Write(f.MeanTo, f.extractor.WritePrior)
	}
	return nil
}

// analyse holds the features of a gathered utterance for passLast.
func (f *front) analyse() { f.vectors = f.extractor.Whole(f.vectors[:0], nil) }

// adopt holds a file of features or scores for passLast.
func (f *front) adopt(file *param.File, anyKind bool) (err error) {
	ofScores := f.scored && f.network == nil
	if f.vectors = file.Values; file.Dim == f.dim && (anyKind || ofScores) {
		return nil
	}
	if ofScores {
		return fmt.Errorf("it scores %d states, and the model has %d", file.Dim, f.dim)
	}
	f.vectors, err = file.As(f.kind, f.dim)
	return err
}

// held returns the number of frames that wait for passLast.
func (f *front) held() int { return len(f.vectors) / f.dim }

func (f *front) pass() {
	for vector := range slices.Chunk(f.vectors, f.dim) {
		if f.network != nil {
			f.network.Feed(vector)
		} else {
			f.take(f, vector)
		}
	}
}

func (f *front) passLast() {
	if f.pass(); f.network != nil {
		f.network.Finish()
	}
}
