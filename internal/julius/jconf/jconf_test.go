package jconf

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"povel/asr/mfcc"
	"povel/internal/shared"
)

func write(t testing.TB, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustParse(t *testing.T, args ...string) *Config {
	t.Helper()
	c, err := Parse(args)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheGrammarKitsFilesAreRead(t *testing.T) {
	dir := shared.Path(t, "julius/japanese")
	for name, want := range map[string]Input{"testfile.jconf": AudioFiles, "testmic.jconf": Microphone} {
		c := mustParse(t, "-C", filepath.Join(dir, name))
		s := c.Searches[0]
		for _, path := range []string{s.Acoustic.HMMs, s.Acoustic.List, s.Language.Grammars[0].DFA} {
			if _, err := os.Stat(path); err != nil {
				t.Error(err)
			}
		}
		if live := want == Microphone; c.Input != want || c.Realtime != live || c.CutSilence != live || c.Quiet != live {
			t.Errorf("%s: got %+v", name, c)
		}
	}
}

func TestQuotesCommentsVariablesAndPaths(t *testing.T) {
	t.Setenv("KIT", "/kit")
	dir := t.TempDir()
	write(t, dir, "am/am.jconf", "\ufeff-h 'my model'#\xff\r\n-hlist \\\r\n  $(KIT)/a\\ b${KIT}\r\n-fbank 20 -gram x,y\r\n")
	c := mustParse(t, "-h", "old", "-C", write(t, dir, "main.jconf", `-C am/am.jconf -gram "$KIT/#z"`), "-hipass", "4000")
	a, l := c.Searches[0].Acoustic, c.Searches[0].Language
	got := []any{a.HMMs, a.List, a.Analysis, l.Grammars[1].Dictionary, l.Grammars[2].DFA}
	want := []any{dir + "/am/my model", "/kit/a b/kit", [][]string{{"-fbank", "20"}, {"-hifreq", "4000"}}, dir + "/am/y.dict", "/kit/#z.dfa"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestSections(t *testing.T) {
	c := mustParse(t, strings.Fields("-AM a -h m -LM g -gram x -LM n -nlr y -v d -SR one a g -n 3 -SR two 1 2 -inactive")...)
	one, two := c.Searches[0], c.Searches[1]
	if one.Acoustic != two.Acoustic || one.Found != 3 || two.Found != 1 || !two.Inactive || two.ID != 2 || !two.Language.IsNGram() {
		t.Errorf("got %+v and %+v", one, two)
	}
}

func TestFaults(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{
		"-h m\n\n-confnet":    "a.jconf:3: -confnet: not supported",
		"-beam 3":             "a.jconf:1: -beam: Julius has no such option",
		"-lmp 8 -input mic":   `a.jconf:1: -lmp: "-input" is not a number`,
		"\n-h":                "a.jconf:2: -h: an argument is missing",
		"-h $POVEL_UNSET":     "a.jconf:1: the variable POVEL_UNSET is not set",
		"-C ./a.jconf":        "includes itself",
		"-C gone":             "a.jconf:1: -C: open ",
		"-input vecnet":       "-input: vecnet is not supported",
		"-h m":                "name a language model",
		"-h m -nlr x -gram y": "-LM section of their own",
	} {
		if _, err := Parse([]string{"-C", write(t, dir, "a.jconf", text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryOptionTakesTheArgumentsItShows(t *testing.T) {
	examples := strings.NewReplacer("[PORT]", "", "[N]", "", "SOURCE", "stdin", "on/off", "on", "max/avg/best", "best",
		"NAME AM LM", "x 0 0", "NAME", "x", "FROM TO", "sjis utf-8", "FILE,...", "x", "FILE", os.DevNull)
	seen := map[string]bool{}
	for _, o := range Options() {
		for _, name := range strings.Fields(o.Names) {
			if seen[name] {
				t.Errorf("%s is listed twice", name)
			}
			seen[name] = true
			args := strings.Fields(name + " " + regexp.MustCompile(`\b[A-Z]+\b`).ReplaceAllString(examples.Replace(o.Args), "1"))
			c, err := Parse(append(args, "-version"))
			if o.Support == Refused || name == "-dnnconf" {
				if err == nil || !strings.Contains(err.Error(), name) && name != "-dnnconf" {
					t.Errorf("%s: got %v", name, err)
				}
			} else if err != nil || !c.Version {
				t.Errorf("%v: %v", args, err)
			} else if c, err = Parse(append(strings.Fields("-h m -gram g -cmnload c"), args...)); err == nil && len(c.Searches) > 0 {
				for _, option := range c.Searches[0].Acoustic.Analysis {
					if err := new(mfcc.Config).Set(option[0], option[1:]...); err != nil {
						t.Error(err)
					}
				}
			}
		}
	}
}

func TestTheTableHoldsWhatJuliusLists(t *testing.T) {
	help, _ := exec.CommandContext(t.Context(), shared.Env(t, "POVEL_JULIUS"), "-help").CombinedOutput()
	names := regexp.MustCompile(`\[(--?\w+)`).FindAllSubmatch(help, -1)
	if len(names) < 100 {
		t.Fatalf("Julius listed %d options", len(names))
	}
	for _, name := range names {
		if _, err := Parse([]string{string(name[1])}); err != nil && strings.Contains(err.Error(), "no such option") {
			t.Error(err)
		}
	}
}

func TestTheManualListsEveryOption(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(shared.Root(t), "docs", "julius-options.md"))
	if err != nil {
		t.Fatal(err)
	}
	tables := map[Support]string{}
	for _, o := range Options() {
		tables[o.Support] += fmt.Sprintf("| `%s` | %s | %s |\n", strings.ReplaceAll(o.Names, " ", "` `"), o.Args, o.Meaning)
	}
	for support, rows := range tables {
		if want := "| " + string(support) + " | arguments | |\n|---|---|---|\n" + rows + "\n"; !strings.Contains(string(manual)+"\n", want) {
			t.Errorf("the manual lacks this table:\n%s", want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(`-h "a b" c\ d '$(PATH)' # e`)
	f.Fuzz(func(t *testing.T, line string) {
		tokens, err := split(line, 1)
		if plain := !strings.ContainsAny(line, `"'\$#`); plain && (err != nil ||
			len(tokens) != len(strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' }))) {
			t.Errorf("got %v, %v", tokens, err)
		}
	})
}
