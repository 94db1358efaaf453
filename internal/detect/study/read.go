package study

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"povel/detect/gesture"
	"povel/detect/prosody"
	"povel/detect/reaction"
	"povel/internal/manifest"
	"povel/internal/textfile"
)

// Options say how a set is read.
type Options struct {
	Corrections []string // phrases that begin a correction
	Unlabelled  bool     // the column "error" is not needed
}

// ReadTurns reads a manifest of clips or feature tables, or one of the two public sets
// as it is distributed: the robot errors' archive or folder, or a table of DSTC2's turns.
func ReadTurns(ctx context.Context, path string, o Options) ([]Turn, error) {
	if isArchive(path) {
		return readRobotErrors(path)
	}
	if turns, err := readCalls(path, o.Corrections); !errors.Is(err, manifest.ErrNoColumns) {
		return turns, err
	}
	r := turnReader{Options: o, files: files{ctx: ctx, manifest: path}, drivers: drivers{}, widths: map[reaction.Cue]int{}}
	needed := []string{"speaker", "error"}
	if o.Unlabelled {
		needed = needed[:1]
	}
	err := scan(path, needed, r.add)
	return r.turns, err
}

func isArchive(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || strings.HasSuffix(path, ".tar.xz")
}

func scan(path string, needed []string, each func(manifest.Row) error) error {
	f, err := textfile.Open(path, maxTextMiB)
	if err != nil {
		return err
	}
	defer f.Close()
	return manifest.ScanRows(f, path, needed, each)
}

// number returns a cell that may be empty.
func number(row manifest.Row, column string, otherwise float64) (float64, error) {
	if row.Text(column) == "" {
		return otherwise, nil
	}
	return row.Number(column)
}

func label(row manifest.Row, column string) (bool, error) {
	switch text := strings.ToLower(row.Text(column)); text {
	case "1", "true", "yes":
		return true, nil
	case "0", "false", "no":
		return false, nil
	default:
		return false, fmt.Errorf("the column %q holds %.40q, not 1 or 0", column, text)
	}
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
}

// A driver is what a speaker's earlier rows have shown.
type driver struct {
	reaction.History
	prosody.Norm
}

type drivers map[string]*driver

func (d drivers) driver(t *Turn) *driver {
	if d[t.Speaker] == nil {
		d[t.Speaker] = new(driver)
	}
	return d[t.Speaker]
}

type turnReader struct {
	Options
	files
	drivers
	widths   map[reaction.Cue]int
	gestures *gesture.Model
	turns    []Turn
}

func (r *turnReader) add(row manifest.Row) error {
	s, err := spanOf(row)
	if err != nil {
		return err
	}
	t := Turn{Name: fmt.Sprint(len(r.turns) + 1), Speaker: strings.ToLower(row.Text("speaker")), Time: s.start}
	if !r.Unlabelled {
		t.Error, err = label(row, "error")
	}
	err = errors.Join(err, r.readWords(&t, row), r.readFace(&t, row.Text("face"), s), r.readVoice(&t, row.Text("voice"), s))
	if err == nil && row.Text("face")+row.Text("voice")+row.Text("confidence")+row.Text("next") == "" {
		err = errors.New(`the row has nothing to judge: no "face", "voice", "confidence" or "next"`)
	}
	r.turns = append(r.turns, t)
	return err
}

func (r *turnReader) readWords(t *Turn, row manifest.Row) error {
	var confidences [2]float64
	for i, column := range []string{"confidence", "next_confidence"} {
		v, err := number(row, column, 1)
		if err != nil {
			return err
		}
		if confidences[i] = v; v < 0 || v > 1 {
			return fmt.Errorf("the %s is %g, not 0 to 1", column, v)
		}
	}
	heard := words(row.Text("heard"))
	t.Cues = r.driver(t).Command(heard, confidences[0])
	if next := words(row.Text("next")); len(next) > 0 {
		t.Cues.Answer(heard, next, confidences[1], r.Corrections)
	}
	return nil
}

func isTable(name string) bool { return hasExtension(name, ".csv", ".tsv") }

func (r *turnReader) readFace(t *Turn, name string, s span) error {
	if isTable(name) {
		features, err := r.tables[0].get(r.path(name), readTable)
		t.Face = features.cut(s)
		return errors.Join(err, r.checkWidth(t, reaction.Face))
	} else if name == "" {
		return nil
	}
	frames, err := r.frames(name, s)
	motion := reaction.Motion{Start: s.start}
	for _, f := range frames {
		motion.See(f)
	}
	if t.Face = motion.Steps(); r.gestures == nil {
		r.gestures = gesture.Stock()
	}
	if slices.ContainsFunc(gesture.Find(r.gestures, frames), func(e gesture.Event) bool { return e.Kind == gesture.Shake }) {
		t.Cues[reaction.Shake] = 1
	}
	return errors.Join(err, r.checkWidth(t, reaction.Face))
}

// readVoice measures a clip against the speaker's earlier ones, as the head unit would.
func (r *turnReader) readVoice(t *Turn, name string, s span) error {
	if isTable(name) {
		features, err := r.tables[1].get(r.path(name), readTable)
		t.Voice = features.cut(s)
		return errors.Join(err, r.checkWidth(t, reaction.Voice))
	} else if name == "" {
		return nil
	}
	p, spoke, err := r.phrase(name, s)
	if norm := r.driver(t); spoke {
		t.Voice, t.Cues[reaction.Raised] = norm.Contour(p), norm.Raised(p)
		norm.Add(p)
	}
	return errors.Join(err, r.checkWidth(t, reaction.Voice))
}

func (r *turnReader) checkWidth(t *Turn, stream reaction.Cue) error {
	if steps := t.Stream(stream); steps != nil {
		if earlier := r.widths[stream]; earlier != 0 && earlier != len(steps[0]) {
			return fmt.Errorf("the %s has %d features here, and %d in earlier rows", stream, len(steps[0]), earlier)
		}
		r.widths[stream] = len(steps[0])
	}
	return nil
}
