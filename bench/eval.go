package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func init() {
	const driving = " --noise $DATA/noise/cabin.flac"
	timed("eval, driving", "eval {} --lists $DATA/commands/lists"+driving, recordings(10), recordings(100), recordings(1000))
	timed("experiment", "experiment {} --vocab $DATA/sentences/vocab.txt"+driving, recordings(10), recordings(100))
	byName = append(byName, benchmark{"hour-eval", func(b *bench) error {
		in := longRecording(3600)
		c, err := b.povelOn(in, "eval {} --lists $DATA/commands/lists"+driving)
		if err != nil {
			return err
		}
		r, err := b.run(c)
		if err == nil {
			b.note("`povel eval`, driving, on %s: %v", in.label, r)
		}
		return err
	}})
}

// recordings is a manifest of n rows, which go round the commands set.
func recordings(n int) input {
	return input{counted(n, "recordings"), ".tsv", func(_ *bench, path string) error {
		entries, err := commandEntries()
		if err != nil {
			return err
		}
		rows := []string{"file\ttext\tcommand"}
		for i := range n {
			e := entries[i*7%len(entries)]
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s", e.Path, e.Text, e.Command))
		}
		return writeLines(path, rows)
	}}
}

// longRecording is a manifest of one recording as a studio leaves it: stereo FLAC at 44.1 kHz.
func longRecording(seconds int) input {
	return input{fmt.Sprint("one FLAC of ", seconds/60, " min at 44.1 kHz"), ".tsv", func(b *bench, path string) error {
		wav, err := b.path(spoken(seconds))
		if err != nil {
			return err
		}
		flac := filepath.Join(filepath.Dir(path), "long.flac")
		if _, err := b.run(installed("sox", "sox", "-R", wav, "-C", "0", "-c", "2", flac, "rate", "-l", "44100")); err != nil {
			return err
		}
		text, err := b.path(typedLines(seconds * 3 / 10))
		if err != nil {
			return err
		}
		lines, err := readLines(text)
		if err != nil {
			return err
		}
		return writeLines(path, []string{"file\ttext", "long.flac\t" + strings.Join(lines, " ")})
	}}
}
