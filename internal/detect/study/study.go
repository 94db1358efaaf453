// Package study trains and measures the detectors on recorded data. Every split is by speaker.
package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"povel/detect/reaction"
	"povel/internal/linear"
	"povel/internal/rawfile"
)

const (
	outerFolds = 5
	innerFolds = 2
	layerRidge = 0.05
	// maxModel is three times the size of the largest that training gives.
	maxModel rawfile.Limit = 8 << 20
)

// A Turn is a labelled reaction.
type Turn struct {
	reaction.Sample
	Name    string
	Speaker string
	Time    float64 // seconds, or turns, into the recording
}

// ReadModel reads a model that was stored as JSON, and checks it.
func ReadModel(path string, model interface{ Check() error }) error {
	data, err := rawfile.Read(path, maxModel)
	if err != nil {
		return err
	}
	if err = json.Unmarshal(data, model); err != nil {
		return fmt.Errorf("%s: not a model: %w", path, err)
	}
	if err = model.Check(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// A fold holds out the items of some speakers.
type fold[T any] struct {
	train []T
	test  []int
}

// bySpeaker deals the speakers into at most n folds.
func bySpeaker[T any](items []T, n int, speaker func(T) string) []fold[T] {
	place := map[string]int{}
	for _, item := range items {
		if _, known := place[speaker(item)]; !known {
			place[speaker(item)] = len(place) % n
		}
	}
	folds := make([]fold[T], min(n, len(place)))
	for i, item := range items {
		for k := range folds {
			if f := &folds[k]; k == place[speaker(item)] {
				f.test = append(f.test, i)
			} else {
				f.train = append(f.train, item)
			}
		}
	}
	return folds
}

func speakerOf(t Turn) string { return t.Speaker }

func samplesOf(turns []Turn) (samples []reaction.Sample, labels []bool) {
	for _, t := range turns {
		samples, labels = append(samples, t.Sample), append(labels, t.Error)
	}
	return samples, labels
}

func checkLabels(turns []Turn) error {
	if _, labels := samplesOf(turns); !slices.Contains(labels, true) || !slices.Contains(labels, false) {
		return errors.New(`there must be both errors and right turns, as 1 and 0 in the column "error"`)
	}
	return nil
}

// Train fits a detector. The classifiers' sizes, and the last layer's weights, come
// from how models of half the speakers do on the other half.
func Train(turns []Turn, method reaction.Method, rule reaction.Rule) (*reaction.Model, error) {
	if err := checkLabels(turns); err != nil {
		return nil, err
	}
	return train(turns, method, rule), nil
}

func train(turns []Turn, method reaction.Method, rule reaction.Rule) *reaction.Model {
	folds := bySpeaker(turns, innerFolds, speakerOf)
	if len(folds) < innerFolds { // one speaker's own model
		folds = bySpeaker(turns, innerFolds, func(t Turn) string { return t.Name })
	}
	face, faces := trainStream(turns, folds, reaction.Face, method)
	voice, voices := trainStream(turns, folds, reaction.Voice, method)
	m := reaction.FirstDay()
	m.Rule = rule
	samples, labels := samplesOf(turns)
	evidence := make([][]float64, len(turns))
	for k, f := range folds {
		m.Face, m.Voice = faces[k], voices[k]
		for _, i := range f.test {
			evidence[i], _ = m.Evidence(samples[i])
		}
	}
	m.Face, m.Voice = face, voice
	m.Weigh(evidence, labels, layerRidge)
	return m
}

// trainStream returns a classifier of the best size, and those of that size that each fold gave.
func trainStream(turns []Turn, folds []fold[Turn], stream reaction.Cue, method reaction.Method) (whole *reaction.Classifier, parts []*reaction.Classifier) {
	samples, labels := samplesOf(turns)
	var best reaction.Size
	var bestArea float64
	for _, size := range method.Sizes() {
		var tried []*reaction.Classifier
		scores := make([]float64, len(turns))
		for _, f := range folds {
			own, _ := samplesOf(f.train)
			c := reaction.TrainClassifier(own, stream, method, size, true)
			for _, i := range f.test {
				scores[i], _ = c.Probability(samples[i].Stream(stream))
			}
			tried = append(tried, c)
		}
		if area := auc(scores, labels); parts == nil || area > bestArea {
			best, bestArea, parts = size, area, tried
		}
	}
	return reaction.TrainClassifier(samples, stream, method, best, true), parts
}

// Evaluate returns a curve for each classifier, rule and baseline that the turns allow, on
// speakers that training never saw. step is called Steps times.
func Evaluate(turns []Turn, step func()) ([]Curve, error) {
	folds := bySpeaker(turns, outerFolds, speakerOf)
	if len(folds) < 2 {
		return nil, errOneSpeaker
	}
	if err := checkLabels(turns); err != nil {
		return nil, err
	}
	var names []string
	scores := map[string][]float64{}
	put := func(i int, name string, score float64) {
		if scores[name] == nil {
			names, scores[name] = append(names, name), slices.Repeat([]float64{0.5}, len(turns))
		}
		scores[name][i] = score
	}
	for _, f := range folds {
		for _, method := range []reaction.Method{reaction.HMM, reaction.HCRF} {
			m := train(f.train, method, reaction.Sum)
			for _, i := range f.test {
				judge(m, method, turns[i], func(name string, score float64) { put(i, name, score) })
			}
			step()
		}
		clock := trainClock(f.train)
		for _, i := range f.test {
			put(i, timeAlone, clock(turns[i].Time))
		}
	}
	var curves []Curve
	timed := slices.ContainsFunc(turns, func(t Turn) bool { return t.Time != turns[0].Time })
	for _, name := range names {
		if slices.Min(scores[name]) < slices.Max(scores[name]) && (name != timeAlone || timed) {
			curves = append(curves, newCurve(name, scores[name], turns))
		}
	}
	return curves, nil
}

// Steps is the most steps that Evaluate takes.
const Steps = 2 * outerFolds

// The names of the curves that are not of one classifier.
const (
	timeAlone       = "time alone"
	confidenceAlone = "confidence alone"
	firstDay        = "first day"
	allCues         = "all cues, trained"
)

// judge gives a turn's score in each of the ways that are compared.
func judge(m *reaction.Model, method reaction.Method, t Turn, put func(name string, score float64)) {
	face, _ := m.Face.Probability(t.Face)
	voice, _ := m.Voice.Probability(t.Voice)
	put(string(method)+" face", face)
	put(string(method)+" voice", voice)
	for _, rule := range []reaction.Rule{reaction.Sum, reaction.Product} {
		if fused := *m; m.Face != nil && m.Voice != nil {
			fused.Rule = rule
			p, _ := fused.Fused(t.Sample)
			put(string(method)+" "+string(rule), p)
		}
	}
	if method == reaction.HCRF {
		trained, _ := m.Judge(t.Sample)
		untrained, _ := reaction.FirstDay().Judge(t.Sample)
		put(allCues, trained)
		put(firstDay, untrained)
		put(confidenceAlone, t.Cues[reaction.Unsure])
	}
}

// trainClock returns a model that sees only when a turn came. A detector that does no better may have learnt only the order of the experiment.
func trainClock(turns []Turn) func(time float64) float64 {
	var rows [][]float64
	for _, t := range turns {
		rows = append(rows, []float64{t.Time, t.Time * t.Time})
	}
	_, labels := samplesOf(turns)
	scale := linear.FitScale(rows)
	w := linear.Logistic(scale.Apply(rows...), labels, make(linear.Weights, 3), layerRidge)
	return func(time float64) float64 {
		return linear.Sigmoid(w.Score(scale.Apply([]float64{time, time * time})[0]))
	}
}
