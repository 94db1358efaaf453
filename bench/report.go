package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"povel/internal/atomicfile"
)

const performancePage = "docs/performance.md"

// A report is the tables of a run, each a list of rows, and the notes below them.
type report struct {
	ratios, sizes [][]string
	tables        []string // of benchmarks that have columns of their own
	notes         []string
}

// ratio adds a row to the table of ratios, in which a figure above 1 means that the peer took more.
func (r *report) ratio(task, peer string, ours, theirs result) {
	r.ratios = append(r.ratios, []string{task, ours.String(), peer,
		fmt.Sprintf("**%.2f**", theirs.cpu.Seconds()/ours.cpu.Seconds()),
		fmt.Sprintf("%.2f", theirs.wall.Seconds()/ours.wall.Seconds()),
		fmt.Sprintf("%.2f", theirs.megabytes()/ours.megabytes())})
}

// cell fills the next of a row's three cells in the table of sizes: small, large, ten times.
func (r *report) cell(row, input, format string, args ...any) {
	i := slices.IndexFunc(r.sizes, func(cells []string) bool { return cells[0] == row && len(cells) < 4 })
	if i < 0 {
		i, r.sizes = len(r.sizes), append(r.sizes, []string{row})
	}
	r.sizes[i] = append(r.sizes[i], input+": "+fmt.Sprintf(format, args...))
}

// table adds a table whose first row is its header.
func (r *report) table(rows ...[]string) {
	r.tables = append(r.tables, markdownTable(rows[0], rows[1:]))
}

// note adds a line below the tables.
func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, "- "+fmt.Sprintf(format, args...)+"\n")
}

func (r *report) markdown() string {
	sizes := slices.SortedStableFunc(slices.Values(r.sizes), func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	parts := slices.Concat([]string{
		markdownTable([]string{"task", "Povel: CPU / wall, peak", "peer", "CPU ratio", "wall ratio", "memory ratio"}, r.ratios),
		markdownTable([]string{"CPU / wall, peak", "small", "large", "ten times"}, sizes),
	}, r.tables, []string{strings.Join(r.notes, "")})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func markdownTable(header []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows) {
		fmt.Fprintf(&text, "| %s |%s\n", strings.Join(row, " | "), strings.Repeat(" |", max(0, len(header)-len(row))))
	}
	return text.String()
}

// figure writes a measurement with three digits, but at most three decimals.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', int(max(0, min(3, 2-math.Floor(math.Log10(x))))), 64)
}

// rewrite replaces what stands in a page between the markers of a run's names.
func rewrite(page, names, tables string) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	begin, end := "<!-- "+strings.TrimSpace("bench "+names)+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(string(text), begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s has no place for these tables; mark one with the lines %s and %s", page, strings.TrimSpace(begin), end)
	}
	return atomicfile.WriteString(page, before+begin+tables+end+after)
}
