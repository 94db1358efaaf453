package main

import (
	"math/rand/v2"
	"slices"

	"povel"
	"povel/grammars"
	"povel/internal/drive"
	"povel/internal/headunit"
)

func init() {
	onRoad("listen-endpoint", benchEndpoint)
	onRoad("listen-pauses", benchPauses)
}

// benchEndpoint measures, in audio time, how long the unit waits after a command.
func benchEndpoint(b *bench, r *road) error {
	for _, snr := range []float64{quiet, driving} {
		var all, closed, work []float64
		var heard *headunit.Utterance
		var blockBegan float64
		right := 0
		observe := func(n headunit.Notice) {
			switch {
			case n.Audio != nil:
				blockBegan = cpuSeconds()
			case n.Utterance != nil:
				heard = n.Utterance
			case n.Turn != nil && n.Turn.Event.Heard != nil:
				work = append(work, cpuSeconds()-blockBegan)
			}
		}
		err := r.drive(headunit.Config{NoLearning: true}, snr, observe, func(c *drive.Cabin) {
			for _, command := range r.commands {
				c.Tap()
				c.Say(withoutTail(command.samples))
				end := c.Unit.Now()
				heard = nil
				if c.Until(func() bool { return heard != nil || c.Unit.Now() > end+3 }); heard != nil && sameCommands(heard.Result.Commands, command.label) {
					right++
					if all = append(all, heard.End-end); r.isClosed(command) {
						closed = append(closed, heard.End-end)
					}
				}
				c.Unit.Type("zrušiť")
				c.Wait(0.5)
			}
		})
		if err != nil {
			return err
		}
		b.note("endpoint at %v dB: %d of %d right; last sound to endpoint: median %.0f ms, 95%% %.0f ms; on the %d that no word could extend: median %.0f ms, 95%% %.0f ms; endpoint to command: median %.0f, most %.0f CPU ms",
			snr, right, len(r.commands), 1000*quantile(all, 0.5), 1000*quantile(all, 0.95),
			len(closed), 1000*quantile(closed, 0.5), 1000*quantile(closed, 0.95), 1000*quantile(work, 0.5), 1000*quantile(work, 1))
	}
	return nil
}

func (r *road) isClosed(c clip) bool {
	return r.engine.Grammar().Outlook(grammars.Split(c.text)) == grammars.Closed
}

// benchPauses puts a pause of 300 to 600 ms between two words of each command.
func benchPauses(b *bench, r *road) error {
	listener, err := r.engine.NewListener()
	if err != nil {
		return err
	}
	defer listener.Close()
	random := rand.New(rand.NewPCG(1, 0))
	var paused []clip
	for _, command := range r.commands {
		if err := listener.Feed(command.samples); err != nil {
			return err
		}
		result, err := listener.Finish()
		if err != nil {
			return err
		}
		// The last gap is the hardest, since what comes before it is often a command already.
		if words := result.Words; len(words) > 1 && sameCommands(result.Commands, command.label) {
			for _, gap := range slices.Compact([]int{1 + random.IntN(len(words)-1), len(words) - 1}) {
				at := int((words[gap-1].End + words[gap].Start) / 2 * povel.SampleRate)
				pause := make([]float32, int((0.3+0.3*random.Float64())*povel.SampleRate))
				paused = append(paused, clip{command.text, withoutTail(slices.Concat(command.samples[:at], pause, command.samples[at:])), command.label})
			}
		}
	}
	for _, snr := range []float64{quiet, driving} {
		if err := countEarly(b, r, paused, snr); err != nil {
			return err
		}
	}
	return nil
}

func countEarly(b *bench, r *road, paused []clip, snr float64) error {
	var heard *headunit.Utterance
	observe := func(n headunit.Notice) {
		if heard == nil {
			heard = n.Utterance
		}
	}
	cut, fired, wrong := 0, 0, 0
	err := r.drive(headunit.Config{NoLearning: true}, snr, observe, func(c *drive.Cabin) {
		for _, command := range paused {
			c.Tap()
			heard = nil
			if c.Say(command.samples); heard != nil {
				if cut++; len(heard.Result.Commands) > 0 {
					if fired++; !sameCommands(heard.Result.Commands, command.label) {
						wrong++
					}
					b.note("  at %v dB %q fired as %q", snr, command.text, heard.Result.Text)
				}
			}
			c.Unit.Type("zrušiť")
			c.Wait(0.3)
		}
	})
	b.note("pauses at %v dB: of %d, %d were cut off, %d fired early (%.1f%%), %d of them as another command", snr, len(paused), cut, fired, 100*float64(fired)/float64(len(paused)), wrong)
	return err
}
