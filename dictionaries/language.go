package dictionaries

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"povel/internal/language/listed"
)

// A declaration is a file's "language".
type declaration struct {
	Pos
	name     string
	language *listed.Language // nil if the name is all that is given
}

// declaration reads `en`, or a mapping with the name, a lexicon and the numerals.
func (d decoder) declaration(n *yaml.Node) *declaration {
	l := &declaration{Pos: d.at(n)}
	if n.Kind != yaml.MappingNode {
		l.name = strings.ToLower(d.text(n))
		return l
	}
	own := &listed.Language{}
	given := d.fields(n, map[string]func(*yaml.Node){
		"name":    func(n *yaml.Node) { l.name = strings.ToLower(d.text(n)) },
		"lexicon": func(n *yaml.Node) { own.Lexicon = d.lexicon(n) },
		"numbers": func(n *yaml.Node) { d.entries(n, func(key, words *yaml.Node) { d.numeral(&own.Numerals, key, words) }) },
	})
	if !given["name"] {
		d.fault(n, "the language has no \"name\", such as en")
	}
	if given["lexicon"] || given["numbers"] {
		if l.language = own; isSlovak(l.name) {
			d.fault(n, "Slovak has its own rules, and takes no lexicon or numbers; respell a word under \"pronounce\"")
		}
	}
	return l
}

func isSlovak(name string) bool {
	code, _, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	return slices.Contains([]string{"sk", "slk", "slovak", "slovenčina"}, code)
}

func (d decoder) lexicon(n *yaml.Node) listed.Lexicon {
	path := d.text(n)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(d.path), path)
	}
	f, err := os.Open(path)
	if err != nil {
		d.fault(n, "%v", err)
		return nil
	}
	defer f.Close()
	lexicon, err := listed.ReadLexicon(f, path)
	if err != nil {
		*d.found = append(*d.found, err)
	}
	return lexicon
}

func (d decoder) numeral(numerals *listed.Numerals, key, n *yaml.Node) {
	var words []string
	for _, p := range d.phrases(n) {
		if len(p.Words) != 1 || p.Words[0].IsValue() || p.Words[0].Part != 0 {
			d.fault(n, "a numeral is one plain word, not %q", p.String())
			return
		}
		words = append(words, p.Words[0].Text)
	}
	named := map[string]*[]string{"minus": &numerals.Minus, "point": &numerals.Point, "and": &numerals.And}
	if place := named[strings.ToLower(key.Value)]; place != nil {
		*place = words
	} else if value, err := strconv.Atoi(key.Value); err == nil && value >= 0 && value <= listed.MaxNumeral {
		numerals.Add(value, words...)
	} else {
		d.fault(key, "%q is not a whole number from 0 to %d, nor minus, point or and", key.Value, listed.MaxNumeral)
	}
}

// chooseLanguage leaves the stock files out if another language is declared.
// A file that declares none is in the language of the others.
func (s *Set) chooseLanguage(found *faults) {
	var chosen *declaration
	for _, f := range s.Files {
		switch l := f.declared; {
		case l == nil:
		case chosen != nil && chosen.name != l.name && (!isSlovak(chosen.name) || !isSlovak(l.name)):
			found.add(l.Pos, "the language is %q here and %q at %s; Povel hears one at a time", l.name, chosen.name, chosen.Pos)
		case chosen == nil || chosen.language == nil:
			chosen = l
		case l.language != nil:
			found.add(l.Pos, "the lexicon and the numbers stand in one file, and that is %s", chosen.Pos)
		}
	}
	if chosen == nil || isSlovak(chosen.name) {
		return
	}
	if chosen.language == nil {
		chosen.language = &listed.Language{}
	}
	s.Language, s.Files = chosen.language, slices.DeleteFunc(s.Files, func(f *File) bool { return f.Stock })
	if !slices.ContainsFunc(s.Files, func(f *File) bool { return f.Device != "" }) {
		found.add(chosen.Pos, "the stock devices are Slovak, and no file has a \"device\" in %q", chosen.name)
	}
	for _, f := range s.Files {
		for _, slot := range f.Slots {
			if (slot.Type == Number || slot.Type == Digits) && len(chosen.language.NumberWords()) == 0 {
				found.add(slot.Pos, "slot %q needs numerals; list them under \"numbers\" in \"language\"", slot.Name)
			}
		}
	}
}
