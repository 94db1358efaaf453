package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"povel/internal/textfile"
)

// A Row is one line of any table that is saved as manifests are.
type Row struct {
	Columns []string // in lower case
	Line    int
	cells   []string
}

// Text returns the cell in a column, or "".
func (r Row) Text(column string) string {
	if i := slices.Index(r.Columns, column); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// Number returns the number in a column, with a decimal point or comma.
func (r Row) Number(column string) (float64, error) {
	v, err := strconv.ParseFloat(strings.Replace(r.Text(column), ",", ".", 1), 64)
	if err != nil || !(math.Abs(v) < 1e12) {
		return 0, fmt.Errorf("the column %q holds %.40q, not a number", column, r.Text(column))
	}
	return v, nil
}

// ErrNoColumns says that no header of a table has the columns that were asked for.
var ErrNoColumns = errors.New("no header with the columns")

const (
	maxColumns    = 1000
	maxTitleLines = 20 // above the header, empty ones aside
)

// Separators are what may stand between cells.
const Separators = "\t;,"

// A table is what a header says about the rows below it.
type table struct {
	needed    []string
	titles    int
	separator string // empty until the header is found
	columns   []string
}

// HasHeader reports whether a file that begins with head is a table with the needed columns.
func HasHeader(head []byte, needed ...string) bool {
	t := table{needed: needed}
	_ = textfile.Scan(bytes.NewReader(head[:min(len(head), 64<<10)]), "", func(_ int, line []byte) error { // head may end within a character
		if err := t.seekHeader(string(line)); err != nil || t.separator == "" {
			return err
		}
		return io.EOF
	})
	return t.separator != ""
}

// Header returns a line's columns and separator if it has the needed columns, and else none.
func Header(line string, needed ...string) (columns []string, separator string) {
	t := table{needed: needed}
	_ = t.seekHeader(line) // reading the table reports a faulty header
	return t.columns, t.separator
}

// ScanRows calls each for the rows, of which there is at least one, below a header that has the
// needed columns. Errors, those of each too, come with the table's name and the line.
func ScanRows(r io.Reader, name string, needed []string, each func(Row) error) error {
	t, rows := table{needed: needed}, 0
	err := textfile.Scan(r, name, func(number int, line []byte) error {
		if t.separator == "" {
			return t.seekHeader(string(line))
		}
		cells, err := t.cells(string(line))
		if cells == nil {
			return err
		}
		rows++
		return each(Row{t.columns, number, cells})
	})
	switch {
	case t.separator == "" && (err == nil || errors.Is(err, ErrNoColumns)):
		return textfile.Errorf(name, 1, "%w %s; separate them with tabs, semicolons or commas", ErrNoColumns, strings.Join(t.needed, ", "))
	case err == nil && rows == 0:
		return fmt.Errorf("%s: the table has no rows", name)
	}
	return err
}

// seekHeader takes a line for the header if it has the needed columns, and else for a title.
func (t *table) seekHeader(line string) error {
	for separator := range strings.SplitSeq(Separators, "") {
		columns := Split(strings.ToLower(line), separator)
		if len(columns) == 0 {
			return nil
		}
		if slices.ContainsFunc(t.needed, func(name string) bool { return !slices.Contains(columns, name) }) {
			continue
		}
		if t.separator, t.columns = separator, columns; len(columns) > maxColumns {
			return fmt.Errorf("the table has more than %d columns", maxColumns)
		}
		for i, name := range columns {
			if name != "" && slices.Contains(columns[:i], name) && t.reads(name) {
				return fmt.Errorf("two columns are named %q", name)
			}
		}
		return nil
	}
	if t.titles++; t.titles > maxTitleLines {
		return ErrNoColumns
	}
	return nil
}

// reads reports whether a column counts. In a table of texts those that no manifest has do not.
func (t *table) reads(column string) bool {
	return !slices.Contains(t.needed, "text") || slices.Contains(strings.Fields("id file text speaker condition command phones"), column)
}

// cells returns none for a line that is empty or repeats the header.
func (t *table) cells(line string) ([]string, error) {
	cells := Split(line, t.separator)
	switch {
	case len(cells) == 0 || slices.EqualFunc(cells, t.columns, strings.EqualFold):
		return nil, nil
	case strings.Count(line, `"`)%2 == 1 && slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, `"`) }):
		return nil, errors.New("a double quote is not closed; close it, or remove the line break from its cell")
	case len(cells) > len(t.columns):
		return nil, fmt.Errorf("the row has %d cells and the header %d; put a cell that holds %q in double quotes", len(cells), len(t.columns), t.separator)
	case len(t.needed) > 1 && !strings.Contains(line, t.separator):
		return nil, fmt.Errorf("the row has one cell; separate its cells with %q, as in the header", t.separator)
	}
	return cells, nil
}

// Split returns the trimmed cells of a line, without the empty ones at its end.
// A cell that is wholly in double quotes is unquoted; any other quote is text.
// encoding/csv cannot do this: given a transcript that begins with a quotation,
// it either fails or swallows the following rows.
func Split(line, separator string) []string {
	var cells []string
	for more := true; more; {
		if len(cells) > maxColumns {
			line, separator = strings.TrimRight(line, separator), "\n" // too many for any table: the rest stays in one
		}
		cell, rest, quoted := cutQuoted(strings.TrimLeft(line, " "), separator)
		if quoted {
			line, more = strings.CutPrefix(rest, separator)
		} else {
			cell, line, more = strings.Cut(line, separator)
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cutQuoted takes a quoted cell off the front of line, if it has one.
func cutQuoted(line, separator string) (cell, rest string, ok bool) {
	if !strings.HasPrefix(line, `"`) {
		return "", "", false
	}
	for i := 1; i < len(line); i++ {
		switch {
		case strings.HasPrefix(line[i:], `""`):
			i++
		case line[i] == '"':
			rest = strings.TrimLeft(line[i+1:], " ")
			return strings.ReplaceAll(line[1:i], `""`, `"`), rest, rest == "" || strings.HasPrefix(rest, separator)
		}
	}
	return "", "", false
}
