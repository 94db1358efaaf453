package lm

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/unicode/norm"

	"povel/internal/textfile"
)

// Load reads an ARPA file, which may be gzipped.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadARPA(f, path)
}

// ReadARPA reads a model in the ARPA format, which may be gzipped, and calls it
// name in errors. Words in UTF-8 are put into NFC; other encodings pass unchanged.
func ReadARPA(r io.Reader, name string) (*Model, error) {
	b, err := parseARPA(r, name)
	if err != nil {
		return nil, err
	}
	m, err := b.Build()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func parseARPA(r io.Reader, name string) (*Builder, error) {
	blocks, err := openBlocks(r, name)
	if err != nil {
		return nil, err
	}
	a := arpaReader{blocks: blocks, name: name}
	counts, err := a.readHeader()
	if err != nil {
		return nil, err
	}
	a.builder = NewBuilder(len(counts))
	for i, declared := range counts {
		if err := a.readSection(i+1, declared); err != nil {
			return nil, err
		}
	}
	if err := a.expect(`\end\`); err != nil {
		return nil, err
	}
	a.builder.vocab = composed(a.builder.vocab)
	return a.builder, nil
}

// openBlocks reads text that may be gzipped.
func openBlocks(r io.Reader, name string) (*textfile.BlockReader, error) {
	buffered := bufio.NewReaderSize(r, 32<<10)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return textfile.NewBlockReader(buffered, name), nil
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return textfile.NewBlockReader(unzipped, name), nil
}

// composed returns the vocabulary in NFC, unless that would make two words one.
func composed(v *vocabulary) *vocabulary {
	if norm.NFC.IsNormalString(v.texts.String()) {
		return v
	}
	nfc := newVocabulary()
	for id := range WordID(v.size()) {
		if nfc.add([]byte(norm.NFC.String(v.text(id)))) != id {
			return v
		}
	}
	return nfc
}

type arpaReader struct {
	blocks  *textfile.BlockReader
	name    string
	builder *Builder

	// The line last read by nextLine, without the space around it; empty at the end of the file.
	block  textfile.Block
	offset int // of the line after it
	text   string
	line   int
}

// nextLine reads the next line that is not blank.
func (a *arpaReader) nextLine() error {
	for a.text = ""; a.text == ""; a.line++ {
		if a.offset == len(a.block.Text) {
			if more, err := a.blocks.Next(&a.block); !more {
				return err
			}
			a.offset, a.line = 0, a.block.Line-1
		}
		line, _, _ := bytes.Cut(a.block.Text[a.offset:], []byte{'\n'})
		a.offset += len(line) + 1
		a.text = string(bytes.TrimSpace(line))
	}
	return nil
}

func (a *arpaReader) errorf(format string, args ...any) error {
	return textfile.Errorf(a.name, max(a.line, 1), format, args...)
}

func (a *arpaReader) expect(heading string) error {
	switch {
	case a.text == "":
		return a.errorf("the file ends before %s; it is cut short", heading)
	case !strings.EqualFold(a.text, heading):
		return a.errorf("expected %s, found %.40q", heading, a.text)
	}
	return nil
}

// readHeader returns the declared number of n-grams of each order.
func (a *arpaReader) readHeader() ([]int, error) {
	const maxCommentLines = 100_000 // so that a large text given in place of a model is not read to its end
	for !strings.EqualFold(a.text, `\data\`) {
		if err := a.nextLine(); err != nil {
			return nil, err
		}
		if strings.ContainsRune(a.text, 0) || strings.HasPrefix(a.text, "mmap lm ") {
			return nil, fmt.Errorf("%s: this is a binary file; give the model in the ARPA text format", a.name)
		}
		if a.text == "" || a.line > maxCommentLines {
			return nil, fmt.Errorf(`%s: there is no \data\ line, so this is not an ARPA model; 'povel lm train' makes one from text`, a.name)
		}
	}
	var counts []int
	for {
		if err := a.nextLine(); err != nil {
			return nil, err
		}
		if len(counts) > 0 && (a.text == "" || a.text[0] == '\\') {
			return counts, nil
		}
		number, ok := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(a.text), "")), fmt.Sprintf("ngram%d=", len(counts)+1))
		declared, err := strconv.Atoi(number)
		switch {
		case !ok || err != nil || declared < 0:
			return nil, a.errorf(`expected "ngram %d=COUNT", found %.40q`, len(counts)+1, a.text)
		case len(counts) == 0 && declared == 0:
			return nil, a.errorf("the model has no words")
		case len(counts) == MaxOrder:
			return nil, a.errorf("orders above %d are not supported", MaxOrder)
		case declared > maxNGrams:
			return nil, a.errorf("%w", errTooMany(len(counts)+1))
		}
		counts = append(counts, declared)
	}
}

// readSection reads the n-grams of one order, and the heading after them.
func (a *arpaReader) readSection(order, declared int) error {
	if err := a.expect(fmt.Sprintf(`\%d-grams:`, order)); err != nil {
		return err
	}
	a.blocks.Cut(&a.block, a.offset)
	heading, found, ended := a.line, 0, false
	b := a.builder
	err := inOrder(func(j *arpaJob) (bool, error) {
		if ended {
			return false, nil
		}
		more, err := a.blocks.Next(&j.Block)
		if end := headingAt(j.Text); more && end >= 0 {
			a.blocks.Cut(&j.Block, end)
			ended = true
		}
		return more, err
	}, func(j *arpaJob) error {
		if err := j.parse(order, order < len(b.batches)-1); err != nil || order == 1 {
			return err
		}
		return j.findWords(b.vocab)
	}, func(j *arpaJob) error {
		found += len(j.ngrams.prob)
		b.batches[order] = append(b.batches[order], j.ngrams)
		if order == 1 {
			return j.addWords(b.vocab)
		}
		return nil
	})
	if err == nil && found != declared {
		err = textfile.Errorf(a.name, heading, "the header declares %d %d-grams, but there are %d; the file is cut short or was edited", declared, order, found)
	}
	return errors.Join(err, a.nextLine())
}

// headingAt returns the start of the first line that begins with a backslash, or -1.
func headingAt(text []byte) int {
	for from := 0; ; from++ {
		i := bytes.IndexByte(text[from:], '\\')
		if i < 0 {
			return -1
		}
		from += i
		start := from
		for start > 0 && (text[start-1] == ' ' || text[start-1] == '\t') {
			start--
		}
		if start == 0 || text[start-1] == '\n' {
			return start
		}
	}
}
