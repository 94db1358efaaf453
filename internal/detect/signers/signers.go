// Package signers reads the Grammatical Facial Expressions data set (Freitas,
// Barbosa and Peres, 2014) as the frames that the camera program would print.
// In it two people sign sentences, and 100 points of the face are given for
// every frame.
package signers

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"povel/detect/face"
	"povel/internal/detect/archive"
	"povel/internal/textfile"
)

// The expressions that are made with the whole head.
const (
	Nodding = "affirmative"
	Shaking = "negative"
)

const (
	pointsSuffix = "_datapoints.txt"
	labelsSuffix = "_targets.txt"
	numPoints    = 100
	maxSeconds   = 3600
)

// A Track is one uncut recording, in which one expression comes and goes.
type Track struct {
	Signer, Expression string
	Frames             []face.Frame // with Pose and Units, but no Flow
	Labels             []bool       // for each frame, whether the expression shows
}

type points [numPoints]r2.Vec

// Load reads the data set from a .tar.xz file or a folder. Tracks come sorted by
// signer and expression.
func Load(place string) ([]Track, error) {
	files, err := archive.Read(place, pointsSuffix, labelsSuffix)
	if err != nil {
		return nil, err
	}
	var tracks []Track
	var seen [][]points
	bySigner := map[string][]points{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if stem, ok := strings.CutSuffix(name, pointsSuffix); ok {
			track, p, err := readTrack(files, stem)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", place, err)
			}
			tracks, seen = append(tracks, track), append(seen, p)
			bySigner[track.Signer] = append(bySigner[track.Signer], p...)
		}
	}
	if len(tracks) == 0 {
		return nil, fmt.Errorf("%s: no file is named SIGNER_EXPRESSION%s", place, pointsSuffix)
	}
	for signer, all := range bySigner {
		shape := restingShape(all)
		for i, track := range tracks {
			if track.Signer == signer {
				shape.measure(track.Frames, seen[i])
			}
		}
	}
	return tracks, nil
}

func readTrack(files map[string][]byte, stem string) (t Track, seen []points, err error) {
	t.Signer, t.Expression, _ = strings.Cut(stem, "_")
	var start float64
	err = eachRow(files, stem+pointsSuffix, func(fields []string) error {
		if len(fields) > 1 && fields[1] == "0x" {
			return nil // the header
		}
		time, p, err := parseRow(fields)
		if len(seen) == 0 {
			start = time
		} else if err == nil && (time-start < t.Frames[len(seen)-1].Time || time-start > maxSeconds) {
			err = errors.New("time runs backwards, or beyond an hour")
		}
		t.Frames = append(t.Frames, face.Frame{Time: time - start, Tracked: true, Fresh: len(seen) == 0})
		seen = append(seen, p)
		return err
	})
	if err != nil {
		return t, nil, err
	}
	err = eachRow(files, stem+labelsSuffix, func(fields []string) error {
		if len(fields) != 1 || fields[0] != "0" && fields[0] != "1" {
			return errors.New("a label is 0 or 1")
		}
		t.Labels = append(t.Labels, fields[0] == "1")
		return nil
	})
	// The published files are up to two labels short.
	missing := len(seen) - len(t.Labels)
	if err == nil && (len(t.Labels) == 0 || missing < 0 || missing > 2) {
		err = fmt.Errorf("%s has %d labels for %d frames", stem+labelsSuffix, len(t.Labels), len(seen))
	}
	t.Labels = append(t.Labels, make([]bool, max(0, missing))...)
	return t, seen, err
}

func eachRow(files map[string][]byte, name string, each func(fields []string) error) error {
	return textfile.Scan(bytes.NewReader(files[name]), name, func(_ int, line []byte) error {
		if fields := strings.Fields(string(line)); len(fields) > 0 {
			return each(fields)
		}
		return nil
	})
}

func parseRow(fields []string) (time float64, p points, err error) {
	if len(fields) != 1+3*numPoints {
		return 0, p, fmt.Errorf("%d values, not a time and %d points of three", len(fields), numPoints)
	}
	number := func(text string) float64 {
		x, bad := strconv.ParseFloat(text, 64)
		if bad != nil || !(math.Abs(x) < 1e12) {
			err = fmt.Errorf("%q is not a number", text)
		}
		return x
	}
	// The milliseconds are not padded: .47 is 0.047.
	seconds, milliseconds, _ := strings.Cut(fields[0], ".")
	time = number(seconds) + number("0"+milliseconds)/1000
	for i := range p { // The depths have holes, and are not used.
		p[i] = r2.Vec{X: number(fields[1+3*i]), Y: number(fields[2+3*i])}
	}
	return time, p, err
}
