package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/wer"
)

func init() { subcommands = append(subcommands, newWERCommand) }

type werFlags struct {
	rules                wer.Rules
	options              wer.Options
	format, missing      string
	by                   []string
	speakers, conditions string
	json, csv            bool
}

func newWERCommand() *cobra.Command {
	var f werFlags
	cmd := &cobra.Command{
		Use:   "wer REF HYP [HYP2]",
		Short: "Score transcripts against references, or compare two systems",
		Long: `Score transcripts against references. With two files of hypotheses, also test
whether the systems differ.

A file holds lines of "id words…" or of "words… (id)", or is a manifest or a
spreadsheet's ids and texts; "-" is standard input. Letter case and Unicode
form are ignored.`,
		Example: "  povel wer --alignments --confusions 10 ref.txt hyp.txt\n  povel wer --by speaker manifest.tsv before.txt after.txt",
		Args:    cobra.RangeArgs(2, 3),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.BoolVar(&f.csv, "csv", false, "print a table of the utterances, or that of --by or --confusions")
	flags.BoolVar(&f.options.Characters, "cer", false, "also give the character error rate")
	flags.BoolVar(&f.options.Intervals, "intervals", true, "give each rate with its 95% interval")
	flags.BoolVarP(&f.options.Utterances, "alignments", "a", false, "show the alignments")
	flags.IntVar(&f.options.Confusions, "confusions", 0, "show the `N` commonest errors")
	flags.StringSliceVar(&f.by, "by", nil, "score each `speaker` or condition apart")
	flags.StringVar(&f.speakers, "speakers", "", "`file` of \"id speaker\" lines; implies --by speaker")
	flags.StringVar(&f.conditions, "conditions", "", "`file` of \"id condition\" lines; implies --by condition")
	flags.StringVar(&f.format, "format", string(wer.Auto), "auto, ids, trn, or lines (no ids; paired by line number)")
	flags.StringVar(&f.missing, "missing", "fail", "for an id without a hypothesis: fail, or delete (count its words as deleted)")
	flags.BoolVar(&f.rules.KeepCase, "keep-case", false, "count a difference of letter case as an error")
	flags.BoolVar(&f.rules.IgnorePunctuation, "ignore-punctuation", false, "drop punctuation at the ends of words")
	flags.StringSliceVar(&f.rules.IgnoreWords, "ignore-words", nil, "drop these `words`, such as '<s>,</s>'")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

func (f *werFlags) check(args []string) error {
	grouped := len(f.by) > 0 || f.speakers+f.conditions != ""
	switch {
	case !slices.Contains([]wer.Format{wer.Auto, wer.IDs, wer.TRN, wer.Lines}, wer.Format(f.format)):
		return usagef("--format is auto, ids, trn or lines")
	case f.missing != "fail" && f.missing != "delete":
		return usagef("--missing is fail or delete")
	case slices.ContainsFunc(f.by, func(by string) bool { return by != "speaker" && by != "condition" }):
		return usagef("--by takes speaker and condition")
	case f.options.Confusions < 0:
		return usagef("--confusions cannot be negative")
	case f.csv && (len(args) > 2 || grouped && f.options.Confusions > 0):
		return usagef("--csv prints one table: give one file of hypotheses, and not both --by and --confusions")
	case f.csv:
		f.options.Utterances = !grouped && f.options.Confusions == 0
	}
	return nil
}

func (f *werFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	normalizer := wer.NewNormalizer(f.rules)
	transcripts := make([]*wer.Transcript, len(args))
	for i, path := range args {
		var err error
		if transcripts[i], err = wer.ReadFile(path, cmd.InOrStdin(), wer.Format(f.format), normalizer); err != nil {
			return err
		}
	}
	if err := f.addGroupings(transcripts[0]); err != nil {
		return err
	}
	var systems [][]wer.Pair
	for i, hyp := range transcripts[1:] {
		pairs, missing, extra := wer.Match(transcripts[0], hyp)
		switch {
		case len(pairs) == 0 && len(extra) > 0:
			return fmt.Errorf("%s has no utterances", args[0])
		case len(missing) > 0 && f.missing == "fail":
			return fmt.Errorf("%s lacks %d of the reference's ids: %s; count their words as deleted with --missing delete, or if the lines have no ids, use --format lines",
				args[i+1], len(missing), someOf(missing))
		case len(extra) > 0:
			report(cmd, fmt.Errorf("%s: not scored, because the reference lacks their ids: %s", args[i+1], someOf(extra)))
		}
		systems = append(systems, pairs)
	}
	return f.print(cmd, args[1:], systems)
}

func (f *werFlags) addGroupings(ref *wer.Transcript) error {
	for _, g := range []struct{ by, path string }{{"speaker", f.speakers}, {"condition", f.conditions}} {
		var err error
		if g.path != "" {
			if ref.Labels[g.by], err = wer.ReadLabels(g.path); err != nil {
				return err
			}
		} else if !slices.Contains(f.by, g.by) {
			continue
		}
		grouping, err := ref.Grouping(g.by)
		if err != nil {
			return err
		}
		f.options.Groupings = append(f.options.Groupings, grouping)
	}
	return nil
}

func (f *werFlags) print(cmd *cobra.Command, names []string, systems [][]wer.Pair) error {
	result := struct {
		wer.Report
		Second     *wer.Report     `json:"second,omitempty"`
		Comparison *wer.Comparison `json:"comparison,omitempty"`
	}{Report: wer.Measure(systems[0], f.options)}
	if len(systems) > 1 {
		result.Second, result.Comparison = new(wer.Measure(systems[1], f.options)), new(wer.Compare(systems[0], systems[1]))
	}
	out := cmd.OutOrStdout()
	var err error
	switch {
	case f.json:
		err = json.NewEncoder(out).Encode(result)
	case f.csv:
		err = result.WriteCSV(out)
	case result.Second == nil:
		_, err = fmt.Fprint(out, result.Report)
	default:
		_, err = fmt.Fprintf(out, "== %s\n%v\n== %s\n%v\n%v", names[0], result.Report, names[1], result.Second, result.Comparison)
	}
	return err
}

// someOf lists the first few items, and says how many more there are.
func someOf(items []string) string {
	const shown = 20
	if len(items) <= shown {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
}
