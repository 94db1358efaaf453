package ctc

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"povel/asr"
	"povel/lm"
)

// letters is an acoustic model whose phones are the letters, and whose blank is a dot.
type letters struct{}

const alphabet = ".abcdefghijklmnopqrstuvwxyz"

func (letters) Phones() []string      { return strings.Split(alphabet, "") }
func (letters) FrameSeconds() float64 { return 0.02 }

// say gives one frame for each character. A capital is as likely as not the next letter of the alphabet.
func say(speech string) [][]float32 {
	var frames [][]float32
	for _, c := range speech {
		frame := slices.Repeat([]float32{-9}, len(alphabet))
		if i := strings.IndexRune(alphabet, c); i >= 0 {
			frame[i] = 0
		} else {
			frame[c-'A'+1], frame[c-'A'+2] = -0.7, -0.7
		}
		frames = append(frames, frame)
	}
	return frames
}

func entry(text, class string) asr.Entry {
	return asr.Entry{Text: text, Class: class, Phones: strings.Split(strings.ReplaceAll(text, " ", ""), "")}
}

func entriesOf(words string) (entries []asr.Entry) {
	for w := range strings.FieldsSeq(words) {
		entries = append(entries, entry(w, ""))
	}
	return entries
}

// anyOrder returns a bigram of the entries' classes that has seen only the given sentences.
func anyOrder(t testing.TB, entries []asr.Entry, sentences ...[]string) *lm.Model {
	t.Helper()
	var words []string
	for _, e := range entries {
		words = append(words, cmp.Or(e.Class, e.Text))
	}
	slices.Sort(words)
	words = slices.Compact(words)
	for _, w := range words {
		sentences = append(sentences, []string{w})
	}
	model, _, err := lm.Train(lm.CorpusOf(words, sentences), lm.Options{Order: 2})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func decoder(t testing.TB, entries []asr.Entry, model *lm.Model, change ...func(*Options)) *Decoder {
	t.Helper()
	opts := DefaultOptions()
	for _, c := range change {
		c(&opts)
	}
	g, err := Compile(letters{}, slices.Values(entries), model, opts)
	if err != nil {
		t.Fatal(err)
	}
	return g.NewDecoder()
}

func phonesOf(w asr.Word) (names string) {
	for _, p := range w.Phones {
		names += p.Name
	}
	return names
}

func TestTopology(t *testing.T) {
	entries := entriesOf("pod dom om ana anna a s sto")
	d := decoder(t, entries, anyOrder(t, entries))
	for speech, want := range map[string]string{
		"..pp.oo.d...d.o.m..": "pod dom",
		"podom":               "pod om",
		"a.nnn.a":             "ana",
		"a.n.n.a":             "anna",
		"s.s.t.o.a":           "s sto a",
		"......":              "",
	} {
		if got := d.Decode(say(speech))[0].Text(); got != want {
			t.Errorf("%s gave %q, want %q", speech, got, want)
		}
	}
	if got := d.Decode(nil); got != nil {
		t.Errorf("no frames gave %v", got)
	}
}

func TestEqualPhonesMergeAcrossWords(t *testing.T) {
	entries := entriesOf("pod dom")
	words := decoder(t, entries, anyOrder(t, entries)).Decode(say("..p.o.d.o.m.."))[0].Words
	if len(words) != 2 || phonesOf(words[0]) != "pod" || phonesOf(words[1]) != "dom" || words[1].Confidence < 0.9 {
		t.Fatalf("got %+v", words)
	}
}

func TestTimesCoverTheWord(t *testing.T) {
	entries := entriesOf("ab cd")
	words := decoder(t, entries, anyOrder(t, entries)).Decode(say("..........a...b...c...d...................."))[0].Words
	var got []float64
	for _, w := range words {
		for _, s := range []float64{w.Start, w.Phones[0].End, w.Phones[1].Start, w.End} {
			got = append(got, math.Round(s*1000))
		}
	}
	if want := []float64{140, 250, 250, 330, 330, 410, 410, 580}; !slices.Equal(got, want) {
		t.Fatalf("got %v ms, want %v", got, want)
	}
}

func TestRivalsInOneClassSplitTheConfidence(t *testing.T) {
	entries := []asr.Entry{entry("volaj", ""), entry("teraz", ""), entry("mara", "name"), entry("masa", "name"), entry("jan", "name")}
	got := decoder(t, entries, anyOrder(t, entries)).Decode(say("v.o.l.a.j..m.a.R.a........t.e.r.a.z"))
	texts := []string{got[0].Text(), got[1].Text()}
	if slices.Sort(texts); !slices.Equal(texts, []string{"volaj mara teraz", "volaj masa teraz"}) {
		t.Fatalf("got %q", texts)
	}
	if w := got[0].Words; math.Abs(w[1].Confidence-0.5) > 0.05 || w[0].Confidence < 0.95 || w[2].Confidence < 0.95 {
		t.Fatalf("got %+v", w)
	}
}

func TestOneTextInSeveralEntriesIsOneReading(t *testing.T) {
	entries := []asr.Entry{entry("martin", "town"), entry("martin", "name"), entry("martin", "name"), entry("jan novak", "name"), entry("jan", ""), entry("novak", "")}
	entries[2].Phones[3] = "u"
	d := decoder(t, entries, anyOrder(t, entries))
	for _, speech := range []string{"m.a.r.T.i.n", "j.a.n.n.o.v.a.k"} {
		got := d.Decode(say(speech))
		for _, h := range got[1:] {
			if h.Text() == got[0].Text() {
				t.Errorf("%q came twice", h.Text())
			}
		}
	}
	if w := d.Decode(say("m.a.r.T.i.n"))[0].Words[0]; w.Confidence < 0.95 {
		t.Errorf("got %+v", w)
	}
}

func TestNearMissesScoreLow(t *testing.T) {
	entries := entriesOf("senec volaj")
	d := decoder(t, entries, anyOrder(t, entries))
	for speech, known := range map[string]bool{"s.e.n.e.c": true, "v.o.l.a.j": true, "s.e.n.i.c.a": false, "n.e.v.o.l.a.j": false, "v.o.l.a.l": false} {
		if w := d.Decode(say(".." + speech + ".."))[0].Words[0]; known && w.Confidence < 0.95 || !known && w.Confidence > 0.4 {
			t.Errorf("%s gave %q with confidence %.2f", speech, w.Text, w.Confidence)
		}
	}
}

func TestUnknownWordReportsItsPhones(t *testing.T) {
	entries := entriesOf("volaj teraz")
	d := decoder(t, entries, anyOrder(t, entries), func(o *Options) { o.Unknown = true })
	h := d.Decode(say("v.o.l.a.j..x.y.y.qq.u..t.e.r.a.z"))[0]
	if h.Text() != "volaj <unk> teraz" || phonesOf(h.Words[1]) != "xyyqu" {
		t.Fatalf("got %+v", h)
	}
}

func TestListModeGivesExactlyOneEntry(t *testing.T) {
	d := decoder(t, entriesOf("jeden dva devatnast"), nil)
	for speech, want := range map[string]string{"d.v.a...j.e.d.e.n": "jeden", "..d.e.v.a.t.n.x...": "devatnast", "..........": ""} {
		got := d.Decode(say(speech))
		if got[0].Text() != want || slices.ContainsFunc(got, func(h asr.Hypothesis) bool { return len(h.Words) > 1 }) {
			t.Errorf("%s gave %+v, want %q", speech, got, want)
		}
	}
}

// wordScore is the best alignment of one word with all frames, by CTC's textbook recursion.
func wordScore(frames [][]float32, word string) float64 {
	states := "." + strings.Join(strings.Split(word, ""), ".") + "."
	best := slices.Repeat([]float64{math.Inf(-1)}, len(states))
	best[0] = 0
	for _, frame := range frames {
		for s := len(states) - 1; s >= 0; s-- {
			if s > 0 {
				best[s] = max(best[s], best[s-1])
			}
			if s > 1 && states[s] != states[s-2] {
				best[s] = max(best[s], best[s-2])
			}
			best[s] += float64(frame[strings.IndexByte(alphabet, states[s])])
		}
	}
	return max(best[len(best)-1], best[len(best)-2])
}

func TestTreeScoresEachEntryAsTheTextbookDoes(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		var entries []asr.Entry
		for range 90 {
			text := ""
			for range 1 + r.IntN(5) {
				text += string(alphabet[1+r.IntN(3)])
			}
			e := entry(text, []string{"list", "list", "list", "small", ""}[r.IntN(5)])
			e.LogProb = -r.Float32()
			entries = append(entries, e)
		}
		frames := say(".........")
		for _, frame := range frames {
			for i := range 4 {
				frame[i] = -4 * r.Float32()
			}
		}
		model := anyOrder(t, entries)
		want := map[string]float64{}
		for _, e := range entries {
			word, _ := model.Word(cmp.Or(e.Class, e.Text))
			score, state := model.Score(model.Start(), word)
			total := (wordScore(frames, e.Text)-100)/math.Ln10 + float64(score+model.Finish(state)+e.LogProb)
			if old, ok := want[e.Text]; !ok || total > old {
				want[e.Text] = total
			}
		}
		// The penalty leaves only silence and single words within the beams.
		got := decoder(t, entries, model, func(o *Options) {
			o.LMWeight, o.BlankPenalty, o.WordPenalty, o.Beam, o.LatticeBeam, o.NBest = 1, 0, 100, 170, 170, 6
		}).Decode(frames)
		for _, h := range got[1:] {
			for text, score := range want {
				if text == h.Text() && math.Abs(score-h.Score) > 1e-3 || score > h.Score+1e-3 {
					t.Fatalf("seed %d: %q scores %v, but %q should score %v", seed, h.Text(), h.Score, text, score)
				}
			}
			delete(want, h.Text())
		}
		if len(got) != 6 {
			t.Fatalf("seed %d: %d readings", seed, len(got))
		}
	}
}

