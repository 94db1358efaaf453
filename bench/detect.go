package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
)

func init() {
	timed("detect voice", "detect voice --json {}", spoken(3), spoken(360), spoken(3600))
	timed("detect video", "detect video --json {}", talking(3), talking(30), talking(300))
	timed("detect run", "detect run {}", reactions(20), reactions(200), reactions(2000))
	timed("detect train", "detect train {} -o detector.json", reactions(20), reactions(200), reactions(2000))
	timed("detect eval", "detect eval {}", reactions(20), reactions(200))
	byName = append(byName, benchmark{"studies", benchStudies})
}

// benchStudies times the measurements that run on one public data set each.
func benchStudies(b *bench) error {
	const signers = "faces/grammatical-expressions.tar.xz"
	for study, name := range map[string]string{"gestures": signers, "agreement": signers, "expressions": signers, "emotion": "emotion/manifest.tsv"} {
		data, err := sharedData(name)
		if err == nil {
			_, err = b.time("detect eval "+study, filepath.Dir(name), b.povel("detect", "eval", study, data))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// talking is a video of a real talking face, 360×288 at 25 frames a second, in a loop.
func talking(seconds int) input {
	return input{fmt.Sprint(seconds, " s of video"), ".avi", func(b *bench, path string) error {
		clip, err := sharedData("faces/talking-bbaf2n.mpg")
		if err == nil {
			_, err = cameraProgram(b)
		}
		if err == nil {
			_, err = b.run(installed("ffmpeg", "ffmpeg", "-stream_loop", "-1", "-i", clip, "-an", "-c:v", "copy", "-frames:v", strconv.Itoa(25*seconds), path))
		}
		return err
	}}
}

// reactions is a manifest of n turns by ten speakers, in one long table of made-up features of the face.
func reactions(n int) input {
	const seconds, rate, features = 5, 6, 12
	return input{counted(n, "turns"), ".tsv", func(_ *bench, path string) error {
		random := rand.New(rand.NewPCG(1, 1))
		err := writeBuffered(path+".csv", func(w *bufio.Writer) {
			fmt.Fprint(w, "time")
			for k := range features {
				fmt.Fprint(w, ",x", k)
			}
			for step := range n * seconds * rate {
				fmt.Fprintf(w, "\n%.2f", float64(step)/rate)
				for range features {
					fmt.Fprintf(w, ",%.2f", random.NormFloat64()+0.1*float64(step/(seconds*rate)%2))
				}
			}
		})
		if err != nil {
			return err
		}
		return writeBuffered(path, func(w *bufio.Writer) {
			fmt.Fprintln(w, "speaker\terror\tface\tstart\tend")
			for i := range n {
				fmt.Fprintf(w, "%d\t%d\t%s.csv\t%d\t%d\n", i*10/n, i%2, path, i*seconds, (i+1)*seconds)
			}
		})
	}}
}
