package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"povel"
	"povel/internal/audio"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/voice"
)

func init() {
	onRoad("listen-wake", benchWake)
	onRoad("listen-chatter", benchChatter)
}

// benchWake has espeak-ng, which the network was trained on, say the stock wake
// phrases. No other voice at hand says them, so for voices that the network has
// never heard, their own recordings of that length are made wake phrases.
func benchWake(b *bench, r *road) error {
	var stock []clip
	for _, variant := range []string{"m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "klatt"} {
		for _, speed := range []int{130, 160, 190} {
			for _, phrase := range r.engine.Grammar().Phrases("wake") {
				samples, err := (voice.Espeak + voice.Synthesiser(fmt.Sprintf(" -v sk+%s -s %d", variant, speed))).Say(context.Background(), phrase)
				if err != nil {
					return missing("espeak-ng")
				}
				stock = append(stock, clip{text: phrase, samples: atLevel(samples, 0)})
			}
		}
	}
	if err := countWakes(b, r, "espeak-ng", stock); err != nil {
		return err
	}
	for _, folder := range []string{"commands", "sentences", "human-words"} {
		clips, err := readClips(folder)
		if err != nil {
			return err
		}
		clips = slices.DeleteFunc(clips, func(c clip) bool {
			ways := r.engine.Grammar().Pronounce(c.text)
			return len(ways) == 0 || len(ways[0]) < 8 || len(ways[0]) > 12
		})
		if err := countWakes(b, r, folder, clips); err != nil {
			return err
		}
	}
	return nil
}

func countWakes(b *bench, r *road, name string, clips []clip) error {
	config := headunit.Config{Engine: r.options, NoLearning: true}
	config.Engine.Dictionaries = []string{b.scratch("wake.yaml")}
	var phrases []string
	for _, c := range clips {
		phrases = append(phrases, strings.ToLower(c.text))
	}
	phrases = slices.Compact(slices.Sorted(slices.Values(phrases)))
	if err := os.WriteFile(b.scratch("wake.yaml"), []byte("format: 1\nwords:\n  wake: ["+strings.Join(phrases, ", ")+"]\n"), 0o600); err != nil {
		return err
	}
	woke, repeats := 0, 1+100/len(clips)
	err := r.drive(config, driving, func(headunit.Notice) {}, func(c *drive.Cabin) {
		for _, phrase := range slices.Repeat(clips, repeats) {
			c.Say(phrase.samples)
			if c.Wait(0.6); c.Status.Listening {
				woke++
			}
			c.Unit.Type("zrušiť")
			c.Wait(1.3)
		}
	})
	b.note("wake phrase while driving, %s: %d of %d (%d recordings)", name, woke, repeats*len(clips), len(clips))
	return err
}

// benchChatter plays speech that has no wake phrase, among it real commands,
// for two hours. It also times the wait in noise alone, and with a radio to cancel.
func benchChatter(b *bench, r *road) error {
	speech := slices.Concat(r.commands, r.others)
	for _, folder := range []string{"sentences", "human-words"} {
		clips, err := readClips(folder)
		if err != nil {
			return err
		}
		speech = append(speech, clips...)
	}
	german, _ := filepath.Glob(filepath.Join(r.options.Lists, "..", "..", "emotion", "audio", "*")) // the pattern is sound
	for _, path := range german {
		samples, err := audio.ReadFile(path)
		if err != nil {
			return err
		}
		speech = append(speech, clip{text: filepath.Base(path), samples: atLevel(samples, 0)})
	}
	wakes, orders, listening, said := 0, 0, false, ""
	observe := func(n headunit.Notice) {
		if n.Status != nil {
			if n.Status.Listening && !listening {
				wakes++
				b.note("  listening after %q", said)
			}
			listening = n.Status.Listening
		} else if n.Turn != nil {
			orders += len(n.Turn.Effects.Orders)
		}
	}
	random := rand.New(rand.NewPCG(1, 0))
	return r.drive(headunit.Config{NoLearning: true}, driving, observe, func(c *drive.Cabin) {
		share := func(work func()) float64 {
			cpu, start := cpuSeconds(), c.Unit.Now()
			work()
			return 100 * (cpuSeconds() - cpu) / (c.Unit.Now() - start)
		}
		idle := share(func() { c.Wait(120) })
		for _, talk := range speech[len(speech)-40:] {
			c.Radio = append(c.Radio, talk.samples...)
		}
		radio := share(func() { c.Until(func() bool { return len(c.Radio) == 0 }) })
		talking := share(func() {
			for i, end := 0, c.Unit.Now()+2*3600; c.Unit.Now() < end; i++ {
				if i%len(speech) == 0 { // each round has another order and noise
					random.Shuffle(len(speech), func(i, j int) { speech[i], speech[j] = speech[j], speech[i] })
					c.Noise = atLevel(r.noise, []float64{driving, 20, 0, 10}[i/len(speech)%4])
				}
				said = speech[i%len(speech)].text
				c.Say(speech[i%len(speech)].samples)
				c.Wait(random.Float64())
			}
		})
		b.note("waiting, share of a core with the simulation: %.2f%% in noise, %.2f%% with the radio, %.2f%% with talk", idle, radio, talking)
		b.note("2 h of other speech (%.0f min of recordings): %d false wakes or questions, %d false commands", minutesOf(speech), wakes, orders)
	})
}

func minutesOf(clips []clip) (minutes float64) {
	for _, c := range clips {
		minutes += float64(len(c.samples)) / povel.SampleRate / 60
	}
	return minutes
}
