package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"povel/internal/audio"
)

func init() {
	timed("julius, one file", "julius -C $DATA/julius/bigram.jconf -input stdin < {}", english(3), english(360), english(3600))
	timed("mkdfa", "mkdfa {}", sentenceGrammar(20), sentenceGrammar(10_000), sentenceGrammar(100_000))
	timed("export julius", "export julius exported --lists {}", contacts(20), contacts(2000), contacts(20_000))
	timed("am train", "am train {} -o model", recordings(10), recordings(100), recordings(1000))
	benchmarks = append(benchmarks, benchmark{"engine-julius", func(b *bench) error {
		return onRealJulius(b, "recognize --engine julius", spoken(3), spoken(60))
	}})
	byName = append(byName, benchmark{"hour-engine-julius", func(b *bench) error {
		return onRealJulius(b, "recognize --engine julius, long", spoken(360), spoken(3600))
	}})
}

func onRealJulius(b *bench, row string, inputs ...input) error {
	peer := fromEnv("Julius", "POVEL_JULIUS", "")
	if peer.lacks != nil {
		return peer.lacks
	}
	for _, in := range inputs {
		c, err := b.povelOn(in, "recognize --engine julius --lists $DATA/commands/lists {} --julius "+peer.args[0])
		if err == nil {
			_, err = b.time(row, in.label, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// english is a WAV file of the AN4 recordings, one after the other.
func english(seconds int) input {
	return input{spoken(seconds).label + " in English", ".wav", func(_ *bench, path string) error {
		list, err := sharedData("julius/an4/bigram.list")
		if err != nil {
			return err
		}
		files, err := readLines(list)
		var round []float32
		for i := 0; i < len(files) && err == nil; i++ {
			var samples []float32
			samples, err = audio.ReadFile(filepath.Join(list, "../..", files[i]))
			round = append(round, samples...)
		}
		if err != nil {
			return err
		}
		return writeWAV(path, slices.Repeat(round, seconds*audio.Rate/len(round)+1)[:seconds*audio.Rate])
	}}
}

// sentenceGrammar is the prefix of a grammar that lists n sentences of three to eight categories, some of them common.
func sentenceGrammar(n int) input {
	return input{counted(n, "rules"), "", func(_ *bench, path string) error {
		random, categories := rand.New(rand.NewPCG(1, 1)), n/4
		voca := []byte("% EDGE\n<s> sil\n")
		for i := range categories {
			voca = fmt.Appendf(voca, "%% W%d\n%s a b\n", i, madeUpWord(i))
		}
		return errors.Join(os.WriteFile(path+".voca", voca, 0o600), writeBuffered(path+".grammar", func(w *bufio.Writer) {
			fmt.Fprint(w, "S : EDGE SENTENCE EDGE")
			for range n {
				fmt.Fprint(w, "\nSENTENCE :")
				for range 3 + random.IntN(6) {
					fmt.Fprint(w, " W", int(math.Pow(float64(categories), random.Float64()))-1)
				}
			}
		}))
	}}
}
