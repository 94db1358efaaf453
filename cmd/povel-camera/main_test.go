//go:build opencv

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/detect/face"
	"povel/detect/gesture"
	"povel/internal/detect/facetest"
	"povel/internal/shared"
)

func watched(t *testing.T, o options) (frames []face.Frame) {
	t.Helper()
	var lines bytes.Buffer
	if err := watch(t.Context(), o, &lines); err != nil {
		t.Fatal(err)
	}
	if err := face.Read(&lines, o.source, func(f face.Frame) { frames = append(frames, f) }); err != nil {
		t.Fatal(err)
	}
	return frames
}

func TestRealPeopleAreTrackedAndDoNotShake(t *testing.T) {
	clips, _ := filepath.Glob(shared.Path(t, "faces") + "/t*ing-*")
	if len(clips) == 0 {
		t.Fatal("no clips")
	}
	for _, clip := range clips {
		frames := watched(t, options{source: clip})
		events := gesture.Find(gesture.Stock(), frames)
		first := slices.IndexFunc(frames, func(f face.Frame) bool { return f.Tracked })
		after := len(frames) - first
		tracked := len(slices.DeleteFunc(frames, func(f face.Frame) bool { return !f.Tracked }))
		t.Logf("%s: %d of %d frames from frame %d on; %.2v", filepath.Base(clip), tracked, after, first, events)
		if 100*tracked < 95*after || slices.ContainsFunc(events, func(e gesture.Event) bool { return e.Kind == gesture.Shake }) {
			t.Fail()
		}
	}
}

func TestTheDrawnVideoShowsTheMesh(t *testing.T) {
	clip, drawn := facetest.Clip(t, nil, 0.4), filepath.Join(t.TempDir(), "drawn.avi")
	watched(t, options{source: clip, draw: drawn})
	s, err := openSource(drawn)
	if err != nil {
		t.Fatal(err)
	}
	for _, err = s.next(); err == nil; _, err = s.next() {
		green := 0
		for bgr := range slices.Chunk(must(s.colour.DataPtrUint8()), 3) {
			if int(bgr[1]) > int(bgr[2])+30 {
				green++
			}
		}
		if green < 200 {
			t.Errorf("frame %d has %d green pixels", s.count, green)
		}
	}
	if s.count != 6 {
		t.Errorf("%d frames", s.count)
	}
	if err := watch(t.Context(), options{source: drawn, draw: drawn}, io.Discard); err == nil {
		t.Error("the source was overwritten")
	}
}

func TestBadSourcesAreNamed(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"empty.mp4": "", "words.avi": "hello", "header.y4m": "YUV4MPEG2 W32 H24 F15:1 Cmono\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"empty.mp4", "words.avi", "header.y4m", "absent.mp4", ""} {
		path := filepath.Join(dir, name)
		if err := watch(t.Context(), options{source: path}, io.Discard); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestItQuitsWithItsParent(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), facetest.Program(t), "--tethered", "--real-time", facetest.Clip(t, nil, 10))
	tether, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines := 0
	for scanner := bufio.NewScanner(out); scanner.Scan(); lines++ {
		tether.Close()
	}
	if err := cmd.Wait(); err == nil || lines == 0 || lines == 150 {
		t.Errorf("%d lines, then %v", lines, err)
	}
}
