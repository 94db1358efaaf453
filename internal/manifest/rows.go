package manifest

import (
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

const maxColumns = 1000

// ScanRows calls each for the rows, of which there is at least one, below a header that has the
// needed columns. Errors, those of each too, come with the table's name and the line.
func ScanRows(r io.Reader, name string, needed []string, each func(Row) error) error {
	var t *table
	var rows int
	lacking := fmt.Errorf("%w %s", ErrNoColumns, strings.Join(needed, ", "))
	err := textfile.Scan(r, name, func(number int, raw []byte) (err error) {
		if t == nil {
			if t, err = headerWith(string(raw), needed); t == nil && err == nil && number > maxTitleLines {
				return lacking
			}
			return err
		}
		cells := split(string(raw), t.separator)
		if len(cells) == 0 || slices.EqualFunc(cells, t.columns, strings.EqualFold) {
			return nil
		}
		if err := t.checkCells(string(raw), cells); err != nil {
			return err
		}
		rows++
		return each(Row{t.columns, cells})
	})
	switch {
	case errors.Is(err, lacking), err == nil && t == nil:
		return &textfile.Error{File: name, Line: 1, Err: lacking}
	case err == nil && rows == 0:
		return fmt.Errorf("%s: the table has no rows", name)
	}
	return err
}

// headerWith returns nil if line is not a header with the needed columns.
func headerWith(line string, needed []string) (*table, error) {
	for _, separator := range []string{"\t", ";", ","} {
		columns := split(strings.ToLower(line), separator)
		if slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(columns, name) }) {
			continue
		}
		if len(columns) > maxColumns {
			return nil, fmt.Errorf("the table has %d columns, and %d is the most", len(columns), maxColumns)
		}
		for i, name := range columns {
			if name != "" && slices.Contains(columns[:i], name) {
				return nil, fmt.Errorf("two columns are named %q", name)
			}
		}
		return &table{separator, columns}, nil
	}
	return nil, nil
}
