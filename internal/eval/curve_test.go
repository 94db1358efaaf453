package eval

import (
	"math"
	"slices"
	"testing"

	"povel"
	"povel/grammars"
)

func TestTheCurveCountsCommandsThatWereHeldBack(t *testing.T) {
	const label = `{"device":"fan","action":"up"}`
	up, down := []povel.Command{{Device: "fan", Action: "up"}}, []povel.Command{{Device: "fan", Action: "down"}}
	content, run := "file\ttext\tcommand\n", &Run{}
	for _, c := range []struct {
		label  string
		result povel.Result
	}{
		{label, povel.Result{Commands: up, Confidence: 1}},
		{label, povel.Result{Commands: down, Confidence: 0.6}},
		{label, povel.Result{Candidates: up, Reason: grammars.Unheard, Confidence: 0.2}},
		{label, povel.Result{Candidates: up, Reason: grammars.Negated, Confidence: 0.9}},
		{"null", povel.Result{Candidates: up, Reason: grammars.Unheard, Confidence: 0.1}},
		{"null", povel.Result{Reason: grammars.NotACommand, Confidence: 0.9}},
		{"", povel.Result{Commands: up, Confidence: 0.9}},
	} {
		content += "x.wav\ta\t" + c.label + "\n"
		run.Outcomes = append(run.Outcomes, Outcome{Result: c.result})
	}
	var err error
	if run.set, err = readSet(t, content); err != nil {
		t.Fatal(err)
	}
	curve := run.Curve()
	for least, want := range map[float64][]int{0: {2, 1, 1}, 0.2: {2, 1, 0}, 0.5: {3, 1, 0}, 0.99: {3, 0, 0}} {
		p := curve.Points[slices.IndexFunc(curve.Points, func(p Point) bool { return p.MinConfidence == least })]
		if got := []int{p.Missed.Count, p.Wrong.Count, p.False.Count}; !slices.Equal(got, want) || p.Missed.Total != 4 || p.False.Total != 2 {
			t.Errorf("at %v, missed, wrong and false are %v, want %v", least, got, want)
		}
	}
	// The bands: 0.1 and 0.2 with one right, 0.6 wrong, 1 right.
	if want := (2*0.35 + 0.6) / 4; len(curve.Bands) != 3 || math.Abs(curve.Error-want) > 1e-9 {
		t.Errorf("got %d bands and an error of %v, want 3 and %v", len(curve.Bands), curve.Error, want)
	}
}
