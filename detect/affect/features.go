package affect

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"povel/detect/prosody"
	"povel/internal/linear"
)

const (
	cepstra    = 12
	bandGroups = 8
	// prosodic is how many of the features are the paper's: of pitch, energy and rate.
	prosodic = 13
	features = prosodic + 7 + 7 + 4 + 3*cepstra + bandGroups
)

// describe returns the features of a phrase. None changes with the gain.
func describe(p prosody.Phrase) []float64 {
	voiced := func(value func(prosody.Frame) float64) []float64 {
		return prosody.Track(p.Voiced, func(f prosody.Frame) (float64, bool) { return value(f), true })
	}
	m, quantile := p.Measures, prosody.Quantile
	pitch := voiced(func(f prosody.Frame) float64 { return prosody.Semitones(f.Pitch) })
	energy := voiced(func(f prosody.Frame) float64 { return f.Intensity })
	periodicity := voiced(func(f prosody.Frame) float64 { return -math.Log(1.01 - f.Periodicity) })
	formant := voiced(func(f prosody.Frame) float64 { return prosody.Semitones(max(f.Formant, 100)) })
	glides, swells := changes(pitch), changes(energy)
	glides = slices.DeleteFunc(glides, func(step float64) bool { return math.Abs(step) > 2 }) // from one syllable to the next
	bands, shape := spectra(p.Voiced)
	time := floats.Span(make([]float64, len(pitch)), -1, 1)
	x := slices.Concat([]float64{
		m[prosody.Pitch], m[prosody.PitchRange], quantile(0.15, pitch), quantile(0.5, pitch[len(pitch)*4/5:]) - m[prosody.Pitch],
		quantile(0.2, glides), quantile(0.5, glides), quantile(0.8, glides),
		m[prosody.Dynamics], stat.PopStdDev(energy, nil), quantile(0.1, swells), quantile(0.9, swells), m[prosody.Rate], m[prosody.Pauses],
	}, []float64{ // the voice's quality
		m[prosody.Tilt], m[prosody.Formant], quantile(0.85, formant), quantile(0.15, formant),
		stat.Mean(periodicity, nil), stat.PopStdDev(periodicity, nil), float64(len(p.Voiced)) / float64(len(p.Frames)),
	}, melody(time, pitch, glides), []float64{ // how pitch, loudness and brightness move together, which tells anger from joy
		stat.Correlation(pitch, energy, nil), stat.Correlation(shape[0], energy, nil), stat.Correlation(pitch, shape[0], nil), slope(time, energy),
	})
	_, wholeShape := spectra(p.Frames)
	for k, track := range shape {
		mean, deviation := stat.PopMeanStdDev(track, nil)
		x = append(x, mean, deviation, meanSize(changes(wholeShape[k])))
	}
	for group := range slices.Chunk(bands, prosody.NumBands/bandGroups) {
		var sum float64
		for _, band := range group {
			sum += stat.PopStdDev(band, nil)
		}
		x = append(x, sum)
	}
	for i, v := range x {
		if math.IsNaN(v) { // of a tone that never changes
			x[i] = 0
		}
	}
	return x
}

// melody describes the course of the pitch, over a time from -1 to 1.
func melody(time, pitch, glides []float64) []float64 {
	var rises float64
	for _, step := range glides {
		rises += float64(linear.Class(step > 0))
	}
	return []float64{
		slope(time, pitch), slope(floats.MulTo(make([]float64, len(time)), time, time), pitch), time[floats.MaxIdx(pitch)],
		stat.Mean(pitch[:len(pitch)/5], nil) - prosody.Quantile(0.5, pitch), rises / float64(len(glides)), meanSize(glides), meanSize(changes(glides)),
	}
}

func slope(x, y []float64) float64 { return stat.Covariance(x, y, nil) / stat.Variance(x, nil) }

func meanSize(values []float64) float64 { return floats.Norm(values, 1) / float64(len(values)) }

func changes(values []float64) (steps []float64) {
	for i := 1; i < len(values); i++ {
		steps = append(steps, values[i]-values[i-1])
	}
	return steps
}

// spectra returns the course of each band's log power, and of each mel cepstrum from the first on; the zeroth is the gain.
func spectra(frames []prosody.Frame) (bands, shape [][]float64) {
	bands, shape = linear.Matrix(prosody.NumBands, len(frames), 0), linear.Matrix(cepstra, len(frames), 0)
	for t, f := range frames {
		floor := 1e-5*slices.Max(f.Bands[:]) + 1e-20
		for b, power := range f.Bands {
			bands[b][t] = math.Log(power + floor)
		}
	}
	for k, track := range shape {
		for b, band := range bands {
			floats.AddScaled(track, math.Cos(math.Pi*float64(k+1)*(float64(b)+0.5)/prosody.NumBands), band)
		}
	}
	return bands, shape
}
