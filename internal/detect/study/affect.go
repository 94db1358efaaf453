package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/floats"

	"povel/detect/affect"
	"povel/internal/detect/signers"
	"povel/internal/manifest"
)

// maxAffectFolds leaves one speaker out, up to so many speakers.
const maxAffectFolds = 24

var errOneSpeaker = errors.New(`measuring needs two or more speakers, in the column "speaker"`)

// ReadUtterances reads a manifest with the columns file, speaker and emotion.
func ReadUtterances(path string) (data []affect.Utterance, err error) {
	f, columns, rows := files{manifest: path}, []string{"file", "speaker", "emotion"}, 0
	err = scan(path, columns, func(manifest.Row) error { // before the work, not after it
		if rows++; rows > affect.MaxUtterances {
			return fmt.Errorf("there are more than %d utterances, the most that a model learns from", affect.MaxUtterances)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = scan(path, columns, func(row manifest.Row) error {
		s, class, err := labelledSpan(row, "emotion")
		if err != nil {
			return err
		}
		p, spoke, err := f.phrase(row.Text("file"), s)
		if !spoke {
			return cmp.Or(err, fmt.Errorf("%s: no voice is in it", row.Text("file")))
		}
		data = append(data, affect.Utterance{Sound: affect.SoundOf(p), Speaker: strings.ToLower(row.Text("speaker")), Emotion: class})
		return nil
	})
	return data, err
}

func labelledSpan(row manifest.Row, column string) (span, string, error) {
	s, err := spanOf(row)
	if err == nil && (row.Text(column) == "" || row.Text("file") == "") {
		err = fmt.Errorf("the row needs a file and an %s", column)
	}
	return s, strings.ToLower(row.Text(column)), err
}

// EmotionScores are measured on speakers that training never saw.
type EmotionScores struct {
	Accuracy     float64 `json:"accuracy"`
	Baseline     float64 `json:"baseline"`      // naive Bayes
	AgitationAUC float64 `json:"agitation_auc"` // of angry against neutral speech
}

// EvaluateEmotion leaves each speaker out in turn.
func EvaluateEmotion(data []affect.Utterance) (scores EmotionScores, err error) {
	folds := bySpeaker(data, maxAffectFolds, func(u affect.Utterance) string { return u.Speaker })
	if len(folds) < 2 {
		return scores, errOneSpeaker
	}
	var ours, baseline Tally
	var agitations []float64
	var angry []bool
	for _, f := range folds {
		model, err := affect.TrainVoice(f.train)
		if err != nil {
			return scores, err
		}
		bayes := affect.TrainBaseline(f.train)
		for _, i := range f.test {
			u := data[i]
			ours.add(u.Emotion, model.Emotion(u.Sound))
			baseline.add(u.Emotion, bayes(u.Sound))
			if u.Emotion == affect.Anger || u.Emotion == affect.Neutral {
				agitations, angry = append(agitations, model.Agitation(u.Sound)), append(angry, u.Emotion == affect.Anger)
			}
		}
	}
	return EmotionScores{ours.Accuracy(), baseline.Accuracy(), auc(agitations, angry)}, nil
}

// A Tally counts a classifier's answers.
type Tally struct{ right, all map[string]float64 }

func (t *Tally) add(truth, answer string) {
	if t.all == nil {
		t.right, t.all = map[string]float64{}, map[string]float64{}
	}
	if t.all[truth]++; answer == truth {
		t.right[truth]++
	}
}

// Accuracy returns the share of right answers.
func (t Tally) Accuracy() float64 {
	var right, all float64
	for class, n := range t.all {
		right, all = right+t.right[class], all+n
	}
	return right / max(all, 1)
}

// Recall returns the mean accuracy of the classes, in which a common one counts no more than a rare one.
func (t Tally) Recall() (mean float64) {
	for class, n := range t.all {
		mean += t.right[class] / n / float64(len(t.all))
	}
	return mean
}

// ReadExpressions reads a manifest with the columns file, speaker and expression, in which rows that
// follow each other in one file make one recording; or the Grammatical Facial Expressions set.
func ReadExpressions(ctx context.Context, path string) (data []affect.Recording, err error) {
	if isArchive(path) {
		return readSigners(path)
	}
	f, previous := files{ctx: ctx, manifest: path}, ""
	err = scan(path, []string{"file", "speaker", "expression"}, func(row manifest.Row) error {
		s, class, err := labelledSpan(row, "expression")
		if err != nil {
			return err
		}
		if row.Text("file") != previous {
			data, previous = append(data, affect.Recording{Speaker: strings.ToLower(row.Text("speaker"))}), row.Text("file")
		}
		frames, err := f.frames(previous, s)
		r := &data[len(data)-1]
		for _, frame := range frames {
			r.Frames, r.Labels = append(r.Frames, frame), append(r.Labels, class)
		}
		return err
	})
	return data, err
}

func readSigners(path string) (data []affect.Recording, err error) {
	tracks, err := signers.Load(path)
	for _, t := range tracks {
		r := affect.Recording{Speaker: t.Signer, Frames: t.Frames}
		for _, shows := range t.Labels {
			if r.Labels = append(r.Labels, affect.Neutral); shows {
				r.Labels[len(r.Labels)-1] = t.Expression
			}
		}
		data = append(data, r)
	}
	return data, err
}

// ExpressionScores count frames.
type ExpressionScores struct {
	Name           string
	SNoW, TwoLevel Tally
}

// EvaluateExpressions measures both classifiers within each person, where one half of every
// recording teaches the other, and across people. Each is done on the whole face and on the upper.
func EvaluateExpressions(data []affect.Recording) ([]ExpressionScores, error) {
	folds := bySpeaker(data, maxAffectFolds, func(r affect.Recording) string { return r.Speaker })
	if len(folds) < 2 {
		return nil, errOneSpeaker
	}
	scores := []ExpressionScores{{Name: "within, whole face"}, {Name: "within, upper face"}, {Name: "across, whole face"}, {Name: "across, upper face"}}
	for _, f := range folds {
		var own, early, late []affect.Recording
		for _, i := range f.test {
			r, half := data[i], len(data[i].Frames)/2
			own = append(own, r)
			early = append(early, affect.Recording{Frames: r.Frames[:half], Labels: r.Labels[:half]})
			late = append(late, affect.Recording{Frames: r.Frames[half:], Labels: r.Labels[half:]})
		}
		if err := errors.Join(scoreFaces(early, late, scores[:2]), scoreFaces(late, early, scores[:2]), scoreFaces(f.train, own, scores[2:])); err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// scoreFaces adds to the scores of the whole face and of the upper.
func scoreFaces(train, test []affect.Recording, scores []ExpressionScores) error {
	model, err := affect.TrainFace(train)
	if err != nil {
		return err
	}
	for k := range scores {
		for _, r := range test {
			reader := affect.Reader{Model: model}
			for t, f := range r.Frames {
				if f.Tracked {
					class, probabilities := reader.Read(f, k == 1)
					scores[k].SNoW.add(r.Labels[t], model.Expressions[class])
					scores[k].TwoLevel.add(r.Labels[t], model.Expressions[floats.MaxIdx(probabilities)])
				}
			}
		}
	}
	return nil
}
