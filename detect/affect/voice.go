// Package affect reads emotion from a voice and a face, and follows whether a driver is irritated.
package affect

import (
	_ "embed" // the stock voice model
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"povel/detect/prosody"
	"povel/detect/sequence"
	"povel/internal/linear"
)

// The classes that have a meaning here. Training data may have any others too.
const (
	Anger   = "anger"
	Neutral = "neutral"
)

const (
	format = 1

	// Emotions are told by ridge regression with a Gaussian kernel, whose cost grows with the cube of the examples.
	kernelWidth  = 0.35 / features
	emotionRidge = 0.3
	// Speech unlike any example gets few votes, and most speech is neutral.
	neutralLead = 0.2
	// A strong ridge spreads agitation over all its cues, so that none, in another language, decides alone.
	agitationRidge = 40
)

//go:embed stock.json
var stock []byte

// MaxUtterances is the most that a Voice learns from.
const MaxUtterances = 5000

// A Sound is what a Voice looks at in a phrase. Nothing in it changes with the gain.
type Sound struct{ features, cues []float64 }

// SoundOf describes a phrase, whose frames can then go.
func SoundOf(p prosody.Phrase) Sound { return Sound{describe(p), arousalCues(p.Measures)} }

// An Utterance is a phrase to learn from.
type Utterance struct {
	Sound
	Speaker, Emotion string
}

// A Voice tells emotions in speech.
type Voice struct {
	Format       int            `json:"voice_format"`
	Emotions     []string       `json:"emotions"`
	Scale        linear.Scale   `json:"scale"`
	Examples     [][]float64    `json:"examples"`
	Votes        [][]float64    `json:"votes"` // of each example, for each emotion
	ArousalScale linear.Scale   `json:"arousal_scale"`
	Arousal      linear.Weights `json:"arousal"`
}

// StockVoice returns the built-in model, which learnt from acted German speech (Berlin EmoDB).
func StockVoice() *Voice {
	v := new(Voice)
	if err := json.Unmarshal(stock, v); err != nil {
		panic(err) // the file is part of the program
	}
	return v
}

// Check reports what is wrong with a stored model.
func (v *Voice) Check() error {
	cues := len(arousalCues(prosody.Measures{}))
	if v.Format != format || len(v.Emotions) == 0 || !v.Scale.Fits(features) ||
		!linear.IsMatrix(v.Examples, len(v.Votes), features) || !linear.IsMatrix(v.Votes, len(v.Votes), len(v.Emotions)) ||
		!v.ArousalScale.Fits(cues) || len(v.Arousal) != cues+1 {
		return errors.New("not a voice model of format 1")
	}
	return nil
}

// TrainVoice fits a model to utterances, among which are angry and neutral ones.
func TrainVoice(data []Utterance) (*Voice, error) {
	rows, labels, emotions := tabulate(data)
	if !slices.Contains(emotions, Anger) || !slices.Contains(emotions, Neutral) {
		return nil, errors.New(`training needs utterances of both "anger" and "neutral"`)
	}
	v := &Voice{Format: format, Emotions: emotions, Scale: linear.FitScale(rows)}
	if err := v.fitVotes(v.Scale.Apply(rows...), labels); err != nil {
		return nil, err
	}
	var cues [][]float64
	var angry []bool
	for _, u := range data {
		if u.Emotion == Anger || u.Emotion == Neutral {
			cues, angry = append(cues, u.cues), append(angry, u.Emotion == Anger)
		}
	}
	v.ArousalScale = linear.FitScale(cues)
	v.Arousal = linear.Logistic(v.ArousalScale.Apply(cues...), angry, make(linear.Weights, len(cues[0])+1), agitationRidge)
	return v, nil
}

func (v *Voice) fitVotes(rows [][]float64, labels []int) error {
	n, classes := len(rows), len(v.Emotions)
	if n > MaxUtterances {
		return fmt.Errorf("there are %d utterances, and %d is the most", n, MaxUtterances)
	}
	v.Examples = linear.Rounded(rows, 1)
	kernel, targets := mat.NewSymDense(n, nil), mat.NewDense(n, classes, slices.Repeat([]float64{-1 / float64(classes)}, n*classes))
	for i, x := range v.Examples {
		for j, other := range v.Examples[:i] {
			kernel.SetSym(i, j, likeness(x, other))
		}
		kernel.SetSym(i, i, 1+emotionRidge)
		targets.Set(i, labels[i], 1-1/float64(classes))
	}
	var factors mat.Cholesky
	var votes mat.Dense
	if !factors.Factorize(kernel) || factors.SolveTo(&votes, targets) != nil {
		return errors.New("the utterances' features are not finite")
	}
	v.Votes = linear.Rounded(slices.Collect(slices.Chunk(votes.RawMatrix().Data, classes)), 3)
	return nil
}

func likeness(a, b []float64) float64 {
	var sum float64
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return math.Exp(-kernelWidth * sum)
}

// Emotion returns the likeliest emotion of a phrase.
func (v *Voice) Emotion(s Sound) string { return v.Emotions[floats.MaxIdx(v.votes(s))] }

func (v *Voice) votes(s Sound) []float64 {
	x, scores := v.Scale.Apply(s.features)[0], make([]float64, len(v.Emotions))
	if i := slices.Index(v.Emotions, Neutral); i >= 0 {
		scores[i] = neutralLead
	}
	for i, example := range v.Examples {
		floats.AddScaled(scores, likeness(x, example), v.Votes[i])
	}
	return scores
}

// Agitation says, from 0 to 1, how much a phrase is like angry speech rather than neutral.
func (v *Voice) Agitation(s Sound) float64 { return linear.Sigmoid(v.arousal(s.cues)) }

func (v *Voice) arousal(cues []float64) float64 {
	return v.Arousal.Score(v.ArousalScale.Apply(cues)[0])
}

// arousalCues come from the effort of the larynx and the jaw, which is the same in any language.
func arousalCues(m prosody.Measures) []float64 {
	return []float64{m[prosody.Pitch], m[prosody.PitchRange], m[prosody.Tilt], m[prosody.Formant], m[prosody.Dynamics]}
}

// TrainBaseline returns the paper's classifier: naive Bayes on the statistics of pitch, energy and rate.
func TrainBaseline(data []Utterance) func(Sound) string {
	rows, labels, emotions := tabulate(data)
	scale, moments := linear.FitScale(rows), make([]sequence.Moments, len(emotions))
	for i, x := range scale.Apply(rows...) {
		moments[labels[i]].Add(x[:prosodic], 1)
	}
	return func(s Sound) string {
		x, scores := scale.Apply(s.features)[0][:prosodic], make([]float64, len(emotions))
		for c := range scores {
			scores[c] = moments[c].Gaussian(float64(len(rows))).LogDensity(x)
		}
		return emotions[floats.MaxIdx(scores)]
	}
}

func tabulate(data []Utterance) (rows [][]float64, labels []int, emotions []string) {
	for _, u := range data {
		rows, labels = append(rows, u.features), append(labels, indexOf(&emotions, u.Emotion))
	}
	return rows, labels, emotions
}

// indexOf returns the place of a name, which it adds if it is new.
func indexOf(names *[]string, name string) int {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
	return slices.Index(*names, name)
}
