package povel

import (
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"povel/asr"
	"povel/asr/juliusfile"
	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/julius/setup"
	"povel/internal/manifest"
	"povel/internal/shared"
)

// A juliusGrammar is an exported grammar, read back as Julius reads it.
type juliusGrammar struct {
	dfa   *juliusfile.DFA
	words map[int][]string // by category
}

func exportGrammars(t *testing.T, o Options) (*Engine, map[string]juliusGrammar) {
	t.Helper()
	engine, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	prefixes, err := engine.ExportJuliusGrammars(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	byDevice := map[string]juliusGrammar{}
	for _, prefix := range prefixes {
		dfa, err := juliusfile.ReadDFA(prefix + ".dfa")
		entries, dictErr := juliusfile.ReadDict(prefix + ".dict")
		if err != nil || dictErr != nil {
			t.Fatal(err, dictErr)
		}
		g := juliusGrammar{dfa, map[int][]string{}}
		for _, e := range entries {
			category, _ := strconv.Atoi(e.Name)
			g.words[category] = append(g.words[category], e.Output)
		}
		byDevice[filepath.Base(prefix)] = g
	}
	return engine, byDevice
}

func (g juliusGrammar) accepts(text string) bool {
	states := []int{0}
	for _, word := range slices.Backward(strings.Fields("<s> " + text + " </s>")) {
		var next []int
		for _, state := range states {
			for _, arc := range g.dfa.States[state].Arcs {
				if slices.Contains(g.words[arc.Category], word) && !slices.Contains(next, arc.To) {
					next = append(next, arc.To)
				}
			}
		}
		states = next
	}
	return slices.ContainsFunc(states, func(state int) bool { return g.dfa.States[state].Accepts })
}

func (g juliusGrammar) draw(random *rand.Rand) string {
	var words []string
	for s := g.dfa.States[0]; !s.Accepts; {
		arc := s.Arcs[random.IntN(len(s.Arcs))]
		choices := g.words[arc.Category]
		words, s = append(words, choices[random.IntN(len(choices))]), g.dfa.States[arc.To]
	}
	slices.Reverse(words)
	return strings.Join(words[1:len(words)-1], " ")
}

const exportedDevice = `format: 1
device: kettle
words:
  kettle: [kanvica/nf]
  boil: [zovrieť/v]
slots:
  heat: {type: number, min: 40, max: 100, say: [na $]}
actions:
  on:
    say: ["on|boil kettle $heat?"]
    reply: Hotovo.
    examples: [zapni kanvicu]
`

func TestExportedGrammars(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kettle.yaml")
	if err := atomicfile.WriteString(path, exportedDevice); err != nil {
		t.Fatal(err)
	}
	engine, grammars := exportGrammars(t, Options{Dictionaries: []string{path}, Entries: map[string][]string{"contact": {"Peter Kováč"}}})
	for _, c := range []struct {
		device, text string
		want         bool
	}{
		{"kettle", "zapni kanvicu", true},
		{"kettle", "prosím zapnite mi kanvicu na osemdesiat päť", true},
		{"kettle", "nezapni kanvicu", false},
		{"kettle", "zapol kanvicu", false},
		{"kettle", "zapni kanvicu na dvesto", false},
		{"kettle", "kanvicu", false},
		{"radio", "nalaď sto štyri celé osem", true},
		{"radio", "zapni kanvicu", false},
		{"phone", "zavolaj petrovi_kováčovi", true},
	} {
		if got := grammars[c.device].accepts(c.text); got != c.want {
			t.Errorf("%s accepts %q: %v", c.device, c.text, got)
		}
	}
	// Loose numbers, and fillers that mean something to another wording, spoil a few.
	random, obeyed := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		if r := engine.Parse(grammars["window"].draw(random)); len(r.Commands) == 1 && r.Commands[0].Device == "window" {
			obeyed++
		}
	}
	if obeyed < 150 {
		t.Errorf("only %d of 200 sentences of the exported grammar are commands for its device", obeyed)
	}
}

func TestStockGrammarExportIsCurrent(t *testing.T) {
	engine, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	fresh, stock := t.TempDir(), filepath.Join("grammars", "julius")
	if _, err := engine.ExportJuliusGrammars(fresh); err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadDir(fresh)
	if got, _ := os.ReadDir(stock); len(got) != len(want) || len(want) == 0 {
		t.Errorf("%s has %d files, not %d", stock, len(got), len(want))
	}
	for _, file := range want {
		exported, _ := os.ReadFile(filepath.Join(fresh, file.Name()))
		if stored, _ := os.ReadFile(filepath.Join(stock, file.Name())); !slices.Equal(stored, exported) {
			t.Fatalf("%s in %s is out of date: run go generate ./grammars", file.Name(), stock)
		}
	}
}

func TestStockJuliusRunsOnTheExport(t *testing.T) {
	program, dir := shared.Env(t, "POVEL_JULIUS"), t.TempDir()
	clips, err := manifest.Read(shared.Path(t, "commands/manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	engine, err := New(Options{Lists: shared.Path(t, "commands/lists")})
	if err != nil {
		t.Fatal(err)
	}
	ngram, grammar, err := engine.ExportJulius(dir)
	if err != nil {
		t.Fatal(err)
	}
	samples, err := audio.ReadFile(clips[0].Path)
	wav := filepath.Join(dir, "clip.wav")
	if err != nil || atomicfile.Write(wav, func(w io.Writer) error { return audio.WriteWAV(w, samples, audio.Rate) }) != nil {
		t.Fatal("cannot convert the clip", err)
	}
	for _, jconf := range []string{ngram, grammar} {
		cmd := exec.CommandContext(t.Context(), program, "-C", jconf)
		cmd.Stdin = strings.NewReader(wav + "\n")
		out, err := cmd.CombinedOutput()
		heard := regexp.MustCompile(`sentence1: (?:<s>)?([^<\n]*)`).FindSubmatch(out)
		if heard == nil {
			t.Fatalf("%s: %v: %s", jconf, err, out)
		}
		got, want := engine.Parse(string(heard[1])).Commands, engine.Parse(clips[0].Text).Commands
		if len(got) != 1 || got[0].Device != want[0].Device || got[0].Action != want[0].Action {
			t.Errorf("%s: heard %q for %q", jconf, heard[1], clips[0].Text)
		}
	}
}

func TestALongPhoneBookFitsJulius(t *testing.T) {
	contacts, syllables := []string{"Peter Kováč"}, strings.Fields("ba ko ri mu le sa tu vo ha ze")
	for i := range 4800 {
		first := []string{"Ján", "Peter", "Martin", "Jozef", "Štefan", "Michal"}[i%6]
		contacts = append(contacts, first+" Bra"+syllables[i/6%10]+syllables[i/60%10]+syllables[i/600]+"k")
	}
	engine, grammars := exportGrammars(t, Options{Entries: map[string][]string{"contact": contacts}})
	if !grammars["phone"].accepts("zavolaj petrovi kováčovi") {
		t.Error("the grammar does not take a name word by word")
	}
	task, err := engine.task()
	if err != nil {
		t.Fatal(err)
	}
	whole, fitted := slices.Collect(task.entries()), task.forJulius().Entries
	if len(whole) <= setup.Room || len(fitted) > setup.Room || !slices.ContainsFunc(fitted, func(e asr.Entry) bool { return e.Text == "kováčovi" }) {
		t.Errorf("%d pronunciations became %d", len(whole), len(fitted))
	}
}
