package main

import (
	"fmt"
	"slices"
	"strings"

	"povel/internal/audio"
	"povel/internal/manifest"
)

func init() {
	timed("record, drawing sentences", "record none --speaker eva --show --lists {}", contacts(20), contacts(2000), contacts(20000))
	benchmarks = append(benchmarks, benchmark{"record-sound", recordSound})
}

// recordSound runs once on each input, as a second run would find the work done.
func recordSound(b *bench) error {
	entries, err := commandEntries()
	if err != nil {
		return err
	}
	// Long enough to pass for any sentence.
	longest := slices.MaxFunc(entries, func(a, b manifest.Entry) int { return len(a.Text) - len(b.Text) })
	sentence, err := audio.ReadFile(longest.Path)
	if err != nil {
		return err
	}
	for _, n := range []int{4, 40, 400} {
		sound, count := b.scratch("sentences.wav"), fmt.Sprint(n)
		if err := writeWAV(sound, slices.Repeat(append(sentence, make([]float32, 2*audio.Rate)...), n)); err != nil {
			return err
		}
		r, err := b.run(b.povel("record", "recorded"+count, "--speaker", "eva", "--count", count, "--audio", sound))
		if err != nil {
			return err
		}
		if !strings.Contains(r.stdout, count+" of "+count) {
			return fmt.Errorf("not all sentences were found: %s", r.stdout)
		}
		b.cell("record, from a file", counted(n, "sentences"), "%v", r)
	}
	return nil
}
