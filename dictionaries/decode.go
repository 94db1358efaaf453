package dictionaries

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"povel/internal/language"
)

// formatVersion is that of the dictionaries that this program reads.
const formatVersion = 1

func decode(path string, data []byte, found *faults) *File {
	d := decoder{path, found}
	f := &File{
		Pos:       Pos{path, 1},
		Forms:     map[string][]language.Form{},
		Pronounce: map[string][]string{},
		Names:     map[string][]language.Name{},
	}
	top := d.document(data)
	if top == nil {
		return f
	}
	each := func(read func(key, value *yaml.Node)) func(*yaml.Node) {
		return func(n *yaml.Node) { d.entries(n, read) }
	}
	given := d.fields(top, map[string]func(*yaml.Node){
		"format": func(n *yaml.Node) {
			if d.number(n) != formatVersion {
				d.fault(n, "format %s is unknown; this Povel reads format %d", n.Value, formatVersion)
			}
		},
		"language": func(n *yaml.Node) { f.declared = d.declaration(n) },
		"device":   func(n *yaml.Node) { f.Device, f.Pos = d.name(n), d.at(n) },
		"words": each(func(name, n *yaml.Node) {
			f.Groups = append(f.Groups, &Group{d.at(name), d.name(name), d.phrases(n)})
		}),
		"slots":   each(func(name, n *yaml.Node) { f.Slots = append(f.Slots, d.slot(name, n)) }),
		"actions": each(func(name, n *yaml.Node) { f.Actions = append(f.Actions, d.action(name, n)) }),
		"questions": each(func(name, n *yaml.Node) {
			a := d.action(name, n)
			if a.Question = true; a.Answer == nil {
				d.fault(name, "question %q has no \"answer\"", a.Name)
			}
			f.Actions = append(f.Actions, a)
		}),
		"attributes": each(func(name, n *yaml.Node) { f.Attributes = append(f.Attributes, d.attribute(name, n)) }),
		"prompts":    each(func(name, n *yaml.Node) { f.prompts = append(f.prompts, prompt{d.at(name), name.Value, d.text(n)}) }),
		"refuse": func(n *yaml.Node) {
			f.Refuse = d.examples(n, func(e *Example, reason *yaml.Node) { e.Reason = d.text(reason) })
		},
		"forms":     each(func(lemma, n *yaml.Node) { f.Forms[strings.ToLower(lemma.Value)] = d.forms(n) }),
		"pronounce": each(func(word, n *yaml.Node) { f.Pronounce[strings.ToLower(word.Value)] = d.lowerTexts(n) }),
		"names":     each(func(entry, n *yaml.Node) { f.Names[entry.Value] = d.names(n) }),
	})
	switch {
	case (f.Actions != nil || f.Attributes != nil) && !given["device"]:
		found.add(f.Pos, "the field \"device\" is missing")
	case given["device"] && len(f.Actions) == 0:
		found.add(f.Pos, "device %q has no \"actions\"", f.Device)
	}
	named := map[string]bool{}
	for _, a := range f.Actions {
		if named[a.Name] {
			found.add(a.Pos, "%q is both an action and a question", a.Name)
		}
		named[a.Name] = true
	}
	for _, a := range f.Attributes {
		a.qualify(f.Device)
	}
	return f
}

func (d decoder) action(name, n *yaml.Node) *Action {
	a := &Action{Pos: d.at(name), Name: d.name(name)}
	wordings := func(complaint bool) func(*yaml.Node) {
		return func(n *yaml.Node) {
			for _, item := range items(n) {
				a.Wordings = append(a.Wordings, d.wording(item, complaint))
			}
		}
	}
	d.fields(n, map[string]func(*yaml.Node){
		"say":        wordings(false),
		"complaints": wordings(true),
		"reply":      func(n *yaml.Node) { a.Reply = d.reply(n) },
		"answer":     func(n *yaml.Node) { a.Answer = d.reply(n) },
		"confirm":    func(n *yaml.Node) { a.Confirm = d.reply(n) },
		"needs":      func(n *yaml.Node) { a.Needs = d.changes(n) },
		"otherwise":  func(n *yaml.Node) { a.Otherwise = d.text(n) },
		"sets":       func(n *yaml.Node) { a.Sets = d.changes(n) },
		"final": func(n *yaml.Node) {
			var isBool bool
			if a.Final, isBool = stateValue(d.text(n)).(bool); !isBool {
				d.fault(n, "\"final\" is true or false")
			}
		},
		"examples": func(n *yaml.Node) {
			a.Examples = d.examples(n, func(e *Example, slots *yaml.Node) {
				d.entries(slots, func(key, value *yaml.Node) { e.Slots[key.Value] = d.text(value) })
			})
		},
	})
	if len(a.Wordings) == 0 {
		d.fault(name, "action %q has no \"say\"", a.Name)
	}
	return a
}

// examples reads a list whose items are `sentence` or `sentence: expected`.
func (d decoder) examples(n *yaml.Node, expect func(*Example, *yaml.Node)) []Example {
	var examples []Example
	add := func(sentence, expected *yaml.Node) {
		e := Example{Pos: d.at(sentence), Text: d.text(sentence), Slots: map[string]any{}}
		if expected != nil && expected.Tag != "!!null" {
			expect(&e, expected)
		}
		examples = append(examples, e)
	}
	for _, item := range items(n) {
		if item.Kind == yaml.MappingNode {
			d.entries(item, add)
		} else {
			add(item, nil)
		}
	}
	return examples
}

// forms reads a plain list of forms, or a verb's forms by what they do.
func (d decoder) forms(n *yaml.Node) []language.Form {
	var forms []language.Form
	as := func(kind language.Form) func(*yaml.Node) {
		return func(n *yaml.Node) {
			for _, text := range d.lowerTexts(n) {
				kind.Text = text
				forms = append(forms, kind)
			}
		}
	}
	if n.Kind != yaml.MappingNode {
		as(language.Form{})(n)
		return forms
	}
	d.fields(n, map[string]func(*yaml.Node){
		"imperative": as(language.Form{Mood: language.Imperative}),
		"infinitive": as(language.Form{Mood: language.Infinitive}),
		"addressed":  as(language.Form{Mood: language.Addressed}),
		"statement":  as(language.Form{Mood: language.Statement}),
		"past":       as(language.Form{Mood: language.Past}),
		"negated":    as(language.Form{Mood: language.Imperative, Negated: true}),
	})
	return forms
}

func (d decoder) names(n *yaml.Node) []language.Name {
	var names []language.Name
	d.entries(n, func(caseName, forms *yaml.Node) {
		c := d.grammaticalCase(caseName, caseName.Value)
		for _, text := range d.lowerTexts(forms) {
			names = append(names, language.Name{Text: text, Case: c})
		}
	})
	return names
}

func (d decoder) lowerTexts(n *yaml.Node) []string {
	texts := d.texts(n)
	for i, text := range texts {
		texts[i] = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	}
	return texts
}
