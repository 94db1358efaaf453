package jconf

import (
	"fmt"
	"os"
	"strings"

	"povel/internal/rawfile"
	"povel/internal/textfile"
)

// A token is one argument, with the line of the file it stands on.
type token struct {
	text string
	line int
}

// readTokens returns the arguments in a jconf file.
func readTokens(path string) (tokens []token, err error) {
	var joined strings.Builder // lines that end in a backslash go on in the next
	last := 0
	flush := func() error {
		more, err := split(joined.String(), last)
		tokens = append(tokens, more...)
		joined.Reset()
		return err
	}
	err = rawfile.FileLines(path, rawfile.Settings, func(number int, line string) error {
		if number > last+1 { // a blank line ends what went on
			if err := flush(); err != nil {
				return err
			}
		}
		line, goesOn := strings.CutSuffix(line, `\`)
		joined.WriteString(line + " ")
		if last = number; goesOn {
			return nil
		}
		return flush()
	})
	if err != nil {
		return nil, err
	}
	if err := flush(); err != nil {
		return nil, &textfile.Error{File: path, Line: last, Err: err}
	}
	return tokens, nil
}

// special is what a backslash escapes. Before anything else it stays, as in a path from Windows.
const special = " \t\"'#\\"

// split cuts one line into arguments, removing quotes and the comment and then expanding variables.
func split(line string, number int) (tokens []token, err error) {
	var word []byte
	var quote byte
	for i := 0; i <= len(line); i++ {
		ended := i == len(line) || quote == 0 && line[i] == '#'
		switch {
		case ended, quote == 0 && (line[i] == ' ' || line[i] == '\t'):
			if len(word) > 0 {
				text, err := expand(string(word))
				if err != nil {
					return nil, err
				}
				tokens, word = append(tokens, token{text, number}), word[:0]
			}
			if ended {
				return tokens, nil
			}
		case quote != 0 && line[i] == quote:
			quote = 0
		case quote == 0 && (line[i] == '"' || line[i] == '\''):
			quote = line[i]
		case quote == 0 && line[i] == '\\' && i+1 < len(line) && strings.IndexByte(special, line[i+1]) >= 0:
			i++
			fallthrough
		default:
			word = append(word, line[i])
		}
	}
	return tokens, nil
}

// expand replaces $NAME, ${NAME} and $(NAME).
func expand(word string) (text string, err error) {
	var braced strings.Builder
	for {
		before, after, opened := strings.Cut(word, "$(")
		name, rest, closed := strings.Cut(after, ")")
		if !opened || !closed {
			break
		}
		braced.WriteString(before + "${" + name + "}")
		word = rest
	}
	text = os.Expand(braced.String()+word, func(name string) string {
		value, ok := os.LookupEnv(name)
		if !ok {
			err = fmt.Errorf("the variable %s is not set", name)
		}
		return value
	})
	return text, err
}
