package juliusfile

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"povel/internal/shared"
)

const dict = "<s> [] sil\nA ah\n" +
	"MESTO @-0.5 nitra [Nová Nitra] :2.0 ny i t r a\n" +
	"\"two words\"\t{hm}\tm\n" +
	"7 [\x83\x5d\x85\xa0] a\n" // Shift-JIS, with the byte of ] inside a letter

func TestDict(t *testing.T) {
	want := []Entry{
		{Name: "<s>", Phones: []string{"sil"}, Line: 1},
		{Name: "A", Output: "A", Phones: []string{"ah"}, Line: 2},
		{Name: "MESTO", Member: "nitra", LogProb: -0.5, Output: "Nová Nitra", Phones: strings.Fields("ny i t r a"), Line: 3},
		{Name: "two words", Output: "hm", Transparent: true, Phones: []string{"m"}, Line: 4},
		{Name: "7", Output: "\x83\x5d\x85\xa0", Phones: []string{"a"}, Line: 5},
	}
	var written, packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if WriteDict(&written, want) != nil || WriteDict(zip, want) != nil || zip.Close() != nil {
		t.Fatal("cannot write")
	}
	for form, text := range map[string]string{
		"plain": dict, "written": written.String(), "gzip": packed.String(), "ended": dict + "DICEND\nrest",
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(dict, "\n", " \r\n") + "\r\n", "CR": strings.ReplaceAll(dict, "\n", "\r"),
		"UTF-16": must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(dict[:strings.Index(dict, "7 [")])),
	} {
		path := filepath.Join(t.TempDir(), "dict")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		want := want
		if form == "UTF-16" {
			want = want[:4]
		}
		if got, err := ReadDict(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", form, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a a\n\nb [b]": `f:3: "b" has no phones`, "a [a a": "f:1: the output", "a @x b c": `f:1: "@x" is not`, "\n": "f: the dictionary is empty",
	} {
		if _, err := ParseDict([]byte(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"0 1 1 0 0\n1 2": "f:2: expected four numbers", "0 1 1 0 0\n": "f: no state accepts",
		"2000000000 -1 -1 1 0": "f:1: a state or category is out of range", "0 1 2000000000 1 0": "f: an arc leads to state",
	} {
		if _, err := ParseDFA([]byte(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWriteDictRefusesWhatWouldReadAsAnotherEntry(t *testing.T) {
	for _, output := range []string{"a] b", "a\nb [c", strings.Repeat("a", 2000)} {
		if WriteDict(new(bytes.Buffer), []Entry{{Name: "a", Output: output, Phones: []string{"a"}}}) == nil {
			t.Errorf("%q was written", output)
		}
	}
}

func TestShippedGrammars(t *testing.T) {
	d := must(ReadDFA(shared.Path(t, "julius/an4/digits.dfa")))
	if got := d.States[0]; got.Accepts || !reflect.DeepEqual(got.Arcs, []Arc{{1, 1}}) || !d.States[3].Accepts {
		t.Errorf("got %v", d)
	}
	for _, path := range must(filepath.Glob(shared.Path(t, "julius/japanese/SampleGrammars") + "/*/*.dfa")) {
		must(ReadDFA(path))
		path = strings.TrimSuffix(path, "dfa") + "dict"
		if got, want := len(must(ReadDict(path))), bytes.Count(must(os.ReadFile(path)), []byte("\n")); got != want {
			t.Errorf("%s: got %d entries, want %d", path, got, want)
		}
	}
}

func FuzzDict(f *testing.F) {
	f.Add([]byte(dict))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := ParseDict(data, "input")
		var first, second bytes.Buffer
		if err != nil || WriteDict(&first, entries) != nil {
			return
		}
		if err := WriteDict(&second, must(ParseDict(first.Bytes(), "written"))); err != nil || first.String() != second.String() {
			t.Errorf("%q came back as %q, %v", &first, &second, err)
		}
	})
}

func FuzzDFA(f *testing.F) {
	f.Add([]byte("0 1 1 0 0\n1 2 1 0 0\n1 0 2 1 0\n2 -1 -1 1 0\nDFAEND\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		want, err := ParseDFA(data, "input")
		var text bytes.Buffer
		if err != nil || want.Write(&text) != nil {
			return
		}
		if got := must(ParseDFA(text.Bytes(), "written")); !reflect.DeepEqual(got, want) {
			t.Errorf("%v came back as %v", want, got)
		}
	})
}
