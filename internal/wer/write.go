package wer

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// String lays the report out for reading, with alignments for the wrong utterances only.
func (r Report) String() string {
	var b strings.Builder
	for _, u := range r.Utterances {
		if u.Errors() > 0 {
			fmt.Fprintf(&b, "%s\n%s\n", u.ID, FormatAlignment(u.Alignment))
		}
	}
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	if len(r.Confusions) > 0 {
		fmt.Fprintln(w, "count\treference\thypothesis")
		for _, c := range r.Confusions {
			fmt.Fprintf(w, "%d\t%s\t%s\n", c.Count, cmp.Or(c.Ref, "*"), cmp.Or(c.Hyp, "*"))
		}
		fmt.Fprintln(w)
	}
	for i, g := range r.Groups {
		if i == 0 || g.By != r.Groups[i-1].By {
			fmt.Fprintf(w, "%s\tsentences\twords\tsub\tdel\tins\tSER\t%sWER\n", g.By, optional(g.CER, func(float64) string { return "CER\t" }))
		}
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s%s\n", cmp.Or(g.Name, "(none)"), g.Sentences, g.Words, g.Substitutions, g.Deletions,
			g.Insertions, g.FormatSER(), optional(g.CER, func(cer float64) string { return formatRate(cer, g.CERInterval) + "\t" }), g.FormatWER())
		if i+1 == len(r.Groups) || g.By != r.Groups[i+1].By {
			fmt.Fprintln(w)
		}
	}
	fmt.Fprintf(w, "WER %s\terrors %d, words %d (substituted %d, deleted %d, inserted %d)\n",
		r.FormatWER(), r.Errors(), r.Words, r.Substitutions, r.Deletions, r.Insertions)
	if r.CER != nil {
		fmt.Fprintf(w, "CER %s\terrors %d, characters %d\n", formatRate(*r.CER, r.CERInterval), r.CharacterErrors, r.Characters)
	}
	fmt.Fprintf(w, "SER %s\twrong %d, sentences %d\n", r.FormatSER(), r.WrongSentences, r.Sentences)
	_ = w.Flush() // a strings.Builder takes everything
	return b.String()
}

// FormatWER gives the WER in percent, with its interval if it has one.
func (s Score) FormatWER() string { return formatRate(s.WER, s.Interval) }

// FormatSER does the same for the share of wrong sentences.
func (s Score) FormatSER() string { return formatRate(s.SER, s.SERInterval) }

func formatRate(rate float64, interval *Interval) string {
	return Percent(rate) + optional(interval, func(i Interval) string { return " (" + i.String() + ")" })
}

// Percent gives a fraction in percent.
func Percent(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }

func optional[T any](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}

// FormatAlignment sets the hypothesis under the reference and marks each error
// with S, D or I. A long utterance goes on in further blocks.
func FormatAlignment(edits []Edit) string {
	const wordsInBlock = 12
	var b strings.Builder
	for block := range slices.Chunk(edits, wordsInBlock) {
		rows := [3]string{"  REF ", "  HYP ", "      "}
		for _, e := range block {
			width, mark := max(utf8.RuneCountInString(e.Ref), utf8.RuneCountInString(e.Hyp)), ""
			if e.Ref != e.Hyp {
				mark = strings.ToUpper(e.Kind()[:1])
			}
			stars := strings.Repeat("*", width)
			for i, cell := range [3]string{cmp.Or(e.Ref, stars), cmp.Or(e.Hyp, stars), mark} {
				rows[i] += cell + strings.Repeat(" ", width+1-utf8.RuneCountInString(cell))
			}
		}
		for _, row := range rows {
			b.WriteString(strings.TrimRight(row, " ") + "\n")
		}
	}
	return b.String()
}

// String says in a sentence how the second system compares with the first.
func (c Comparison) String() string {
	verdict := "no clear difference"
	if c.Significant() && c.Difference < 0 {
		verdict = "the second is better"
	} else if c.Significant() {
		verdict = "the first is better"
	}
	return fmt.Sprintf("Second minus first: %+.2f%% (%v), p = %.4f: %s.\nUtterances where the second is better: %d; worse: %d.\n",
		100*c.Difference, c.Interval, c.P, verdict, c.Better, c.Worse)
}

// WriteCSV writes one table: the report's utterances if it has them, else its groups, else its confusions.
func (r Report) WriteCSV(w io.Writer) error {
	var rows [][]string
	switch {
	case len(r.Utterances) > 0:
		rows = append(rows, slices.Concat([]string{"id"}, scoreColumns(), []string{"ref", "hyp"}))
		for _, u := range r.Utterances {
			rows = append(rows, slices.Concat([]string{asText(u.ID)}, u.cells(), []string{asText(u.Ref), asText(u.Hyp)}))
		}
	case len(r.Groups) > 0:
		rows = append(rows, slices.Concat([]string{"by", "name"}, scoreColumns(), []string{"wer_low", "wer_high", "ser_low", "ser_high", "cer_low", "cer_high"}))
		for _, g := range r.Groups {
			rows = append(rows, slices.Concat([]string{g.By, asText(g.Name)}, g.cells(), ends(g.Interval), ends(g.SERInterval), ends(g.CERInterval)))
		}
	default:
		rows = append(rows, []string{"ref", "hyp", "count"})
		for _, c := range r.Confusions {
			rows = append(rows, []string{asText(c.Ref), asText(c.Hyp), strconv.Itoa(c.Count)})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func scoreColumns() []string {
	return []string{"sentences", "words", "substitutions", "deletions", "insertions", "wer", "ser", "cer"}
}

func (s Score) cells() []string {
	n := strconv.Itoa
	return []string{n(s.Sentences), n(s.Words), n(s.Substitutions), n(s.Deletions), n(s.Insertions), decimal(s.WER), decimal(s.SER), optional(s.CER, decimal)}
}

func ends(i *Interval) []string {
	if i == nil {
		return []string{"", ""}
	}
	return []string{decimal(i[0]), decimal(i[1])}
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 6, 64) }

// asText keeps a spreadsheet from running a cell as a formula. One that is set to
// semicolons, as in Slovakia, starts a new cell at each, whatever the quotes.
func asText(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
