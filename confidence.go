package povel

import (
	"math"
	"slices"

	"povel/asr"
	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/linear"
)

// A calibration turns cues into the probability of being right, by logistic regression.
type calibration struct {
	meaning linear.Weights // for meaningCues
	word    linear.Weights // for wordCues
}

// builtinCalibration is what TestCalibration fits for the built-in model. Each row ends in its bias.
func builtinCalibration() calibration {
	return calibration{
		meaning: linear.Weights{0.81, 0.24, 0.08, 1.74, -1.07, -1.54, -0.28, -0.28, -1.05},
		word:    linear.Weights{0.56, -1.38, 0.55, -0.57},
	}
}

// The limits of log odds and of a share, beyond which a short list of readings tells nothing.
const (
	surestOdds = 7.5
	leastShare = 0.001
)

// A field is what all readings of an utterance show together.
type field struct {
	refused  float64 // the share of those that give no command
	decisive float64 // the share of those that give or forbid one
	depth    float64 // how far behind the best the last one is; where many are close, rivals were cut off
}

// meaningCues describe one of the words that a meaning rests on.
func (f field) meaningCues(g *grammars.Grammar, r *reading, word asr.Word) []float64 {
	return []float64{
		linear.Logit(min(r.share, 1), surestOdds),
		math.Log(f.refused + leastShare),
		f.depth,
		math.Log(float64(len(r.keyEntries()))), // other speech seldom fits a long command by chance
		r.fills(g, dictionaries.List),          // a name that the list lacks is heard as the nearest one
		r.fills(g, dictionaries.Digits),        // the same sounds can be grouped into other numbers
		misfit(word),
		r.idleMisfit(),
	}
}

// wordCues describe a word that no meaning rests on.
func wordCues(word asr.Word) []float64 {
	posterior := min(word.Confidence/max(word.Fit, math.SmallestNonzeroFloat64), 1)
	return []float64{linear.Logit(posterior, surestOdds), misfit(word), math.Log(float64(max(len(word.Phones), 1)))}
}

// misfit is 0 for a word that fits the sound as well as any phones could.
func misfit(word asr.Word) float64 { return -math.Log(max(word.Fit, leastShare)) }

// apply sets the confidence of a reading's words. That of the least sure one
// that matters is then the probability that the meaning is right.
func (c calibration) apply(g *grammars.Grammar, f field, r *reading) {
	words, key, most := slices.Clone(r.Words), r.keyEntries(), 1.0
	// The other cues speak as much for "nezapínaj" or "vypni" as for "zapni", so they cannot settle a tie.
	if r.isDecisive() {
		most = r.share / max(f.decisive, math.SmallestNonzeroFloat64)
	}
	for i, word := range r.Words {
		if slices.Contains(key, i) {
			words[i].Confidence = min(linear.Sigmoid(c.meaning.Score(f.meaningCues(g, r, word))), most)
		} else {
			words[i].Confidence = linear.Sigmoid(c.word.Score(wordCues(word)))
		}
	}
	r.Words = words
}

func (r *reading) isDecisive() bool { return r.Commands != nil || r.Reason == grammars.Negated }

// keyEntries returns the places in the hypothesis of the words that carry the meaning.
func (r *reading) keyEntries() (entries []int) {
	for _, word := range r.Key {
		entries = append(entries, r.entries[word])
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// idleMisfit is that of the worst filler. Chatter that is forced into a short
// command leaves fillers that fit badly.
func (r *reading) idleMisfit() (worst float64) {
	key := r.keyEntries()
	for i, word := range r.Words {
		if !slices.Contains(key, i) {
			worst = max(worst, misfit(word))
		}
	}
	return worst
}

// fills returns 1 if a command has a slot of some type, or else 0.
func (r *reading) fills(g *grammars.Grammar, kind dictionaries.SlotType) float64 {
	for _, c := range r.Commands {
		for key := range c.Slots {
			if g.Action(c).Slot(key).Type == kind {
				return 1
			}
		}
	}
	return 0
}
