package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"povel/internal/atomicfile"
	"povel/internal/audio"
)

func init() { benchmarks = append(benchmarks, benchmark{"prosody", benchProsody}) }

// praatScript only analyses; printing the frames, as povel does, would take Praat longer still.
const praatScript = `sound = Read from file: "speech.wav"
To Intensity: 75, 0.01
selectObject: sound
To Pitch: 0.01, 75, 1000
selectObject: sound
To Formant (burg): 0.01, 5, 5500, 0.025, 50
`

func benchProsody(b *bench) error {
	dir, err := sharedData("emotion/audio")
	if err != nil {
		return err
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*.flac"))
	var speech []float32
	for i := 0; i < len(files); i += 5 {
		samples, err := audio.ReadFile(files[i])
		if err != nil {
			return err
		}
		speech = append(speech, samples...)
	}
	for _, task := range []struct {
		name    string
		seconds int
	}{{"prosody of 3 s", 3}, {"prosody of 2 min", 120}} {
		samples := speech[:min(len(speech), task.seconds*audio.Rate)]
		err := errors.Join(os.WriteFile(b.scratch("prosody.praat"), []byte(praatScript), 0o600),
			atomicfile.Write(b.scratch("speech.wav"), func(w io.Writer) error { return audio.WriteWAV(w, samples, audio.Rate) }))
		if err == nil {
			_, err = b.compare(task.name, b.povel("detect", "prosody", "speech.wav"), installed("Praat", "praat_nogui", "--no-pref-files", "--run", "prosody.praat"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
