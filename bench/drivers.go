package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"povel"
	"povel/dialog"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/wer"
)

func init() {
	onRoad("listen-repair", benchRepair)
	onRoad("listen-week", benchWeek)
}

const maxTurns = 3

// A driver is a simulated one who knows what they want and understands every reply.
type driver struct {
	*road
	*drive.Cabin
	options dialog.Options
	random  *rand.Rand
	car     map[string]any
	events  []dialog.Event // of the task in hand
	effects dialog.Effects // of the last turn
	story   string
	ordered []povel.Command
	taught  map[int][]string // by turn
}

func (r *road) newDriver(options dialog.Options, seed uint64) *driver {
	return &driver{road: r, options: options, random: rand.New(rand.NewPCG(seed, 0)), taught: map[int][]string{}}
}

func (d *driver) observe(n headunit.Notice) {
	if n.Car != nil {
		d.car = n.Car.State
	}
	if n.Turn == nil {
		return
	}
	d.events = append(d.events, n.Turn.Event)
	if n.Turn.Event.Heard != nil {
		d.effects, d.ordered = n.Turn.Effects, commandsOf(n.Turn.Effects)
		d.story += fmt.Sprintf(" %q (%.2f): %s", n.Turn.Text, d.effects.Confidence, d.effects.Reply)
	}
	for _, v := range n.Turn.Effects.Verdicts {
		d.taught[v.Turn] = v.Words
	}
}

func commandsOf(e dialog.Effects) (commands []povel.Command) {
	for _, order := range e.Orders {
		commands = append(commands, order.Command)
	}
	return commands
}

// wouldOrder tells what some typed turns would set off now. That is how the driver understands a read-back.
func (d *driver) wouldOrder(texts ...string) (commands []povel.Command) {
	shadow := dialog.New(d.engine.Grammar(), d.options)
	for _, e := range d.events {
		shadow.Handle(e)
	}
	for _, text := range texts {
		commands = append(commands, commandsOf(shadow.Handle(dialog.Event{Time: d.Unit.Now(), Heard: dialog.Typed(text)}))...)
	}
	return commands
}

// say says one of the recordings whose label is a command.
func (d *driver) say(clips []clip, command povel.Command) {
	clips = slices.DeleteFunc(slices.Clone(clips), func(c clip) bool { return !sameCommands(c.label, []povel.Command{command}) })
	d.sayClip(clips[d.random.IntN(len(clips))])
}

func (d *driver) sayClip(c clip) {
	if !d.Status.Listening {
		d.Tap()
	}
	d.effects, d.ordered = dialog.Effects{}, nil
	d.Say(withoutTail(c.samples))
	end := d.Unit.Now() + 7
	d.Until(func() bool { return d.effects.Reply != "" || d.Unit.Now() > end })
	d.Wait(0.7)
}

// An attempt is how a task went.
type attempt struct{ possible, firstTry, done, harmed bool }

// attempt says a command, and then yes, no, undo or the command again, as each reply calls for.
func (d *driver) attempt(task clip) (a attempt) {
	want := task.label[0]
	d.events, d.story = []dialog.Event{{Time: d.Unit.Now(), State: d.car}}, ""
	isRight := func(commands []povel.Command) bool { return slices.ContainsFunc(commands, want.Equal) }
	word := func(action string) povel.Command { return povel.Command{Device: "dialog", Action: action} }
	if a.possible = isRight(d.wouldOrder(task.text, "áno")); !a.possible {
		return a // a question, or the car's state forbids it
	}
	readBack := d.wouldOrder(task.text) == nil
	d.sayClip(task)
	a.firstTry = isRight(d.ordered) || readBack && isRight(d.wouldOrder("áno"))
	for turn := 1; turn < maxTurns && !isRight(d.ordered); turn++ {
		switch onYes := d.wouldOrder("áno"); {
		case d.ordered != nil && !a.harmed:
			a.harmed = true
			d.say(d.others, word("undo"))
		case isRight(onYes):
			d.say(d.others, word("yes"))
		default:
			d.say(d.commands, want)
		}
	}
	a.done = isRight(d.ordered)
	if d.effects.Asking {
		d.Unit.Type("zrušiť")
	}
	noise := d.Noise
	d.Noise = nil // silence is quicker to simulate
	d.Wait(28)    // so that the next task is no follow-up
	d.Noise = noise
	d.Wait(3.5)
	return a
}

