package dropin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"povel/asr/mfcc"
	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/julius/param"
	"povel/internal/julius/result"
	"povel/internal/shared"
)

// spoken says "one three seven". Tests run in the folder of Julius' data.
const (
	spoken = "features/cen3-fcaw-b.wav"
	heard  = "sentence1: <s> ONE THREE SEVEN </s>\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, args, stdin string) (stdout, stderr string, err error) {
	var out, notes strings.Builder
	err = Run(t.Context(), strings.Fields(args), strings.NewReader(stdin), &out, &notes)
	return out.String(), notes.String(), err
}

func mustRun(t *testing.T, args, stdin string) string {
	t.Helper()
	out, notes, err := run(t, args, stdin)
	if err != nil {
		t.Fatalf("julius %s: %v\n%s", args, err, notes)
	}
	return out
}

func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// sentences returns every sentence in Julius' output.
func sentences(output string) []result.Sentence {
	// Julius also fails on the silence that is left when it has cut a file.
	return must(result.Parse(strings.Split(strings.ReplaceAll(output, "<search failed>", ""), "\n"))).Sentences
}

// agree reports whether two sentences have the same words, alignments within two frames and scores within slack.
func agree(slack float64) func(a, b result.Sentence) bool {
	return func(a, b result.Sentence) bool {
		sameWord := func(a, b result.Word) bool {
			a.Confidence = b.Confidence
			return reflect.DeepEqual(a, b)
		}
		sameSegment := func(a, b result.Segment) bool {
			return a.Label == b.Label && max(a.First-b.First, b.First-a.First) <= 2
		}
		return math.Abs(a.Score-b.Score) <= slack && a.Grammar == b.Grammar && slices.EqualFunc(a.Words, b.Words, sameWord) &&
			slices.EqualFunc(a.Alignments, b.Alignments, func(a, b result.Alignment) bool { return slices.EqualFunc(a.Segments, b.Segments, sameSegment) })
	}
}

func TestResultsAreJuliusRecordedOnes(t *testing.T) {
	t.Chdir(shared.Path(t, "julius"))
	for _, task := range []string{"bigram", "digits"} {
		const files = 12
		list := strings.Join(strings.Fields(string(must(os.ReadFile("an4/" + task + ".list"))))[:files], "\r\n")
		got := sentences(mustRun(t, fmt.Sprintf("-C %s.jconf -walign -filelist %s", task, tempFile(t, "list", "\ufeff# AN4\n\n"+list)), ""))
		same, identical := 0, 0
		for i, want := range sentences(string(must(os.ReadFile("expected/" + task + ".txt"))))[:files] {
			// Either search misses the best path now and then.
			if agree(0.1)(got[i], want) || got[i].Score > want.Score {
				same++
			}
			if agree(0.1)(got[i], want) {
				identical++
			}
		}
		if same < files*3/4 || identical < files/3 {
			t.Errorf("%s: of %d results, %d are Julius' own and %d score at least as well", task, files, identical, same)
		}
	}
}

