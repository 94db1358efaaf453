package wer

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"povel/internal/manifest"
	"povel/internal/textfile"
)

// A Format is a way to write transcripts, one utterance a line.
type Format string

// The formats.
const (
	Auto  Format = "auto"  // IDs, TRN or a spreadsheet's two columns, whichever most of the first lines look like
	IDs   Format = "ids"   // id words…
	TRN   Format = "trn"   // words… (id)
	Lines Format = "lines" // words…, paired by line number

	// What Auto makes of two columns, named by what stands between them.
	tabs, semicolons, commas Format = "\t", ";", ","
)

// read adds the utterances in r.
func (t *Transcript) read(r io.Reader, format Format) error {
	const sampleLines, sampleBytes = 50, 1 << 20 // that Auto looks at
	var first [][]byte
	held := 0
	settle := func() error {
		format = guessFormat(first)
		for i, line := range first {
			if err := t.addLine(line, i+1, format); err != nil {
				return err
			}
			if len(t.utterances) == 1 && t.isHeader(t.utterances[0]) {
				return textfile.Errorf(t.name, i+1, `this looks like a header; name its columns id and text, with a tab, semicolon or comma between them, or use the format %q`, IDs)
			}
		}
		return nil
	}
	err := textfile.Scan(r, t.name, func(number int, line []byte) error {
		if format != Auto {
			return t.addLine(line, number, format)
		}
		if first, held = append(first, bytes.Clone(line)), held+len(line); len(first) == sampleLines || held > sampleBytes {
			return settle()
		}
		return nil
	})
	if err == nil && format == Auto {
		return settle()
	}
	return unnested(err)
}

func (t *Transcript) isHeader(u utterance) bool {
	return strings.EqualFold(t.id(u), "id") && countWords(t.text(u)) == 1
}

func guessFormat(lines [][]byte) Format {
	votes, voters := map[Format]int{}, 0
	for _, line := range lines {
		if line = bytes.TrimSpace(line); isBlank(line) {
			continue
		}
		voters++
		if _, _, ok := cutTRN(line); ok {
			votes[TRN]++
		} else if i := bytes.IndexAny(line, " "+manifest.Separators); i > 0 {
			votes[Format(line[i:i+1])]++
		}
	}
	for _, format := range []Format{TRN, tabs, semicolons, commas} {
		if 2*votes[format] > voters {
			return format
		}
	}
	return IDs
}

// isBlank reports whether a trimmed line is empty or is one of sclite's comments.
func isBlank(line []byte) bool { return len(line) == 0 || bytes.HasPrefix(line, []byte(";;")) }

func (t *Transcript) addLine(line []byte, number int, format Format) error {
	line = bytes.TrimSpace(line)
	switch {
	case format == Lines:
		return t.add(strconv.AppendInt(nil, int64(number), 10), line, number)
	case isBlank(line):
		return nil
	case format == IDs, format == tabs && bytes.IndexByte(line, '"') < 0:
		id, text := cutField(line)
		return t.add(id, text, number)
	case format != TRN:
		return t.addCells(manifest.Split(string(line), string(format)), number, format)
	}
	id, text, ok := cutTRN(line)
	if !ok {
		return textfile.Errorf(t.name, number, "the line does not end in (id), as a line of a trn file must")
	}
	if bytes.IndexByte(text, '{') >= 0 && bytes.IndexByte(text, '/') >= 0 {
		return textfile.Errorf(t.name, number, "alternatives such as { a / b } are not supported; keep one")
	}
	return t.add(id, text, number)
}

func (t *Transcript) addCells(cells []string, number int, format Format) error {
	switch {
	case len(cells) == 0:
		return nil
	case format == tabs:
		return t.addLine([]byte(strings.Join(cells, " ")), number, IDs)
	case len(cells) > 2 || cells[0] == "" || strings.Contains(cells[0], " "):
		return textfile.Errorf(t.name, number, "the row is not an id and a text with %q between them; name the columns id and text in a header, "+
			"put a text that holds %[1]q in double quotes, or use the format %q or %q", format, IDs, Lines)
	}
	return t.add([]byte(cells[0]), []byte(strings.Join(cells[1:], "")), number)
}

// cutField splits a line at its first space, tab or no-break space.
func cutField(line []byte) (field, rest []byte) {
	for i, b := range line {
		if b <= ' ' || b == 0xc2 && bytes.HasPrefix(line[i:], []byte("\u00a0")) {
			return line[:i], bytes.TrimSpace(line[i:])
		}
	}
	return line, nil
}

// cutTRN splits a line of a trn file. A score after the id, as PocketSphinx writes, is dropped.
func cutTRN(line []byte) (id, text []byte, ok bool) {
	open := bytes.LastIndexByte(line, '(')
	if open < 0 || line[len(line)-1] != ')' {
		return nil, nil, false
	}
	id, _ = cutField(bytes.TrimSpace(line[open+1 : len(line)-1]))
	return id, line[:open], len(id) > 0
}
