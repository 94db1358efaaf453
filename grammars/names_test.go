package grammars_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/slovak"
)

func withContacts(tb testing.TB, contacts ...string) *grammars.Grammar {
	tb.Helper()
	set, err := dictionaries.Load()
	if err != nil {
		tb.Fatal(err)
	}
	lists := dictionaries.Lists{}
	lists.Add("contact", contacts...)
	g, err := grammars.Compile(set, lists, slovak.Language{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func TestUntidyPhoneBook(t *testing.T) {
	g := withContacts(t, "Mama mobil", "Mama práca", "Mama (doma)", "Peter Kováč", "PETER  KOVÁČ", "Kovac Peter", "Michal Adam", "Adam Michal",
		"Ján Paľko", "Jan Palko", "Ing. Eva Malá", "Eva Malá", "Szabó Zsuzsanna", "112", "<unk>", "--help")
	expectMeanings(t, g, map[string]string{
		"zavolaj mame":                   "ambiguous",
		"zavolaj mame na mobil":          `phone call contact="Mama mobil"`,
		"zavolaj mamke do roboty":        `phone call contact="Mama práca"`,
		"napíš mame na mobil, že meškám": `message send contact="Mama mobil" text=late`,
		"zavolaj mame domov":             `phone call contact="Mama (doma)"`,
		"zavolaj Petrovi Kováčovi":       `phone call contact="Peter Kováč"`,
		"zavolaj Michalovi Adamovi":      `phone call contact="Michal Adam"`,
		"zavolaj Adamovi Michalovi":      `phone call contact="Adam Michal"`,
		"zavolaj Jánovi Paľkovi":         `phone call contact="Ján Paľko"`,
		"zavolaj Jánovi Palkovi":         `phone call contact="Jan Palko"`,
		"zavolaj Eve Malej":              "ambiguous",
		"zavolaj Szabóovej":              `phone call contact="Szabó Zsuzsanna"`,
		"zavolaj 112":                    "phone dial number=112",
		"zavolaj <unk>":                  "unknown_name",
		"zavolaj help":                   "phone call contact=--help",
	})
	_, p, _ := g.Amend(grammars.Split("zavolaj mame na mobil"), grammars.Split("do práce"))
	if got := grammars.Join(p.Commands, ";"); got != `phone call contact="Mama práca"` {
		t.Errorf("the other label gives %q", got)
	}
}

// phoneBook makes up n different names.
func phoneBook(n int) []string {
	given := strings.Fields("Peter Ján Martin Juraj Marek Milan Igor Roman Pavol Dušan")
	syllables := strings.Fields("ba ko mi tu re lo da pe zu vi ha so")
	contacts := make([]string, n)
	for i := range contacts {
		k := i / len(given)
		contacts[i] = fmt.Sprint(given[i%len(given)], " K", syllables[k%12], syllables[k/12%12], syllables[k/144%12], "rák")
	}
	return contacts
}

func TestEveryNameOfALongListCanBeHeard(t *testing.T) {
	var members []int
	for _, n := range []int{500, 510, 5000, 5010} {
		contacts := phoneBook(n)
		g, heard := withContacts(t, contacts...), map[grammars.Token]bool{}
		for _, c := range g.Classes() {
			for _, m := range c.Members {
				heard[grammars.Token{Class: c.Name, Text: m.Text}] = true
			}
		}
		members = append(members, len(heard))
		for _, text := range []string{"petrovi kbababarákovi", "kbababarákovi petrovi", "peťovi kbababarákovi"} {
			if tokens := g.Classify(strings.Fields(text)); slices.ContainsFunc(tokens, func(t grammars.Token) bool { return !heard[t] }) {
				t.Errorf("among %d, %q is %v, which is not all in the classes", n, text, tokens)
			}
			expectMeanings(t, g, map[string]string{"zavolaj " + text: fmt.Sprintf("phone call contact=%q", contacts[0])})
		}
	}
	if members[1] >= members[0] || members[3] >= members[2] {
		t.Errorf("the vocabulary does not shrink past the bounds: %v", members)
	}
}

func TestCheckOfListsNamesEntriesOutOfReach(t *testing.T) {
	set, err := dictionaries.Load()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "place.txt")
	if err := os.WriteFile(path, []byte("Košice\n🙂\nPráca\nSenec;90301\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	report := fmt.Sprint(grammars.Check(set, slovak.Language{}, filepath.Dir(path)))
	for want, there := range map[string]bool{
		":1: ": false, `:2: "🙂" is left out`: true, `:3: "Práca" cannot be asked for`: true, ":4: the line has several columns": true,
	} {
		if strings.Contains(report, path+want) != there {
			t.Errorf("%q in the report is not %v:\n%s", want, there, report)
		}
	}
}

func TestTwoActionsOfOneDeviceCollide(t *testing.T) {
	path := dictionaryFile(t, "device: x\nwords:\n  w: [volant/nm]\nactions:\n  a: {say: on w}\n  b: {say: on|off w}\n")
	if got := fmt.Sprint(compileStock(t, nil, path).Collisions(grammars.AddedFiles)); !strings.Contains(got, `"zapni volant" fits both x a and x b`) {
		t.Errorf("got %s", got)
	}
}

// FuzzDevice takes whatever loads through all that a device file is used for.
func FuzzDevice(f *testing.F) {
	seed, err := os.ReadFile("../dictionaries/testdata/steering_heating.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte("device: x\nslots:\n  c: {type: choice, values: {a: [$]}}\n  l: {type: list, kind: title}\n  d: {type: digits, min: 1, max: 2}\n" +
		"actions:\n  on: {say: [on $c, off $l $d?], reply: '{c}[ {l:dative}]{d}'}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		set, err := dictionaries.LoadWith(map[string][]byte{"fuzz.yaml": data})
		if err != nil || set.Language != nil {
			return
		}
		// The stock devices only cost time here.
		set.Files = slices.DeleteFunc(set.Files, func(f *dictionaries.File) bool { return f.Stock && filepath.Base(f.Path) != "common.yaml" })
		g, err := grammars.Compile(set, nil, slovak.Language{})
		if err != nil || !slices.ContainsFunc(set.Files, func(f *dictionaries.File) bool { return f.Device != "" }) {
			return
		}
		_ = g.Collisions(grammars.AddedFiles) // what it finds does not matter here
		g.Julius()
		drawer := g.NewDrawer(1)
		for range 20 {
			var words []string
			for _, token := range drawer.Sentence() {
				words = append(words, grammars.Split(token.Text)...)
			}
			for _, c := range g.Parse(words).Commands {
				if g.Reply(c); g.Action(c) == nil {
					t.Errorf("%v has no action", c)
				}
			}
		}
	})
}
