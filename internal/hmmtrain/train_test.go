package hmmtrain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"povel/asr/htk"
	"povel/internal/audio"
	"povel/internal/shared"
)

// A toy language has a chord for each phone, so the right answers are known.
var toyPhones = []string{"a", "b", "c", "d", "e"}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// say records phones, among which sil is a pause, over faint noise.
func say(t *testing.T, path string, phones []string, random *rand.Rand) string {
	var samples []float32
	for _, phone := range slices.Concat([]string{"sil"}, phones, []string{"sil"}) {
		pitch, length := float64(slices.Index(toyPhones, phone)+1)*0.13, 900+random.IntN(1500)
		if phone == "sil" {
			length += 2000
		}
		for i := range length {
			samples = append(samples, float32(0.2*math.Sin(pitch*float64(i))+0.1*math.Sin(3.3*pitch*float64(i))+0.003*random.NormFloat64()))
		}
	}
	var wav bytes.Buffer
	if err := audio.WriteWAV(&wav, samples, audio.Rate); err != nil {
		t.Fatal(err)
	}
	return writeFile(t, path, wav.String())
}

func toyWord(random *rand.Rand) (phones []string) {
	for _, i := range random.Perm(len(toyPhones))[:3] {
		phones = append(phones, toyPhones[i])
	}
	return phones
}

// toyCorpus has pauses between its words that the transcripts do not mark.
func toyCorpus(t *testing.T, size int) (recordings []Recording) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	for i := range size {
		first, second := toyWord(random), toyWord(random)
		path := say(t, filepath.Join(dir, fmt.Sprint(i, ".wav")), slices.Concat(first, []string{"sil"}[:i%2], second), random)
		recordings = append(recordings, Recording{path, slices.Concat(first, second), fmt.Sprint("toy:", i)})
	}
	return recordings
}

func toyOptions(warnings *[]string) Options {
	return Options{
		States: 25, Mixtures: 2, Phones: append([]string{"z"}, toyPhones...),
		Progress: func(int, int, string) {}, Warn: func(err error) { *warnings = append(*warnings, err.Error()) },
	}
}

func trainToy(t *testing.T, recordings []Recording) (dir string, warnings []string) {
	t.Helper()
	m, err := Train(t.Context(), recordings, toyOptions(&warnings))
	if dir = t.TempDir(); err == nil {
		err = Write(dir, m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir, warnings
}

func TestJuliusRecognisesNewWords(t *testing.T) {
	julius := shared.Env(t, "POVEL_JULIUS")
	dir, _ := trainToy(t, toyCorpus(t, 120))
	random := rand.New(rand.NewPCG(2, 2))
	dict, list, want := "z z z\n", "", []string(nil)
	for i := range 20 {
		word := toyWord(random)
		want = append(want, strings.Join(word, ""))
		dict += want[i] + " " + strings.Join(word, " ") + "\n"
		list += say(t, filepath.Join(dir, fmt.Sprint(i, ".wav")), word, random) + "\n"
	}
	out, err := exec.CommandContext(t.Context(), julius, "-C", filepath.Join(dir, "model.jconf"), "-wsil", "sil", "sil", "sil", "-input", "rawfile",
		"-w", writeFile(t, filepath.Join(dir, "dict"), dict), "-filelist", writeFile(t, filepath.Join(dir, "list"), list)).CombinedOutput()
	var got []string
	for _, match := range regexp.MustCompile(`sentence1: (\w+)`).FindAllSubmatch(out, -1) {
		got = append(got, string(match[1]))
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestFlatStartFindsUnmarkedPauses(t *testing.T) {
	tr := &trainer{Options: toyOptions(new([]string)), ctx: t.Context()}
	for _, s := range tr.steps(toyCorpus(t, 120)) {
		if err := s.run(); err != nil {
			t.Fatal(err)
		}
	}
	right := 0
	for i, u := range tr.utterances {
		if paused := u.lengths[3*slotsPerPhone] >= longPause; paused == (i%2 == 1) {
			right++
		}
	}
	if right < 114 {
		t.Errorf("only %d of 120 utterances have a pause just where one was made", right)
	}
}

func TestModelIsWholeAndTheSameOnAnyCores(t *testing.T) {
	recordings := append(toyCorpus(t, 120), Recording{"missing.wav", []string{"a"}, "toy:120"})
	dir, warnings := trainToy(t, recordings)
	if len(warnings) != 2 || !strings.HasSuffix(warnings[0], ": z") || !strings.HasPrefix(warnings[1], "toy:120: left out") {
		t.Errorf("got the warnings %q", warnings)
	}
	m, err := htk.Load(filepath.Join(dir, "hmmdefs"), filepath.Join(dir, "tiedlist"))
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := m.Logical["sil-z+z"]; !ok || len(m.States) != 25 {
		t.Errorf("got %d states, and the unheard phone: %v", len(m.States), ok)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	again, _ := trainToy(t, recordings)
	first, _ := os.ReadFile(filepath.Join(dir, "hmmdefs"))
	if second, _ := os.ReadFile(filepath.Join(again, "hmmdefs")); !bytes.Equal(first, second) {
		t.Error("a second training gave another model")
	}
}

func TestOneRecordingIsEnoughAndCancellingStops(t *testing.T) {
	recordings := toyCorpus(t, 1)
	dir, _ := trainToy(t, recordings)
	if _, err := htk.Load(filepath.Join(dir, "hmmdefs"), filepath.Join(dir, "tiedlist")); err != nil {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, recordings, toyOptions(new([]string))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTranscripts(t *testing.T) {
	dir := t.TempDir()
	lexicon, err := ReadLexicon(writeFile(t, filepath.Join(dir, "lexicon"), "\ufeffYES y eh s\r\nyes y a\r\nno [no] n ow\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var warning error
	path := writeFile(t, filepath.Join(dir, "m.tsv"), "file\ttext\tphones\na\tYes, no!\t\nb\tmaybe\t\nc\tmaybe\tm ey\n")
	got, err := ReadManifest(path, lexicon.Pronounce, func(err error) { warning = err })
	if err != nil || len(got) != 2 || fmt.Sprint(got[0].Phones, got[1].Phones) != "[y eh s n ow] [m ey]" {
		t.Errorf("got %v, %v", got, err)
	}
	if want := path + `:3: left out: the lexicon lacks "maybe"`; fmt.Sprint(warning) != want {
		t.Errorf("got %v, want %s", warning, want)
	}
	if _, err := ReadLexicon(writeFile(t, filepath.Join(dir, "bad"), "a a\nb a-b\n")); err == nil || !strings.Contains(err.Error(), "bad:2:") {
		t.Errorf("got %v", err)
	}
}
