//go:build opencv

package main

import (
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"time"

	"gocv.io/x/gocv"
)

// maxSide takes in 4K video.
const maxSide = 4096

// A source gives the pictures of a camera or a video file.
type source struct {
	name         string
	capture      *gocv.VideoCapture
	colour, grey gocv.Mat
	live         bool
	rate         float64 // frames a second

	count  int
	began  time.Time
	origin float64 // the file's own time of its first picture
	time   float64 // seconds from the first picture to the last one read
}

// openSource takes only what is in the file system, for OpenCV would also open a
// network address or a pipeline of programs.
func openSource(name string) (*source, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	s := &source{name: name, colour: gocv.NewMat(), grey: gocv.NewMat(), live: info.Mode()&os.ModeCharDevice != 0}
	api, problem := gocv.VideoCaptureFFmpeg, "not a video that can be read"
	if s.live {
		api, problem = gocv.VideoCaptureV4L2, "not a camera, or it is busy or forbidden to this user"
	}
	if s.capture, err = gocv.VideoCaptureFileWithAPI(path, api); err != nil || !s.capture.IsOpened() {
		return nil, fmt.Errorf("%s: %s", name, problem)
	}
	if s.live {
		s.capture.Set(gocv.VideoCaptureFrameWidth, 640)
		s.capture.Set(gocv.VideoCaptureFrameHeight, 480)
	}
	if width, height := s.capture.Get(gocv.VideoCaptureFrameWidth), s.capture.Get(gocv.VideoCaptureFrameHeight); max(width, height) > maxSide {
		s.capture.Close()
		return nil, fmt.Errorf("%s: its pictures are %.0f×%.0f, and a side may have %d pixels", name, width, height, maxSide)
	}
	if s.rate = s.capture.Get(gocv.VideoCaptureFPS); !(s.rate >= 1 && s.rate <= 1000) {
		s.rate = 25
	}
	return s, nil
}

// next returns the next picture, valid until the next call, or io.EOF at the end of a file.
func (s *source) next() (*image.Gray, error) {
	if !s.capture.Read(&s.colour) || s.colour.Empty() {
		if s.live || s.count == 0 {
			return nil, fmt.Errorf("%s: gives no picture", s.name)
		}
		return nil, io.EOF
	}
	s.stamp()
	gocv.CvtColor(s.colour, &s.grey, gocv.ColorBGRToGray)
	return &image.Gray{Pix: must(s.grey.DataPtrUint8()), Stride: s.grey.Cols(), Rect: image.Rect(0, 0, s.grey.Cols(), s.grey.Rows())}, nil
}

func (s *source) stamp() {
	own := s.capture.Get(gocv.VideoCapturePosMsec) / 1000
	switch s.count++; {
	case s.count == 1:
		s.began, s.origin = time.Now(), own
	case s.live:
		s.time = time.Since(s.began).Seconds()
	case own-s.origin > s.time:
		s.time = own - s.origin
	default: // a decoder's last pictures come without a time
		s.time += 1 / s.rate
	}
}

// wait sleeps until the last picture is due.
func (s *source) wait() {
	time.Sleep(time.Until(s.began.Add(time.Duration(s.time * float64(time.Second)))))
}
