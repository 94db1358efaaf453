//go:build opencv

package main

// // This gocv has no call for it.
// void cvSetNumThreads(int);
// #cgo pkg-config: opencv4
import "C"

import (
	"fmt"
	"image"
	"os"

	"gocv.io/x/gocv"
	"gonum.org/v1/gonum/spatial/r2"
)

const defaultCascade = "/usr/share/opencv4/haarcascades/haarcascade_frontalface_alt2.xml"

// optics does track.Optics with OpenCV. Its matrices last as long as the program.
type optics struct {
	cascade                                gocv.CascadeClassifier
	from, to, before, after, found, misses gocv.Mat
	stop                                   gocv.TermCriteria
}

func newOptics(cascade string) (*optics, error) {
	// The pictures are so small that waking more threads costs more than they save.
	C.cvSetNumThreads(0)
	o := &optics{gocv.NewCascadeClassifier(),
		gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat(), gocv.NewMat(),
		gocv.NewTermCriteria(gocv.Count|gocv.EPS, 12, 0.03)}
	if _, err := os.Stat(cascade); err != nil {
		return nil, fmt.Errorf("%w; install the package opencv-data, or set %s", err, cascadeVariable)
	}
	if !o.cascade.Load(cascade) {
		return nil, fmt.Errorf("%s: not a cascade of OpenCV", cascade)
	}
	return o, nil
}

// resize gives a matrix a shape, and keeps its memory if it has that shape already.
func resize(m *gocv.Mat, rows, columns int, kind gocv.MatType) {
	if m.Rows() != rows || m.Cols() != columns {
		m.Close()
		*m = gocv.NewMatWithSize(rows, columns, kind)
	}
}

func load(m *gocv.Mat, img *image.Gray) gocv.Mat {
	resize(m, img.Rect.Dy(), img.Rect.Dx(), gocv.MatTypeCV8UC1)
	copy(must(m.DataPtrUint8()), img.Pix)
	return *m
}

// must unwraps a matrix's memory, which only one of a type or layout that we never make withholds.
func must[T any](data []T, err error) []T {
	if err != nil {
		panic(err)
	}
	return data
}

func points(m gocv.Mat) []r2.Vec {
	if m.Empty() {
		return nil
	}
	xy := must(m.DataPtrFloat32())
	all := make([]r2.Vec, len(xy)/2)
	for i := range all {
		all[i] = r2.Vec{X: float64(xy[2*i]), Y: float64(xy[2*i+1])}
	}
	return all
}

func (o *optics) Faces(img *image.Gray, smallest int) []image.Rectangle {
	if img.Rect.Empty() {
		return nil
	}
	return o.cascade.DetectMultiScaleWithParams(load(&o.from, img), 1.1, 3, 0, image.Pt(smallest, smallest), image.Point{})
}

func (o *optics) Corners(img *image.Gray) []r2.Vec {
	gocv.GoodFeaturesToTrack(load(&o.from, img), &o.after, 200, 0.01, 5)
	return points(o.after)
}

func (o *optics) Flow(from, to *image.Gray, at []r2.Vec, levels int) []r2.Vec {
	if len(at) == 0 {
		return nil
	}
	resize(&o.before, len(at), 1, gocv.MatTypeCV32FC2)
	xy := must(o.before.DataPtrFloat32())
	for i, p := range at {
		xy[2*i], xy[2*i+1] = float32(p.X), float32(p.Y)
	}
	gocv.CalcOpticalFlowPyrLKWithParams(load(&o.from, from), load(&o.to, to), o.before, o.after, &o.found, &o.misses,
		image.Pt(13, 13), levels, o.stop, 0, 1e-4)
	moved := points(o.after)
	for i, found := range must(o.found.DataPtrUint8()) {
		if found == 0 {
			moved[i] = r2.Vec{X: -1e4, Y: -1e4}
		}
	}
	return moved
}
