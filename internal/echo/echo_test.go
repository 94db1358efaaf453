package echo

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"povel/internal/audio"
	"povel/internal/shared"
)

func speech(t *testing.T, folder string, seconds int) (samples []float32) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(shared.Path(t, folder), "audio", "*.flac"))
	for i := 0; len(samples) < seconds*audio.Rate; i++ {
		clip, err := audio.ReadFile(files[i])
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, clip...)
	}
	return samples[:seconds*audio.Rate]
}

// run returns, for each second, by how many decibels the echo fell, and by how many the canceller thinks so.
func run(far, near []float32, room func(second int) *Room) (fell, claimed []float64) {
	c := New(1)
	for second := range len(far) / audio.Rate {
		var before, after, left float64
		for at := second * audio.Rate; at < (second+1)*audio.Rate; at += Block {
			microphone := slices.Clone(near[at : at+Block])
			room(second).Add(microphone, far[at:at+Block])
			before += distance(microphone, near[at:])
			share := c.Cancel(microphone, far[at:at+Block])
			after += distance(microphone, near[at:])
			left += share * distance(microphone, make([]float32, Block))
		}
		fell, claimed = append(fell, 10*math.Log10(before/after)), append(claimed, 10*math.Log10(before/left))
	}
	return fell, claimed
}

// distance is the energy of the emphasised difference.
func distance(a, b []float32) (sum float64) {
	for i := 1; i < len(a); i++ {
		d := float64(a[i] - b[i] - emphasis*(a[i-1]-b[i-1]))
		sum += d * d
	}
	return sum
}

func TestEchoFalls(t *testing.T) {
	far, driver := speech(t, "sentences", 24), speech(t, "commands", 24)
	clear(driver[:12*audio.Rate])
	first, second := NewRoom(0.12, 0.2, 1), NewRoom(0.2, 0.2, 2)
	still := func(int) *Room { return first }
	moving := func(s int) *Room {
		if s < 10 {
			return first
		}
		return second
	}
	for _, c := range []struct {
		name  string
		near  []float32
		room  func(int) *Room
		from  int // seconds
		least float64
	}{
		{"alone", make([]float32, len(far)), still, 8, 20},
		{"while the driver talks", driver, still, 12, 20},
		{"after the path changes", make([]float32, len(far)), moving, 20, 15},
	} {
		fell, claimed := run(far, c.near, c.room)
		t.Logf("%s:\nfell    %3.0f\nclaimed %3.0f", c.name, fell, claimed)
		if got := slices.Min(fell[c.from:]); got < c.least {
			t.Errorf("%s: the echo fell by %.0f dB, want %.0f", c.name, got, c.least)
		}
	}
}

func TestSilentLoudspeakersChangeNothing(t *testing.T) {
	microphone := make([]float32, Block)
	for i := range microphone {
		microphone[i] = float32(math.Sin(float64(i)))
	}
	want := slices.Clone(microphone)
	if left := New(1).Cancel(microphone, make([]float32, Block)); left != 0 || !slices.Equal(microphone, want) {
		t.Errorf("the block changed, or echo is claimed: %v", left)
	}
}
