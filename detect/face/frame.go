// Package face holds what the camera program tells the main program: a line of
// numbers for each picture, and never the picture. It also runs that program.
//
// Left and right are as in the picture, which is not mirrored.
package face

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"povel/internal/textfile"
)

// A Frame is what one picture showed. Only Time is set unless Tracked is.
type Frame struct {
	Time    float64 `json:"time"` // seconds
	Tracked bool    `json:"tracked"`
	// Fresh marks the first tracked frame after a start or a loss. Its pose does
	// not continue the one before it.
	Fresh bool `json:"fresh,omitzero"`
	Pose  Pose `json:"pose,omitzero"`
	// Flow is the optical flow with the head's motion taken out: rightward, then
	// downward speed in mm/s for each cell of a grid on the face, row by row from
	// the brows to the chin.
	Flow [2 * FlowRows * FlowColumns]float64 `json:"flow,omitzero"`
	// Units holds how far each action unit is from this face at rest, in mm.
	Units [NumUnits]float64 `json:"units,omitzero"`
}

// A Pose places the head before the camera. Distances assume a head of average
// size and a lens of ordinary angle.
type Pose struct {
	X     float64 `json:"x"`     // mm to the right of the camera's axis
	Y     float64 `json:"y"`     // mm below it
	Z     float64 `json:"z"`     // mm from the camera
	Yaw   float64 `json:"yaw"`   // degrees; the nose turns right
	Pitch float64 `json:"pitch"` // degrees; the nose rises
	Roll  float64 `json:"roll"`  // degrees; clockwise
}

// The grid of Frame.Flow. The first UpperFlow values are of brows and eyes,
// which speech leaves alone.
const (
	FlowRows    = 4
	FlowColumns = 3
	UpperFlow   = FlowRows * FlowColumns
)

// The indexes of Frame.Units. Those from UpperUnits on are of the upper face.
const (
	UpperLipRaise = iota
	LowerLipDrop
	LeftCornerStretch
	LeftCornerRaise
	RightCornerStretch
	RightCornerRaise
	RightBrowRaise
	LeftBrowRaise
	RightCheekRaise
	LeftCheekRaise
	RightEyeClose
	LeftEyeClose
	NumUnits
	UpperUnits = RightBrowRaise
)

const (
	version = 1
	maxLine = 64 << 10
	// largest is far beyond any time, angle or speed, and keeps their products finite.
	largest = 1e10
)

type line struct {
	Version int `json:"v"`
	Frame
}

// Write prints a frame as one line of JSON.
func Write(w io.Writer, f Frame) error { return json.NewEncoder(w).Encode(line{version, f}) }

// Read calls each for every line that Write printed to r, as soon as it arrives.
// Errors call the input name.
func Read(r io.Reader, name string, each func(Frame)) error {
	last := 0.0
	return textfile.Scan(r, name, func(_ int, text []byte) error {
		if len(bytes.TrimSpace(text)) == 0 {
			return nil
		}
		f, err := parse(text, last)
		if err == nil {
			last = f.Time
			each(f)
		}
		return err
	})
}

func parse(text []byte, earliest float64) (Frame, error) {
	if len(text) > maxLine {
		return Frame{}, fmt.Errorf("the line is too long for one of %s", ProgramName)
	}
	var l line
	switch err := json.Unmarshal(text, &l); {
	case err != nil:
		return Frame{}, fmt.Errorf("not a line of %s: %w", ProgramName, err)
	case l.Version != version:
		return Frame{}, fmt.Errorf("a line of version %d, not %d: use the %s built with this program", l.Version, version, ProgramName)
	case l.Time < earliest:
		return Frame{}, errors.New("time runs backwards")
	}
	p := l.Pose
	for _, values := range [][]float64{{l.Time, p.X, p.Y, p.Z, p.Yaw, p.Pitch, p.Roll}, l.Flow[:], l.Units[:]} {
		if slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v) > largest }) {
			return Frame{}, fmt.Errorf("a value is beyond %g", largest)
		}
	}
	return l.Frame, nil
}
