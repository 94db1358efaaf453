package ctc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"povel/asr"
)

// lexicon makes 1,500 classes: most are a word in two pronunciations, and ten
// are lists that hold the rest of the entries, each stem with six endings.
func lexicon(size int) []asr.Entry {
	r := rand.New(rand.NewPCG(1, 2))
	stem := func(syllables int) (s string) {
		for range syllables {
			s += string("bcdfghjklmnprstvz"[r.IntN(17)]) + string("aeiouy"[r.IntN(6)])
		}
		return s
	}
	var entries []asr.Entry
	for class := range 1490 {
		s := stem(1 + r.IntN(3))
		entries = append(entries, entry(s+"t", fmt.Sprint(class)), entry(s+"d", fmt.Sprint(class)))
	}
	for len(entries) < size {
		s, class := stem(3+r.IntN(3)), fmt.Sprint("list", r.IntN(10))
		for _, ending := range []string{"k", "ka", "ku", "kom", "kovi", "ga"} {
			e := entry(s+ending, class)
			e.LogProb = -3
			entries = append(entries, e)
		}
	}
	return entries
}

func BenchmarkCompile(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		entries := lexicon(size)
		model := anyOrder(b, entries)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Compile(letters{}, slices.Values(entries), model, DefaultOptions()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
