package main

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"povel"
	"povel/internal/audio"
	"povel/internal/drive"
	"povel/internal/eval"
	"povel/internal/headunit"
)

const (
	speechPower = 4e-4 // of every clip, within the band that SNR is about
	driving     = 5    // dB
	quiet       = 40
)

// A clip is a recording at speechPower.
type clip struct {
	text    string
	samples []float32
	label   []povel.Command
}

// A road is what the head unit's benchmarks share.
type road struct {
	options  povel.Options
	engine   *povel.Engine
	noise    []float32
	commands []clip // for the car
	others   []clip // for the dialogue manager, or for nobody
}

// newRoad takes other acoustic weights from POVEL_AM, as bin/povel does.
func newRoad() (*road, error) {
	data, err := sharedData("")
	if err != nil {
		return nil, err
	}
	r := &road{options: povel.Options{Lists: filepath.Join(data, "commands", "lists"), AM: os.Getenv("POVEL_AM")}}
	if r.options.Network, err = r.options.LoadNetwork(); err != nil {
		return nil, err
	}
	if r.engine, err = povel.New(r.options); err != nil {
		return nil, err
	}
	if r.noise, err = audio.ReadFile(filepath.Join(data, "noise", "cabin.flac")); err != nil {
		return nil, err
	}
	clips, err := readClips("commands")
	for _, c := range clips {
		if len(c.label) == 1 && c.label[0].Device != "dialog" {
			r.commands = append(r.commands, c)
		} else {
			r.others = append(r.others, c)
		}
	}
	return r, err
}

func readClips(folder string) (clips []clip, err error) {
	dir, err := sharedData(folder)
	if err != nil {
		return nil, err
	}
	set, err := eval.ReadSet(filepath.Join(dir, "manifest.tsv"))
	if err != nil {
		return nil, err
	}
	for i, e := range set.Entries {
		samples, err := audio.ReadFile(e.Path)
		if err != nil {
			return nil, err
		}
		clips = append(clips, clip{e.Text, atLevel(samples, 0), set.Label(i)})
	}
	return clips, nil
}

// atLevel returns samples that lie some decibels below speechPower.
func atLevel(samples []float32, below float64) []float32 {
	gain := float32(math.Sqrt(speechPower/audio.BandPower(samples)) * math.Pow(10, -below/20))
	scaled := make([]float32, len(samples))
	for i, v := range samples {
		scaled[i] = gain * v
	}
	return scaled
}

// withoutTail cuts a clean clip after its last sound: the last 10 ms within 35 dB of the loudest.
func withoutTail(samples []float32) []float32 {
	const step = povel.SampleRate / 100
	var powers []float32
	for block := range slices.Chunk(samples, step) {
		var power float32
		for _, v := range block {
			power += v * v
		}
		powers = append(powers, power)
	}
	end, least := len(powers), slices.Max(powers)/3162
	for powers[end-1] < least {
		end--
	}
	return samples[:min(end*step, len(samples))]
}

// drive runs a head unit in cabin noise. Unless config names others, it has the road's options.
func (r *road) drive(config headunit.Config, snr float64, observe func(headunit.Notice), direct func(*drive.Cabin)) error {
	if config.Engine.Network == nil {
		config.Engine = r.options
	}
	c := drive.NewCabin()
	c.Noise = atLevel(r.noise, snr)
	return c.Run(context.Background(), config, observe, func() {
		c.Wait(3)
		direct(c)
	})
}

func sameCommands(a, b []povel.Command) bool { return slices.EqualFunc(a, b, povel.Command.Equal) }

func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1))]
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail on itself
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// onRoad adds a long benchmark of the head unit.
func onRoad(name string, run func(*bench, *road) error) {
	byName = append(byName, benchmark{name, func(b *bench) error {
		r, err := newRoad()
		if err != nil {
			return err
		}
		return run(b, r)
	}})
}
