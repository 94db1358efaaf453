package mkdfa

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"povel/asr/juliusfile"
	"povel/internal/shared"
)

const letters = "% A\na a\n% B\nb b\n% C\nc c\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compileText(t testing.TB, grammar, voca string) (prefix string, err error) {
	prefix = filepath.Join(t.TempDir(), "g")
	for suffix, text := range map[string]string{".grammar": grammar, ".voca": voca} {
		if err := os.WriteFile(prefix+suffix, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err = Compile(prefix, Options{})
	return prefix, err
}

// step returns where each category leads from a set of states, and whether the set accepts.
func step(d *juliusfile.DFA, states []int) (next map[int][]int, accepts bool) {
	next = map[int][]int{}
	for _, s := range states {
		accepts = accepts || d.States[s].Accepts
		for _, a := range d.States[s].Arcs {
			next[a.Category] = slices.Compact(slices.Sorted(slices.Values(append(next[a.Category], a.To))))
		}
	}
	return next, accepts
}

// equivalent walks the product of two automata, which decides whether they accept the same sentences.
func equivalent(a, b *juliusfile.DFA) bool {
	seen := map[string]bool{}
	for queue := [][2][]int{{{0}, {0}}}; len(queue) > 0; queue = queue[1:] {
		nextA, acceptsA := step(a, queue[0][0])
		nextB, acceptsB := step(b, queue[0][1])
		if acceptsA != acceptsB {
			return false
		}
		for _, category := range slices.AppendSeq(slices.Collect(maps.Keys(nextA)), maps.Keys(nextB)) {
			if pair := [2][]int{nextA[category], nextB[category]}; !seen[fmt.Sprint(pair)] {
				seen[fmt.Sprint(pair)] = true
				queue = append(queue, pair)
			}
		}
	}
	return true
}

func TestShippedGrammarsAcceptTheSameSentences(t *testing.T) {
	sources := must(filepath.Glob(shared.Path(t, "julius/japanese/SampleGrammars") + "/*/*.grammar"))
	if len(sources) != 11 {
		t.Fatalf("found %d grammars, want 11", len(sources))
	}
	var previous *juliusfile.DFA
	for _, source := range append(sources, shared.Path(t, "julius/an4/digits.grammar")) {
		shipped := strings.TrimSuffix(source, ".grammar")
		ours := must(compileText(t, string(must(os.ReadFile(source))), string(must(os.ReadFile(shipped+".voca")))))
		got := must(juliusfile.ReadDFA(ours + ".dfa"))
		if !equivalent(got, must(juliusfile.ReadDFA(shipped+".dfa"))) {
			t.Errorf("%s: the automata differ", source)
		}
		if previous != nil && equivalent(got, previous) {
			t.Errorf("%s: the check cannot tell it from the grammar before", source)
		}
		previous = got
		if want, err := juliusfile.ReadDFA(shipped + ".dfa.forward"); err == nil && !equivalent(must(juliusfile.ReadDFA(ours+".dfa.forward")), want) {
			t.Errorf("%s: the forward automata differ", source)
		}
		for _, suffix := range []string{".dict", ".term"} {
			if !reflect.DeepEqual(strings.Fields(string(must(os.ReadFile(ours+suffix)))), strings.Fields(string(must(os.ReadFile(shipped+suffix))))) {
				t.Errorf("%s: the %s files differ", source, suffix)
			}
		}
	}
}

// derive returns the sentences of at most limit words, by applying the rules until nothing is new.
func derive(rules [][]string, limit int) map[string]bool {
	says := map[string]map[string]bool{"A": {"0": true}, "B": {"1": true}, "C": {"2": true}, "S": {}, "T": {}, "U": {}}
	for grew := true; grew; {
		grew = false
		for _, r := range rules {
			heads := map[string]bool{"": true}
			for _, symbol := range r[1:] {
				longer := map[string]bool{}
				for head := range heads {
					for tail := range says[symbol] {
						if len(head+tail) <= limit {
							longer[head+tail] = true
						}
					}
				}
				heads = longer
			}
			before := len(says[r[0]])
			maps.Copy(says[r[0]], heads)
			grew = grew || len(says[r[0]]) > before
		}
	}
	return says["S"]
}

func sentences(d *juliusfile.DFA, state int, sofar string, limit int, join func(sofar, word string) string, found map[string]bool) map[string]bool {
	if d.States[state].Accepts {
		found[sofar] = true
	}
	for _, a := range d.States[state].Arcs {
		if len(sofar) < limit {
			sentences(d, a.To, join(sofar, fmt.Sprint(a.Category)), limit, join, found)
		}
	}
	return found
}

func TestRandomGrammarsAcceptWhatTheirRulesDerive(t *testing.T) {
	random, compiled := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		var rules [][]string
		var text string
		for i := range 7 {
			r := []string{string("STU"[i%3])}
			for range 1 + random.IntN(3) {
				r = append(r, string("AABBCCSTU"[random.IntN(9)]))
			}
			rules, text = append(rules, r), text+r[0]+": "+strings.Join(r[1:], " ")+"\n"
		}
		prefix, err := compileText(t, text, letters)
		if err != nil {
			continue
		}
		compiled++
		for suffix, join := range map[string]func(a, b string) string{
			".dfa": func(a, b string) string { return b + a }, ".dfa.forward": func(a, b string) string { return a + b },
		} {
			if got := sentences(must(juliusfile.ReadDFA(prefix+suffix)), 0, "", 5, join, map[string]bool{}); !maps.Equal(got, derive(rules, 5)) {
				t.Fatalf("%s accepts %v for\n%s", suffix, got, text)
			}
		}
	}
	if compiled < 30 {
		t.Errorf("only %d grammars compiled", compiled)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ grammar, voca, want string }{
		{"S : A\nS : A S B\n", letters, "g.grammar:2: S contains itself"},
		{"S : A\n\nS : D\n", letters, `g.grammar:3: "D" has no rule`},
		{"S : A T\nT : T B\n", letters, "g.grammar:2: T never ends"},
		{"S A\n", letters, "g.grammar:1: a rule is"},
		{"S : A\nA : B\n", letters, "g.grammar:2: A is a category"},
		{"# nothing\n", letters, "has no rule"},
		{"S : A\n", "a a\n", "g.voca:1: a word comes before"},
		{"S : A\n", "% A\na\n", "g.voca:2: the word \"a\" has no phones"},
		{"S : A\n", "% B\nb b\n% A\n", "g.voca:3: category A has no word"},
		{"S : A\n", letters + "% A\n", "g.voca:7: category A is already defined on line 1"},
		{"S : R A" + strings.Repeat(" X", 40) + "\nR : X\nR : R X\nX : A\nX : B\n", letters, "too large"},
	} {
		if _, err := compileText(t, c.grammar, c.voca); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.grammar, err, c.want)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("S : A T # x\r\n*T : T B\nT : C\n", letters)
	f.Fuzz(func(t *testing.T, grammar, voca string) {
		if prefix, err := compileText(t, grammar, voca); err == nil {
			must(juliusfile.ReadDFA(prefix + ".dfa"))
		}
	})
}
