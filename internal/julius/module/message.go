package module

import (
	"fmt"
	"strings"
)

// A Message is what the server sends at one time: whole lines, without the closing full stop.
type Message string

// String returns the message as it is sent.
func (m Message) String() string { return string(m) + ".\n" }

// Message returns the next message; the error is io.EOF when the server has left.
func (r *Reader) Message() (Message, error) {
	inList := false // a list of processes has a full stop after each of them
	text, _, err := r.block(func(line string) bool {
		if strings.HasPrefix(line, "<RECOGPROCESS ") || line == "</RECOGPROCESS>" {
			inList = strings.HasSuffix(line, `">`)
		}
		return line == "." && !inList
	})
	return Message(text), err
}

// Empty returns a message of one element without content. The attributes are
// names and values in turn; like Julius, it does not escape them.
func Empty(name string, attributes ...any) Message {
	return Message("<" + name + formatAttributes(attributes...) + "/>\n")
}

func formatAttributes(attributes ...any) string {
	var b strings.Builder
	for i := 0; i+1 < len(attributes); i += 2 {
		fmt.Fprintf(&b, ` %v="%v"`, attributes[i], attributes[i+1])
	}
	return b.String()
}

// entities pairs each character that Julius escapes with its entity.
var entities = [...][2]string{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {`"`, "&quot;"}, {"'", "&apos;"}}

func escape(text string) string {
	for _, e := range entities {
		text = strings.ReplaceAll(text, e[0], e[1])
	}
	return text
}

func unescape(text string) string {
	for i := len(entities) - 1; i >= 0; i-- {
		text = strings.ReplaceAll(text, entities[i][1], entities[i][0])
	}
	return text
}

// Head returns the name and the attributes of the message's first element.
func (m Message) Head() (name string, attributes map[string]string) {
	line, _, _ := strings.Cut(string(m), "\n")
	return parseTag(line)
}

// parseTag reads a line that holds one tag. Under -noxmlescape a value may hold
// any character, so it ends only where the next attribute or the tag's end follows.
func parseTag(line string) (name string, attributes map[string]string) {
	body, ok := strings.CutPrefix(strings.TrimSpace(line), "<")
	if !ok {
		return "", nil
	}
	name, body, _ = strings.Cut(strings.TrimSuffix(strings.TrimSuffix(body, ">"), "/"), " ")
	attributes = map[string]string{}
	for {
		key, rest, ok := strings.Cut(body, `="`)
		if !ok {
			return name, attributes
		}
		end := valueEnd(rest)
		attributes[key] = unescape(rest[:end])
		body = strings.TrimPrefix(rest[end:], `" `)
	}
}

func valueEnd(text string) int {
	for i := range len(text) {
		if next, ok := strings.CutPrefix(text[i:], `" `); ok {
			if rest := strings.TrimLeft(next, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); rest != next && strings.HasPrefix(rest, `="`) {
				return i
			}
		}
	}
	return len(strings.TrimSuffix(text, `"`))
}
