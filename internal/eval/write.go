package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"povel"
	"povel/grammars"
	"povel/internal/wer"
)

// String lays the report out for reading: the misses, the groups, and last the whole.
func (r Report) String() string {
	var b strings.Builder
	for _, m := range r.Misses {
		fmt.Fprintln(&b, m)
	}
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	if r.Curve != nil {
		r.Curve.write(w)
		_ = w.Flush()
	}
	for _, g := range r.Groups {
		fmt.Fprintf(&b, "%s %s, ", g.By, cmp.Or(g.Name, "(none)"))
		g.write(w)
		_ = w.Flush() // a strings.Builder takes everything
		b.WriteString("\n")
	}
	r.write(w)
	if r.AudioSeconds > 0 {
		fmt.Fprintf(w, "CPU per audio second\t%.4f s\t\t%.1f s for %.1f s\n", r.CPUPerSecond, r.CPUSeconds, r.AudioSeconds)
	}
	if r.Unread > 0 {
		fmt.Fprintf(w, "Recordings that could not be read, and are left out: %d\n", r.Unread)
	}
	_ = w.Flush()
	return b.String()
}

func (f Figures) write(w io.Writer) {
	fmt.Fprintf(w, "utterances: %d\t\t95%% interval\n", f.Utterances)
	if f.Score != nil {
		fmt.Fprintf(w, "WER\t%s\t%v\t%d of %d words (substituted %d, deleted %d, inserted %d)\n",
			wer.Percent(f.WER), f.Interval, f.Errors(), f.Words, f.Substitutions, f.Deletions, f.Insertions)
	}
	for _, row := range []struct {
		name string
		rate *Rate
	}{{"accuracy", f.Accuracy}, {"command accuracy", f.CommandAccuracy}, {"wrong commands", f.WrongCommands}, {"false commands", f.FalseCommands}} {
		if r := row.rate; r != nil {
			fmt.Fprintf(w, "%s\t%s\t%v\t%d of %d\n", row.name, wer.Percent(r.Rate), r.Interval, r.Count, r.Total)
		}
	}
}

// String shows what was said and heard, and what should have been done and was.
func (m Miss) String() string {
	text := fmt.Sprintf("%s: %s (line %d, confidence %.2f)\n", m.Kind, m.File, m.Line, m.Confidence)
	if m.Said == m.Heard {
		text += "  REF " + m.Said + "\n"
	} else {
		text += wer.FormatAlignment(wer.Align(m.Said, m.Heard))
	}
	if m.Kind != Misheard {
		text += fmt.Sprintf("  expected: %s\n  got:      %s\n", describe(m.Expected, "nothing"), describe(m.Commands, "nothing ("+string(m.Reason)+")"))
	}
	return text
}

func describe(commands []grammars.Command, none string) string {
	texts := make([]string, len(commands))
	for i, c := range commands {
		texts[i] = c.String()
	}
	return cmp.Or(strings.Join(texts, "; "), none)
}

// WriteHypotheses writes a line of "id words…" for each recording that was read.
func (r *Run) WriteHypotheses(w io.Writer) error {
	for i, o := range r.Outcomes {
		if o.Err != nil {
			continue
		}
		if _, err := fmt.Fprintln(w, r.set.Entries[i].ID(), o.Text); err != nil {
			return err
		}
	}
	return nil
}

// WriteResults writes the whole result for each recording that was read, as a line of JSON.
func (r *Run) WriteResults(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for i, o := range r.Outcomes {
		if o.Err != nil {
			continue
		}
		line := struct {
			File string `json:"file"`
			povel.Result
		}{r.set.Entries[i].File, o.Result}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
