package affect

import (
	"errors"
	"fmt"

	"povel/detect/face"
	"povel/detect/sequence"
	"povel/internal/linear"
)

const maxExpressions = 20

// A Recording is a face with the expression in each of its frames.
type Recording struct {
	Speaker string
	Frames  []face.Frame
	Labels  []string
}

// A Face tells expressions from action units: from all twelve, or from the upper six while the mouth is busy.
type Face struct {
	Format      int      `json:"face_format"`
	Expressions []string `json:"expressions"`
	Whole       Region   `json:"whole"`
	Upper       Region   `json:"upper"`
}

// A Region holds both classifiers for some of the units.
type Region struct {
	Scale    linear.Scale `json:"scale"`
	SNoW     SNoW         `json:"snow"`
	TwoLevel TwoLevel     `json:"two_level"`
}

// TrainFace fits a model to the tracked frames of recordings.
func TrainFace(data []Recording) (*Face, error) {
	m := &Face{Format: format}
	var tracks []sequence.Sequence
	var labels [][]int
	for _, r := range data {
		var track sequence.Sequence
		var own []int
		for t := range r.Frames {
			if f := &r.Frames[t]; f.Tracked {
				track, own = append(track, f.Units[:]), append(own, indexOf(&m.Expressions, r.Labels[t]))
			}
		}
		tracks, labels = append(tracks, track), append(labels, own)
	}
	if n := len(m.Expressions); n < 2 || n > maxExpressions {
		return nil, fmt.Errorf("training needs tracked frames of 2 to %d expressions, not %d", maxExpressions, n)
	}
	m.Whole = trainRegion(tracks, labels, len(m.Expressions), 0)
	m.Upper = trainRegion(tracks, labels, len(m.Expressions), face.UpperUnits)
	return m, nil
}

func trainRegion(tracks []sequence.Sequence, labels [][]int, classes, firstUnit int) Region {
	var rows [][]float64
	for _, track := range tracks {
		for _, x := range track {
			rows = append(rows, x[firstUnit:])
		}
	}
	r := Region{Scale: linear.FitScale(rows)}
	rows = r.Scale.Apply(rows...)
	scaled, byClass := make([]sequence.Sequence, len(tracks)), make([][][]float64, classes)
	for i, track := range tracks {
		scaled[i], rows = rows[:len(track)], rows[len(track):]
		for t, class := range labels[i] {
			byClass[class] = append(byClass[class], scaled[i][t])
		}
	}
	r.SNoW, r.TwoLevel = trainSNoW(byClass), trainTwoLevel(scaled, labels, classes)
	return r
}

// Check reports what is wrong with a stored model.
func (m *Face) Check() error {
	fits := func(r Region, units int) bool {
		return r.Scale.Fits(units) && linear.IsMatrix(r.SNoW, len(m.Expressions), snowSize(units)) && r.TwoLevel.fits(len(m.Expressions), units)
	}
	if m.Format != format || !fits(m.Whole, face.NumUnits) || !fits(m.Upper, face.NumUnits-face.UpperUnits) {
		return errors.New("not an expression model of format 1")
	}
	return nil
}

// A Reader follows one face. It is not safe for concurrent use.
type Reader struct {
	Model        *Face
	whole, upper twoLevelState
}

// Read takes the next tracked frame. It returns the index of SNoW's expression, and how
// probable the two-level model finds each.
func (r *Reader) Read(f face.Frame, upperOnly bool) (frameClass int, probabilities []float64) {
	region, state, units := &r.Model.Whole, &r.whole, f.Units[:]
	if upperOnly {
		region, state, units = &r.Model.Upper, &r.upper, f.Units[face.UpperUnits:]
		r.whole = twoLevelState{}
	} else {
		r.upper = twoLevelState{}
	}
	x := region.Scale.Apply(units)[0]
	return region.SNoW.classify(x), region.TwoLevel.step(state, x)
}
