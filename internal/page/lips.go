package page

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"povel"
	"povel/internal/headunit"
)

const (
	rest = "rest"

	step       = povel.SampleRate / 100 // samples in which loudness is taken
	minPause   = 0.14                   // seconds; the closure of a stop is shorter
	lag        = 0.02                   // by which the network places a phone late
	lipSeconds = 0.04                   // to open after a pause, and to close
)

// A keyFrame is the shape of the mouth at a moment. The page interpolates.
type keyFrame struct {
	At     float64 `json:"at"` // seconds
	Viseme string  `json:"viseme"`
}

// viseme names the shape, among those of web/face.js, in which a Slovak phone is seen.
func viseme(phone string) string {
	switch phone = strings.TrimSuffix(phone, ":"); phone {
	case "a", "e", "i", "o", "u":
		return phone
	case "j":
		return "i"
	case "w":
		return "u"
	case "p", "b", "m":
		return "p"
	case "f", "v":
		return "f"
	case "s", "z", "ts", "dz":
		return "s"
	case "sh", "zh", "ch", "dzh":
		return "sh"
	case "k", "g", "x", "h":
		return "k"
	}
	return "t" // the tongue's tip or blade: t, d, n, their soft partners, l and r
}

// keyFrames puts each phone's viseme at its middle. The phones of a reply reach
// across its pauses, so those are found in the audio, and close the mouth.
func keyFrames(s *headunit.Speech) []keyFrame {
	keys, pauses := []keyFrame{}, findPauses(s.Audio)
	for _, phone := range s.Phones {
		start, end := phone.Start-lag, phone.End-lag
		for _, p := range pauses {
			if p.start < end && p.end > start {
				if p.start-start > end-p.end {
					start, end = min(start, p.start-lipSeconds), p.start
				} else {
					start, end = p.end, max(end, p.end+lipSeconds)
				}
			}
		}
		keys = append(keys, keyFrame{(start + end) / 2, viseme(phone.Name)})
	}
	for _, p := range pauses {
		keys = append(keys, keyFrame{p.start + lipSeconds, rest}, keyFrame{p.end - lipSeconds, rest})
	}
	slices.SortStableFunc(keys, func(a, b keyFrame) int { return cmp.Compare(a.At, b.At) })
	for i := range keys {
		keys[i].At = math.Round((keys[i].At+s.Delay)*1000) / 1000
	}
	return keys
}

type pause struct{ start, end float64 }

// findPauses includes the silence before the audio and after it.
func findPauses(audio []float32) (pauses []pause) {
	var peaks []float32
	var loudest float32
	for block := range slices.Chunk(audio, step) {
		peaks = append(peaks, max(slices.Max(block), -slices.Min(block)))
		loudest = max(loudest, peaks[len(peaks)-1])
	}
	const seconds = float64(step) / povel.SampleRate
	quietSince := -2 * minPause
	for i, peak := range peaks {
		if now := float64(i) * seconds; peak > loudest/50 {
			if now-quietSince >= minPause {
				pauses = append(pauses, pause{quietSince, now})
			}
			quietSince = now + seconds
		}
	}
	return append(pauses, pause{quietSince, quietSince + minPause})
}
