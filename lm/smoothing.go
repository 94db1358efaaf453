package lm

import (
	"fmt"
	"slices"
	"strings"
)

// A Smoothing is a way to set probability aside for what a corpus lacks.
type Smoothing uint8

// The smoothings.
const (
	WittenBell Smoothing = iota // works on any corpus
	Absolute                    // one discount for each order
	KneserNey                   // modified: three discounts for each order
)

func smoothingNames() []string { return []string{"witten-bell", "absolute", "kneser-ney"} }

func (s Smoothing) String() string { return smoothingNames()[s] }

// MarshalText returns the name of the smoothing.
func (s Smoothing) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText takes the name of a smoothing.
func (s *Smoothing) UnmarshalText(name []byte) error {
	i := slices.Index(smoothingNames(), strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("choose one of %s", strings.Join(smoothingNames(), ", "))
	}
	*s = Smoothing(i)
	return nil
}

// Smoothings lists the smoothing of each order, unigrams first.
type Smoothings []Smoothing

func (s Smoothings) String() string {
	if slices.Min(s) == slices.Max(s) {
		return s[0].String()
	}
	parts := make([]string, len(s))
	for i, smoothing := range s {
		parts[i] = fmt.Sprintf("%s for %d-grams", smoothing, i+1)
	}
	return strings.Join(parts, ", ")
}

// A discount is what is taken from counts of 0, 1, 2, and 3 or more. The zero
// discount stands for Witten-Bell, which takes nothing and adds one for each distinct word.
type discount [4]float64

// newDiscount estimates discounts from how many n-grams were seen once to four times, as Chen and Goodman do.
func newDiscount(wanted Smoothing, counts []float32) (discount, Smoothing) {
	if wanted == WittenBell {
		return discount{}, WittenBell
	}
	var seen [6]int
	for _, c := range counts {
		seen[int(min(c+0.5, 5))]++
	}
	y := float64(seen[1]) / float64(seen[1]+2*seen[2])
	d := discount{0, y, y, y}
	for k := 1; k <= 3; k++ {
		if wanted == KneserNey {
			d[k] = float64(k) - float64(k+1)*y*float64(seen[k+1])/float64(seen[k])
		}
		if !(d[k] > 0 && d[k] < float64(k)) {
			return discount{}, WittenBell
		}
	}
	return d, wanted
}

// split returns what an n-gram keeps of its count and what it frees for the
// shorter context. A fractional count lies between its whole neighbours.
func (d *discount) split(seen float64) (keep, free float64) {
	if d[1] == 0 {
		return seen, min(seen, 1)
	}
	free = d[3]
	if seen < 3 {
		whole := int(seen)
		free = d[whole] + (seen-float64(whole))*(d[whole+1]-d[whole])
	}
	return seen - free, free
}
