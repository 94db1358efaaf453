package mfcc

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"povel/internal/rawfile"
)

// A Config holds the analysis settings. Each comment names Julius' option.
type Config struct {
	SampleRate      int     // -smpFreq, in hertz
	FrameSize       int     // -fsize, in samples
	FrameShift      int     // -fshift, in samples
	PreEmphasis     float64 // -preemph
	Channels        int     // -fbank
	Lifter          int     // -ceplif; 0 for none
	DeltaWindow     int     // -delwin, in frames on each side
	AccelWindow     int     // -accwin, in frames on each side
	LowFreq         int     // -lofreq, in hertz; negative for no limit
	HighFreq        int     // -hifreq, in hertz; negative for no limit
	RawEnergy       bool    // -rawe
	NormalizeEnergy bool    // -enormal
	EnergyScale     float64 // -escale
	SilenceFloor    float64 // -silfloor, in decibels
	ZeroMeanFrame   bool    // -zmeanframe
	UsePower        bool    // -usepower

	Warp, WarpLow, WarpHigh float64 // -vtln: the factor, 1 for none, and its cut-offs in hertz

	StripZeros   bool // the opposite of -nostrip
	RemoveOffset bool // -zmean

	NoiseFromStart    bool    // -sscalc: Whole subtracts the spectrum of each utterance's start
	NoiseMilliseconds int     // -sscalclen
	NoiseWeight       float64 // -ssalpha
	NoiseFloor        float64 // -ssfloor

	NormalizeVariance bool    // -cvn
	PriorWeight       float64 // -cmnmapweight, in frames
	StaticMean        bool    // -cmnstatic: use the loaded mean and variance as they are
	StaticVariance    bool    // -cvnstatic: use only the loaded variance as it is
	KeepPrior         bool    // -cmnnoupdate
}

// Default returns Julius' settings.
func Default() Config {
	return Config{
		SampleRate: 16000, FrameSize: 400, FrameShift: 160, PreEmphasis: 0.97, Channels: 24, Lifter: 22,
		DeltaWindow: 2, AccelWindow: 2, LowFreq: -1, HighFreq: -1, EnergyScale: 1, SilenceFloor: 50,
		Warp: 1, StripZeros: true, PriorWeight: 100, NoiseMilliseconds: 300, NoiseWeight: 2, NoiseFloor: 0.5,
	}
}

// ticks is the number of HTK's time units in a second.
const ticks = 1e7

func (c *Config) check() error {
	for _, limit := range []struct {
		name             string
		value, low, high int
	}{
		{"the sample rate", c.SampleRate, 1000, 384000},
		{"the frame size", c.FrameSize, 16, 4096},
		{"the frame shift", c.FrameShift, 1, c.FrameSize},
		{"the number of filterbank channels", c.Channels, 1, 512},
		{"the length of the noise in milliseconds", c.NoiseMilliseconds, 0, 60000},
		{"the delta window", c.DeltaWindow, 1, 100},
		{"the acceleration window", c.AccelWindow, 1, 100},
	} {
		if limit.value < limit.low || limit.value > limit.high {
			return fmt.Errorf("%s is %d; it must be from %d to %d", limit.name, limit.value, limit.low, limit.high)
		}
	}
	switch low, high := c.band(); {
	case low >= high || low >= float64(c.SampleRate)/2:
		return errors.New("the filterbank's low frequency must be below its high frequency and half the sample rate")
	case c.Warp != 1 && !(c.Warp >= 0.5 && c.Warp <= 2 && low <= c.WarpLow && c.WarpLow < c.WarpHigh && c.WarpHigh <= high):
		return fmt.Errorf("frequency warping needs a factor from 0.5 to 2 and rising cut-offs from %g to %g Hz", low, high)
	case c.PriorWeight < 0:
		return errors.New("the weight of the cepstral mean's prior is negative")
	}
	return nil
}

// band returns the edges of the filterbank in hertz.
func (c *Config) band() (low, high float64) {
	if high = float64(c.HighFreq); high < 0 {
		high = float64(c.SampleRate) / 2
	}
	return float64(max(c.LowFreq, 0)), high
}

// An option stores its arguments in targets. A switch has none, and calls set.
type option struct {
	targets []any
	set     func()
}

