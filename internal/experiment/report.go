package experiment

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"povel/internal/wer"
)

//go:embed report.html
var page string

// WriteHTML writes the report as one page that needs no other file and no script.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("report").Funcs(template.FuncMap{
		"percent": wer.Percent, "points": points, "bars": newBarChart, "lines": newLineChart, "overview": overview, "examples": examples,
	}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}

func points(difference float64) string { return fmt.Sprintf("%+.2f", 100*difference) }

// overview leaves out the random models other than those of the base model's size.
func overview(rows []*Row) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.Order > 0 && r.Corpus != baseSentences })
}

// examples returns a row's commonest errors, and its wrong utterances up to a number that keeps the page light.
func examples(r *Row) wer.Report {
	const utterances, confusions = 40, 8
	wrong := slices.DeleteFunc(slices.Clone(r.pairs), func(p wer.Pair) bool { return p.Ref == p.Hyp })
	report := wer.Measure(wrong[:min(len(wrong), utterances)], wer.Options{Utterances: true})
	report.Confusions = wer.Measure(wrong, wer.Options{Confusions: confusions}).Confusions
	return report
}

// String gives the two tables and the findings as text.
func (r *Report) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for i, rows := range [][]*Row{r.Quiet, r.Driving} {
		fmt.Fprintf(w, "%s\tWER\t95%% interval\t1-2 words\tcommands\tpaper\n", []string{"In quiet", fmt.Sprintf("Driving (%g dB)", r.SNR)}[i])
		for _, row := range rows {
			fmt.Fprintf(w, "%s\t%s\t%v\t%s\t%s\t%s\n", row.Name, wer.Percent(row.WER), row.Interval, row.ShortText(), row.CommandsText(), cmp.Or(row.PaperText(), "-"))
		}
		fmt.Fprintln(w)
	}
	for _, f := range r.Findings {
		claim := f.Claim
		if !f.Paper {
			claim = "Control: " + claim
		}
		fmt.Fprintf(w, "%s\t%s\t%s points (%s to %s)\tp = %.4f\n", claim, f.Verdict, points(f.Difference), points(f.Interval[0]), points(f.Interval[1]), f.P)
	}
	_ = w.Flush() // a strings.Builder takes everything
	return b.String()
}

// PaperText gives the paper's figure for the row, if it has one.
func (r *Row) PaperText() string {
	if r.Paper == 0 {
		return ""
	}
	return fmt.Sprintf("%.4g%%", 100*r.Paper)
}

// CommandsText gives the WER of the utterances that are labelled with a command, if there are any.
func (r *Row) CommandsText() string {
	if r.Commands == nil {
		return "-"
	}
	return r.Commands.FormatWER()
}

// ShortText gives the WER of the utterances that the general grammar can say, if there are any.
func (r *Row) ShortText() string {
	if r.Short == nil {
		return "-"
	}
	return wer.Score{WER: *r.Short, Interval: r.ShortInterval}.FormatWER()
}
