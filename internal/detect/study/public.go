package study

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"povel/internal/detect/archive"
	"povel/internal/linear"
	"povel/internal/manifest"
)

// readCalls reads DSTC2's turns. The reaction to a turn is the next one of its call; the
// transcripts of what was really said are not looked at.
func readCalls(path string, corrections []string) (turns []Turn, err error) {
	corrections = append([]string{"no", "not", "wrong", "i said", "i mean", "start over"}, corrections...)
	callers := drivers{}
	var call string
	var command []string
	err = scan(path, []string{"call", "caller", "turn", "heard", "score", "misheard"}, func(row manifest.Row) error {
		score, badScore := row.Number("score")
		place, badPlace := row.Number("turn")
		misheard, badLabel := label(row, "misheard")
		heard, confidence := words(row.Text("heard")), math.Exp(score)
		if turns != nil && call == row.Text("call") {
			turns[len(turns)-1].Cues.Answer(command, heard, confidence, corrections)
		}
		call, command = row.Text("call"), heard
		t := Turn{Name: call + ":" + row.Text("turn"), Speaker: row.Text("caller"), Time: place}
		t.Error, t.Cues = misheard, callers.driver(&t).Command(heard, confidence)
		turns = append(turns, t)
		return errors.Join(badScore, badPlace, badLabel)
	})
	return turns, err
}

// The robot errors are cut into windows of 2 s, with five frames to a step.
const (
	robotRate   = 30
	robotWindow = 60
	robotStep   = 5
)

// A robotTrack is one person's features, by frame.
type robotTrack struct {
	rows   map[int][]float64
	labels map[int]bool
}

// readRobotErrors reads the set of Liu, Parreira and Ju (2025). Gaze stands for the face.
func readRobotErrors(place string) (turns []Turn, err error) {
	content, err := archive.Read(place, "_features.csv")
	if err != nil {
		return nil, err
	}
	voices, badVoices := readRobotTable(content, "audio_features.csv", "binary_label")
	gazes, badGazes := readRobotTable(content, "gaze_features.csv")
	if err := errors.Join(badVoices, badGazes); err != nil {
		return nil, fmt.Errorf("%s is no manifest, and not the robot errors: %w", place, err)
	}
	for _, person := range slices.Sorted(maps.Keys(voices)) {
		voice, gaze := voices[person], gazes[person].relative()
		for start := 1; start+robotWindow <= len(voice.labels); start += robotWindow {
			// A window across the edge of the error has no one label.
			if wrong := voice.labels[start]; wrong == voice.labels[start+robotWindow-1] {
				t := Turn{Name: fmt.Sprintf("%s:%d", person, start), Speaker: person, Time: float64(start) / robotRate}
				t.Error, t.Voice, t.Face = wrong, voice.steps(start), gaze.steps(start)
				turns = append(turns, t)
			}
		}
	}
	return turns, nil
}

func readRobotTable(content map[string][]byte, name string, needed ...string) (map[string]robotTrack, error) {
	tracks := map[string]robotTrack{}
	err := manifest.ScanRows(bytes.NewReader(content[name]), name, append(needed, "frame", "participant"), func(row manifest.Row) error {
		person := row.Text("participant")
		if tracks[person].rows == nil {
			tracks[person] = robotTrack{map[int][]float64{}, map[int]bool{}}
		}
		frame, badFrame := row.Number("frame")
		x, err := vector(row, "frame", "participant", "binary_label", "multiclass_label")
		if slices.ContainsFunc(x, func(v float64) bool { return v != 0 }) { // all zero is silence, or no face
			tracks[person].rows[int(frame)] = x
		}
		tracks[person].labels[int(frame)] = row.Text("binary_label") == "1"
		return errors.Join(badFrame, err)
	})
	return tracks, err
}

// relative measures a person against their own mean and deviation, for which no label is needed.
func (t robotTrack) relative() robotTrack {
	frames := slices.Sorted(maps.Keys(t.rows))
	var rows [][]float64
	for _, frame := range frames {
		rows = append(rows, t.rows[frame])
	}
	if rows != nil {
		for i, row := range linear.FitScale(rows).Apply(rows...) {
			t.rows[frames[i]] = row
		}
	}
	return t
}

// steps returns the mean of each step in a window that has any features.
func (t robotTrack) steps(start int) (steps [][]float64) {
	for first := start; first < start+robotWindow; first += robotStep {
		var sum []float64
		var count float64
		for frame := first; frame < first+robotStep; frame++ {
			if x := t.rows[frame]; x != nil {
				if count++; sum == nil {
					sum = make([]float64, len(x))
				}
				floats.Add(sum, x)
			}
		}
		if sum != nil {
			floats.Scale(1/count, sum)
			steps = append(steps, sum)
		}
	}
	return steps
}
