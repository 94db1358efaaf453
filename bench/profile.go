package main

import (
	"encoding/json"
	"errors"
	"math/rand/v2"

	"povel/detect/prosody"
	"povel/detect/reaction"
	"povel/dialog"
	"povel/grammars"
	"povel/internal/profile"
)

func init() {
	sizes := []input{driven(1), driven(365), driven(3650)}
	timed("profile list", "profile list {}", sizes...)
	timed("profile export", "profile export {}", sizes...)
	timed("profile erase, a part", "profile erase {} --only aliases", sizes...)
}

// driven is the profile after so many days of 20 turns, with a camera and a taught word a week.
func driven(days int) input {
	return input{counted(days, "days") + " of profile", ".profile", func(_ *bench, path string) error {
		entries, err := commandEntries()
		if err != nil {
			return err
		}
		p, err := profile.Open(path, func(error) {}) // Close returns it too
		if err != nil {
			return err
		}
		random, memory := rand.New(rand.NewPCG(1, 1)), reaction.Memory{Model: reaction.FirstDay()}
		for turn := range 20 * days {
			words := grammars.Split(entries[random.IntN(1+random.IntN(len(entries)))].Text)
			effects := dialog.Effects{Verdicts: []dialog.Verdict{{Turn: turn, Kind: dialog.Accepted, Words: words}}}
			if turn%140 == 0 {
				effects.Taught = &dialog.Alias{Word: madeUpWord(9000 + turn), Means: []string{"okno"}}
			}
			if p.Record(effects); turn < 1000 { // by when the detector's memory is full
				memory.Add(reaction.Sample{Face: noiseSteps(random, 25, reaction.FaceWidth), Voice: noiseSteps(random, 40, prosody.ContourWidth), Error: turn%10 == 0})
			}
		}
		data, err := json.Marshal(memory)
		p.Put("detector", data)
		return errors.Join(err, p.Close())
	}}
}

func noiseSteps(random *rand.Rand, n, width int) (steps [][]float64) {
	for range n {
		step := make([]float64, width)
		for i := range step {
			step[i] = random.NormFloat64()
		}
		steps = append(steps, step)
	}
	return steps
}
