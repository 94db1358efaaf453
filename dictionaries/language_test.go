package dictionaries_test

import (
	"strings"
	"testing"

	"povel/dictionaries"
)

func TestAnotherLanguage(t *testing.T) {
	const lamp = "device: lamp\nwords: {on: i’d like light}\nactions: {on: {say: on}}\n"
	load := func(a, b string) (*dictionaries.Set, error) {
		return dictionaries.LoadWith(map[string][]byte{"a.yaml": []byte(a), "b.yaml": []byte(b)})
	}
	set, err := load("language: EN\n"+lamp, "language: {name: en, numbers: {1: one}}")
	if err != nil || len(set.Files) != 2 || len(set.Language.ReadNumbers([]string{"one"})) != 1 {
		t.Errorf("English beside the stock files: %v", err)
	}
	if set, err = load("language: sk-SK\n"+lamp, "language: Slovak"); err != nil || set.Language != nil || len(set.Files) < 10 {
		t.Errorf("Slovak by name: %v", err)
	}
	for other, want := range map[string]string{
		"language: de": `b.yaml:1: the language is "de" here and "en" at a.yaml:1`,
		"language: {name: en, lexicon: none.dict}":    "b.yaml:1: open none.dict",
		"language: {name: en, numbers: {half: half}}": `"half" is not a whole number`,
		"slots: {n: {type: number, min: 1, max: 2}}":  "needs numerals",
	} {
		if _, err := load("language: en\n"+lamp, other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", other, err, want)
		}
	}
}
