package lm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

func readText(text string, s Spelling) (string, error) {
	opened, err := OpenText(strings.NewReader(text), "t", s, 0.5)
	if err != nil {
		return "", err
	}
	c := NewCorpus()
	if err := c.Read(opened); err != nil {
		return "", err
	}
	return joinLines(c.Split()), nil
}

func scorerOf(m *Model) *Scorer {
	var arpa strings.Builder
	must(0, m.WriteARPA(&arpa))
	return must(ReadScorer(strings.NewReader(arpa.String()), "m"))
}

func evaluate(m *Model, text string) (Fit, error) {
	opened, err := OpenText(strings.NewReader(text), "t", Spelling{Case: m.Case()}, 0)
	if err != nil {
		return Fit{}, err
	}
	return scorerOf(m).Evaluate(opened, nil)
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const clean = "zapni rádio\nchoď k čerpadlu\n"
	for name, text := range map[string]string{
		"capitals":   "Zapni RÁDIO\nChoď k Čerpadlu",
		"decomposed": norm.NFD.String(clean),
		"Windows":    "\ufeff\r\nzapni\trádio \r\n\r\n\ufeffchoď k\u00a0čerpadlu\r\n",
		"old Mac":    strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":     must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"gzip":       gzipped(clean),
		"marks":      "<s> zapni rádio </s> <S> choď k čerpadlu </s>\n<s> </s>\n",
		"manifest":   "file\ttext\na.wav\tZapni rádio\nb.wav\t\nc.wav\tchoď k čerpadlu\n",
		"table":      "Vety;\rID;Text\r1;Zapni rádio\r;\r2;\"choď k čerpadlu\"",
		"results": `{"text":"zapni rádio","confidence":0.9}

{"text":"vypni rádio","confidence":0.4}
{"text":"zapni \u003cunk\u003e","confidence":0.9}
{"text":"choď k čerpadlu","confidence":0.5,"words":[]}`,
	} {
		if got, err := readText(text, Spelling{}); got != clean {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestSpellingOptions(t *testing.T) {
	const text = "„Nalaď“ 104,8, wi-fi;-5 — <unk>."
	for s, want := range map[Spelling]string{
		{Case: AsWritten}:                    text,
		{DropPunctuation: true}:              "nalaď 104,8 wi-fi -5 <unk>",
		{Case: Upper, DropPunctuation: true}: "NALAĎ 104,8 WI-FI -5 <unk>",
	} {
		if got, err := readText(text, s); got != want+"\n" {
			t.Errorf("%+v: got %q, %v", s, got, err)
		}
	}
}

func TestBadLineIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("dobre dobre\n", 90000) + "r\xe1dio\n": "t:90001: the text is not UTF-8",
		"a\nb\x00c\n":                                    "t:2: the text is not UTF-8",
		`{"text":"a","confidence":1}` + "\n{\n":          "t:2: this is not a line of",
		`[{"text":"a","confidence":1}]`:                  "t:1: this is not a line of",
		"file,transcript\na.wav,áno\n":                   "t:1: no header with the columns file, text",
		`{"text":"a"}`:                                   "t:1: a line of",
		"a\n" + strings.Repeat("long ", 17<<20/5) + "\n": "t:2: the line is longer",
	} {
		if _, err := readText(text, Spelling{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWordList(t *testing.T) {
	path := filepath.Join(t.TempDir(), "words.txt")
	must(0, os.WriteFile(path, []byte("\ufeff# my words\r\nRádio\t12\r\n\r\nnový zéland\r\n<s>\r\nrádio;12;\r\n;;;\r\n\"nový\",0.5\r\n104,8\r\n"), 0o600))
	if got := must(ReadWordList(path, Spelling{})); !slices.Equal(got, []string{"104,8", "nový", "rádio", "zéland"}) {
		t.Errorf("got %q", got)
	}
}

func TestEvaluateAgreesWithScore(t *testing.T) {
	test := randomText(9, 3000, 500)
	for order := 1; order <= 5; order++ {
		m := mustTrain(t, CorpusOf(nil, randomText(8, 2000, 400)), Options{Order: order, Smoothing: KneserNey}).Prune(1e-6)
		line, sum := 0, 0.0
		total := must(scorerOf(m).Evaluate(must(OpenText(strings.NewReader(joinLines(test)), "t", Spelling{}, 0)), func(s SentenceFit) error {
			want := sentenceScore(m, test[line]...)
			if line++; s.Line != line || !near(s.LogProb, want, 1e-4) {
				t.Errorf("order %d, line %d: got %+v, want %v", order, line, s, want)
			}
			sum += want
			return nil
		}))
		if total.Sentences != len(test) || total.OOV == 0 || total.Tokens != total.Words+len(test) || !near(total.LogProb, sum, 1e-2) {
			t.Errorf("order %d: got %+v, want a sum of %v", order, total, sum)
		}
	}
}

func TestOOVIsLeftOutWithoutUnknownWord(t *testing.T) {
	upper := strings.NewReplacer("rádio", "RÁDIO", "zapni", "ZAPNI").Replace(smallARPA)
	for _, arpa := range []string{smallARPA, upper} {
		got := must(evaluate(fromARPA(t, arpa), "Zapni to rádio\n"))
		if got.Words != 3 || got.OOV != 1 || got.Tokens != 3 || !near(got.LogProb, -0.1-0.4-0.3, 1e-6) {
			t.Errorf("got %+v", got)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("Zapni rádio.\n<s> a </s>", true)
	f.Add(`{"text":"a","confidence":1}`, false)
	f.Add("file\ttext\na\tb\n", false)
	f.Fuzz(func(t *testing.T, text string, drop bool) {
		if listed := listedWords(text); len(listed) > len(text) {
			t.Errorf("the word list's line grew to %q", listed)
		}
		read, err := readText(text, Spelling{DropPunctuation: drop})
		if err != nil || read == "" {
			return
		}
		c := NewCorpus()
		for line := range strings.Lines(read) {
			c.Add(strings.Fields(line), 1)
		}
		if m := fromARPA(t, arpaOf(t, mustTrain(t, c, Options{Order: 3, Smoothing: KneserNey}))); m.NumWords() < 50 {
			checkSums(t, m)
		}
	})
}
