package wer

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"povel/internal/shared"
)

// randomPairs draws from so few words that ties are common.
func randomPairs(n, longest int, errorRate float64) []Pair {
	random := rand.New(rand.NewPCG(uint64(n), uint64(longest)))
	word := func() string { return []string{"áno", "nie", "rádio", "okno", "päť", "a"}[random.IntN(6)] }
	pairs := make([]Pair, n)
	for i := range pairs {
		var ref, hyp []string
		for range 1 + random.IntN(longest) {
			ref = append(ref, word())
			if random.Float64() > errorRate {
				hyp = append(hyp, ref[len(ref)-1])
				continue
			}
			for range random.IntN(3) {
				hyp = append(hyp, word())
			}
		}
		pairs[i] = Pair{fmt.Sprintf("s_%04d", i), strings.Join(ref, " "), strings.Join(hyp, " ")}
	}
	return pairs
}

// textbook fills the whole table, and returns the fewest errors and then the fewest substitutions.
func textbook(ref, hyp []string) (errors, substitutions int) {
	const errorCost = 10000
	table := make([][]int, len(ref)+1)
	for i := range table {
		table[i] = make([]int, len(hyp)+1)
		for j := range table[i] {
			if i == 0 || j == 0 {
				table[i][j] = (i + j) * errorCost
				continue
			}
			diagonal := table[i-1][j-1]
			if ref[i-1] != hyp[j-1] {
				diagonal += errorCost + 1
			}
			table[i][j] = min(diagonal, table[i-1][j]+errorCost, table[i][j-1]+errorCost)
		}
	}
	return table[len(ref)][len(hyp)] / errorCost, table[len(ref)][len(hyp)] % errorCost
}

func checkPair(t *testing.T, p Pair) {
	t.Helper()
	u := Measure([]Pair{p}, Options{Characters: true, Utterances: true}).Utterances[0]
	if errors, substitutions := textbook(strings.Fields(p.Ref), strings.Fields(p.Hyp)); u.Errors() != errors || u.Substitutions != substitutions {
		t.Fatalf("%v: got %+v, want %d errors with %d substitutions", p, u.Counts, errors, substitutions)
	}
	if errors, _ := textbook(strings.Split(p.Ref, ""), strings.Split(p.Hyp, "")); u.CharacterErrors != errors {
		t.Fatalf("%v: got %d character errors, want %d", p, u.CharacterErrors, errors)
	}
	kinds := map[string]int{}
	var ref, hyp []string
	for _, e := range u.Alignment {
		kinds[e.Kind()]++
		ref, hyp = append(ref, strings.Fields(e.Ref)...), append(hyp, strings.Fields(e.Hyp)...)
	}
	if kinds["substitution"] != u.Substitutions || kinds["deletion"] != u.Deletions || kinds["insertion"] != u.Insertions ||
		len(ref) != u.Words || strings.Join(ref, " ") != p.Ref || strings.Join(hyp, " ") != p.Hyp {
		t.Fatalf("%v: the alignment %v does not add up to %+v", p, u.Alignment, u.Counts)
	}
}

func TestCountsAndAlignmentsFollowTheTieRule(t *testing.T) {
	edges := []Pair{{}, {Ref: "a b"}, {Hyp: "a b"}, {Ref: "a b", Hyp: "b c"}}
	for _, p := range slices.Concat(edges, randomPairs(2000, 8, 0.9), randomPairs(30, 200, 0.1), randomPairs(20, 200, 1)) {
		checkPair(t, p)
		checkPair(t, Pair{Ref: p.Hyp, Hyp: p.Ref})
	}
}