func (c *Config) options() map[string]option {
	values := func(targets ...any) option { return option{targets: targets} }
	flag := func(target *bool, value bool) option { return option{set: func() { *target = value }} }
	var period float64
	return map[string]option{
		"-smpFreq": values(&c.SampleRate), "-fsize": values(&c.FrameSize), "-fshift": values(&c.FrameShift),
		"-smpPeriod": {[]any{&period}, func() { c.SampleRate = int(ticks / max(period, 1)) }},
		"-preemph":   values(&c.PreEmphasis), "-fbank": values(&c.Channels), "-ceplif": values(&c.Lifter),
		"-delwin": values(&c.DeltaWindow), "-accwin": values(&c.AccelWindow),
		"-lofreq": values(&c.LowFreq), "-hifreq": values(&c.HighFreq),
		"-escale": values(&c.EnergyScale), "-silfloor": values(&c.SilenceFloor),
		"-vtln": values(&c.Warp, &c.WarpLow, &c.WarpHigh), "-cmnmapweight": values(&c.PriorWeight),
		"-sscalc": flag(&c.NoiseFromStart, true), "-sscalclen": values(&c.NoiseMilliseconds),
		"-ssalpha": values(&c.NoiseWeight), "-ssfloor": values(&c.NoiseFloor),
		"-rawe": flag(&c.RawEnergy, true), "-norawe": flag(&c.RawEnergy, false),
		"-enormal": flag(&c.NormalizeEnergy, true), "-noenormal": flag(&c.NormalizeEnergy, false),
		"-zmeanframe": flag(&c.ZeroMeanFrame, true), "-nozmeanframe": flag(&c.ZeroMeanFrame, false),
		"-usepower": flag(&c.UsePower, true), "-nousepower": flag(&c.UsePower, false),
		"-nostrip": flag(&c.StripZeros, false),
		"-zmean":   flag(&c.RemoveOffset, true), "-nozmean": flag(&c.RemoveOffset, false),
		"-cvn": flag(&c.NormalizeVariance, true), "-nocvn": flag(&c.NormalizeVariance, false),
		"-cmnnoupdate": flag(&c.KeepPrior, true), "-cmnupdate": flag(&c.KeepPrior, false),
		"-cmnstatic": flag(&c.StaticMean, true), "-cvnstatic": flag(&c.StaticVariance, true),
	}
}

// Set applies one of Julius' options. To get Julius' precedence, start from the
// model's own settings or Default, read any HTK configuration, and call Set last.
func (c *Config) Set(name string, args ...string) error {
	o, ok := c.options()[name]
	if !ok {
		return fmt.Errorf("%s is not an analysis option", name)
	}
	if len(args) != len(o.targets) {
		return fmt.Errorf("%s takes %d values, not %d", name, len(o.targets), len(args))
	}
	for i, arg := range args {
		if err := store(o.targets[i], arg); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if o.set != nil {
		o.set()
	}
	return nil
}

func store(target any, text string) error {
	if flag, ok := target.(*bool); ok {
		text = strings.ToUpper(text)
		*flag = strings.HasPrefix(text, "T")
		if !*flag && !strings.HasPrefix(text, "F") {
			return fmt.Errorf("%q is neither T nor F", text)
		}
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= math.MaxInt32) {
		return fmt.Errorf("%q is not a number in range", text)
	}
	switch target := target.(type) {
	case *int:
		*target = int(value)
	case *float64:
		*target = value
	}
	return nil
}

// ReadHTKConfig applies an HCopy configuration, as -htkconf does: what the file
// leaves unset takes HTK's default, and the kind and size still come from the model.
func (c *Config) ReadHTKConfig(path string) error {
	c.PreEmphasis, c.Channels, c.Lifter, c.DeltaWindow, c.AccelWindow = 0.97, 20, 22, 2, 2
	c.RawEnergy, c.NormalizeEnergy, c.EnergyScale, c.SilenceFloor = true, true, 0.1, 50
	c.LowFreq, c.HighFreq, c.Warp, c.ZeroMeanFrame, c.UsePower = -1, -1, 1, false, false
	period, window, shift, hamming := 625.0, 256000.0, 100000.0, true
	targets := map[string]any{
		"SOURCERATE": &period, "WINDOWSIZE": &window, "TARGETRATE": &shift, "USEHAMMING": &hamming,
		"ZMEANSOURCE": &c.ZeroMeanFrame, "USEPOWER": &c.UsePower, "PREEMCOEF": &c.PreEmphasis,
		"NUMCHANS": &c.Channels, "CEPLIFTER": &c.Lifter, "DELTAWINDOW": &c.DeltaWindow, "ACCWINDOW": &c.AccelWindow,
		"LOFREQ": &c.LowFreq, "HIFREQ": &c.HighFreq, "RAWENERGY": &c.RawEnergy, "ENORMALISE": &c.NormalizeEnergy,
		"ESCALE": &c.EnergyScale, "SILFLOOR": &c.SilenceFloor,
		"WARPFREQ": &c.Warp, "WARPLCUTOFF": &c.WarpLow, "WARPUCUTOFF": &c.WarpHigh,
	}
	err := rawfile.FileLines(path, rawfile.Settings, func(_ int, line string) error {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(strings.Replace(line, "=", " ", 1))
		if len(fields) < 2 || targets[strings.ToUpper(fields[0])] == nil {
			return nil
		}
		if err := store(targets[strings.ToUpper(fields[0])], strings.Trim(fields[1], `"`)); err != nil {
			return fmt.Errorf("%s: %w", fields[0], err)
		}
		switch {
		case !hamming:
			return errors.New("USEHAMMING must be T: no other window is supported")
		case period < 1:
			return errors.New("SOURCERATE must be at least 1")
		}
		return nil
	})
	c.SampleRate, c.FrameSize, c.FrameShift = int(ticks/period), int(window/period), int(shift/period)
	return err
}
