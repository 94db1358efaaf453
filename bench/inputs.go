package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"povel/internal/audio"
	"povel/internal/manifest"
)

// An input is a file or folder that benchmarks share. It is the same in every run.
type input struct {
	label  string // in the table; no two inputs have the same
	suffix string // of its path
	write  func(b *bench, path string) error
}

// path makes an input, unless this run has already, and returns where it is.
func (b *bench) path(in input) (string, error) {
	if path, ok := b.made[in.label]; ok {
		return path, nil
	}
	dir, err := os.MkdirTemp(b.dir, "input")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "input"+in.suffix)
	if err := in.write(b, path); err != nil {
		return "", err
	}
	b.made[in.label] = path
	return path, nil
}

// counted writes 2,000 and 50M, with a unit.
func counted(n int, unit string) string {
	switch {
	case n >= 1e6:
		return strconv.FormatFloat(float64(n)/1e6, 'f', -1, 64) + "M " + unit
	case n >= 1000:
		return fmt.Sprintf("%d,%03d %s", n/1000, n%1000, unit)
	case n == 1:
		unit = strings.TrimSuffix(unit, "s")
	}
	return fmt.Sprint(n, " ", unit)
}

// writeBuffered makes a file of what write writes, whose errors show when the buffer is flushed.
func writeBuffered(path string, write func(*bufio.Writer)) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(f, 1<<20)
	write(w)
	return errors.Join(w.Flush(), f.Close())
}

func writeWAV(path string, samples []float32) error {
	return writeBuffered(path, func(w *bufio.Writer) { _ = audio.WriteWAV(w, samples, audio.Rate) })
}

// madeUpWord returns a different word for each number, a shorter one for a smaller.
func madeUpWord(n int) (word string) {
	syllables := [...]string{"za", "pre", "ná", "ko", "ľa", "di", "vý", "ste", "mo", "ru", "či", "tá", "ne", "bo", "ží", "la", "su", "hra", "po", "vi"}
	for n++; n > 0; n = (n - 1) / len(syllables) {
		word += syllables[(n-1)%len(syllables)]
	}
	return word
}

// contacts is a folder for --lists: the lists of the commands set, with n more Slovak names.
func contacts(n int) input {
	return input{counted(n, "contacts"), "", func(_ *bench, path string) error {
		data, err := sharedData("")
		if err != nil {
			return err
		}
		book, err := readLines(data + "/commands/lists/contact.txt")
		if err = errors.Join(err, os.CopyFS(path, os.DirFS(data+"/commands/lists"))); err != nil {
			return err
		}
		for _, gender := range []string{"female", "male"} {
			first, err1 := readLines(data + "/slovak/first_names_" + gender + ".txt")
			last, err2 := readLines(data + "/slovak/last_names_" + gender + ".txt")
			if err := errors.Join(err1, err2); err != nil {
				return err
			}
			for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(first) * len(last))[:n/2] {
				book = append(book, first[i%len(first)]+" "+last[i/len(first)])
			}
		}
		return writeLines(path+"/contact.txt", book)
	}}
}

// devices is a folder for --dict: n copies of the example device, each heating a made-up thing.
func devices(n int) input {
	return input{counted(n, "devices"), "", func(_ *bench, path string) error {
		example, err := os.ReadFile("examples/wheel_heating.yaml")
		err = errors.Join(err, os.Mkdir(path, 0o700))
		for i := 0; i < n && err == nil; i++ {
			name := "thing" + strconv.Itoa(i)
			text := strings.NewReplacer("wheel", name, "volant", madeUpWord(420+7*i)+"lant").Replace(string(example))
			err = os.WriteFile(filepath.Join(path, name+".yaml"), []byte(text), 0o600)
		}
		return err
	}}
}

func commandEntries() ([]manifest.Entry, error) {
	path, err := sharedData("commands/manifest.tsv")
	if err != nil {
		return nil, err
	}
	return manifest.Read(path)
}

// typedLines is a file of n lines, which go round the commands set.
func typedLines(n int) input {
	return input{counted(n, "lines"), ".txt", func(_ *bench, path string) error {
		entries, err := commandEntries()
		if err != nil {
			return err
		}
		lines := make([]string, n)
		for i := range lines {
			lines[i] = entries[i*7%len(entries)].Text
		}
		return writeLines(path, lines)
	}}
}

// spoken is a WAV file of the commands set, one after the other with a second between them.
func spoken(seconds int) input {
	label := fmt.Sprint(seconds, " s of speech")
	if seconds >= 120 {
		label = fmt.Sprint(seconds/60, " min of speech")
	}
	return input{label, ".wav", func(_ *bench, path string) error {
		entries, err := commandEntries()
		var round []float32
		for i := 0; i < len(entries) && len(round) < seconds*audio.Rate && err == nil; i++ {
			var samples []float32
			samples, err = audio.ReadFile(entries[i*7%len(entries)].Path)
			round = append(append(round, samples...), make([]float32, audio.Rate)...)
		}
		if err != nil {
			return err
		}
		all := make([]float32, seconds*audio.Rate)
		for rest := all; len(rest) > 0; {
			rest = rest[copy(rest, round):]
		}
		return writeWAV(path, all)
	}}
}

// corpus is a text of n made-up words. As in real text, their frequencies follow
// Zipf's law, and most words are one of a few that are usual after the words before.
func corpus(n int) input {
	return input{counted(n, "words"), ".txt", func(_ *bench, path string) error {
		words := make([]string, int(70*math.Sqrt(float64(n)))) // Heaps' law
		for i := range words {
			words[i] = madeUpWord(i)
		}
		random, span := rand.New(rand.NewPCG(1, 1)), math.Log(float64(len(words)))
		return writeBuffered(path, func(w *bufio.Writer) {
			var last, before uint64
			for i := range n {
				draw := random.Uint64()
				if kind := draw % 10; kind < 4 {
					draw = rand.NewPCG(last, before<<8|draw>>63).Uint64()
				} else if kind < 9 {
					draw = rand.NewPCG(last, draw>>60).Uint64()
				}
				before, last = last, uint64(math.Exp(span*float64(draw>>11)/(1<<53)))
				_, _ = w.WriteString(words[last-1])
				end := byte(' ')
				if random.IntN(12) == 0 || i == n-1 {
					end, before, last = '\n', 0, random.Uint64N(1000)
				}
				_ = w.WriteByte(end)
			}
		})
	}}
}
