package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The charts are laid out here and drawn by the template, in the units of an SVG that is 900 wide.

// A scale maps values from low to high onto positions from start to end.
type scale struct{ low, high, step, start, end float64 }

// newScale covers low to high with about five round steps.
func newScale(low, high, start, end float64) scale {
	steps := []float64{0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5}
	step := math.Ceil((high - low) / 6)
	if i := slices.IndexFunc(steps, func(step float64) bool { return 6*step >= high-low }); i >= 0 {
		step = steps[i]
	}
	return scale{step * math.Floor(low/step), step * (math.Floor(high/step) + 1), step, start, end}
}

func (s scale) at(value float64) float64 {
	return math.Round(10*(s.start+(value-s.low)/(s.high-s.low)*(s.end-s.start))) / 10
}

// A mark is a label at a position along one axis.
type mark struct {
	At    float64
	Label string
}

func (s scale) ticks() (ticks []mark) {
	for value := s.low; value < s.high+s.step/2; value += s.step {
		ticks = append(ticks, mark{s.at(value), strconv.FormatFloat(math.Round(1000*value)/10, 'f', -1, 64) + "%"})
	}
	return ticks
}

type barChart struct {
	Left, Bottom, Height float64
	Ticks                []mark
	Bars                 []bar
}

type bar struct {
	*Row
	Y, Width, Low, High, PaperAt float64
}

func newBarChart(rows []*Row) barChart {
	const left, right, pitch = 270, 810, 30
	var highest float64
	for _, r := range rows {
		highest = max(highest, r.Interval[1], r.Paper)
	}
	x := newScale(0, highest, left, right)
	c := barChart{Left: left, Bottom: pitch * float64(len(rows)), Height: pitch * float64(len(rows)+1), Ticks: x.ticks()}
	for i, r := range rows {
		c.Bars = append(c.Bars, bar{r, pitch * (float64(i) + 0.5), math.Round(x.at(r.WER) - left), x.at(r.Interval[0]), x.at(r.Interval[1]), x.at(r.Paper)})
	}
	return c
}

// A lineChart shows the random models by corpus size, beside the word loop.
type lineChart struct {
	XTicks, YTicks []mark
	Lines          []line
	Loop           float64
}

type line struct {
	Order  int
	Legend int
	Path   string
	Points []point
}

type point struct {
	*Row
	X, Y float64
}

func newLineChart(rows []*Row) lineChart {
	var random []*Row
	var loop float64
	for _, r := range rows {
		if r.Kind == kindLoop {
			loop = r.WER
		} else if r.Order > 0 {
			random = append(random, r)
		}
	}
	low, high := loop, loop
	for _, r := range random {
		low, high = min(low, r.WER), max(high, r.WER)
	}
	y := newScale(low, high, 240, 15)
	size := func(r *Row) float64 { return math.Log(float64(r.Corpus)) }
	x := scale{low: size(random[0]) - 0.3, high: size(random[len(random)-1]) + 0.3, start: 60, end: 880}
	c := lineChart{YTicks: y.ticks(), Loop: y.at(loop)}
	for rows := range slices.Chunk(random, len(random)/maxOrder) {
		l := line{Order: rows[0].Order, Legend: 170 + 100*rows[0].Order}
		var path strings.Builder
		c.XTicks = nil
		for _, r := range rows {
			p := point{r, x.at(size(r)), y.at(r.WER)}
			fmt.Fprintf(&path, "%g,%g ", p.X, p.Y)
			l.Points, c.XTicks = append(l.Points, p), append(c.XTicks, mark{p.X, strconv.Itoa(r.Corpus)})
		}
		l.Path = path.String()
		c.Lines = append(c.Lines, l)
	}
	return c
}
