package signers

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"povel/detect/face"
	"povel/internal/shared"
)

func TestThePublishedTracksShowTheirExpressions(t *testing.T) {
	tracks, err := Load(shared.Path(t, "faces/grammatical-expressions.tar.xz"))
	if err != nil || len(tracks) != 14 {
		t.Fatalf("%d tracks, %v", len(tracks), err)
	}
	for _, track := range tracks {
		var turns, brows [2][]float64 // without the expression, and with it
		for i, f := range track.Frames[1:] {
			on := map[bool]int{true: 1}[track.Labels[i+1]]
			turns[on] = append(turns[on], math.Abs(f.Pose.Yaw-track.Frames[i].Pose.Yaw))
			brows[on] = append(brows[on], f.Units[face.LeftBrowRaise])
		}
		if rate := float64(len(track.Frames)) / track.Frames[len(track.Frames)-1].Time; rate < 12 || rate > 22 {
			t.Errorf("%s %s: %.1f frames a second", track.Signer, track.Expression, rate)
		}
		if off, on := stat.Mean(turns[0], nil), stat.Mean(turns[1], nil); track.Expression == Shaking && on < 3*off {
			t.Errorf("%s turns by %.2f° a frame in shakes and %.2f° between", track.Signer, on, off)
		}
		if off, on := stat.Mean(brows[0], nil), stat.Mean(brows[1], nil); track.Expression == "yn_question" && on < off+0.5 {
			t.Errorf("%s has the brow at %.1f mm in questions and %.1f mm between", track.Signer, on, off)
		}
	}
}

func row(time string) string {
	for i := range numPoints {
		time += fmt.Sprintf(" %d %d 0", 300+3*(i%10)+i/4, 200+4*(i/10))
	}
	return time + "\n"
}

func load(t *testing.T, points, labels string) ([]Track, error) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a_x" + pointsSuffix: points, "a_x" + labelsSuffix: labels} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(dir)
}

func TestMillisecondsAreUnpadded(t *testing.T) {
	tracks, err := load(t, row("7.47")+row("7.125"), "0\r\n1\r\n")
	if err != nil || math.Abs(tracks[0].Frames[1].Time-0.078) > 1e-6 || !tracks[0].Labels[1] {
		t.Errorf("got %v, %v", tracks, err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for want, files := range map[string][2]string{
		"datapoints.txt:2: 2 values": {row("1.0") + "2.0 5\n", "0\n"},
		"datapoints.txt:2: time":     {row("2.0") + row("1.0"), "0\n"},
		"targets.txt:1: a label":     {row("1.0"), "yes\n"},
		"2 labels for 1 frames":      {row("1.0"), "0\n0\n"},
	} {
		if _, err := load(t, files[0], files[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(row("1.0")+row("1.60"), "0\n1\n")
	f.Fuzz(func(t *testing.T, points, labels string) {
		if tracks, err := load(t, points, labels); err == nil && len(tracks[0].Labels) != len(tracks[0].Frames) {
			t.Errorf("%d labels for %d frames", len(tracks[0].Labels), len(tracks[0].Frames))
		}
	})
}
