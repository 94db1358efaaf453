package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"povel"
	"povel/internal/audio"
	"povel/internal/eval"
	"povel/internal/manifest"
	"povel/internal/slovak"
	"povel/internal/wer"
)

func init() { byName = append(byName, benchmark{"whisper", benchWhisper}) }

// A contest is one set on which Povel and whisper-small are scored.
type contest struct {
	set        string
	sample     int      // how many of its recordings, since Whisper takes 2 s for each
	flags      []string // tell povel what to listen for
	vocabulary []string // the same knowledge, for mending Whisper's text
	wholeLines bool     // a recording is one entry of the vocabulary
}

// benchWhisper needs POVEL_WHISPER, the folder of a model that whisper_peer.py takes.
// Whisper's transcripts are kept in it, so a run that was stopped goes on where it was.
func benchWhisper(b *bench) error {
	if os.Getenv("POVEL_WHISPER") == "" {
		return missing("POVEL_WHISPER to be set")
	}
	data, err := sharedData("")
	if err != nil {
		return err
	}
	engine, err := povel.New(povel.Options{Lists: data + "/commands/lists"})
	noise, err1 := audio.ReadNoise(data + "/noise/cabin.flac")
	lines, err2 := readLines(data + "/human-words/words.txt")
	words, err3 := readLines(data + "/sentences/vocab.txt")
	_, err4 := b.run(b.povel("lm", "generate", "--vocab", data+"/sentences/vocab.txt", "-o", "random.arpa"))
	if err := errors.Join(err, err1, err2, err3, err4); err != nil {
		return err
	}
	commands := []string{"--lists", data + "/commands/lists"}
	rows := [][]string{{"set", "measure", "condition", "Povel", "whisper-small", "whisper-small, mended"}}
	var files []string
	for _, c := range []contest{
		{"human-words", 80, []string{"--words", data + "/human-words/words.txt"}, lines, true},
		{"sentences", 80, []string{"--lm", "random.arpa"}, words, false},
		{"commands", 200, commands, engine.Grammar().Words(), false},
	} {
		for _, heard := range []eval.Condition{{}, {Noise: noise, SNR: driving}} {
			entries, err := c.record(b, filepath.Join(data, c.set, "manifest.tsv"), heard)
			if err != nil {
				return err
			}
			files = pathsOf(entries)
			reports, err := c.score(b, entries)
			if err != nil {
				return err
			}
			rows = append(rows, c.rows(heard, reports)...)
		}
	}
	b.table(rows...)
	_, err = b.compare("20 commands, driving", b.povel(slices.Concat([]string{"recognize"}, commands, files[:20])...), whisper(files[:20]...))
	return err
}

