package record

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"povel/grammars"
	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/shared"
)

// A stage is a Source that plays sounds, and presses keys between them.
type stage struct {
	script  []any // []float32 or string
	session *Session
}

func (s *stage) Next() ([]float32, error) {
	if len(s.script) == 0 {
		return nil, io.EOF
	}
	next := s.script[0]
	s.script = s.script[1:]
	if key, ok := next.(string); ok {
		s.session.keys <- key
		return quiet(0.02), nil
	}
	return next.([]float32), nil
}

func (*stage) Close() error { return nil }

func quiet(seconds float64) []float32 { return make([]float32, int(seconds*audio.Rate)) }

func tone(seconds, amplitude float64) []float32 {
	samples := quiet(seconds)
	for i := range samples {
		syllable := 0.55 + 0.45*math.Cos(float64(i)/800)
		samples[i] = float32(max(-1, min(1, amplitude*math.Sin(float64(i)/3)*syllable)))
	}
	return samples
}

// said is an utterance that can be told from others by its length.
func said(seconds float64) []float32 {
	return slices.Concat(quiet(0.5), tone(seconds, 0.3), quiet(1.3))
}

var four = []Prompt{{"zapni rádio", []grammars.Command{{Device: "radio", Action: "on", Slots: map[string]any{}}}},
	{Text: "dnes, či zajtra"}, {Text: "tretia veta"}, {Text: "štvrtá veta"}}

// sit runs a session, and returns what the speaker saw.
func sit(t *testing.T, dir, speaker string, script ...any) string {
	t.Helper()
	folder, err := NewFolder(dir, speaker, "")
	if err != nil {
		t.Fatal(err)
	}
	var screen strings.Builder
	s := &Session{Folder: folder, Prompts: four, Count: 100, Pause: time.Second, Keys: strings.NewReader(""), Live: true, Screen: &screen}
	s.Source = &stage{script, s}
	if _, _, err := s.Run(); err != nil {
		t.Error(err)
	}
	return screen.String()
}