func TestTheGrammarKitWorksUnchanged(t *testing.T) {
	t.Chdir(shared.Path(t, "julius"))
	want, _, _ := strings.Cut(string(must(os.ReadFile("expected/japanese.txt"))), "cmscore1")
	for _, args := range []string{"-C japanese/testfile.jconf", "-C japanese/hmm_mono.jconf -gram japanese/SampleGrammars/fruit/fruit -input file"} {
		if got := mustRun(t, args, "japanese/sample.wav"); !strings.Contains(got, want) {
			t.Errorf("%s: got\n%s\nwant\n%s", args, got, want)
		}
	}
	got := mustRun(t, "-C japanese/testfile.jconf -quiet -nolog -charconv sjis utf-8", "japanese/sample.wav")
	if want := "\npass1_best: <s> リンゴ 3 個 を ください </s>\nsentence1: <s> リンゴ 3 個 を ください </s>\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// withPauses returns raw big-endian audio that says the digits twice, with faint noise around them.
func withPauses() string {
	var raw []byte
	for _, speech := range [][]float32{must(audio.ReadFile(spoken)), must(audio.ReadFile(spoken)), nil} {
		for i := range 24000 {
			raw = binary.BigEndian.AppendUint16(raw, uint16(i*i%41-20))
		}
		for _, x := range speech {
			raw = binary.BigEndian.AppendUint16(raw, uint16(audio.Int16(x)))
		}
	}
	return string(raw)
}

func TestEveryInputGivesTheSentence(t *testing.T) {
	t.Chdir(shared.Path(t, "julius"))
	dir := t.TempDir()
	features := param.File{Kind: mfcc.MFCC | mfcc.C0 | mfcc.Delta | mfcc.NoAbsolute | mfcc.ZeroMean, Dim: 25}
	for text := range strings.FieldsSeq(string(must(os.ReadFile("features/cen3-fcaw-b.batch.txt")))) {
		var value float32
		must(fmt.Sscan(text, &value))
		features.Values = append(features.Values, value)
	}
	must(0, atomicfile.Write(dir+"/a.mfc", features.Write))
	for _, c := range []struct {
		args, stdin string
		times       int
	}{
		{"-outprobout " + dir + "/scores -record " + dir, spoken, 1},
		{"-input outprob", dir + "/scores", 1},
		{"-input mfcfile -outfile", dir + "/a.mfc", 1},
		{"-input stdin", string(must(os.ReadFile(spoken))), 1},
		{"-input stdin -cutsilence -lv 500", withPauses(), 2},
		{"-realtime -cutsilence -lv 500 -cmnsave " + dir + "/mean", tempFile(t, "a.raw", withPauses()), 2},
		{"-cmnload " + dir + "/mean -cmnstatic -h voxforge/vf.binhmm -hlist voxforge/vf.binhmmlist", spoken, 1},
		{"-rejectlong 1000", spoken, 0},
		{"-rejectshort 2000", spoken, 0},
	} {
		if got := mustRun(t, "-C digits.jconf "+c.args, c.stdin); strings.Count(got, heard) != c.times || c.times == 0 && !strings.Contains(got, "<input rejected") {
			t.Errorf("%s: got\n%s", c.args, got)
		}
	}
	if saved := string(must(os.ReadFile(dir + "/a.out"))); !strings.HasPrefix(saved, heard) {
		t.Errorf("saved %q", saved)
	}
	if recorded := must(filepath.Glob(dir + "/*.wav")); len(recorded) != 1 || !slices.Equal(must(audio.ReadFile(recorded[0])), must(audio.ReadFile(spoken))) {
		t.Errorf("recorded %v", recorded)
	}
}

func TestNetworkScoresAreJuliusOwn(t *testing.T) {
	t.Chdir(shared.Path(t, "julius/dnn"))
	path := filepath.Join(t.TempDir(), "scores")
	out := mustRun(t, "-h hmmdefs -dnnconf dnnconf -w words -wsil sil sil NULL -input rawfile -outprobout "+path, "../"+spoken)
	got, want := must(param.Read(path)), must(param.Read("outprob.htk"))
	if !strings.Contains(out, "sentence1: A\nwseq1: A\nphseq1: sil a sil\n") || got.Period != want.Period ||
		!slices.EqualFunc(got.Values, want.Values, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.001 }) {
		t.Errorf("got %d scores, every %d, from %v, and\n%s", len(got.Values), got.Period, got.Values[:4], out)
	}
}