// heavyNoise finds the noise in which a fifth of commands are missed or would need confirming.
func (r *road) heavyNoise() (snr float64, err error) {
	for snr = 8; snr > -10; snr-- {
		if _, right, err := r.transcribe(r.engine, r.commands, snr, 3); err != nil || right <= 0.8 {
			return snr, err
		}
	}
	return snr, nil
}

// transcribe returns the word error rate and the share of commands right on every so many clips.
func (r *road) transcribe(engine *povel.Engine, clips []clip, snr float64, every int) (errors, right float64, err error) {
	listener, err := engine.NewListener()
	if err != nil {
		return 0, 0, err
	}
	defer listener.Close()
	noise := atLevel(r.noise, snr)
	var pairs []wer.Pair
	for i := 0; i < len(clips); i += every {
		mixed := slices.Clone(clips[i].samples)
		for j := range mixed {
			mixed[j] += noise[(i*12345+j)%len(noise)]
		}
		if err := listener.Feed(mixed); err != nil {
			return 0, 0, err
		}
		result, err := listener.Finish()
		if err != nil {
			return 0, 0, err
		}
		if pairs = append(pairs, wer.Pair{ID: fmt.Sprint(i), Ref: clips[i].text, Hyp: result.Text}); sameCommands(result.Commands, clips[i].label) {
			right++
		}
	}
	return wer.Measure(pairs, wer.Options{}).WER, right / float64(len(pairs)), nil
}

func benchRepair(b *bench, r *road) error {
	snr, err := r.heavyNoise()
	for _, off := range []bool{false, true} {
		if err != nil {
			break
		}
		d := r.newDriver(dialog.Options{NoRepair: off}, 1)
		var all []attempt
		err = r.drive(headunit.Config{Dialog: d.options, NoLearning: true}, snr, d.observe, func(c *drive.Cabin) {
			d.Cabin = c
			for _, task := range r.commands {
				if a := d.attempt(task); a.possible {
					if all = append(all, a); !a.done && !off {
						b.note("  failed %q:%s", task.text, d.story)
					}
				}
			}
		})
		share := func(is func(attempt) bool) float64 {
			return 100 - 100*float64(len(slices.DeleteFunc(slices.Clone(all), is)))/float64(len(all))
		}
		b.note("%d tasks at %v dB, repair %s: %.1f%% at the first try, %.1f%% within three turns, %.1f%% with a wrong act on the way",
			len(all), snr, map[bool]string{false: "on", true: "off"}[off], share(func(a attempt) bool { return a.firstTry }),
			share(func(a attempt) bool { return a.done }), share(func(a attempt) bool { return a.harmed }))
	}
	return err
}

// benchWeek drives for seven days with thirty favourite commands. After some days
// the recogniser is tried, in other noise, on those and on all that were never said.
func benchWeek(b *bench, r *road) error {
	const snr, tasksADay = 0, 20
	var favourites, rare []clip
	for i, c := range r.commands {
		if i%7 == 0 {
			favourites = append(favourites, c)
		} else {
			rare = append(rare, c)
		}
	}
	var sentences [][]string
	for day := range 8 {
		if day > 0 {
			d := r.newDriver(dialog.Options{}, uint64(day))
			err := r.drive(headunit.Config{Sentences: sentences}, snr, d.observe, func(c *drive.Cabin) {
				d.Cabin = c
				for range tasksADay {
					d.attempt(favourites[d.random.IntN(len(favourites))])
				}
			})
			if err != nil {
				return err
			}
			for turn := range maxTurns*tasksADay + tasksADay + 1 {
				if d.taught[turn] != nil {
					sentences = append(sentences, d.taught[turn])
				}
			}
		}
		if !slices.Contains([]int{0, 1, 3, 7}, day) {
			continue
		}
		engine := r.engine.Adapted(povel.Habits{Sentences: sentences})
		errors, right, err := r.transcribe(engine, slices.Repeat(favourites, 3), snr, 1)
		if err != nil {
			return err
		}
		b.note("day %d, %d sentences learnt: favourites have WER %.1f%%, %.1f%% of commands right", day, len(sentences), 100*errors, 100*right)
		if day%7 == 0 {
			if errors, right, err = r.transcribe(engine, rare, snr, 1); err != nil {
				return err
			}
			b.note("day %d: the %d commands never said have WER %.1f%%, %.1f%% right", day, len(rare), 100*errors, 100*right)
		}
	}
	return nil
}
