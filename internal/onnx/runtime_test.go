//go:build onnx

package onnx_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel"
	"povel/internal/audio"
	"povel/internal/shared"
	"povel/internal/voice"
	"povel/lm"
)

const (
	english = "<pad> <s> </s> <unk> | E T A O N I H S R D L U M W C F G Y P B V K ' X J Q Z"
	slovak  = "| a á b c č d e é f g h i í j k l ľ m n o ó p r s š t ť u ú v y ý z ž [UNK] [PAD]"
	espeak  = "<pad> a aː ɛ e ɪ i iː ɔ oʊ u p b t d c k ɡ f v s z ʃ ʒ x ɦ ts tʃ m n ɲ l r ɾ j ǃ"
)

// A toneModel is a folder with the model of testdata/tiny.py, for which each output is a tone.
type toneModel struct {
	dir     string
	outputs []string
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func newToneModel(t *testing.T, outputs, file string, stride int, kind ...string) toneModel {
	t.Helper()
	shared.Env(t, "POVEL_ONNXRUNTIME")
	m := toneModel{t.TempDir(), strings.Fields(outputs)}
	numbers := map[string]int{}
	for i, output := range m.outputs {
		numbers[output] = i
	}
	vocabulary, _ := json.Marshal(numbers)
	write(t, filepath.Join(m.dir, "vocab.json"), string(vocabulary))
	path := filepath.Join(m.dir, file)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	arguments := []string{"testdata/tiny.py", path, fmt.Sprint(len(m.outputs)), fmt.Sprint(numbers["<pad>"] + numbers["[PAD]"]), fmt.Sprint(stride)}
	if out, err := exec.Command(shared.Program(t, "python3"), append(arguments, kind...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return m
}

// say plays the outputs, which spaces part. Any other text is a pause.
func (m toneModel) say(outputs string) []float32 {
	samples := make([]float32, povel.SampleRate/4)
	for output := range strings.FieldsSeq(outputs) {
		hertz := 125 * float64(1+slices.Index(m.outputs, output))
		for i := range 1280 {
			samples = append(samples, float32(0.3*math.Sin(2*math.Pi*hertz*float64(i)/povel.SampleRate)))
		}
		samples = append(samples, make([]float32, 640)...)
	}
	return append(samples, make([]float32, povel.SampleRate/4)...)
}

func (m toneModel) spell(text string) []float32 {
	return m.say(strings.Join(strings.Split(strings.ReplaceAll(text, " ", "|"), ""), " "))
}

func newEngine(t *testing.T, o povel.Options) *povel.Engine {
	t.Helper()
	e, err := povel.New(o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func hear(t *testing.T, e *povel.Engine, samples []float32) povel.Result {
	t.Helper()
	l, err := e.NewListener()
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if err := l.Feed(samples); err != nil {
		t.Fatal(err)
	}
	r, err := l.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func expect(t *testing.T, r povel.Result, commands string) {
	t.Helper()
	if got := fmt.Sprint(r.Commands); got != "["+commands+"]" {
		t.Errorf("%q gave %s (%s), want [%s]", r.Text, got, r.Reason, commands)
	}
}

func coffee(t *testing.T) []string {
	return []string{filepath.Join(shared.Root(t), "examples/english")}
}

func TestSlovakWithLetters(t *testing.T) {
	m := newToneModel(t, slovak, "onnx/model_quantized.onnx", 320, "mask")
	e := newEngine(t, povel.Options{AM: m.dir})
	expect(t, hear(t, e, m.spell("otvor okno vzadu")), "window open zone=rear")
	expect(t, hear(t, e, m.spell("neotváraj okno")), "")
	expect(t, hear(t, e, nil), "")

	taught := e.Adapted(povel.Habits{
		Sentences: [][]string{{"otvor", "okno"}},
		Words:     []povel.TaughtWord{{Phones: strings.Fields("f u g u l"), Means: []string{"okno"}}},
	})
	expect(t, hear(t, taught, m.spell("zavri fugul")), "window close")
}

func TestSlovakWithIPA(t *testing.T) {
	m := newToneModel(t, espeak, "model.onnx", 160)
	r := hear(t, newEngine(t, povel.Options{AM: filepath.Join(m.dir, "model.onnx")}), m.say("z a p ɲ ɪ ɾ aː d i ɔ"))
	if expect(t, r, "radio on"); len(r.Words) != 2 || math.Abs(r.Words[1].Start-0.85) > 0.06 {
		t.Errorf("the second word starts at 0.85 s, but the words are %v", r.Words)
	}
}

func TestWordListAndLanguageModel(t *testing.T) {
	m := newToneModel(t, slovak, "model.onnx", 320)
	words := write(t, filepath.Join(m.dir, "words.txt"), "Senec\nSenica\nEurópa 2\n")
	if got := hear(t, newEngine(t, povel.Options{AM: m.dir, Words: words}), m.spell("európa dva")).Text; got != "Európa 2" {
		t.Errorf("from the list: %q", got)
	}

	corpus := lm.NewCorpus()
	corpus.Add([]string{"pes", "spí", "doma"}, 1)
	model, _, err := lm.Train(corpus, lm.Options{Order: 2})
	if err != nil {
		t.Fatal(err)
	}
	// This takes five windows, whose seams fall inside words.
	text := strings.TrimSpace(strings.Repeat("doma spí pes ", 40))
	if got := hear(t, newEngine(t, povel.Options{AM: m.dir, LM: model}), m.spell(text)).Text; got != text {
		t.Errorf("with the language model: %q", got)
	}
}

func TestLexiconWithAModelOfPhones(t *testing.T) {
	m := newToneModel(t, "<pad> l ay t aa ao n f", "model.onnx", 320)
	write(t, filepath.Join(m.dir, "en.dict"), "LIGHT L AY1 T\nON AA1 N\nON(2) AO1 N\nOFF AO1 F\n")
	device := "device: lamp\nwords: {on: light on, off: light off}\nactions: {on: {say: on}, off: {say: off}}\n"
	path := write(t, filepath.Join(m.dir, "lamp.yaml"), "language: {name: en, lexicon: en.dict}\n"+device)
	expect(t, hear(t, newEngine(t, povel.Options{AM: m.dir, Dictionaries: []string{path}}), m.say("l ay t ao n")), "lamp on")

	write(t, path, "language: en\n"+device)
	if _, err := povel.New(povel.Options{AM: m.dir, Dictionaries: []string{path}}); err == nil || !strings.Contains(err.Error(), `needs a "lexicon"`) {
		t.Errorf("without the lexicon: %v", err)
	}
}

func TestFaultyFoldersAreNamed(t *testing.T) {
	good := newToneModel(t, "<pad> a b", "model.onnx", 320)
	for _, c := range [][3]string{
		{"model.onnx", "version https://git-lfs.github.com/spec/v1", "model.onnx"},
		{"vocab.json", `{"<pad>": 0, "a": 1, "b": 2, "c": 3}`, "has 3 outputs, and vocab.json names 4"},
		{"vocab.json", `{"<pad>": 0, "a": 1}`, "has 3 outputs, and vocab.json names 2"},
		{"preprocessor_config.json", `{"sampling_rate": 8000}`, "at 8000 Hz"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(good.dir)); err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(dir, c[0]), c[1])
		if _, err := povel.New(povel.Options{AM: dir}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s with %s: %v", c[0], c[1], err)
		}
	}
	spectral := newToneModel(t, "<pad> a b", "model.onnx", 320, "features")
	if _, err := povel.New(povel.Options{AM: spectral.dir}); err == nil || !strings.Contains(err.Error(), "input_features") {
		t.Errorf("a model of spectra: %v", err)
	}
}

// listen plays a sound to the built program's head unit, and returns what that sends to the car.
func listen(t *testing.T, model string, samples []float32) string {
	t.Helper()
	var wav bytes.Buffer
	if err := audio.WriteWAV(&wav, append(samples, make([]float32, 3*povel.SampleRate)...), povel.SampleRate); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(shared.Povel(t), "listen", "--am", model, "--dict", coffee(t)[0], "--verbose", "--fast",
		"--page", "none", "--synthesiser", "none", "--audio", write(t, filepath.Join(t.TempDir(), "a.wav"), wav.String())).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func TestEnglishInFilesAndLive(t *testing.T) {
	m := newToneModel(t, english, "model.onnx", 320)
	e := newEngine(t, povel.Options{AM: m.dir, Dictionaries: coffee(t)})
	expect(t, hear(t, e, m.spell("I'D LIKE A SMALL COFFEE")), "coffee_maker brew drink=coffee size=small")
	if out := listen(t, m.dir, m.spell("HELLO MACHINE BREW A LATTE")); !strings.Contains(out, "drink=latte") {
		t.Errorf("the head unit printed:\n%s", out)
	}
}

func TestWav2vec2(t *testing.T) {
	model := shared.Env(t, "POVEL_WAV2VEC2")
	shared.Program(t, "espeak-ng")
	say := func(text string) []float32 {
		samples, err := voice.Synthesiser("espeak-ng -v en-us -s 150 --stdout").Say(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		return samples
	}
	e := newEngine(t, povel.Options{AM: model, Dictionaries: coffee(t)})
	expect(t, hear(t, e, say("Can I get a large dark roast coffee?")), `coffee_maker brew drink=coffee roast="dark roast" size=large`)
	expect(t, hear(t, e, say("The train leaves at half past seven.")), "")
	if out := listen(t, model, say("Hello machine, can I get a large coffee?")); !strings.Contains(out, "size=large") {
		t.Errorf("the head unit printed:\n%s", out)
	}
}
