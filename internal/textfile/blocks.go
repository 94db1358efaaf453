package textfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// A Block is some whole lines of a file.
type Block struct {
	Text []byte // every line ends in "\n"
	File string
	Line int // the number of the first line
}

// Errorf returns an Error at the line that holds a byte of the block.
func (b *Block) Errorf(offset int, format string, args ...any) error {
	return Errorf(b.File, b.Line+bytes.Count(b.Text[:offset], []byte{'\n'}), format, args...)
}

// A BlockReader cuts a large file into blocks, which several cores can then
// work on. Like Scan it decodes UTF-16 and ends a line at a lone CR too, but it
// neither checks nor normalises the text.
type BlockReader struct {
	source io.Reader
	name   string
	line   int
	size   int    // of the next read; it grows, so a small file needs little memory
	rest   []byte // read but not handed out
}

// NewBlockReader reads r, and calls it name in errors.
func NewBlockReader(r io.Reader, name string) *BlockReader {
	return &BlockReader{source: decoded(r), name: name, line: 1, size: 8 << 10}
}

// Next fills b, reusing its memory, and reports whether there was any text left.
func (r *BlockReader) Next(b *Block) (bool, error) {
	text := append(b.Text[:0], r.rest...)
	end := bytes.LastIndexByte(text, '\n') + 1
	for end == 0 {
		if len(text) > maxLine {
			return false, errLongLine(r.name, r.line)
		}
		old := len(text)
		text = slices.Grow(text, r.size)
		n, err := r.fill(text[old : old+r.size])
		if err != nil {
			return false, &Error{r.name, r.line, err}
		}
		if text = text[:old+n]; len(text) == 0 {
			return false, nil
		}
		if n == 0 {
			text = append(text, '\n')
		}
		fresh := max(old-1, 0) // a CR is judged once the byte after it has come
		replaceLoneCRs(text[fresh:])
		if i := bytes.LastIndexByte(text[fresh:], '\n'); i >= 0 {
			end = fresh + i + 1
		}
		r.size = min(2*r.size, 256<<10)
	}
	*b = Block{text[:end], r.name, r.line}
	r.rest = append(r.rest[:0], text[end:]...)
	r.line += bytes.Count(b.Text, []byte{'\n'})
	return true, nil
}

func replaceLoneCRs(text []byte) {
	for {
		cr := bytes.IndexByte(text, '\r')
		if cr < 0 || cr+1 == len(text) {
			return
		}
		if text[cr+1] != '\n' {
			text[cr] = '\n'
		}
		text = text[cr+1:]
	}
}

// fill is io.ReadFull, except that it tells the end of a file from a cut gzip stream.
func (r *BlockReader) fill(buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.source.Read(buffer[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

// Cut ends the block last read at the start of a line; the next block begins there.
func (r *BlockReader) Cut(b *Block, offset int) {
	r.rest = slices.Insert(r.rest, 0, b.Text[offset:]...)
	r.line -= bytes.Count(b.Text[offset:], []byte{'\n'})
	b.Text = b.Text[:offset]
}

// Rest returns the text that no block has held yet. The BlockReader must not be used again.
func (r *BlockReader) Rest() io.Reader { return io.MultiReader(bytes.NewReader(r.rest), r.source) }
