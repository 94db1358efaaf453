package lm

import (
	"bytes"
	"compress/gzip"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const smallARPA = `\data\
ngram 1=4
ngram 2=3

\1-grams:
-99.000000	<s>	-0.500000
-0.600000	</s>
-0.400000	rádio	-0.250000
-0.700000	zapni	0.100000

\2-grams:
-0.100000	<s> zapni
-0.300000	rádio </s>
-0.200000	zapni rádio

\end\
`

func gzipped(text string) string {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return zipped.String()
}

func TestARPAAsOthersWriteIt(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(smallARPA) }
	for name, text := range map[string]string{
		"clean":          smallARPA,
		"padded counts":  replaced("1=4", " 1=     4", "2=3", "2 = 3"),
		"spaces":         replaced("\t", "  ", "\n", " \n "),
		"CRLF and BOM":   "\ufeff" + replaced("\n", "\r\n"),
		"UTF-16":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallARPA)),
		"preamble":       "Made by a tool\n\n" + smallARPA + "and more\n",
		"no blank lines": strings.TrimSpace(replaced("\n\n", "\n")),
		"gzip":           gzipped(smallARPA),
		"decomposed":     norm.NFD.String(smallARPA),
		"other numbers":  replaced("-99.000000", "-inf", "-0.250000", "-2.5e-1", "-0.600000\t</s>", "-.6\t</s>\t0", "-0.300000\trádio </s>", "-0.30000000000000000001 rádio </s> 0"),
	} {
		if got := arpaOf(t, fromARPA(t, text)); got != smallARPA {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if got := sentenceScore(fromARPA(t, smallARPA), "rádio", "zapni"); !near(got, -0.5-0.4-0.25-0.7+0.1-0.6, 1e-6) {
		t.Errorf("backing off gave %v", got)
	}
}

func TestARPAFaultsAreNamed(t *testing.T) {
	replaced := func(old, text string) string { return strings.Replace(smallARPA, old, text, 1) }
	for text, want := range map[string]string{
		"":                                   `no \data\ line`,
		"zapni rádio\n":                      "povel lm train",
		"mmap lm http://kheafield.com\x00":   "binary",
		replaced("2=3", "2=4"):               "m.arpa:11: the header declares 4",
		replaced("2=3", "2=200000000"):       "m.arpa:11: the header declares",
		replaced("2=3", "2=99999999999"):     "m.arpa:3:",
		replaced("2=3", "3=3"):               "m.arpa:3:",
		replaced("-0.400000", "-0,4"):        `m.arpa:8: "-0,4" is not`,
		replaced("-0.400000", "0.4"):         "m.arpa:8:",
		replaced("-0.400000", "nan"):         "m.arpa:8:",
		replaced("-0.250000", "x"):           "m.arpa:8: after a 1-gram",
		replaced("zapni\t", "rádio\t"):       `m.arpa:9: the n-gram "rádio" is listed twice`,
		replaced("<s> zapni", "zapni"):       "m.arpa:12: the line has too few words",
		replaced("<s> zapni", "<s> vypni"):   `m.arpa:12: the word "vypni"`,
		replaced("<s> zapni", "zapni rádio"): `"zapni rádio" is listed twice`,
		replaced(`\2-grams:`, `\3-grams:`):   `m.arpa:11: expected \2-grams:`,
		replaced(`\end\`, ""):                "cut short",
		gzipped(smallARPA)[:90]:              "unexpected EOF",
	} {
		if _, err := ReadARPA(strings.NewReader(text), "m.arpa"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q from\n%s", err, want, text)
		}
		if _, err := ReadScorer(strings.NewReader(text), "m.arpa"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the scorer got %v, want %q from\n%s", err, want, text)
		}
	}
}

func TestLargeARPAInAnyOrder(t *testing.T) {
	m := mustTrain(t, CorpusOf(nil, randomText(1, 8000, 3000)), Options{Order: 4, Smoothing: KneserNey})
	path := filepath.Join(t.TempDir(), "m.arpa.gz")
	must(0, m.Save(path))
	want := arpaOf(t, m)
	if arpaOf(t, must(Load(path))) != want {
		t.Error("saving and loading changed the model")
	}
	sections := strings.Split(want, "\n\n")
	for i := 2; i <= 4; i++ {
		lines := strings.Split(sections[i], "\n")
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines)-1, func(a, b int) { lines[a+1], lines[b+1] = lines[b+1], lines[a+1] })
		sections[i] = strings.Join(lines, "\n")
	}
	if arpaOf(t, fromARPA(t, strings.Join(sections, "\n\n"))) != want {
		t.Error("shuffling the lines changed the model")
	}
	lines := strings.Split(want, "\n")
	lines[40000], lines[60000] = "first fault", "second fault"
	if _, err := ReadARPA(strings.NewReader(strings.Join(lines, "\n")), "m"); err == nil || !strings.HasPrefix(err.Error(), "m:40001:") {
		t.Errorf("got %v, want the first fault", err)
	}
}

// The reference is the definition of a back-off model, on a map. Contexts and suffixes are missing at random.
func TestBuilderScoresByDefinition(t *testing.T) {
	type entry struct{ prob, backoff float32 }
	random := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		order, entries := 1+random.IntN(5), map[string]entry{}
		b := NewBuilder(order)
		for i := range 4 + random.IntN(60)*min(order-1, 1) {
			e, key := entry{-1 - random.Float32(), -random.Float32() * float32(random.IntN(2))}, strconv.Itoa(i)
			if i < 4 {
				entries[key] = e
				b.AddWord(key, e.prob, e.backoff)
				continue
			}
			words := make([]WordID, 2+random.IntN(order-1))
			key = ""
			for k := range words {
				words[k] = WordID(random.IntN(4))
				key += strconv.Itoa(int(words[k]))
			}
			if _, ok := entries[key]; !ok {
				entries[key] = e
				b.Add(words, e.prob, e.backoff)
			}
		}
		var score func(ngram string) float32
		score = func(ngram string) float32 {
			if e, ok := entries[ngram]; ok {
				return e.prob
			}
			return entries[ngram[:len(ngram)-1]].backoff + score(ngram[1:])
		}
		m, said := must(b.Build()), ""
		state := m.Start()
		for range 300 {
			word := random.IntN(4)
			said += strconv.Itoa(word)
			var got float32
			got, state = m.Score(state, WordID(word))
			if ngram := said[max(0, len(said)-order):]; !near(float64(got), float64(score(ngram)), 1e-5) {
				t.Fatalf("%s: got %v, want %v in %v", ngram, got, score(ngram), entries)
			}
		}
	}
}

func TestBuilderRefusesWhatDoesNotFit(t *testing.T) {
	for _, words := range [][]WordID{{0}, {0, 0, 0}, {0, 1}} {
		b := NewBuilder(2)
		b.AddWord("a", -1, 0)
		b.Add(words, -1, 0)
		if _, err := b.Build(); err == nil {
			t.Errorf("took %v", words)
		}
	}
}

func TestStatesMergeOnceHistoryIsIrrelevant(t *testing.T) {
	m := mustTrain(t, CorpusOf([]string{"x", "y"}, [][]string{{"a", "b", "c"}}), Options{Order: 3})
	after := func(words ...string) State {
		state := m.Start()
		for _, word := range words {
			id, _ := m.Word(word)
			_, state = m.Score(state, id)
		}
		return state
	}
	if after("x", "b") != after("y", "b") || after("a", "b") == after("x", "b") || after("a", "x") != 0 {
		t.Error("the states are not minimal")
	}
}

func FuzzReadARPA(f *testing.F) {
	f.Add(smallARPA)
	f.Add(arpaOf(f, must(PairGrammar([]string{"a", "b"}))))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ReadARPA(strings.NewReader(text), "m")
		if err != nil {
			return
		}
		if again := fromARPA(t, arpaOf(t, m)); !slices.Equal(again.Words(), m.Words()) {
			t.Error("the words changed")
		}
		must(evaluate(m, "a b zapni rádio\n"))
	})
}

func TestModelWithLoneCarriageReturns(t *testing.T) {
	if got := arpaOf(t, fromARPA(t, strings.ReplaceAll(smallARPA, "\n", "\r"))); got != arpaOf(t, fromARPA(t, smallARPA)) {
		t.Errorf("got %s", got)
	}
}
