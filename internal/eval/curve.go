package eval

import (
	"fmt"
	"io"
	"math"
	"slices"

	"povel/grammars"
	"povel/internal/wer"
)

// A Curve shows what each least confidence would cost, and whether confidence can be read as a probability.
type Curve struct {
	Points []Point `json:"points"`
	Bands  []Band  `json:"bands"`
	// Error is the mean gap between a band's confidence and its share right, weighted by its commands.
	Error float64 `json:"calibration_error"`
}

// A Point is what would have fired at one least confidence.
type Point struct {
	MinConfidence float64 `json:"min_confidence"`
	Missed        *Rate   `json:"missed,omitempty"` // refused or wrong, of the utterances labelled with a command
	Wrong         *Rate   `json:"wrong,omitempty"`  // of the same
	False         *Rate   `json:"false,omitempty"`  // of the utterances labelled null
}

// A Band is the commands heard, fired or not, with a confidence from From up to To.
type Band struct {
	From       float64 `json:"from"`
	To         float64 `json:"to"`
	Confidence float64 `json:"confidence"` // their mean
	Right      *Rate   `json:"right"`
}

// A guess is the commands heard in an utterance, before confidence decides on them.
type guess struct {
	confidence   float64
	right, order bool
}

// Curve judges the labelled outcomes at every least confidence.
func (r *Run) Curve() *Curve {
	var guesses []guess
	var orders, chatter int
	for i, o := range r.Outcomes {
		label, heard := r.set.labels[i], o.Commands
		switch {
		case o.Err != nil || r.set.Entries[i].Command == nil:
			continue
		case len(label) > 0:
			orders++
		default:
			chatter++
		}
		if o.Reason == grammars.Unheard {
			heard = o.Candidates
		}
		if len(heard) > 0 {
			guesses = append(guesses, guess{o.Confidence, slices.EqualFunc(label, heard, grammars.Command.Equal), len(label) > 0})
		}
	}
	c := &Curve{}
	for _, least := range []float64{0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99} {
		c.Points = append(c.Points, pointAt(least, guesses, orders, chatter))
	}
	edges := []float64{0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1}
	for i, to := range edges[1:] {
		if b := bandOf(edges[i], to, guesses); b.Right != nil {
			c.Bands = append(c.Bands, b)
			c.Error += math.Abs(b.Confidence-b.Right.Rate) * float64(b.Right.Total) / float64(len(guesses))
		}
	}
	return c
}

func pointAt(least float64, guesses []guess, orders, chatter int) Point {
	var right, wrong, unasked int
	for _, g := range guesses {
		switch {
		case g.confidence < least:
		case g.right:
			right++
		case g.order:
			wrong++
		default:
			unasked++
		}
	}
	return Point{least, newRate(orders-right, orders), newRate(wrong, orders), newRate(unasked, chatter)}
}

func bandOf(from, to float64, guesses []guess) Band {
	var sum float64
	var right, all int
	for _, g := range guesses {
		if g.confidence < from || g.confidence >= to && to < 1 {
			continue
		}
		if sum, all = sum+g.confidence, all+1; g.right {
			right++
		}
	}
	return Band{from, to, sum / float64(max(all, 1)), newRate(right, all)}
}

func (c *Curve) write(w io.Writer) {
	cell := func(r *Rate) string {
		if r == nil {
			return "-"
		}
		return fmt.Sprintf("%s (%v)", wer.Percent(r.Rate), r.Interval)
	}
	fmt.Fprintln(w, "least confidence\tmissed\twrong\tfalse")
	for _, p := range c.Points {
		fmt.Fprintf(w, "%g\t%s\t%s\t%s\n", p.MinConfidence, cell(p.Missed), cell(p.Wrong), cell(p.False))
	}
	fmt.Fprintln(w, "\nconfidence\tcommands heard\tmean\tright")
	for _, b := range c.Bands {
		fmt.Fprintf(w, "%g to %g\t%d\t%s\t%s\n", b.From, b.To, b.Right.Total, wer.Percent(b.Confidence), cell(b.Right))
	}
	fmt.Fprintf(w, "calibration error: %s\n\n", wer.Percent(c.Error))
}
