package study

import (
	_ "embed" // the chart
	"fmt"
	"html/template"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"povel/detect/prosody"
)

const resamples = 500

// A Curve is one detector's receiver operating characteristic.
type Curve struct {
	Name     string     `json:"name"`
	AUC      float64    `json:"auc"`
	Interval [2]float64 `json:"interval"` // of 95%, by drawing speakers

	hits, alarms []float64
}

// roc returns nothing unless both labels occur.
func roc(scores []float64, labels []bool) (hits, alarms []float64) {
	if !slices.Contains(labels, true) || !slices.Contains(labels, false) {
		return nil, nil
	}
	scores, labels = slices.Clone(scores), slices.Clone(labels)
	stat.SortWeightedLabeled(scores, labels, nil)
	hits, alarms, _ = stat.ROC(nil, scores, labels, nil)
	return hits, alarms
}

// auc returns the area under the ROC curve; 0.5 if all labels are alike.
func auc(scores []float64, labels []bool) float64 {
	hits, alarms := roc(scores, labels)
	if hits == nil {
		return 0.5
	}
	return integrate.Trapezoidal(alarms, hits)
}

func newCurve(name string, scores []float64, turns []Turn) Curve {
	_, labels := samplesOf(turns)
	c := Curve{Name: name, AUC: auc(scores, labels)}
	c.hits, c.alarms = roc(scores, labels)
	var speakers [][]int
	place := map[string]int{}
	for i, t := range turns {
		if _, known := place[t.Speaker]; !known {
			place[t.Speaker], speakers = len(speakers), append(speakers, nil)
		}
		speakers[place[t.Speaker]] = append(speakers[place[t.Speaker]], i)
	}
	random, areas := rand.New(rand.NewPCG(1, 1)), make([]float64, resamples)
	for r := range areas {
		var drawn []float64
		var drawnLabels []bool
		for range speakers {
			for _, i := range speakers[random.IntN(len(speakers))] {
				drawn, drawnLabels = append(drawn, scores[i]), append(drawnLabels, labels[i])
			}
		}
		areas[r] = auc(drawn, drawnLabels)
	}
	c.Interval = [2]float64{prosody.Quantile(0.025, areas), prosody.Quantile(0.975, areas)}
	return c
}

//go:embed roc.svg.tmpl
var chart string

// WriteChart draws the curves as SVG, in a panel for each stream and rule as the paper does, and one for the rest.
func WriteChart(w io.Writer, curves []Curve) error {
	const side, columns, width, height = 240, 3, 320, 390
	type line struct {
		Curve
		Points, Colour string
		Y              int
	}
	type panel struct {
		Title string
		X, Y  int
		Lines []line
	}
	var panels []panel
	for _, title := range []string{"face", "voice", "sum", "product", "cues and baselines"} {
		p := panel{Title: title, X: 55 + len(panels)%columns*width, Y: 35 + len(panels)/columns*height}
		for _, c := range curves {
			if strings.HasSuffix(c.Name, " "+title) || strings.Contains(title, " ") && slices.Contains([]string{allCues, firstDay, confidenceAlone, timeAlone}, c.Name) {
				var points strings.Builder
				for i, hit := range c.hits {
					fmt.Fprintf(&points, "%.1f,%.1f ", side*c.alarms[i], side*(1-hit))
				}
				n := len(p.Lines)
				p.Lines = append(p.Lines, line{c, points.String(), []string{"#0072b2", "#d55e00", "#009e73", "#555555"}[n], side + 55 + 16*n})
			}
		}
		if p.Lines != nil {
			panels = append(panels, p)
		}
	}
	return template.Must(template.New("").Parse(chart)).Execute(w, map[string]any{
		"Panels": panels, "Width": 10 + width*min(len(panels), columns), "Height": height * ((len(panels) + columns - 1) / columns),
	})
}
