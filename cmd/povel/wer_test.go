package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWERCounts(t *testing.T) {
	type counts struct {
		WER                                         float64
		Words, Substitutions, Deletions, Insertions int
	}
	for name, c := range map[string]struct {
		ref, hyp, flags string
		want            counts
	}{
		"any order":         {"a x y\nb z w\n", "b z\na x q v\n", "", counts{0.75, 4, 1, 1, 1}},
		"trn against ids":   {";; note\nx y (a)\n(b)\n", "a x (smiech)\nb\n", "", counts{0.5, 2, 1, 0, 0}},
		"empty reference":   {"a\nb\n", "a x y\nb\n", "", counts{2, 0, 0, 0, 2}},
		"empty files":       {"", "", "", counts{}},
		"case and form":     {"\ufeffa\tČítanie  rádio\r\n\r\n", "a čítanie ra\u0301dio", "", counts{Words: 2}},
		"kept case":         {"a Čítanie rádio", "a čítanie rádio", "--keep-case", counts{0.5, 2, 1, 0, 0}},
		"punctuation":       {"a „Áno“, – 104,8.", "a <s> áno 104,8", "--ignore-punctuation --ignore-words <s>", counts{Words: 2}},
		"missing on demand": {"a x\nb y\n", "a x\n", "--missing delete", counts{0.5, 2, 0, 1, 0}},
		"no ids":            {"x y\nx z\n", "x y\n\n", "--format lines", counts{0.5, 4, 0, 2, 0}},
		"spreadsheets":      {"Jazda;\n\nText;ID\n\"x; y\";a\n;\nz;b\n", "\"a\",\"x; y\"\r\n,\r\nb,\r\n", "", counts{1.0 / 3, 3, 0, 1, 0}},
		"quoted cells":      {"a;x, y\nb;z\n", "a\t\"x, y\"\nb\t\"\"\"z\"\"\"\n", "", counts{1.0 / 3, 3, 1, 0, 0}},
		"manifest":          {"file\ttext\nmy clip.wav\tx y\n", "my%20clip.wav x\n", "", counts{0.5, 2, 0, 1, 0}},
	} {
		out := mustCall(t, c.hyp, append([]string{"wer", "--json", tempFile(t, "ref", c.ref), "-"}, strings.Fields(c.flags)...)...)
		var got counts
		if err := json.Unmarshal([]byte(out), &got); err != nil || got != c.want {
			t.Errorf("%s: got %s, want %+v", name, out, c.want)
		}
	}
}

func TestWERNamesFaults(t *testing.T) {
	for _, c := range []struct {
		ref, hyp, want string
		status         int
	}{
		{"a x\nb y\nc z\n", "a x\n", "lacks 2 of the reference's ids: b, c", 1},
		{"a x\n", "a x\nb y\n", "the reference lacks their ids: b", 0},
		{"a x\n\na y\n", "a x\n", `ref:3: the id "a" is already on line 1`, 1},
		{"a x\n", "x (a)\ny\n" + strings.Repeat("z (c)\n", 60), "povel: standard input:2: the line does not end in (id)", 1},
		{"a,x, y\n", "a x\n", "ref:1: the row is not an id and a text", 1},
		{"ID;veta\na;x\n", "a x\n", "ref:1: this looks like a header", 1},
		{"a\x00 \x00x\x00", "a x\n", "ref:1: the text is not UTF-8", 1},
		{"{ x / y } (a)\n", "x (a)\n", "ref:1: alternatives", 1},
		{"a" + strings.Repeat(" x", 250_001), "a x\n", "ref:1: the utterance has more than 250000 words", 1},
	} {
		if got := call(t, c.hyp, "wer", tempFile(t, "ref", c.ref), "-"); got.status != c.status || !strings.Contains(got.stderr, c.want) {
			t.Errorf("got %+v, want status %d and %q", got, c.status, c.want)
		}
	}
}

func TestWERTables(t *testing.T) {
	ref := tempFile(t, "ref", "eva_1 otvor zadné okno\neva_2 =1+1\njan_1 zadné\n")
	hyp := tempFile(t, "hyp", "eva_1 zatvor žiadne okno prosím\neva_2 =1+1\njan_1 žiadne\n")
	for flags, want := range map[string]string{
		"--alignments":         "eva_1\n  REF otvor  zadné  okno ******\n  HYP zatvor žiadne okno prosím\n      S      S           I\n",
		"--csv":                "\neva_2,1,1,0,0,0,0.000000,0.000000,,'=1+1,'=1+1\n",
		"--csv --by speaker":   "\nspeaker,eva,2,4,2,0,1,0.750000,0.500000,,0.000000,1.000000,0.094531,0.905469,,\nspeaker,jan,1,1,1,0,0,1.000000,",
		"--cer":                "SER 66.67% (20.77% to 93.85%)",
		"--csv --confusions 1": "ref,hyp,count\nzadné,žiadne,2\n",
		"--conditions " + tempFile(t, "c", "jan_1 v meste\n"): "v meste    1",
		ref: "Second minus first: -80.00%",
	} {
		if got := mustCall(t, "", append([]string{"wer", ref, hyp}, strings.Fields(flags)...)...); !strings.Contains(got, want) {
			t.Errorf("%s: got\n%s\nwant %q", flags, got, want)
		}
	}
}