func TestTotalsEqualJiwers(t *testing.T) {
	python := shared.Program(t, "python3")
	if exec.Command(python, "-c", "import jiwer").Run() != nil {
		t.Skip("needs the Python package jiwer")
	}
	pairs := append(randomPairs(1000, 20, 0.4), randomPairs(3, 5000, 0.2)...)
	input, err := json.Marshal(pairs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(python, "-c", `import jiwer, json, sys
pairs = json.load(sys.stdin.buffer)
texts = [p["Ref"] for p in pairs], [p["Hyp"] for p in pairs]
print(jiwer.wer(*texts), jiwer.cer(*texts))`)
	cmd.Stdin = strings.NewReader(string(input))
	out, err := cmd.CombinedOutput()
	got := Measure(pairs, Options{Characters: true})
	if want := fmt.Sprintln(got.WER, *got.CER); err != nil || string(out) != want {
		t.Errorf("jiwer gives %s (%v), we give %s", out, err, want)
	}
}

// sclite returns the line of counts that sclite gives for each utterance.
func sclite(t *testing.T, pairs []Pair) [][]string {
	t.Helper()
	var ref, hyp []byte
	for i, p := range pairs {
		ref, hyp = fmt.Appendf(ref, "%s (s_%04d)\n", p.Ref, i), fmt.Appendf(hyp, "%s (s_%04d)\n", p.Hyp, i)
	}
	cmd := exec.Command(shared.Program(t, "sctk"), strings.Fields("sclite -r ref trn -h hyp trn -i spu_id -e utf-8 -o pralign stdout")...)
	cmd.Dir = t.TempDir()
	for name, content := range map[string][]byte{"ref": ref, "hyp": hyp} {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := cmd.Output()
	rows := regexp.MustCompile(`Scores: \(#C #S #D #I\) \d+ (\d+ \d+ \d+)`).FindAllStringSubmatch(string(out), -1)
	if err != nil || len(rows) != len(pairs) {
		t.Fatalf("sclite scored %d of %d: %v", len(rows), len(pairs), err)
	}
	return rows
}

// sclite weighs a substitution at 4 and a gap at 3, so now and then it takes more errors than the fewest.
func TestCountsEqualSclitesWhereItFindsTheFewestErrors(t *testing.T) {
	pairs := randomPairs(1000, 12, 0.4)
	rows, equal := sclite(t, pairs), 0
	for i, u := range Measure(pairs, Options{Utterances: true}).Utterances {
		var s, d, n int
		if _, err := fmt.Sscan(rows[i][1], &s, &d, &n); err != nil {
			t.Fatal(err)
		}
		if s == u.Substitutions && d == u.Deletions && n == u.Insertions {
			equal++
		} else if s+d+n <= u.Errors() {
			t.Errorf("%v: sclite gives %s, we give %+v", pairs[i], rows[i][1], u.Counts)
		}
	}
	if equal < 990 {
		t.Errorf("only %d of 1000 are equal", equal)
	}
}

func TestJuliusOnAN4ScoresAsInSclite(t *testing.T) {
	n := NewNormalizer(Rules{IgnoreWords: []string{"<s>", "</s>"}})
	var files []*Transcript
	for _, name := range []string{"julius/an4/bigram.trn", "julius/expected/bigram.trn"} {
		file, err := ReadFile(shared.Path(t, name), nil, Auto, n)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	pairs, _, _ := Match(files[0], files[1])
	for i, row := range sclite(t, pairs) {
		if c := Measure(pairs[i:i+1], Options{}); row[1] != fmt.Sprint(c.Substitutions, c.Deletions, c.Insertions) {
			t.Errorf("%v: sclite gives %s, we give %+v", pairs[i], row[1], c.Counts)
		}
	}
	if got := Measure(pairs, Options{}).WER; math.Abs(got-0.254) > 0.0005 {
		t.Errorf("WER is %v, want 25.4%%", got)
	}
}

func TestIntervalCoversTheTrueRate(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(5, 6)), 0
	for range 300 {
		samples := make([]sample, 100)
		for i := range samples {
			samples[i] = sample{random.Int32N(3), 5}
		}
		if i := bootstrap(samples); i[0] <= 0.2 && 0.2 <= i[1] {
			covered++
		}
	}
	if covered < 273 || covered > 295 {
		t.Errorf("%d of 300 intervals hold the true rate, want about 285", covered)
	}
}

func TestPairedTestAgreesWithTheSignTest(t *testing.T) {
	right, wrong := []Pair{{Ref: "a", Hyp: "a"}}, []Pair{{Ref: "a", Hyp: "b"}}
	first := slices.Concat(slices.Repeat(wrong, 9), right, slices.Repeat(wrong, 10))
	second := slices.Concat(slices.Repeat(right, 9), wrong, slices.Repeat(wrong, 10))
	const exact = 22.0 / 1024 // 0, 1, 9 or 10 heads in 10 throws
	if c := Compare(first, second); math.Abs(c.P-exact) > 0.004 || c.Difference != -0.4 || c.Better != 9 || c.Worse != 1 || c.Interval[1] >= 0 {
		t.Errorf("got %+v", c)
	}
	if c := Compare(first, first); c != (Comparison{P: 1}) {
		t.Errorf("a system against itself: %+v", c)
	}
}

func TestWilsonMatchesNewcombesTable(t *testing.T) {
	for counts, want := range map[[2]int]string{{81, 263}: "25.53% to 36.62%", {0, 20}: "0.00% to 16.11%"} {
		if got := Wilson(counts[0], counts[1]).String(); got != want {
			t.Errorf("%v: got %s, want %s", counts, got, want)
		}
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add("u1 Čítanie  ĽAD\u00a0Ÿ Ŀ İ Ж \nu2 ra\u0301dio ")
	f.Add("a b (x)\n(y -12)\n;; note")
	n := NewNormalizer(Rules{})
	f.Fuzz(func(t *testing.T, content string) {
		file, err := ReadFile("-", strings.NewReader(content), Auto, n)
		if err != nil || len(content) > 500 {
			return
		}
		for line := range strings.Lines(strings.ToValidUTF8(content, "")) {
			line = strings.TrimSuffix(line, "\n")
			if got, want := n.Text(line), strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(line))), " "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		for _, u := range file.utterances {
			checkPair(t, Pair{Ref: file.text(file.utterances[0]), Hyp: file.text(u)})
		}
	})
}

// Long texts are cut into pieces and searched within a band, which a long gap must not mislead.
func TestLongUtterancesWithGaps(t *testing.T) {
	for _, p := range randomPairs(4, 2500, 0.3) {
		ref, hyp := strings.Fields(p.Ref), strings.Fields(p.Hyp)
		hyp = slices.Concat(hyp[len(hyp)/3:], slices.Repeat([]string{"iné"}, len(hyp)/3))
		u := Measure([]Pair{{Ref: p.Ref, Hyp: strings.Join(hyp, " ")}}, Options{Utterances: true}).Utterances[0]
		wrong := len(slices.DeleteFunc(u.Alignment, func(e Edit) bool { return e.Ref == e.Hyp }))
		if errors, substitutions := textbook(ref, hyp); u.Errors() != errors || u.Substitutions != substitutions || wrong != errors {
			t.Errorf("got %+v and %d wrong columns, want %d errors with %d substitutions", u.Counts, wrong, errors, substitutions)
		}
	}
}

func TestIntervalsOfManyAndOfFaultlessUtterances(t *testing.T) {
	random, samples := rand.New(rand.NewPCG(7, 8)), make([]sample, 1500)
	for i := range samples {
		words := 1 + random.Int32N(20)
		samples[i] = sample{random.Int32N(words) * random.Int32N(2), words}
	}
	if got, want := rateInterval(samples), bootstrap(samples); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 0.003 {
		t.Errorf("got %v, and the bootstrap gives %v", got, want)
	}
	if got := rateInterval(slices.Repeat([]sample{{0, 2}}, 10)); got != Wilson(0, 20) {
		t.Errorf("no error in 20 words gives %v", got)
	}
}

func TestNoCellBecomesAFormula(t *testing.T) {
	for cell, want := range map[string]string{"=1+1": "'=1+1", "a;=1+1; @b": "a;'=1+1;' @b", "1+1; a": "1+1; a"} {
		if got := asText(cell); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