// stored returns each row's speaker, first word and seconds of loud sound.
func stored(t *testing.T, dir string) string {
	t.Helper()
	entries, err := manifest.Read(filepath.Join(dir, "manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, e := range entries {
		samples, err := audio.ReadFile(e.Path)
		if err != nil {
			t.Fatal(err)
		}
		loud := len(slices.DeleteFunc(samples, func(x float32) bool { return x == 0 }))
		rows = append(rows, fmt.Sprintf("%s %s %.1f", e.Speaker, strings.Fields(e.Text)[0], float64(loud)/audio.Rate))
	}
	return strings.Join(rows, "; ")
}

func TestRedoSkipQuitAndResume(t *testing.T) {
	dir := t.TempDir()
	sit(t, dir, "eva", said(1), "r", said(1.1), "s", "p", said(3), "", said(1.2), "q", said(2))
	sit(t, dir, "jan", said(0.9))
	sit(t, dir, "Eva", said(1.3), said(1.4), "r", said(1.5), "", said(2))
	if screen := sit(t, dir, "eva", said(2)); screen != "" {
		t.Errorf("with nothing left, the speaker saw %q", screen)
	}
	if got, want := stored(t, dir), "eva zapni 1.1; eva tretia 1.2; jan zapni 0.9; eva štvrtá 1.3; eva dnes, 1.5"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWarnings(t *testing.T) {
	for want, c := range map[string]struct {
		script []any
		rows   string
	}{
		"Nothing is heard": {[]any{quiet(11), said(1)}, "eva zapni 1.0"},
		"clipped":          {[]any{quiet(1), tone(1, 2), quiet(2)}, "eva zapni 1.0"},
		"very quiet":       {[]any{quiet(1), tone(1, 0.01), quiet(2)}, "eva zapni 1.0"},
		"too short":        {[]any{said(0.2), said(1)}, "eva zapni 1.0"},
		"too soft":         {[]any{quiet(1), tone(1.5, 2), quiet(2), "r", quiet(1), tone(1, 0.05), quiet(2), tone(1.1, 0.05), quiet(2)}, "eva zapni 1.1"},
		"long for this":    {[]any{said(5)}, "eva zapni 5.0"},
		"without a pause":  {[]any{slices.Repeat(slices.Concat(quiet(0.3), tone(0.3, 0.3)), 28), quiet(1.5), said(1)}, "eva zapni 1.0"},
		"Nothing was":      {[]any{quiet(2), "", quiet(1), tone(1, 0.3), ""}, "eva zapni 1.0"},
	} {
		dir := t.TempDir()
		if screen := sit(t, dir, "eva", append(c.script, quiet(0.1))...); !strings.Contains(screen, want) || stored(t, dir) != c.rows {
			t.Errorf("want %q and %s; got %s after\n%s", want, c.rows, stored(t, dir), screen)
		}
	}
}

func TestNoiseThatChangesIsNoSpeech(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hiss := func(seconds, amplitude float64) []float32 {
		samples := quiet(seconds)
		for i := range samples {
			samples[i] = float32(amplitude * random.NormFloat64())
		}
		return samples
	}
	if screen := sit(t, t.TempDir(), "eva", hiss(4, 0.003), hiss(20, 0.03), hiss(4, 0.003)); strings.Contains(screen, "saved") {
		t.Error(screen)
	}
}

func TestSpeakersAtOnce(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for _, speaker := range []string{"a", "b", "c", "d"} {
		group.Go(func() { sit(t, dir, speaker, said(1), said(1), said(1)) })
	}
	group.Wait()
	if got := stored(t, dir); strings.Count(got, "1.0") != 12 {
		t.Errorf("got %s", got)
	}
}

func TestManifestSavedByASpreadsheet(t *testing.T) {
	dir := t.TempDir()
	sit(t, dir, "eva", said(1))
	path := filepath.Join(dir, "manifest.tsv")
	const saved = "\ufeffDrivers;;;;;\r\nNote;File;Speaker;Condition;Command;Text\r\nhoarse;eva/0001.wav;eva;;;Zapni rádio."
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	sit(t, dir, "eva", said(1.1))
	if text, _ := os.ReadFile(path); stored(t, dir) != "eva Zapni 1.0; eva dnes, 1.1" || !strings.Contains(string(text), "hoarse") {
		t.Errorf("got %s", text)
	}
}

func TestLabelsStayInTheFolderAndOutOfFormulas(t *testing.T) {
	for _, label := range []string{"", "..", "../eva", "a/b", "=1+1", "--help", "a\tb"} {
		if _, err := NewFolder("x", label, ""); err == nil {
			t.Errorf("%q passed as a speaker", label)
		}
	}
}

// TestCutsSpeechFromCabinNoise plays outside recordings one after another, nine in ten of which must come out whole and alone.
func TestCutsSpeechFromCabinNoise(t *testing.T) {
	noise, err := audio.ReadFile(shared.Path(t, "noise/cabin.flac"))
	if err != nil {
		t.Fatal(err)
	}
	noisePower := audio.BandPower(noise)
	for _, set := range []string{"human-words", "commands"} {
		entries, err := manifest.Read(shared.Path(t, set+"/manifest.tsv"))
		if err != nil {
			t.Fatal(err)
		}
		for _, snr := range []float64{25, 5} {
			c, at, good := cutter{pause: second}, 0, 0
			for _, e := range entries[:80] {
				speech, err := audio.ReadFile(e.Path)
				if err != nil {
					t.Fatal(err)
				}
				scale := float32(math.Sqrt(1e-3 / audio.BandPower(speech)))
				gain := float32(math.Sqrt(1e-3 / noisePower / math.Pow(10, snr/10)))
				sound := slices.Concat(quiet(1.5), speech, quiet(2.5))
				for i := range sound {
					sound[i], at = scale*sound[i]+gain*noise[at%len(noise)], at+1
				}
				var held []float64
				c.restart()
				for i := 0; i+frame <= len(sound); i += frame {
					c.add(sound[i : i+frame])
					if i/frame%smoothing != 0 {
						continue
					}
					if heard, ok := c.cut(c.pause); ok {
						held = append(held, shareWithin(speech, sound, heard.samples))
						c.restart()
					}
				}
				if len(held) == 1 && held[0] > 0.99 {
					good++
				}
			}
			if t.Logf("%s at %g dB: %d of 80", set, snr, good); good < 72 {
				t.Fail()
			}
		}
	}
}

// shareWithin returns how much of the energy of speech, which begins 1.5 s into sound, is in a part of sound.
func shareWithin(speech, sound, part []float32) float64 {
	start := 0
	for start+frame <= len(sound) && !slices.Equal(sound[start:start+frame], part[:frame]) {
		start += frame
	}
	var within, all float64
	for i, x := range speech {
		if at := i + 3*audio.Rate/2 - start; at >= 0 && at < len(part) {
			within += float64(x * x)
		}
		all += float64(x * x)
	}
	return within / all
}
