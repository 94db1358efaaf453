package htk

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"povel/internal/shared"
)

func load(tb testing.TB, model, list string) *Model {
	tb.Helper()
	if list != "" {
		list = shared.Path(tb, "julius/"+list)
	}
	m, err := Load(shared.Path(tb, "julius/"+model), list)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// values lists every number that the scores of an HMM depend on.
func values(m *Model, h HMM) []float32 {
	all := slices.Concat(h.Transitions...)
	for _, s := range h.States {
		all = append(all, m.States[s].LogWeights...)
		for _, g := range m.States[s].Gaussians {
			all = slices.Concat(all, m.Means[int(g)*m.Dim:][:m.Dim], m.Precisions[int(g)*m.Dim:][:m.Dim], m.GConsts[g:g+1])
		}
	}
	return all
}

func wantSame(t *testing.T, got, want *Model) {
	t.Helper()
	if got.Kind != want.Kind || got.Dim != want.Dim || len(got.Logical) != len(want.Logical) {
		t.Fatalf("got %v, %d, %d names; want %v, %d, %d", got.Kind, got.Dim, len(got.Logical), want.Kind, want.Dim, len(want.Logical))
	}
	near := func(a, b float32) bool { return a == b || math.Abs(float64(a-b)) < 1e-4*(1+math.Abs(float64(a))) }
	for name, i := range want.Logical {
		g, w := got.HMMs[got.Logical[name]], want.HMMs[i]
		if g.Name != w.Name || !slices.Equal(g.States, w.States) || !slices.EqualFunc(values(got, g), values(want, w), near) {
			t.Fatalf("%s differs: got %v, want %v", name, g, w)
		}
	}
}

func TestTextAndBinaryAgree(t *testing.T) {
	text := load(t, "voxforge/hmmdefs", "voxforge/tiedlist")
	if text.Kind.String() != "MFCC_N_D_Z_0" || text.Dim != 25 {
		t.Errorf("got %v of size %d", text.Kind, text.Dim)
	}
	wantSame(t, load(t, "voxforge/vf.binhmm", "voxforge/vf.binhmmlist"), text)
}

func TestJapaneseModels(t *testing.T) {
	mono := load(t, "japanese/model/phone_m/hmmdefs_monof_mix16_gid.binhmm", "")
	tied := load(t, "japanese/model/phone_m/hmmdefs_ptm_gid.binhmm", "japanese/model/phone_m/logicalTri")
	if len(mono.HMMs) != 43 || len(mono.Codebooks) != 0 || len(tied.Codebooks) != 129 {
		t.Errorf("got %d monophones with %d codebooks, and %d tied codebooks", len(mono.HMMs), len(mono.Codebooks), len(tied.Codebooks))
	}
	for _, s := range slices.Concat(mono.States, tied.States) {
		sum := 0.0
		for _, w := range s.LogWeights {
			sum += math.Exp(float64(w))
		}
		if math.Abs(sum-1) > 0.01 || len(s.Gaussians) != len(s.LogWeights) {
			t.Fatalf("a state of %d Gaussians has %d weights that sum to %g", len(s.Gaussians), len(s.LogWeights), sum)
		}
	}
}

func TestWrittenModelReadsBack(t *testing.T) {
	want := load(t, "voxforge/vf.binhmm", "voxforge/tiedlist")
	var defs, list bytes.Buffer
	if want.Write(&defs, 7) != nil || want.WriteList(&list) != nil {
		t.Fatal("cannot write")
	}
	got, err := Parse(defs.Bytes(), "hmmdefs")
	if err == nil {
		err = got.ParseList(list.Bytes(), "tiedlist")
	}
	if err != nil {
		t.Fatal(err)
	}
	wantSame(t, got, want)
}

// small uses every kind of macro.
const small = `~o <STREAMINFO> 1 2 <VecSize> 2<NULLD><USER><DIAGC>
~v "var" <VARIANCE> 2 0.5 2.500000e-01
~u "mean" <MEAN> 2 -1.500000e+01 2
~m "book1" ~u "mean" ~v "var"
~m "book3" <RCLASS> 1 <MEAN> 2 0 0 <VARIANCE> 2 1 1 <GCONST> 7
~r "tree" <REGTREE> 1 <TNODE> 1 2
~p "pdf" <STREAM> 1 <NUMMIXES> 2 <MIXTURE> 2 1.0 ~m "book3"
~s "tied" <SID> 1 <NUMMIXES> 3 <TMIX> book 0.5 0.25*2
~t "t" <TRANSP> 4 0 1 0 0  0 .5 .5 0  0 0 .5 .5  0 0 0 0
~h "a" <BEGINHMM> <NUMSTATES> 4 <STATE> 2 ~s "tied" <STATE> 3 <SID> 0 ~p "pdf" ~t "t" <ENDHMM>
`

func TestMacros(t *testing.T) {
	m, err := Parse([]byte(small), "small")
	if err != nil {
		t.Fatal(err)
	}
	half, quarter := log32(0.5), log32(0.25)
	first, second := []float32{-15, 2, 2, 4, float32(math.Log(4 * math.Pi * math.Pi / 8))}, []float32{0, 0, 1, 1, 7}
	want := slices.Concat([]float32{half, quarter}, first, second, []float32{0}, second)
	if got := values(m, m.HMMs[0])[16:]; !slices.Equal(got, want) || !slices.Equal(m.HMMs[0].States, []int32{1, 0}) {
		t.Errorf("got %v in states %v, want %v", got, m.HMMs[0].States, want)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"<DIAGC>", "<FULLC>", "small:1: <FULLC> is not supported"},
		{"<STREAMINFO> 1", "<STREAMINFO> 2 1", "small:1: only models with one feature stream"},
		{"<VARIANCE> 2 0.5", "<VARIANCE> 2000000000 0.5", "small:2: expected the vector size 2"},
		{"0.5 2.5", "0 2.5", "variance that is not positive"},
		{"e+01 2", "e+01 nan", "small:3: expected a number"},
		{"*2", "*9", "small:8: expected a weight with a repeat count"},
		{"4 0 1", "4 1 0", "into the entry state"},
		{`2 ~s "tied"`, `2 ~s "lost"`, `small:10: expected the name of an earlier macro, found "lost"`},
		{"<SID> 0", "<SID> 1", "<SID> 1 is repeated"},
		{" <ENDHMM>", "", "the file ends where <ENDHMM> should follow"},
	} {
		if _, err := Parse([]byte(strings.Replace(small, c[0], c[1], 1)), "small"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestTruncatedBinariesAreNamed(t *testing.T) {
	m := load(t, "voxforge/vf.binhmm", "")
	parse := func(data []byte, name string) error { _, err := Parse(data, name); return err }
	for name, parse := range map[string]func([]byte, string) error{
		"voxforge/vf.binhmm": parse, "japanese/model/phone_m/hmmdefs_ptm_gid.binhmm": parse, "voxforge/vf.binhmmlist": m.ParseList,
	} {
		data, err := os.ReadFile(shared.Path(t, "julius/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for cut := 1; cut < len(data); cut += 1 + cut/2 {
			for _, size := range []int{cut, len(data) - cut} {
				if err := parse(data[:size], name); err == nil || !strings.HasPrefix(err.Error(), name) {
					t.Fatalf("%s cut to %d bytes: got %v", name, size, err)
				}
			}
		}
	}
}

// smallBinary is a tied-mixture binhmm with one of everything.
var smallBinary = "JBINHMMV2\x00_V_M\x00\x00\x01" + strings.Repeat("\x00", 100) + "\x00\x01\x00\x00\x00\x00\x00\x09\x01\x00\x00\x00\x01" +
	"\x00\x00\x00\x01\x00\x00\x03" + "\xff\x80\x00\x00\x00\x00\x00\x00\xff\x80\x00\x00" + "\xff\x80\x00\x00\xbf\x00\x00\x00\xbf\x00\x00\x00" + strings.Repeat("\xff\x80\x00\x00", 3) +
	"\x00\x00\x00\x01\x00\x00\x01\x3f\x80\x00\x00" + // variances
	"\x00\x00\x00\x01\x00\x00\x01" + strings.Repeat("\x00", 12) + // Gaussians
	"\x00\x00\x00\x01\x00\x00\x00\x00\x01\x00\x00\x00\x00" + // codebooks
	"\x00\x00\x00\x01\x00\x00\x00\xff\xff" + strings.Repeat("\x00", 8) + // mixtures
	"\x00\x00\x00\x01\x00\x00\x00\x00\x00" + // states
	"\x00\x00\x00\x01a\x00\x00\x03" + strings.Repeat("\x00", 16)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{small, smallBinary} {
		if _, err := Parse([]byte(seed), "seed"); err != nil {
			f.Fatal(err)
		}
		f.Add([]byte(seed), []byte("a\nb-a+c a\n"))
		f.Add([]byte(seed), []byte("\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x02\x00\x00\x00b\x00\x02\x00\x00\x00a\x00"+strings.Repeat("\x00", 8)))
	}
	f.Fuzz(func(t *testing.T, model, list []byte) {
		m, err := Parse(model, "input")
		if err == nil {
			err = m.ParseList(list, "input")
			for _, i := range m.Logical {
				if slices.ContainsFunc(values(m, m.HMMs[i]), func(v float32) bool { return math.IsNaN(float64(v)) }) {
					t.Error("the model holds NaN")
				}
			}
		}
		if err != nil && !strings.HasPrefix(err.Error(), "input") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, files := range [][2]string{{"hmmdefs", "tiedlist"}, {"vf.binhmm", "vf.binhmmlist"}} {
		b.Run(files[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				load(b, "voxforge/"+files[0], "voxforge/"+files[1])
			}
		})
	}
}