func TestABadFileIsReportedAndTheRestAreDone(t *testing.T) {
	t.Chdir(shared.Path(t, "julius"))
	whole := string(must(os.ReadFile(spoken)))
	bad := []string{"gone.wav", tempFile(t, "empty.wav", ""), tempFile(t, "cut.wav", whole[:30000]), tempFile(t, "rate.wav", whole[:24]+"\x40\x1f"+whole[26:])}
	for _, mode := range []string{"-realtime", "-norealtime"} {
		out, notes, err := run(t, "-C digits.jconf "+mode, strings.Join(append(bad, spoken), "\n"))
		if !errors.Is(err, ErrSkipped) || strings.Count(out, "sentence1") != 1 || !strings.Contains(out, heard) {
			t.Errorf("got %v and\n%s", err, out)
		}
		for _, name := range bad {
			if !strings.Contains(notes, name) {
				t.Errorf("%s is not in %q", name, notes)
			}
		}
	}
}

func TestAWordThatTheModelLacksIsNamedOrSkipped(t *testing.T) {
	t.Chdir(shared.Path(t, "julius"))
	args := "-C bigram.jconf -adddict " + tempFile(t, "more.dict", "ONE w ah n\nTWO t qq\n")
	if _, _, err := run(t, args, ""); err == nil || !strings.Contains(err.Error(), "more.dict:2: ") {
		t.Errorf("got %v", err)
	}
	if out := mustRun(t, args+" -forcedict", spoken); !strings.Contains(out, "sentence1:  ONE THREE SEVEN \n") {
		t.Errorf("got\n%s", out)
	}
}

func TestOptionsActAsInTheRealJulius(t *testing.T) {
	program := shared.Env(t, "POVEL_JULIUS")
	t.Chdir(shared.Path(t, "julius"))
	const model = " -h voxforge/vf.binhmm -hlist voxforge/vf.binhmmlist -fbank 26 "
	words := tempFile(t, "words", "ONE w ah n\nTWO [dva] t uw\nSEVEN s eh v ax n\n")
	few := strings.TrimSuffix(tempFile(t, "few.dict", "0 [<s>] sil\n1 [</s>] sil\n2 [ONE] w ah n\n2 [3] th r iy\n2 [SIX] s ih k s\n"), ".dict")
	for _, suffix := range []string{".dfa", ".dfa.forward"} {
		must(0, os.WriteFile(few+suffix, must(os.ReadFile("an4/digits"+suffix)), 0o600))
	}
	for _, c := range []struct{ args, stdin string }{
		{"-C digits.jconf -walign -palign", spoken},
		{"-C digits.jconf -realtime -cutsilence -lv 500 -walign", tempFile(t, "a.raw", withPauses())},
		{"-C digits.jconf -cutsilence -lv 800 -zc 80 -headmargin 200 -tailmargin 600 -walign", tempFile(t, "a.raw", withPauses())},
		{"-C digits.jconf -lvscale 0.5 -zmeanframe -preemph 0.95 -sscalc -sscalclen 200 -ssalpha 1", spoken},
		{"-C bigram.jconf -d an4/an4.bingram -palign", spoken},
		{"-input file" + model + "-nlr an4/an4.2gram.arpa -v an4/an4.vf.dict", spoken},
		{"-input file" + model + "-wsil sil sil NULL -w " + words, spoken},
		{"-input file" + model + "-gram " + few + ",an4/digits -penalty2 -30 -penalty1 -30", spoken},
		{"-input file -AM a" + model + "-LM g -gram an4/digits -LM n -d an4/an4.bingram -v an4/an4.vf.dict -SR one a g -SR two a n", spoken},
	} {
		cmd := exec.CommandContext(t.Context(), program, strings.Fields(c.args)...)
		cmd.Stdin = strings.NewReader(c.stdin + "\n")
		theirs, err := cmd.Output()
		want, got := sentences(string(theirs)), sentences(mustRun(t, c.args, c.stdin))
		if len(want) == 0 || !slices.EqualFunc(got, want, agree(1)) {
			lines := func(s []result.Sentence) string { return result.Style{}.Lines(result.Result{Sentences: s}) }
			t.Errorf("%s: %v; got\n%s\nwant\n%s", c.args, err, lines(got), lines(want))
		}
	}
}
