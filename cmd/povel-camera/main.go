//go:build opencv

// Command povel-camera watches a camera or a video file, and prints the head's
// pose and the face's motion as a line of JSON for each picture. It is the only
// program of Povel that links OpenCV, and the only one that sees pictures.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"povel/detect/face"
	"povel/internal/detect/track"
)

const cascadeVariable = "POVEL_CASCADE"

type options struct {
	source, draw       string
	realTime, tethered bool
}

func main() {
	var o options
	pflag.StringVar(&o.draw, "draw", "", "also write the video, with the tracking drawn on, to this .mp4 or .avi `file`")
	pflag.BoolVar(&o.realTime, "real-time", false, "play a file at its own pace")
	pflag.BoolVar(&o.tethered, "tethered", false, "quit when standard input closes")
	pflag.Usage = func() {
		fmt.Fprintf(os.Stderr, "Usage: %s [flags] DEVICE|FILE\n\nPrints head pose and face motion, a line of JSON for each picture.\n\n%s",
			face.ProgramName, pflag.CommandLine.FlagUsages())
	}
	if pflag.Parse(); pflag.NArg() != 1 {
		pflag.Usage()
		os.Exit(2)
	}
	o.source = pflag.Arg(0)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if o.tethered {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the parent is gone
			stop()
		}()
	}
	// A second is enough to close a drawn video, and a stuck camera never returns.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, func() { os.Exit(1) }) })
	err := watch(ctx, o, os.Stdout)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", face.ProgramName, err)
		os.Exit(1)
	}
}

func watch(ctx context.Context, o options, out io.Writer) error {
	eyes, err := newOptics(cmp.Or(os.Getenv(cascadeVariable), defaultCascade))
	if err != nil {
		return err
	}
	s, err := openSource(o.source)
	if err != nil {
		return err
	}
	defer s.capture.Close()
	picture, err := s.next()
	var drawn *drawing
	if err == nil && o.draw != "" {
		if drawn, err = newDrawing(o.draw, s); err == nil {
			defer drawn.writer.Close()
		}
	}
	for tracker := track.New(eyes); err == nil && ctx.Err() == nil; picture, err = s.next() {
		if o.realTime {
			s.wait()
		}
		frame := rounded(tracker.Track(picture, s.time))
		if err := face.Write(out, frame); err != nil {
			return err
		}
		if drawn != nil {
			if err := drawn.add(&s.colour, tracker, frame); err != nil {
				return err
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// rounded drops the digits that mean nothing.
func rounded(f face.Frame) face.Frame {
	round := func(x *float64, parts float64) { *x = math.Round(*x*parts) / parts }
	round(&f.Time, 1000)
	for _, x := range []*float64{&f.Pose.X, &f.Pose.Y, &f.Pose.Z, &f.Pose.Yaw, &f.Pose.Pitch, &f.Pose.Roll} {
		round(x, 100)
	}
	for i := range f.Flow {
		round(&f.Flow[i], 10)
	}
	for i := range f.Units {
		round(&f.Units[i], 100)
	}
	return f
}
