package lm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"povel/internal/manifest"
	"povel/internal/textfile"
)

// A Text is a file of sentences, to be read once.
type Text struct {
	// Rejected is how many of the recogniser's results were left out.
	Rejected int

	blocks   *textfile.BlockReader
	spelling Spelling
}

// OpenText starts to read sentences from r, which may be gzipped, and calls it
// name in errors. It takes a sentence a line, or the transcripts of a manifest or a table of ids, or
// the recogniser's JSON lines. Of those it keeps the ones that reach minConfidence
// and have no unknown word.
func OpenText(r io.Reader, name string, s Spelling, minConfidence float64) (*Text, error) {
	blocks, err := openBlocks(r, name)
	if err != nil {
		return nil, err
	}
	t := &Text{blocks: blocks, spelling: s}
	var block textfile.Block
	if more, err := blocks.Next(&block); !more {
		return t, err
	}
	head := block.Text
	blocks.Cut(&block, 0)
	// Results that were reformatted get an error, rather than being learnt as words.
	isResults := bytes.HasPrefix(bytes.TrimSpace(head), []byte(`{"`)) || bytes.Contains(head, []byte(`"confidence":`))
	key := "file"
	if manifest.HasHeader(head, "id", "text") {
		key = "id"
	} else if !isResults && !manifest.Begins(head) {
		return t, nil
	}
	var lines []string // each sentence keeps its line number
	if isResults {
		lines, t.Rejected, err = readResults(blocks.Rest(), name, minConfidence)
	} else {
		lines, err = readTranscripts(blocks.Rest(), name, key)
	}
	t.blocks = textfile.NewBlockReader(strings.NewReader(strings.Join(lines, "\n")), name)
	return t, err
}

func readTranscripts(r io.Reader, name, key string) (lines []string, err error) {
	err = manifest.ScanRows(r, name, []string{key, "text"}, func(row manifest.Row) error {
		lines = append(append(lines, make([]string, row.Line-1-len(lines))...), row.Text("text"))
		return nil
	})
	return lines, err
}

func readResults(r io.Reader, name string, minConfidence float64) (lines []string, rejected int, err error) {
	err = textfile.Scan(r, name, func(number int, line []byte) error {
		if lines = append(lines, ""); len(bytes.TrimSpace(line)) == 0 {
			return nil
		}
		var result struct {
			Text       *string
			Confidence *float64
		}
		if err := json.Unmarshal(line, &result); err != nil {
			return fmt.Errorf("this is not a line of 'povel recognize --json': %w", err)
		}
		if result.Text == nil || result.Confidence == nil {
			return errors.New(`a line of 'povel recognize --json' needs "text" and "confidence"`)
		}
		if words := strings.Fields(*result.Text); *result.Confidence < minConfidence || slices.ContainsFunc(words, isUnknown) {
			rejected++
		} else {
			lines[number-1] = strings.Join(words, " ")
		}
		return nil
	})
	return lines, rejected, err
}

func isUnknown(word string) bool { return word == Unknown || word == upperUnknown }

// A textJob turns a block of text into word ids.
type textJob struct {
	textfile.Block
	words []span
	lines []textLine // those that have words
	ids   []WordID   // of words
	parts []string
}

type textLine struct {
	number int
	end    int // its words end here in the job's
}

// split finds the words and lines of the block.
func (j *textJob) split() error {
	text := j.Text
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return j.Errorf(at, "%w", textfile.ErrBinary)
	}
	j.words, j.lines = j.words[:0], j.lines[:0]
	number, closed := j.Line, 0
	for at := 0; at < len(text); at++ {
		if text[at] > ' ' {
			end := wordEnd(text, at)
			j.words = append(j.words, span{uint32(at), uint32(end)})
			at = end
		}
		if text[at] == '\n' {
			if len(j.words) > closed {
				closed = len(j.words)
				j.lines = append(j.lines, textLine{number, closed})
			}
			number++
		}
	}
	return nil
}

// eachLine calls visit with the word ids of each line, which are valid during
// the call. A word that vocab has is taken as it is, which spares most words the
// cost of Unicode; any other is respelled and given to resolve.
func (j *textJob) eachLine(vocab *vocabulary, s Spelling, resolve func([]byte) WordID, visit func(number int, ids []WordID)) error {
	j.ids = vocab.findAll(j.ids[:0], j.Text, j.words)
	var (
		line   []WordID
		buffer []byte
		from   int
		err    error
	)
	for _, l := range j.lines {
		line = line[:0]
		for i := from; i < l.end; i++ {
			if j.ids[i] != noWord {
				line = append(line, j.ids[i])
				continue
			}
			w := j.words[i]
			if j.parts, err = s.appendWords(j.parts[:0], string(j.Text[w.from:w.to])); err != nil {
				return j.Errorf(int(w.from), "%w", err)
			}
			for _, part := range j.parts {
				buffer = append(buffer[:0], part...)
				line = append(line, resolve(buffer))
			}
		}
		visit(l.number, line)
		from = l.end
	}
	return nil
}

func (t *Text) next(j *textJob) (bool, error) { return t.blocks.Next(&j.Block) }

// Read adds the sentences of a text.
func (c *Corpus) Read(t *Text) error {
	defer c.weigh(1)
	return inOrder(t.next, (*textJob).split, func(j *textJob) error {
		if len(c.tokens) > maxTokens {
			return j.Errorf(0, "%w", errTooLong)
		}
		if room := 3 * len(j.words); len(c.tokens)+room > cap(c.tokens) {
			c.tokens = append(make([]WordID, 0, 2*len(c.tokens)+room), c.tokens...)
		}
		return j.eachLine(c.vocab, t.spelling, c.id, func(_ int, ids []WordID) {
			for _, id := range ids {
				c.push(id)
			}
			c.push(endID)
		})
	})
}
