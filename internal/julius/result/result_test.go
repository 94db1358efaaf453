package result

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"povel/internal/shared"
)

func TestRecordedOutputIsReadAndPrintedByteForByte(t *testing.T) {
	for name, want := range map[string]int{"bigram": 130, "digits": 204} {
		data, err := os.ReadFile(shared.Path(t, "julius/expected/"+name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		count := 0
		for text := range strings.SplitSeq(string(data), "\n------\n") {
			r, err := Parse(strings.Split(text, "\n"))
			if err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(text, "input speechfile") {
				continue
			}
			if count++; !strings.Contains(text, Style{}.Lines(r)) {
				t.Fatalf("printed\n%s\nfor\n%s", Style{}.Lines(r), text)
			}
		}
		if count != want {
			t.Errorf("%s: %d utterances, want %d", name, count, want)
		}
	}
}

func TestEveryPartSurvivesPrinting(t *testing.T) {
	s := Sentence{
		Score: -3, Acoustic: -2, Language: -1, Grammar: 4,
		Words: []Word{{"<meno>", "Ján [st.]  Mráz: 2", []string{"j", "a:"}, 0.25}},
		Alignments: []Alignment{
			{Words, []Segment{{0, 12345, -20, ""}}, -2},
			{Phones, []Segment{{0, 4, -21, "{j+a:}"}, {5, 12345, -19, "j-a:[a]"}}, -2},
		},
	}
	for _, want := range []Result{{Sentences: []Sentence{s, s}}, {Status: Failed}, {Status: TooShort}} {
		got, err := Parse(strings.Split(Style{SeparateScore: true, Grammar: true}.Lines(want), "\n"))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("sentence1: a\nwseq1: 1\nphseq1: a\ncmscore1: 1\nscore1: -1\n-- word alignment --\n[ 0 1]  -1  1\t[a]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Parse(strings.Split(text, "\n")); err == nil && (Style{}).Lines(r) == "" {
			t.Errorf("cannot print %+v", r)
		}
	})
}
