package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"povel/detect/face"
	"povel/detect/prosody"
	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/rawfile"
	"povel/internal/textfile"
)

// maxTextMiB is the size of a manifest, a table or the camera's lines: six hours of those.
const maxTextMiB = 256

// A span is the part of its files that a row is about, in seconds.
type span struct{ start, end float64 }

func spanOf(row manifest.Row) (s span, err error) {
	if s.start, err = number(row, "start", 0); err == nil {
		s.end, err = number(row, "end", math.Inf(1))
	}
	if err == nil && !(s.start >= 0 && s.start < s.end) {
		err = fmt.Errorf("it starts at %g s and ends at %g s", s.start, s.end)
	}
	return s, err
}

// within returns the part of items, which are in the order of time, that lies in a span; nil if none does.
func within[T any](s span, items []T, time func(T) float64) []T {
	at := func(seconds float64) int {
		return sort.Search(len(items), func(i int) bool { return time(items[i]) >= seconds })
	}
	if from, to := at(s.start), at(s.end); from < to {
		return items[from:to]
	}
	return nil
}

// files opens what a manifest names. Rows tend to follow each other through one file, so the last of each kind is kept.
type files struct {
	ctx      context.Context
	manifest string
	sound    last[[]float32]
	video    last[[]face.Frame]
	tables   [2]last[table]
}

type last[T any] struct {
	path  string
	value T
}

func (l *last[T]) get(path string, read func(string) (T, error)) (_ T, err error) {
	if path != l.path {
		l.path = path
		l.value, err = read(path)
	}
	return l.value, err
}

func (f *files) path(name string) string { return rawfile.Beside(f.manifest, name) }

// phrase reports false if nobody speaks in the span.
func (f *files) phrase(name string, s span) (prosody.Phrase, bool, error) {
	samples, err := f.sound.get(f.path(name), audio.ReadFile)
	at := func(seconds float64) int { return int(min(seconds*audio.Rate, float64(len(samples)))) }
	p, ok := prosody.Measure(samples[at(s.start):at(s.end)])
	return p, ok, err
}

// frames tracks a video, or reads the lines that the camera program printed.
func (f *files) frames(name string, s span) ([]face.Frame, error) {
	frames, err := f.video.get(f.path(name), func(path string) (frames []face.Frame, err error) {
		keep := func(frame face.Frame) { frames = append(frames, frame) }
		if !hasExtension(path, ".jsonl") {
			err = face.Camera{Source: path}.Run(f.ctx, keep)
			return frames, err
		}
		lines, err := textfile.Open(path, maxTextMiB)
		if err != nil {
			return nil, err
		}
		defer lines.Close()
		err = face.Read(lines, path, keep)
		return frames, err
	})
	return within(s, frames, func(f face.Frame) float64 { return f.Time }), err
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// A table has a vector for each time, in the order of time.
type table []step

type step struct {
	time   float64
	vector []float64
}

func readTable(path string) (t table, err error) {
	err = scan(path, []string{"time"}, func(row manifest.Row) error {
		time, err := row.Number("time")
		x, bad := vector(row, "time")
		t = append(t, step{time, x})
		return errors.Join(err, bad)
	})
	slices.SortStableFunc(t, func(a, b step) int { return cmp.Compare(a.time, b.time) })
	return t, err
}

// vector returns the numbers in all named columns of a row but some.
func vector(row manifest.Row, except ...string) (x []float64, err error) {
	for _, column := range row.Columns {
		if column != "" && !slices.Contains(except, column) {
			v, err := row.Number(column)
			if err != nil {
				return nil, err
			}
			x = append(x, v)
		}
	}
	if x == nil {
		err = errors.New("the table has no column of features")
	}
	return x, err
}

func (t table) cut(s span) (rows [][]float64) {
	for _, row := range within(s, t, func(row step) float64 { return row.time }) {
		rows = append(rows, row.vector)
	}
	return rows
}
