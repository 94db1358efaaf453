package main

import (
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"povel/detect/affect"
	"povel/detect/face"
	"povel/detect/prosody"
	"povel/detect/reaction"
	"povel/internal/detect/study"
	"povel/internal/headunit"
)

func init() { listenParts = append(listenParts, newDetectPart) }

func newDetectPart(cmd *cobra.Command) listenPart {
	camera := cmd.Flags().String("camera", "", "watch the driver through this `device`, such as /dev/video0, or a video file (default: no camera)")
	expressions := cmd.Flags().String("expressions", "", "also read irritation from the face, with this `file` from 'povel detect eval expressions -o'")
	detector := addDetectorFlag(cmd)
	return listenPart{attach: func(l *listening) error {
		config, err := readWatchConfig(*detector, *expressions)
		if err != nil {
			return err
		}
		if l.profile != nil {
			config.Store = l.profile
		}
		watcher := l.unit.Watch(config)
		var filming sync.WaitGroup
		if *camera != "" {
			filming.Go(func() { watcher.Film(l.ctx, face.Camera{Source: *camera}) })
		}
		l.onExit(func() error {
			filming.Wait()
			watcher.Save()
			return nil
		})
		return nil
	}}
}

func readWatchConfig(detector, expressions string) (c headunit.WatchConfig, err error) {
	if detector != "" {
		if c.Detector, err = readDetector(detector); err != nil {
			return c, err
		}
		live := reaction.Sample{Face: [][]float64{make([]float64, reaction.FaceWidth)}, Voice: [][]float64{make([]float64, prosody.ContourWidth)}}
		if err := c.Detector.Takes(live); err != nil {
			return c, fmt.Errorf("%s: the head unit needs a detector that was trained on clips, not tables: %w", detector, err)
		}
	}
	if expressions != "" {
		c.Expressions = new(affect.Face)
		if err = study.ReadModel(expressions, c.Expressions); err == nil && !slices.Contains(c.Expressions.Expressions, affect.Anger) {
			err = fmt.Errorf("%s: the model has no expression %q", expressions, affect.Anger)
		}
	}
	return c, err
}
