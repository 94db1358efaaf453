package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/detect/facetest"
)

func TestDetectVideoGoesOnPastABadFile(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(facetest.Program(t)))
	clip := facetest.Clip(t, facetest.Script{{At: 0.5, Do: facetest.Shake}}, 2)
	got := call(t, "", "detect", "video", "--json", tempFile(t, "bad.mp4", "not a video"), clip)
	var v struct {
		File            string
		Frames, Tracked int
		Events          []struct {
			Kind       string
			Start, End float64
		}
	}
	if err := json.Unmarshal([]byte(got.stdout), &v); err != nil || got.status != 1 || !strings.Contains(got.stderr, "bad.mp4: not a video") {
		t.Fatalf("got %+v, %v", got, err)
	}
	if v.File != clip || v.Frames != 30 || v.Tracked != 30 || len(v.Events) != 1 || v.Events[0].Kind != "shake" || v.Events[0].Start > 1 || v.Events[0].End < 1 {
		t.Errorf("got %+v", v)
	}
}

func TestDetectVideoSaysHowToGetTheCamera(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if got := call(t, "", "detect", "video", "a.mp4"); got.status != 1 || !strings.Contains(got.stderr, "make camera") {
		t.Errorf("got %+v", got)
	}
}
