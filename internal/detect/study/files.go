package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"povel/detect/face"
	"povel/detect/prosody"
	"povel/internal/audio"
	"povel/internal/manifest"
)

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

func (s span) has(time float64) bool { return time >= s.start && time < s.end }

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

func (f *files) path(name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(f.manifest), name)
}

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
		lines, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer lines.Close()
		err = face.Read(lines, path, keep)
		return frames, err
	})
	var within []face.Frame
	for _, frame := range frames {
		if s.has(frame.Time) {
			within = append(within, frame)
		}
	}
	return within, err
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// A table has a vector for each time.
type table struct {
	times []float64
	rows  [][]float64
}

func readTable(path string) (t table, err error) {
	err = scan(path, []string{"time"}, func(row manifest.Row) error {
		time, err := row.Number("time")
		x, bad := vector(row, "time")
		t.times, t.rows = append(t.times, time), append(t.rows, x)
		return errors.Join(err, bad)
	})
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
	for i, time := range t.times {
		if s.has(time) {
			rows = append(rows, t.rows[i])
		}
	}
	return rows
}
