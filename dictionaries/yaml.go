package dictionaries

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A decoder walks the YAML of one file. It notes each fault and goes on.
type decoder struct {
	path  string
	found *faults
}

func (d decoder) at(n *yaml.Node) Pos { return Pos{d.path, n.Line} }

func (d decoder) fault(n *yaml.Node, format string, args ...any) {
	d.found.add(d.at(n), format, args...)
}

// document returns the file's top node, or nil if it is not one YAML document.
func (d decoder) document(data []byte) *yaml.Node {
	var doc, next yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(data))
	err := documents.Decode(&doc)
	if errors.Is(err, io.EOF) {
		d.found.add(Pos{d.path, 1}, "the file is empty")
		return nil
	}
	if err == nil {
		if err = documents.Decode(&next); err == nil && next.Content[0].Tag != "!!null" {
			d.fault(&next, "a second document starts here; give each device its own file")
			return nil
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		// The library gives the line only inside its message.
		parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(parts[1])
		d.found.add(Pos{d.path, max(line, 1)}, "not valid YAML (use plain spaces, no tabs; quote text that starts with a bracket, has a colon, or a ? inside [ ]; the fault may be some lines further on): %s", parts[2])
		return nil
	}
	return doc.Content[0]
}

// entries calls each for the keys of a mapping, in the file's order.
func (d decoder) entries(n *yaml.Node, each func(key, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		if n.Tag != "!!null" {
			d.fault(n, "expected lines of the form `name: value`")
		}
		return
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := d.text(pair[0])
		if line, again := seen[key]; again {
			d.fault(pair[0], "%q is already given on line %d", key, line)
		} else if key != "" {
			seen[key] = pair[0].Line
			each(pair[0], pair[1])
		}
	}
}

// fields hands each field of a mapping to its reader, and returns the names given.
func (d decoder) fields(n *yaml.Node, readers map[string]func(*yaml.Node)) map[string]bool {
	given := map[string]bool{}
	d.entries(n, func(key, value *yaml.Node) {
		name := strings.ToLower(key.Value)
		switch read := readers[name]; {
		case read == nil:
			d.fault(key, "unknown field %q; the fields here are %s", key.Value,
				strings.Join(slices.Sorted(maps.Keys(readers)), ", "))
		case given[name]:
			d.fault(key, "%q is given twice", name)
		default:
			given[name] = true
			read(value)
		}
	})
	return given
}

// items returns the items of a list. One value alone is a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

// text returns a value as it was typed, so that `no` and `0905` stay text.
func (d decoder) text(n *yaml.Node) string {
	text := strings.TrimSpace(n.Value)
	switch {
	case n.Kind == yaml.AliasNode:
		d.fault(n, "YAML aliases are not supported; put shared words in a file without a device")
	case n.Kind != yaml.ScalarNode:
		d.fault(n, "expected one line of text; quote it if it has a colon or starts with a bracket")
	case text == "":
		d.fault(n, "a value is missing")
	default:
		return text
	}
	return ""
}

func (d decoder) texts(n *yaml.Node) (texts []string) {
	for _, item := range items(n) {
		texts = append(texts, d.text(item))
	}
	return texts
}

// name returns the name of a device, action, group, slot or list.
func (d decoder) name(n *yaml.Node) string {
	name := d.text(n)
	if strings.ContainsAny(name, " \t$?|=.:/\\{}[]") {
		d.fault(n, "%q cannot be a name; use letters, digits and _", name)
	}
	return name
}

func (d decoder) number(n *yaml.Node) float64 {
	text := d.text(n)
	value, ok := parseNumber(text)
	if !ok && text != "" {
		d.fault(n, "%q is not a number", text)
	}
	return value
}

func parseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil && math.Abs(value) < 1e12
}
