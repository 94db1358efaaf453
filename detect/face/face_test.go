package face

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestLinesComeBackAsWritten(t *testing.T) {
	want := []Frame{{Time: 0.5}, {Time: 1, Tracked: true, Fresh: true, Pose: Pose{1, 2, 3, 4, 5, 6}, Flow: [24]float64{23: -1}, Units: [12]float64{2}}}
	var text bytes.Buffer
	for _, f := range want {
		if err := Write(&text, f); err != nil {
			t.Fatal(err)
		}
	}
	var got []Frame
	if err := Read(&text, "in", func(f Frame) { got = append(got, f) }); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		`{"v":2}`: "version 2", `{"v":1,"time":1}`: "backwards", "hello": "not a line", strings.Repeat("x", 2*maxLine): "too long",
	} {
		err := Read(strings.NewReader("{\"v\":1,\"time\":2}\n"+line), "in", func(Frame) {})
		if err == nil || !strings.HasPrefix(err.Error(), "in:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", line, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("{\"v\":1,\"time\":2,\"flow\":[1]}\n{\"v\":1,\"time\":3,\"pose\":{\"yaw\":1}}")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0.0
		_ = Read(strings.NewReader(text), "in", func(f Frame) {
			if !(f.Time >= last) {
				t.Errorf("%v after %v", f.Time, last)
			}
			last = f.Time
		})
	})
}

// scripted returns a camera whose program prints two frames and then does as told.
// Its process numbers collect in the file that is returned.
func scripted(t *testing.T, then string) (Camera, string) {
	program := filepath.Join(t.TempDir(), "camera")
	script := "#!/bin/sh\necho $$ >>\"$0.pids\"\necho '{\"v\":1,\"time\":0}'\necho '{\"v\":1,\"time\":0.04}'\n" + then
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return Camera{Program: program, Source: "source", Patience: 1500 * time.Millisecond}, program + ".pids"
}

func TestWatchRestartsAndLeavesNoProcess(t *testing.T) {
	for then, want := range map[string]string{
		"kill -9 $$":                         "killed",
		"echo povel-camera: gone >&2; false": "gone",
		"exec sleep 60":                      "no picture",
		"echo nonsense; exec sleep 60":       "not a line",
	} {
		camera, pids := scripted(t, then)
		ctx, cancel := context.WithCancel(t.Context())
		var times []float64
		var faults []error
		camera.Watch(ctx, func(f Frame) {
			if times = append(times, f.Time); len(times) == 4 {
				cancel()
			}
		}, func(err error) { faults = append(faults, err) })
		cancel()
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), want) || !slices.IsSorted(times) {
			t.Errorf("%s: faults %v, times %v", then, faults, times)
		}
		text, _ := os.ReadFile(pids)
		for _, field := range strings.Fields(string(text)) {
			if pid, _ := strconv.Atoi(field); syscall.Kill(pid, 0) == nil {
				t.Errorf("%s: process %d is left", then, pid)
			}
		}
	}
}

func TestWatchEndsWithItsFile(t *testing.T) {
	camera, _ := scripted(t, "")
	frames := 0
	camera.Watch(t.Context(), func(Frame) { frames++ }, func(err error) { t.Fatal(err) })
	if frames != 2 {
		t.Errorf("%d frames", frames)
	}
}
