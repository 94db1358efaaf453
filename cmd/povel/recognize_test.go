package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"povel"
	"povel/internal/shared"
)

// spokenFile has espeak-ng say a sentence into a WAV file.
func spokenFile(t *testing.T, sentence string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "speech.wav")
	if out, err := exec.CommandContext(t.Context(), shared.Program(t, "espeak-ng"), "-v", "sk", "-s", "150", "-w", path, sentence).CombinedOutput(); err != nil {
		t.Fatalf("espeak-ng: %v: %s", err, out)
	}
	return path
}

func resultLines(t *testing.T, stdout string) (results []povel.Result) {
	t.Helper()
	for line := range strings.Lines(stdout) {
		results = append(results, decodeInto[povel.Result](t, line))
	}
	return results
}

func TestRecognizeGoesOnAfterABadFile(t *testing.T) {
	lists := filepath.Dir(tempFile(t, "contact.txt", "Peter Kováč\n"))
	got := call(t, "", "recognize", "--json", "--lists", lists,
		spokenFile(t, "zavolaj Petrovi Kováčovi"), tempFile(t, "bad.wav", "not audio"), spokenFile(t, "neotváraj okno"))
	results := resultLines(t, got.stdout)
	if got.status != 1 || !strings.Contains(got.stderr, "bad.wav") || len(results) != 2 {
		t.Fatalf("got %+v", got)
	}
	if got := describe(results[0]) + " | " + describe(results[1]); got != `phone call contact="Peter Kováč" | no command: negated` {
		t.Errorf("got %s", got)
	}
	end := 0.0
	for _, w := range results[0].Words {
		if w.Start < end || w.End <= w.Start || w.Confidence <= 0 || w.Confidence > 1 || strings.Contains(w.Word, " ") {
			t.Errorf("after %v s comes %+v", end, w)
		}
		end = w.End
	}
}

func TestRecognizeWithEachKindOfVocabulary(t *testing.T) {
	speech, err := os.ReadFile(spokenFile(t, "zohrej mi volant"))
	if err != nil {
		t.Fatal(err)
	}
	model := filepath.Join(t.TempDir(), "model.arpa")
	mustCall(t, "", "lm", "generate", "--vocab", tempFile(t, "vocab.txt", "volant\nzohrej\nmi\nkolobežka\n"), "-o", model)
	for want, flags := range map[string][]string{
		"steering_heating on":   {"--dict", "../../dictionaries/testdata"},
		"\tZohrej mi volant!\t": {"--words", tempFile(t, "words.txt", "Zohrej mi čaj\nZohrej mi volant!\n")},
		"\tzohrej mi volant\t":  {"--lm", model},
	} {
		if got := mustCall(t, string(speech), append([]string{"recognize", "-"}, flags...)...); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", flags[0], got, want)
		}
	}
}

func TestParsePrintsStableJSON(t *testing.T) {
	got := mustCall(t, "\ufeffhlasitosť na nulu\r\n\nnalaď deväťdesiatšesť celých šesť\nzapni rádio\n", "parse", "--json")
	for i, want := range []string{`"slots":{"level":0}`, `"commands":[],"reason":"unheard"`, `"slots":{"frequency":96.6}`, `"action":"on","slots":{}`} {
		if lines := strings.Split(got, "\n"); len(lines) != 5 || !strings.Contains(lines[i], want) {
			t.Errorf("line %d lacks %s:\n%s", i+1, want, got)
		}
	}
}

func TestChatPrintsALineATurn(t *testing.T) {
	got := mustCall(t, "vytoč 112\náno\n", "chat", "--json")
	want := `{"reply":"Mám vytočiť 1 1 2?","commands":[],"asking":true}
{"reply":"Vytáčam 1 1 2.","commands":[{"device":"phone","action":"dial","slots":{"number":"112"}}],"asking":false}
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDictCheckAndShow(t *testing.T) {
	bad := tempFile(t, "bad.yaml", "device: x\nslots:\n  level: {type: number, min: 0}\nactions:\n  on: {say: on}\n")
	if got := call(t, "", "dict", "check", bad); got.status != 1 || got.stdout != bad+":3: slot \"level\" lacks the field \"max\"\n" {
		t.Errorf("got %+v", got)
	}
	shown := mustCall(t, "", "dict", "show", "../../dictionaries/testdata/steering_heating.yaml")
	if !strings.Contains(shown, "volant/nm\tvolantu\tv o l a n t u\n") || strings.Contains(shown, "rádio") {
		t.Errorf("got\n%s", shown)
	}
}

func TestFlagsGoBeforeTheEnvironmentAndThatBeforeTheFile(t *testing.T) {
	config := tempFile(t, "config.yaml", "without: [radio]\n")
	refused := func(args ...string) (devices string) {
		for line := range strings.Lines(mustCall(t, "zapni rádio\notvor šíber\nrozsvieť\n", append([]string{"parse", "--config", config}, args...)...)) {
			if _, lacking, is := strings.Cut(line, "without: "); is {
				devices += strings.Fields(lacking)[0]
			}
		}
		return devices
	}
	got := refused()
	t.Setenv("POVEL_WITHOUT", "sunroof")
	if got += " " + refused() + " " + refused("--without", "cabin_light"); got != "radio sunroof cabin_light" {
		t.Errorf("got %s", got)
	}
	if got := call(t, "", "parse", "--config", tempFile(t, "config.yaml", "list: x\n")); got.status != 1 || !strings.Contains(got.stderr, `"list"`) {
		t.Errorf("a misspelt setting: got %+v", got)
	}
}