// script is a Stream that emits its frames one for each 320 samples, and the rest at the end.
type script struct {
	frames        [][]float32
	samples, done int
}

func (s *script) Feed(samples []float32, emit func([]float32)) {
	for s.samples += len(samples); s.done < min(s.samples/320, len(s.frames)); s.done++ {
		emit(s.frames[s.done])
	}
}

func (s *script) Finish(emit func([]float32)) {
	s.Feed(make([]float32, 320*len(s.frames)), emit)
	s.samples, s.done = 0, 0
}

func (*script) Err() error { return nil }

func TestRecognizerGivesWhatStoredScoresGiveWithinTheAudio(t *testing.T) {
	entries := entriesOf("ab cd")
	d, stream := decoder(t, entries, anyOrder(t, entries)), &script{frames: say(".a.b..c.d...")}
	want := d.Decode(Scores(stream, make([]float32, 3200)))[0]
	want.Words[1].End, want.Words[1].Phones[1].End = 0.2, 0.2
	var r asr.Recognizer = NewRecognizer(d.g, stream)
	for range 2 {
		for range 32 {
			if err := r.Feed(make([]float32, 100)); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := r.Finish(); err != nil || !reflect.DeepEqual(got[0], want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestCompileNamesTheFault(t *testing.T) {
	good := entriesOf("ab")
	model := anyOrder(t, good)
	for want, entries := range map[string][]asr.Entry{
		"no words":                          nil,
		`"ab" has no phones`:                {{Text: "ab"}},
		`the phone "7"`:                     entriesOf("a7"),
		`"cd" is not in the language model`: entriesOf("ab cd"),
	} {
		if _, err := Compile(letters{}, slices.Values(entries), model, DefaultOptions()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Compile(letters{}, slices.Values(good), model, Options{}); err == nil {
		t.Error("zero options were accepted")
	}
}

func TestBlankPenaltyRecoversAFaintWord(t *testing.T) {
	entries := entriesOf("a")
	frames := say("...")
	frames[1][1] = -3
	for penalty, want := range map[float32]string{0: "", 4: "a"} {
		d := decoder(t, entries, anyOrder(t, entries), func(o *Options) { o.BlankPenalty = penalty })
		if got := d.Decode(frames)[0].Text(); got != want || frames[0][blank] != 0 {
			t.Errorf("penalty %v gave %q, and left the caller's blank at %v", penalty, got, frames[0][blank])
		}
	}
}
