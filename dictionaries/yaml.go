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

// The limits of one value, and of a list of forms or respellings.
const (
	maxTextBytes = 2000
	maxTexts     = 500
)

const noAliases = "YAML aliases are not supported; put shared words and slots in a file without a device"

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
		line, cause := explain(err, data)
		d.found.add(Pos{d.path, line}, "not valid YAML: %s", cause)
		return nil
	}
	return doc.Content[0]
}

// explain finds the line and the likely cause of a fault in YAML's own syntax.
// The library names the line where the enclosing block starts, and only inside its message.
func explain(err error, data []byte) (line int, cause string) {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(parts[1])
	line, message := max(line, 1), parts[2]
	if strings.Contains(message, "max depth") {
		return line, "it is nested too deep"
	}
	for _, usual := range [][2]string{
		{"^```", "a Markdown fence was copied with the text"},
		{`^ *\t[ \t]*[^\s#]`, "the line is indented with a tab; use spaces"},
		{`^[^#"\n]*[:,\[-] *[“„‘‚][^“”’\n]*[:?\[{]`, `typographic quotes do not quote; use plain " marks`},
	} {
		if at := regexp.MustCompile("(?m)" + usual[0]).FindIndex(data); at != nil {
			return 1 + bytes.Count(data[:at[0]], []byte("\n")), usual[1]
		}
	}
	if strings.Contains(message, "end of stream") || strings.Contains(message, "expected ',' or") || strings.Contains(message, "node content") {
		return line, message + " (a bracket or quote from here on is not closed, text with a ? needs quotes, or the file is cut short)"
	}
	return line, message + " (check the indentation from here on, and quote text that has a colon or starts with a bracket)"
}

// entries calls each for the keys of a mapping, in the file's order.
func (d decoder) entries(n *yaml.Node, each func(key, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		if n.Kind == yaml.AliasNode {
			d.fault(n, noAliases)
		} else if n.Tag != "!!null" {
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
		case name == "<<":
			d.fault(key, noAliases)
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
	if n.Style == 0 {
		n.Value = unquote(n.Value)
	}
	text := strings.TrimSpace(n.Value)
	switch {
	case n.Kind == yaml.AliasNode:
		d.fault(n, noAliases)
	case n.Kind != yaml.ScalarNode:
		d.fault(n, "expected one line of text; quote it if it has a colon or starts with a bracket")
	case text == "":
		d.fault(n, "a value is missing")
	case len(text) > maxTextBytes:
		d.fault(n, "a value may be %d bytes at most", maxTextBytes)
	default:
		return text
	}
	return ""
}

// unquote takes off the typographic quotes that a word processor makes of plain ones.
func unquote(text string) string {
	for _, pair := range [...][2]string{{"“", "”"}, {"„", "“"}, {"‘", "’"}} {
		inside, opened := strings.CutPrefix(text, pair[0])
		if inside, closed := strings.CutSuffix(inside, pair[1]); opened && closed && !strings.Contains(inside, pair[0]) {
			return inside
		}
	}
	return text
}

func (d decoder) texts(n *yaml.Node) (texts []string) {
	if len(items(n)) > maxTexts {
		d.fault(n, "this list may have %d items at most", maxTexts)
		return nil
	}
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
