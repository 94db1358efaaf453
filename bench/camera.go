package main

import (
	"os"
	"path/filepath"
	"strings"

	"povel/detect/face"
)

func init() { benchmarks = append(benchmarks, benchmark{"camera", benchCamera}) }

func cameraProgram(b *bench) (string, error) {
	program := filepath.Join(filepath.Dir(b.self), face.ProgramName)
	if _, err := os.Stat(program); err != nil {
		return "", missing("bin/" + face.ProgramName + ": run 'make camera'")
	}
	return program, nil
}

// benchCamera times tracking on a real talking face, scaled to 640×480 and looped.
// A clip of one frame gives the cost of starting, which is taken off.
func benchCamera(b *bench) error {
	clip, err := sharedData("faces/talking-bbaf2n.mpg")
	if err != nil {
		return err
	}
	program, err := cameraProgram(b)
	if err != nil {
		return err
	}
	var runs [2]result
	for i, frames := range []string{"1", "1500"} {
		video := b.scratch(frames + ".mp4")
		if _, err := b.run(installed("ffmpeg", "ffmpeg", "-stream_loop", "-1", "-i", clip, "-an", "-vf", "scale=640:480",
			"-frames:v", frames, "-preset", "veryfast", video)); err != nil {
			return err
		}
		if runs[i], err = b.run(installed(face.ProgramName, program, video)); err != nil {
			return err
		}
	}
	frames := strings.Count(runs[1].stdout, "\n")
	b.note("camera: %.2f ms of CPU a frame at 640×480, H.264 decoding included; %d of %d frames tracked; %.2f s to start; %d MB",
		1000*(runs[1].cpu-runs[0].cpu).Seconds()/float64(frames-1), strings.Count(runs[1].stdout, `"tracked":true`), frames,
		runs[0].cpu.Seconds(), runs[1].peakKB>>10)
	return nil
}
