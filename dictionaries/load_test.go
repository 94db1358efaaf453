package dictionaries

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFaultsNameFileLineAndCause(t *testing.T) {
	const action = "actions:\n  on:\n    say: on\n"
	for _, c := range []struct{ name, text, want string }{
		{"no upper bound", "device: x\nslots:\n  level: {type: number, min: 0}\n" + action, `:3: slot "level" lacks the field "max"`},
		{"range upside down", "device: x\nslots:\n  l: {type: number, min: 3, max: 1}\n" + action, `:3: slot "l" has "min" above "max"`},
		{"misspelt field", "device: x\nactions:\n  on:\n    sai: on\n", `:4: unknown field "sai"`},
		{"unknown group", "device: x\nactions:\n  on:\n    say:\n      - on volant\n", `:5: there is no word group "volant"`},
		{"unknown slot", "device: x\nactions:\n  on:\n    say: on $level\n", `:4: there is no slot "level"`},
		{"unknown attribute", "device: x\n" + action + "    sets: {power: true}\n", `:5: there is no attribute "x.power"`},
		{"unknown mark", "device: x\nwords:\n  w: [volant/q]\n" + action, `:3: "volant/q" has an unknown mark`},
		{"list without brackets", "device: x\nwords:\n  w: volant, kormidlo\n" + action, `:3: "volant," is not a word`},
		{"key twice", "device: x\nwords:\n  w: [a]\n  w: [b]\n" + action, `:4: "w" is already given on line 3`},
		{"example out of range", "device: x\nactions:\n  on:\n    say: on $zone\n    examples:\n      - zapni: {zone: up}\n", `:6: slot "zone" cannot hold "up"`},
		{"tab", "device: x\nwords:\n\tw: [a]\n", ":3: not valid YAML: the line is indented with a tab"},
		{"smart quotes", "device: x\n" + action + "    reply: “Cieľ: domov”\n", ":5: not valid YAML: typographic quotes"},
		{"cut short", "device: x\nwords:\n  w: [volant, kor", ":2: not valid YAML"},
		{"too deep", "words:\n  w: " + strings.Repeat("[", 20000), ":2: not valid YAML: it is nested too deep"},
		{"merge", "device: x\nactions:\n  a: &a {say: on}\n  b:\n    <<: *a\n", ":5: YAML aliases are not supported"},
		{"value in a choice", "slots:\n  c: {type: choice, values: {a: [o $]}}\n", ":2: a choice's phrases take no $"},
		{"long value", "words:\n  w: " + strings.Repeat("a", 2001), ":2: a value may be 2000 bytes"},
		{"many wordings", "device: x\nactions:\n  on:\n    say: [" + strings.Repeat("on,", 5000) + "]\n", ":3: the dictionaries may have 5000 wordings"},
		{"no device", action, `:1: the field "device" is missing`},
		{"later format", "format: 2\n", ":1: format 2 is unknown"},
		{"two devices", "device: x\n" + action + "---\ndevice: y\n", ":5: a second document"},
		{"alias", "words:\n  a: &a [b]\n  c: *a\n", ":3: YAML aliases are not supported"},
		{"unknown prompt", "prompts:\n  helo: Ahoj\n", `:2: there is no prompt "helo"`},
		{"windows-1250", "device: x\nwords:\n  w: [k\xfarenie]\n", ":3: the text is not UTF-8"},
		{"empty", "", ":1: the file is empty"},
		{"too large", strings.Repeat("# "+strings.Repeat("x", 1021)+"\n", 1025), ":1025: a dictionary may be 1 MiB"},
	} {
		path := write(t, "x.yaml", c.text)
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path+c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestFileReplacesTheStockDeviceOfItsName(t *testing.T) {
	path := write(t, "mine.yaml", "device: radio\nactions:\n  on: {say: on radio}\n")
	set, err := Load(path, filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	radios := slices.DeleteFunc(set.Files, func(f *File) bool { return f.Device != "radio" })
	if len(radios) != 1 || radios[0].Stock {
		t.Errorf("got %d radios, the first from %s", len(radios), radios[0].Path)
	}
	if _, err := Load(path, write(t, "again.yaml", "device: radio\nactions:\n  on: {say: on radio}\n")); err == nil {
		t.Error("two added files for one device were accepted")
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	set, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Peter Kováč\r\nmama\r\n")
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeffPeter Kováč\r\nmama\r\n",
		"UTF-16":       utf16,
		"decomposed":   norm.NFD.String("Peter Kováč\nmama"),
		"spreadsheet":  "sep=;\n\"Peter Kováč\";;\n;;\nmama;;\nMAMA\t\n",
		"untidy":       "\n Peter Kováč \n\nmama\nPeter Kováč\n",
	} {
		lists, _, err := set.LoadLists(filepath.Dir(write(t, "Contact.TXT", text)), nil, nil)
		if got := lists["contact"]; err != nil || len(got) != 2 || got[0].Text != "Peter Kováč" || got[1].Text != "mama" {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if _, _, err := set.LoadLists(filepath.Dir(write(t, "contacts.txt", "mama")), nil, nil); err == nil || !strings.Contains(err.Error(), "contact.txt") {
		t.Errorf("a folder without lists: got %v", err)
	}
}

func TestDoubtfulListsAreNamed(t *testing.T) {
	set, err := Load(write(t, "x.yaml", "device: x\nslots:\n  album: {type: list, kind: title}\nactions:\n  on: {say: on $album}\n"))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Dir(write(t, "place.txt", ""))
	if err := os.WriteFile(filepath.Join(dir, "contacts.csv"), []byte("mama\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, warnings, err := set.LoadLists(dir, nil, nil)
	for _, want := range []string{"contacts.csv is not used", "place.txt has no entries", `x.yaml:3: slot "album" can take no value`} {
		if got := fmt.Sprint(warnings, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if _, err := ReadList(write(t, "contact.txt", "BEGIN:VCARD\nFN:mama\n")); err == nil || !strings.Contains(err.Error(), "vCard") {
		t.Errorf("a vCard: got %v", err)
	}
}

func TestTextFromAWordProcessorLoadsAsTyped(t *testing.T) {
	set, err := Load(write(t, "x.yaml", "device:\u00a0“x”\nactions:\n\u00a0\u00a0on: {say: on, reply: „Hotovo.“}\n"))
	if err != nil {
		t.Fatal(err)
	}
	if f := set.Files[len(set.Files)-1]; f.Device != "x" || f.Actions[0].Reply[0].Text != "Hotovo." {
		t.Errorf("got device %q and reply %v", f.Device, f.Actions[0].Reply)
	}
}

func FuzzList(f *testing.F) {
	f.Add([]byte("\ufeffsep=;\r\n\"Hudák, \"\"Maťo\"\"\";;\r\nmama\t\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := readList("list.txt", map[string][]byte{"list.txt": data})
		for _, e := range entries {
			if e.Text == "" || e.Text != strings.TrimSpace(e.Text) || e.Line < 1 {
				t.Errorf("got %+v", e)
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, path := range []string{"testdata/steering_heating.yaml", "seat_heating.yaml", "prompts.yaml"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	common, _ := stock.ReadFile("common.yaml")
	f.Fuzz(func(t *testing.T, data []byte) {
		var found faults
		set := Set{Files: []*File{decode("common.yaml", common, &found), decode("fuzz.yaml", data, &found)}}
		if len(found) == 0 {
			set.resolve(&found)
		}
		for _, fault := range found {
			if !strings.HasPrefix(fault.Error(), "fuzz.yaml:") {
				t.Errorf("a fault without its place: %v", fault)
			}
		}
	})
}
