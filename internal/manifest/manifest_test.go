package manifest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func read(t *testing.T, content string) (entries []Entry, dir string, err error) {
	t.Helper()
	dir = t.TempDir()
	path := filepath.Join(dir, "m.tsv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	entries, err = Read(path)
	return entries, dir, err
}

func TestSavedFormsGiveTheSameRows(t *testing.T) {
	const label = `{"device":"fan","action":"up"}`
	const quoted = `"{""device"":""fan"",""action"":""up""}"`
	for name, content := range map[string]string{
		"clean":      "file\ttext\tcommand\na/1.wav\t\"viac\" fúkaj, prosím\t" + label + "\n2.wav\t\tnull\n",
		"windows":    "\ufeffFile\tTEXT\tCommand\r\na\\1.wav\t\"\"\"viac\"\" fúkaj, prosím\"\t" + quoted + "\r\n2.wav\t\tNULL\r\n\t\t\r\n",
		"semicolons": "Jazda 3;;\n\nfile;text;command;;\na/1.wav;\"viac\"  fu\u0301kaj, prosím ;" + quoted + ";;\nfile;text;command\n2.wav;;null",
		"commas":     "n,command,file,text\n1," + quoted + ", a/1.wav, \"\"\"viac\"\" fúkaj, prosím\"\n2,null,2.wav\n",
	} {
		got, dir, err := read(t, content)
		if err != nil || len(got) != 2 {
			t.Errorf("%s: %d rows, %v", name, len(got), err)
			continue
		}
		want := []Entry{
			{Path: dir + "/a/1.wav", Text: `"viac" fúkaj, prosím`, Command: json.RawMessage(label)},
			{Path: dir + "/2.wav", Command: json.RawMessage("null")},
		}
		for i, e := range got {
			if e = (Entry{Path: e.Path, Text: e.Text, Command: e.Command}); !reflect.DeepEqual(e, want[i]) {
				t.Errorf("%s: got %+v, want %+v", name, e, want[i])
			}
		}
	}
}

func TestOptionalColumns(t *testing.T) {
	got, _, err := read(t, "phones\tcondition\tspeaker\ttext\tfile\na n o\tidle\teva\táno\t/x/1.wav\n")
	want := []Entry{{File: "/x/1.wav", Path: "/x/1.wav", Text: "áno", Speaker: "eva", Condition: "idle", Phones: []string{"a", "n", "o"}, Line: 2}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLabelsIgnoreLetterCase(t *testing.T) {
	if got, _, err := read(t, "file,text,speaker\n1,a,Eva\n2,b,EVA\n"); err != nil || got[1].Speaker != "Eva" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"":                                  "m.tsv:1: no header",
		strings.Repeat("1.wav\táno\n", 50):  "m.tsv:1: no header",
		"file\ttext\n":                      "has no rows",
		"file\ttext\ttext\n":                `m.tsv:1: two columns are named "text"`,
		"file,text\n1.wav,áno, prosím\n":    "m.tsv:2: the row has 3 cells",
		"file\ttext\n\n1.wav áno\n":         "m.tsv:3: the row has one cell",
		"file\ttext\n1.wav\t\"a\nb\"\n":     "m.tsv:2: a double quote is not closed",
		"file\ttext\n\táno\n":               "m.tsv:2: the row names no file",
		"file\ttext\tcommand\n1\táno\t{x\n": "m.tsv:2: the command is neither",
	} {
		if _, _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzQuotedCellsComeBack(f *testing.F) {
	f.Add(`a;"b"`, `"`)
	f.Fuzz(func(t *testing.T, a, b string) {
		Split(a, ";")
		quote := func(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
		got := Split(quote(a)+";"+quote(b)+";end", ";")
		if want := []string{strings.TrimSpace(a), strings.TrimSpace(b), "end"}; !reflect.DeepEqual(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("title\nfile;text;command;note;note\na;\"b;c\";null\n")
	f.Add("text\tfile\r\n\ta\\b\r\n")
	f.Fuzz(func(t *testing.T, content string) {
		entries, err := Parse(strings.NewReader(content), "m")
		if err != nil && !strings.HasPrefix(err.Error(), "m:") || err == nil && (len(entries) == 0 || !Begins([]byte(content))) {
			t.Fatalf("%d entries, %v", len(entries), err)
		}
		for _, e := range entries {
			if e.File == "" || e.Command != nil && !json.Valid(e.Command) {
				t.Errorf("got %+v", e)
			}
		}
	})
}
