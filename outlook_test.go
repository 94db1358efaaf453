package povel_test

import (
	"strings"
	"testing"

	"povel"
	"povel/grammars"
	"povel/internal/manifest"
	"povel/internal/shared"
)

func TestOutlook(t *testing.T) {
	engine, err := povel.New(povel.Options{Entries: map[string][]string{"station": {"Rádio Slovensko"}, "contact": {"Peter Kováč"}}})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]grammars.Outlook{
		"áno":                       grammars.Closed,
		"otvor okno":                grammars.Open, // vzadu
		"prepni na rádio":           grammars.Open, // Slovensko
		"zavolaj petrovi":           grammars.Open, // Kováčovi
		"nie":                       grammars.Open, // Martinovi
		"nastav teplotu na dvadsať": grammars.Open, // dva
		"zavri okno a":              grammars.Unfinished,
		"zavolaj":                   grammars.Unfinished,
		"vytoč nula deväťsto päť":   grammars.Dictating,
		"nula deväťsto päť":         grammars.Dictating,
	} {
		if got := engine.Grammar().Outlook(grammars.Split(text)); got != want {
			t.Errorf("%q: outlook %d, want %d", text, got, want)
		}
	}
}

func TestTheBeginningOfACommandIsRarelyClosed(t *testing.T) {
	engine, err := povel.New(povel.Options{Lists: shared.Path(t, "commands/lists")})
	if err != nil {
		t.Fatal(err)
	}
	entries, err := manifest.Read(shared.Path(t, "commands/manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var closed []string
	beginnings, whole := 0, map[grammars.Outlook]int{}
	for _, e := range entries {
		if words := grammars.Split(e.Text); e.Command != nil {
			whole[engine.Grammar().Outlook(words)]++
			for n := 1; n < len(words); n++ {
				if beginnings++; engine.Grammar().Outlook(words[:n]) == grammars.Closed {
					closed = append(closed, strings.Join(words[:n], " ")+" … "+strings.Join(words[n:], " "))
				}
			}
		}
	}
	t.Logf("whole commands by outlook: %v; closed too soon: %q", whole, closed)
	if len(closed)*100 > beginnings {
		t.Errorf("%d of %d beginnings are closed", len(closed), beginnings)
	}
}
