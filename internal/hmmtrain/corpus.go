package hmmtrain

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"povel/asr/mfcc"
	"povel/internal/audio"
)

// The features: 12 cepstra and c0, their deltas and accelerations, less the utterance's mean.
const (
	kind    = mfcc.MFCC | mfcc.C0 | mfcc.Delta | mfcc.Accelerated | mfcc.ZeroMean
	dim     = 39
	c0Index = 12
)

// AnalysisOptions are the Julius options that a trained model needs. The band leaves out a cabin's rumble.
const AnalysisOptions = "-fbank 26 -lofreq 100 -hifreq 7600"

func analysis() mfcc.Config {
	c := mfcc.Default()
	for pair := range slices.Chunk(strings.Fields(AnalysisOptions), 2) {
		if err := c.Set(pair[0], pair[1]); err != nil {
			panic(err)
		}
	}
	return c
}

// The names of silence and of the optional short pause.
const (
	silenceName = "sil"
	pauseName   = "sp"
)

const (
	maxSeconds      = 120
	maxPhones       = 120 // the tiedlist grows with the cube
	warpSteps       = 4   // on each side of 1
	lowSNR, highSNR = 3, 30
)

// load computes the features of every recording, and numbers the phones.
func (t *trainer) load(recordings []Recording) error {
	if err := t.collectPhones(recordings); err != nil {
		return err
	}
	loaded, faults := make([]*utterance, len(recordings)), make([]error, len(recordings))
	err := t.each(len(recordings), func() func(int) {
		extractors := map[int]*mfcc.Extractor{}
		return func(i int) { loaded[i], faults[i] = t.read(recordings[i], i, extractors) }
	})
	if err != nil {
		return err
	}
	for i, u := range loaded {
		if faults[i] != nil {
			t.Warn(fmt.Errorf("%s: left out: %w", recordings[i].Source, faults[i]))
			continue
		}
		t.utterances = append(t.utterances, u)
		t.global.add(u.features)
	}
	if 2*len(t.utterances) <= len(recordings) {
		return errors.New("half of the recordings or more cannot be used")
	}
	return nil
}

func (t *trainer) collectPhones(recordings []Recording) error {
	heard := map[string]bool{}
	for _, r := range recordings {
		for _, phone := range r.Phones {
			heard[phone] = true
		}
	}
	known := 0
	for phone := range heard {
		if t.phones = append(t.phones, phone); slices.Contains(t.Phones, phone) {
			known++
		}
	}
	if 4*known >= 3*len(heard) { // otherwise the transcripts bring a phone set of their own
		t.phones = append(t.phones, t.Phones...)
	}
	slices.Sort(t.phones)
	t.phones = slices.DeleteFunc(slices.Compact(t.phones), isPause)
	if len(t.phones) == 0 || len(t.phones) > maxPhones {
		return fmt.Errorf("there are %d different phones; a model has from 1 to %d", len(t.phones), maxPhones)
	}
	if unheard := slices.DeleteFunc(slices.Clone(t.phones), func(p string) bool { return heard[p] }); len(unheard) > 0 {
		t.Warn(fmt.Errorf("no recording has these phones, so they will match any sound poorly: %s", strings.Join(unheard, " ")))
	}
	t.phones = slices.Insert(t.phones, silence, silenceName)
	return nil
}

func isPause(phone string) bool { return phone == silenceName || phone == pauseName }

// read makes the nth utterance. Its noise and warp follow from n alone.
func (t *trainer) read(r Recording, n int, extractors map[int]*mfcc.Extractor) (*utterance, error) {
	samples, err := readShort(r.Path)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(uint64(n), 1))
	if t.Noise != nil && random.IntN(2) == 0 {
		samples = t.Noise.Mix(samples, lowSNR+(highSNR-lowSNR)*random.Float64(), strconv.Itoa(n))
	}
	warp := random.IntN(2*warpSteps+1) - warpSteps
	if extractors[warp] == nil {
		c := analysis()
		c.Warp, c.WarpLow, c.WarpHigh = 1+t.Warp*float64(warp)/warpSteps, 200, 6000
		if extractors[warp], err = mfcc.New(c, kind, dim); err != nil {
			return nil, err
		}
	}
	u := &utterance{features: extractors[warp].Whole(nil, samples)}
	for _, phone := range r.Phones {
		if !isPause(phone) { // pauses are found, not told
			u.phones = append(u.phones, uint8(slices.Index(t.phones, phone)))
		}
	}
	if u.frames() < max(1, statesPerPhone*len(u.phones)) {
		return nil, fmt.Errorf("the recording is too short for its %d phones", len(u.phones))
	}
	return u, nil
}

// readShort stops reading a recording as soon as it is too long.
func readShort(path string) (samples []float32, err error) {
	r, err := audio.Open(path, strings.NewReader(""))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	err = r.Each(func(more []float32) error {
		if samples = append(samples, more...); len(samples) > maxSeconds*audio.Rate {
			return fmt.Errorf("the recording is longer than %d seconds; split it", maxSeconds)
		}
		return nil
	})
	return samples, err
}
