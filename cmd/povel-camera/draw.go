//go:build opencv

package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"

	"gocv.io/x/gocv"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/track"
)

// A drawing is a copy of the video with the tracking drawn on.
type drawing struct {
	writer  *gocv.VideoWriter
	spotter *gesture.Spotter
	caption string  // the last gesture
	until   float64 // when the caption goes
}

// newDrawing starts a video like that of a source that has given its first picture.
func newDrawing(name string, s *source) (*drawing, error) {
	codec, ok := map[string]string{".mp4": "mp4v", ".avi": "MJPG"}[strings.ToLower(filepath.Ext(name))]
	if !ok {
		return nil, fmt.Errorf("%s: the drawn video must be named .mp4 or .avi", name)
	}
	if out, err := os.Stat(name); err == nil {
		if in, err := os.Stat(s.name); err == nil && os.SameFile(in, out) {
			return nil, fmt.Errorf("%s: the drawn video would overwrite its source", name)
		}
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	writer, err := gocv.VideoWriterFile(path, codec, s.rate, s.colour.Cols(), s.colour.Rows(), true)
	if err != nil || !writer.IsOpened() {
		return nil, fmt.Errorf("%s: cannot be written", name)
	}
	return &drawing{writer: writer, spotter: gesture.NewSpotter(gesture.Stock())}, nil
}

// add draws on a picture and appends it.
func (d *drawing) add(picture *gocv.Mat, tracker *track.Tracker, f face.Frame) error {
	green, yellow, white := color.RGBA{G: 220}, color.RGBA{R: 255, G: 220}, color.RGBA{R: 255, G: 255, B: 255}
	zoom := max(1, picture.Cols()/480)
	lines, corners := tracker.Mesh()
	for _, ends := range lines {
		gocv.Line(picture, ends[0], ends[1], green, zoom)
	}
	for _, at := range corners {
		gocv.Circle(picture, at, zoom, yellow, -1)
	}
	text := "no face"
	if f.Tracked {
		text = fmt.Sprintf("yaw %+.0f  pitch %+.0f  roll %+.0f", f.Pose.Yaw, f.Pose.Pitch, f.Pose.Roll)
	}
	for _, e := range d.spotter.Feed(f) {
		d.caption, d.until = strings.ToUpper(e.Kind.String()), f.Time+1
	}
	if f.Time < d.until {
		text += "  " + d.caption
	}
	gocv.Rectangle(picture, image.Rect(0, 0, picture.Cols(), 20*zoom), color.RGBA{}, -1)
	gocv.PutText(picture, text, image.Pt(4*zoom, 15*zoom), gocv.FontHersheySimplex, 0.45*float64(zoom), white, zoom)
	return d.writer.Write(*picture)
}
