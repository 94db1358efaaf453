package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"povel/detect/face"
	"povel/detect/gesture"
)

func init() { detectCommands = append(detectCommands, newDetectVideoCommand) }

type videoFlags struct {
	asJSON      bool
	draw, model string
}

func newDetectVideoCommand() *cobra.Command {
	var f videoFlags
	cmd := &cobra.Command{
		Use:   "video FILE...",
		Short: "Find nods and shakes in videos",
		Long: "Track the head in each video, and print how many frames it has, in how many the head was\n" +
			"tracked, and its nods and shakes. This runs " + face.ProgramName + ", from beside this program or on PATH.",
		Example: "  povel detect video --json drive/*.mp4\n  povel detect video --draw tracked.mp4 drive.mp4",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.run,
	}
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print a line of JSON for each file")
	cmd.Flags().StringVar(&f.draw, "draw", "", "write the video, with the tracking drawn on, to this .mp4 or .avi `file`")
	cmd.Flags().StringVar(&f.model, "gestures", "", "gesture model `file`, from 'povel detect eval gestures -o' (default: built in)")
	return cmd
}

func (f *videoFlags) run(cmd *cobra.Command, files []string) (failed error) {
	if f.draw != "" && len(files) > 1 {
		return usagef("--draw takes one video, not %d", len(files))
	}
	program, err := face.FindProgram()
	if err != nil {
		return err
	}
	model, err := readGestureModel(f.model)
	if err != nil {
		return err
	}
	for _, file := range files {
		v, err := watchVideo(cmd.Context(), face.Camera{Program: program, Source: file, Draw: f.draw}, model)
		if err != nil {
			report(cmd, err)
			failed = errReported
		} else if err := v.print(cmd.OutOrStdout(), f.asJSON); err != nil {
			return err
		}
	}
	return failed
}

func readGestureModel(path string) (*gesture.Model, error) {
	if path == "" {
		return gesture.Stock(), nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	model, err := gesture.ReadModel(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

type watchedVideo struct {
	File    string          `json:"file"`
	Frames  int             `json:"frames"`
	Tracked int             `json:"tracked"`
	Events  []gesture.Event `json:"events"`
}

func watchVideo(ctx context.Context, camera face.Camera, model *gesture.Model) (watchedVideo, error) {
	v := watchedVideo{File: camera.Source}
	if info, err := os.Stat(v.File); err == nil && info.Mode()&os.ModeDevice != 0 {
		return v, fmt.Errorf("%s: a device, not a video file; %s watches a camera", v.File, face.ProgramName)
	}
	finder := gesture.NewFinder(model)
	err := camera.Run(ctx, func(f face.Frame) {
		finder.Feed(f)
		if v.Frames++; f.Tracked {
			v.Tracked++
		}
	})
	v.Events = finder.Finish()
	for i := range v.Events {
		for _, x := range []*float64{&v.Events[i].Start, &v.Events[i].End, &v.Events[i].Confidence} {
			*x = math.Round(*x*100) / 100
		}
	}
	return v, err
}

func (v watchedVideo) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return printJSON(w, v)
	}
	text := fmt.Sprintf("%s\ttracked in %d of %d frames\n", v.File, v.Tracked, v.Frames)
	for _, e := range v.Events {
		text += fmt.Sprintf("\t%s\t%.2f-%.2f s\t%.2f\n", e.Kind, e.Start, e.End, e.Confidence)
	}
	_, err := io.WriteString(w, text)
	return err
}