// whisper returns a call of the peer. Left to its defaults, malloc would cost it a third more time.
func whisper(args ...string) command {
	script, _ := filepath.Abs("bench/whisper_peer.py")
	return installed("whisper-small", "env", append([]string{"MALLOC_ARENA_MAX=1", "MALLOC_MMAP_MAX_=0", "MALLOC_TRIM_THRESHOLD_=4000000000",
		"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "python3", script, os.Getenv("POVEL_WHISPER")}, args...)...)
}

func pathsOf(entries []manifest.Entry) (paths []string) {
	for _, e := range entries {
		paths = append(paths, e.Path)
	}
	return paths
}

// record writes a seeded sample of a set as povel eval would hear it, so that both programs get the same files.
func (c contest) record(b *bench, path string, heard eval.Condition) ([]manifest.Entry, error) {
	entries, err := manifest.Read(path)
	if err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	entries = entries[:min(len(entries), c.sample)]
	for i, e := range entries {
		samples, err := audio.ReadFile(e.Path)
		if err != nil {
			return nil, err
		}
		entries[i].Path = b.scratch(fmt.Sprintf("heard%d.wav", i))
		if err := writeWAV(entries[i].Path, heard.Apply(samples, e)); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// score returns the figures of Povel, of Whisper, and of Whisper with its text mended.
func (c contest) score(b *bench, entries []manifest.Entry) ([]eval.Figures, error) {
	said, err := b.run(whisper(append([]string{"--keep", filepath.Join(os.Getenv("POVEL_WHISPER"), "heard")}, pathsOf(entries)...)...))
	if err != nil {
		return nil, err
	}
	figures := make([]eval.Figures, 3)
	if figures[0], err = c.evaluate(b, entries); err != nil {
		return nil, err
	}
	normalizer, texts := eval.NewNormalizer(), strings.Split(said.stdout, "\n")
	for i, mend := range []func(string) string{strings.Clone, c.mend} {
		typed, pairs := slices.Clone(entries), make([]wer.Pair, len(entries))
		for j, e := range entries {
			typed[j].Text = mend(normalizer.Text(spellFigures(texts[j])))
			pairs[j] = wer.Pair{Ref: normalizer.Text(e.Text), Hyp: typed[j].Text}
		}
		if entries[0].Command != nil {
			if figures[1+i], err = c.evaluate(b, typed, "--text"); err != nil {
				return nil, err
			}
		}
		figures[1+i].Score = new(wer.Measure(pairs, wer.Options{Intervals: true}).Score)
	}
	return figures, nil
}

func (c contest) evaluate(b *bench, entries []manifest.Entry, more ...string) (figures eval.Figures, err error) {
	err = writeBuffered(b.scratch("heard.tsv"), func(w *bufio.Writer) {
		fmt.Fprintln(w, "file\ttext\tcommand")
		for _, e := range entries {
			fmt.Fprintf(w, "%s\t%s\t%s\n", e.Path, strings.ReplaceAll(e.Text, `"`, ""), e.Command)
		}
	})
	r, failed := b.run(b.povel(slices.Concat([]string{"eval", "--json", "heard.tsv"}, c.flags, more)...))
	if err := errors.Join(err, failed); err != nil {
		return figures, err
	}
	return figures, json.Unmarshal([]byte(r.stdout), &figures)
}

// spellFigures writes numbers and signs as words. A run of more than three digits is read one by one, as in a phone number.
func spellFigures(text string) string {
	text = strings.NewReplacer("°C", " stupňov", "°", " stupňov", "%", " percent", "+", " plus ").Replace(text)
	return regexp.MustCompile(`\d+([.,]\d\b)?`).ReplaceAllStringFunc(text, func(figure string) string {
		numbers := []string{strings.Replace(figure, ",", ".", 1)}
		if !strings.ContainsAny(figure, ".,") && (len(figure) > 3 || figure[0] == '0') {
			numbers = strings.Split(figure, "")
		}
		for i, number := range numbers {
			value, _ := strconv.ParseFloat(number, 64)
			numbers[i] = append(slovak.Language{}.SayNumber(value), number)[0]
		}
		return " " + strings.Join(numbers, " ") + " "
	})
}

// mend replaces the text, or each of its words, with the nearest in the vocabulary.
func (c contest) mend(text string) string {
	parts := strings.Fields(text)
	if c.wholeLines {
		parts = []string{text}
	}
	for i, part := range parts {
		least := len(part) + 100
		for _, known := range c.vocabulary {
			known = strings.ToLower(known)
			if distance := levenshtein.ComputeDistance(part, known); distance < least {
				parts[i], least = known, distance
			}
		}
	}
	return strings.Join(parts, " ")
}

func (c contest) rows(heard eval.Condition, systems []eval.Figures) (rows [][]string) {
	add := func(measure string, of func(eval.Figures) (float64, wer.Interval)) {
		row := []string{c.set, measure, "quiet"}
		if heard.Noise != nil {
			row[2] = "driving"
		}
		for _, f := range systems {
			rate, interval := of(f)
			row = append(row, fmt.Sprintf("%.1f%% (%.1f–%.1f)", 100*rate, 100*interval[0], 100*interval[1]))
		}
		rows = append(rows, row)
	}
	switch ours := systems[0]; {
	case c.wholeLines:
		add(fmt.Sprint("right, of ", ours.Sentences), func(f eval.Figures) (float64, wer.Interval) {
			return 1 - f.SER, wer.Wilson(f.Sentences-f.WrongSentences, f.Sentences)
		})
	case ours.CommandAccuracy == nil:
		add(fmt.Sprintf("WER, %d words", ours.Words), func(f eval.Figures) (float64, wer.Interval) { return f.WER, *f.Interval })
	default:
		add(fmt.Sprint("right, of ", ours.CommandAccuracy.Total), func(f eval.Figures) (float64, wer.Interval) {
			return f.CommandAccuracy.Rate, f.CommandAccuracy.Interval
		})
		add("wrong", func(f eval.Figures) (float64, wer.Interval) { return f.WrongCommands.Rate, f.WrongCommands.Interval })
		add(fmt.Sprint("false, of ", ours.FalseCommands.Total), func(f eval.Figures) (float64, wer.Interval) { return f.FalseCommands.Rate, f.FalseCommands.Interval })
	}
	return rows
}
