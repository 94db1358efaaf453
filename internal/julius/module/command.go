// Package module speaks Julius' module protocol, for client and server.
//
// A client sends Commands, which are lines. The server sends Messages: lines
// that look like XML but are not always, closed by a line that holds a full stop.
package module

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// DefaultPort is where Julius listens for a module client.
const DefaultPort = 10500

// Limits on what the other side may send, in bytes.
const (
	maxLine  = 1 << 20
	maxBlock = 64 << 20 // one message, automaton or dictionary
)

// A Command is one request of a client.
type Command struct {
	Name string
	Arg  string // a grammar's name, a list of grammars, a process or a method
	DFA  string // the lines of an automaton, for CHANGEGRAM and ADDGRAM
	Dict string // the lines of a dictionary, for those and for ADDWORD
}

// carriesGrammar reports whether the command has Arg on its own line and a grammar after it.
func (c Command) carriesGrammar() bool { return c.Name == "CHANGEGRAM" || c.Name == "ADDGRAM" }

// argFollows reports whether Arg is the line after the name.
func (c Command) argFollows() bool {
	switch c.Name {
	case "INPUTONCHANGE", "DELGRAM", "ACTIVATEGRAM", "DEACTIVATEGRAM", "ADDWORD",
		"CURRENTPROCESS", "ADDPROCESS", "DELPROCESS", "ACTIVATEPROCESS", "DEACTIVATEPROCESS":
		return true
	}
	return false
}

// A Reader reads the commands or the messages of one connection.
type Reader struct{ lines *bufio.Scanner }

// NewReader returns a Reader on r.
func NewReader(r io.Reader) *Reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	return &Reader{lines}
}

func (r *Reader) line() (string, error) {
	if r.lines.Scan() {
		return r.lines.Text(), nil
	}
	if errors.Is(r.lines.Err(), bufio.ErrTooLong) {
		return "", fmt.Errorf("a line is longer than %d MiB", maxLine>>20)
	}
	return "", cmp.Or(r.lines.Err(), io.EOF)
}

// block returns the lines before the first one for which isEnd is true, and that line.
func (r *Reader) block(isEnd func(line string) bool) (text, end string, err error) {
	var b strings.Builder
	for b.Len() <= maxBlock {
		line, err := r.line()
		if err != nil || isEnd(line) {
			return b.String(), line, err
		}
		b.WriteString(line)
		b.WriteByte('\n')
	}
	return "", "", fmt.Errorf("more than %d MiB came without an end mark", maxBlock>>20)
}

// Command returns the next command, known or not; the error is io.EOF when the client has left.
func (r *Reader) Command() (Command, error) {
	line, err := r.line()
	if err != nil {
		return Command{}, err
	}
	name, arg, _ := strings.Cut(line, " ")
	arg, _, _ = strings.Cut(strings.TrimSpace(arg), " ")
	c := Command{Name: name, Arg: arg}
	if c.argFollows() {
		c.Arg, err = r.line()
	}
	if err != nil || !c.carriesGrammar() && c.Name != "ADDWORD" {
		return c, err
	}
	// A word list comes without an automaton.
	text, end, err := r.block(func(line string) bool { return line == "DFAEND" || line == "DICEND" })
	if end == "DFAEND" {
		c.DFA = text
		text, _, err = r.block(func(line string) bool { return line == "DICEND" })
	}
	c.Dict = text
	return c, err
}
