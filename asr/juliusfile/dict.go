// Package juliusfile reads and writes the language files of Julius:
// dictionaries, word lists, .dfa grammars and binary n-grams.
//
// The files declare no encoding, so their bytes pass through. Any may be gzipped.
package juliusfile

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"povel/internal/rawfile"
)

const (
	maxLine     = 1022 // the longest line, in bytes, that Julius reads whole
	maxEntries  = 1_000_000
	maxSpelling = 24 << 20 // bytes of phones
)

// An Entry is one line of a dictionary or of a word list (-w).
type Entry struct {
	Name        string  // the n-gram's word or class; under a grammar, the number of the category
	Member      string  // the word within the class Name, or empty
	LogProb     float32 // log10 probability of Member within the class
	Output      string  // what is printed; may be empty
	Transparent bool    // the n-gram's history skips it
	Phones      []string
	Line        int // where it was read
}

// ReadDict reads the dictionary or word list at path.
func ReadDict(path string) ([]Entry, error) { return read(path, rawfile.Words, ParseDict) }

func read[T any](path string, limit rawfile.Limit, parse func([]byte, string) (T, error)) (value T, err error) {
	data, err := rawfile.Read(path, limit)
	if err != nil {
		return value, err
	}
	return parse(data, path)
}

// ParseDict reads a dictionary or a word list, up to its end or a line DICEND.
func ParseDict(data []byte, name string) ([]Entry, error) {
	text := string(data)
	entries := make([]Entry, 0, min(strings.Count(text, "\n")+1, len(text)/16, maxEntries))
	var pool []string // entries share blocks of phones
	ended, spelt := false, 0
	err := rawfile.Lines(text, name, func(number int, line string) error {
		if ended = ended || line == "DICEND"; ended {
			return nil
		}
		e, phones, err := parseEntry(line)
		if err != nil {
			return err
		}
		if spelt += len(phones); len(entries) == maxEntries || spelt > maxSpelling {
			return fmt.Errorf("a dictionary may have %d entries, with %d MiB of phones", maxEntries, maxSpelling>>20)
		}
		if most := len(phones)/2 + 1; cap(pool) < most {
			pool = make([]string, 0, max(most, 1024))
		}
		for phones != "" {
			var phone string
			phone, phones = rawfile.Field(phones)
			pool = append(pool, phone)
		}
		e.Line, e.Phones, pool = number, pool[:len(pool):len(pool)], pool[len(pool):]
		entries = append(entries, e)
		return nil
	})
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s: the dictionary is empty", name)
	}
	return entries, err
}

// parseEntry reads what stands before the phones, and returns those unsplit.
func parseEntry(line string) (e Entry, rest string, err error) {
	var closed bool
	if e.Name, rest, closed = enclosed(line, '"', '"'); !closed {
		e.Name, rest = rawfile.Field(line)
	}
	if strings.HasPrefix(rest, "@") {
		var number string
		number, rest = rawfile.Field(rest)
		logProb, err := strconv.ParseFloat(number[1:], 32)
		if err != nil || math.IsNaN(logProb) || math.IsInf(logProb, 0) {
			return e, "", fmt.Errorf("%.40q is not @ and a log probability", number)
		}
		e.LogProb = float32(logProb)
		e.Member, rest = rawfile.Field(rest)
	}
	e.Output, e.Transparent, closed = e.Name, strings.HasPrefix(rest, "{"), true
	if e.Transparent {
		e.Output, rest, closed = enclosed(rest, '{', '}')
	} else if strings.HasPrefix(rest, "[") {
		e.Output, rest, closed = enclosed(rest, '[', ']')
	}
	if !closed {
		return e, "", fmt.Errorf("the output of %.40q lacks a closing bracket with a blank after it", e.Name)
	}
	if len(rest) > 1 && rest[0] == ':' && strings.Contains("0123456789.", rest[1:2]) {
		_, rest = rawfile.Field(rest) // a weight, which only minimum-risk decoding uses
	}
	if rest == "" {
		return e, "", fmt.Errorf("%.40q has no phones", e.Name)
	}
	return e, rest, nil
}

// enclosed takes a field that starts with left and ends with the first right before a blank.
func enclosed(line string, left, right byte) (inside, rest string, ok bool) {
	for i := 1; line[0] == left && i < len(line); i++ {
		if line[i] == right && (i+1 == len(line) || rawfile.IsBlank(line[i+1])) {
			_, rest = rawfile.Field(line[i:])
			return line[1:i], rest, true
		}
	}
	return "", "", false
}

// WriteDict writes a dictionary or a word list. It refuses an entry that Julius would read as another.
func WriteDict(w io.Writer, entries []Entry) error {
	for _, e := range entries {
		line := e.line()
		back, phones, err := parseEntry(line)
		switch {
		case len(line) > maxLine:
			return fmt.Errorf("the entry for %.40q is longer than Julius' limit of %d bytes", e.Output, maxLine)
		case err != nil || back.Name != e.Name || back.Member != e.Member || back.Output != e.Output ||
			phones != strings.Join(e.Phones, " ") || strings.ContainsAny(line, "\r\n\x00"):
			return fmt.Errorf("a Julius dictionary cannot hold the entry %q", line)
		}
		if _, err := io.WriteString(w, line+"\n"); err != nil {
			return err
		}
	}
	return nil
}

func (e Entry) line() string {
	line := e.Name
	if line == "" || strings.ContainsAny(line, " \t") {
		line = `"` + line + `"`
	}
	if e.Member != "" {
		line += "\t@" + strconv.FormatFloat(float64(e.LogProb), 'f', -1, 32) + " " + e.Member
	}
	if e.Transparent {
		line += "\t{" + e.Output + "}\t"
	} else {
		line += "\t[" + e.Output + "]\t"
	}
	return line + strings.Join(e.Phones, " ")
}
