package experiment

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A fold is one round of cross-validation.
type fold struct {
	test, adapt []int           // places of clips
	tested      map[string]bool // the sentences of the test clips
}

// makeFolds deals the distinct sentences out at random, so that all clips of one
// sentence, whoever says it, are tested in the same fold.
func makeFolds(sentences []string, n int, seed uint64) ([]fold, error) {
	distinct := slices.Compact(slices.Sorted(slices.Values(sentences)))
	if len(distinct) < n {
		return nil, fmt.Errorf("%d folds need as many different sentences, and the manifest has %d", n, len(distinct))
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(distinct), func(i, j int) { distinct[i], distinct[j] = distinct[j], distinct[i] })
	folds := make([]fold, n)
	for k := range folds {
		f := &folds[k]
		f.tested = map[string]bool{}
		for i := k; i < len(distinct); i += n {
			f.tested[distinct[i]] = true
		}
		for clip, sentence := range sentences {
			if f.tested[sentence] {
				f.test = append(f.test, clip)
			} else {
				f.adapt = append(f.adapt, clip)
			}
		}
	}
	return folds, nil
}
