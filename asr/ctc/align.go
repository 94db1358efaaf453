package ctc

import (
	"math"

	"povel/asr"
	"povel/asr/search"
)

// A network marks a phone with a spike of a frame or two. These are the most
// seconds that a word is taken to reach beyond its outer spikes.
const (
	leadSeconds  = 0.06
	trailSeconds = 0.12
)

// A sound is a phone with the frames of its spike. It has none if it merged
// with the last phone of the word before.
type sound struct {
	phone      uint8
	start, end int
}

// A stretch is a word and the frames that the search gave it.
type stretch struct {
	label      int32
	start, end int
	joined     uint8 // the phone of the word before, if that sounds up to start
}

// words describes a path. aligned remembers the words that other paths share with it.
func (d *Decoder) words(spans []search.Span, aligned map[stretch][]sound) []asr.Word {
	sounds := make([][]sound, len(spans))
	var before sound
	for i, s := range spans {
		key := stretch{label: s.Label, start: s.Start, end: s.End}
		if before.end == s.Start {
			key.joined = before.phone
		}
		if aligned[key] == nil {
			aligned[key] = d.align(key)
		}
		sounds[i] = aligned[key]
		before = sounds[i][len(sounds[i])-1]
	}
	words := make([]asr.Word, len(spans))
	for i, s := range spans {
		// The gaps reach to the neighbours' spikes, and the word at most to their middles.
		own := sounds[i]
		from, to := 0, d.frames.Len()
		earliest, latest := float64(from), float64(to)
		if i > 0 {
			from = sounds[i-1][len(sounds[i-1])-1].end
			earliest = float64(from+own[0].start) / 2
		}
		if i+1 < len(spans) {
			to = sounds[i+1][0].start
			latest = float64(own[len(own)-1].end+to) / 2
		}
		phones, fit := d.g.cover(own, earliest, latest), d.g.opts.Confidence.of(d.fit(own, from, to))
		words[i] = asr.Word{
			Text: d.g.texts[s.Label], Start: phones[0].Start, End: phones[len(phones)-1].End, Phones: phones,
			Confidence: s.Posterior * fit, Fit: fit,
		}
	}
	return words
}

// cover widens spikes until they touch, within the frames earliest to latest.
func (g *Graph) cover(sounds []sound, earliest, latest float64) []asr.Phone {
	phones := make([]asr.Phone, len(sounds))
	start := max(earliest*g.frameSeconds, float64(sounds[0].start)*g.frameSeconds-leadSeconds)
	for i, s := range sounds {
		end := min(latest*g.frameSeconds, float64(s.end)*g.frameSeconds+trailSeconds)
		if i+1 < len(sounds) {
			end = float64(s.end+sounds[i+1].start) / 2 * g.frameSeconds
		}
		phones[i] = asr.Phone{Name: g.phones[s.phone], Start: start, End: end}
		start = end
	}
	return phones
}

// align finds the spikes of a word by a search that allows nothing else. The
// main search has shown that there is a path.
func (d *Decoder) align(s stretch) []sound {
	var a alignment
	start := a.Junction()
	var final int32
	if phones := d.g.spelling(s.label); phones != nil {
		final = a.word(start, phones, s.joined, d.g.opts.MergePenalty)
	} else {
		final = a.anyPhones(start, len(d.g.phones), d.g.opts.UnknownPhonePenalty)
	}
	g, _ := a.Build(start, final) // every loop of an alignment has an emitting state
	exact := search.Options{Beam: math.MaxFloat32, MaxActive: math.MaxInt}
	var sounds []sound
	for _, span := range d.run(d.aligner, g, exact, s.start, s.end).Best().Spans {
		if span.Label != blank {
			sounds = append(sounds, sound{uint8(span.Label), s.start + span.Start, s.start + span.End})
		}
	}
	return sounds
}

// An alignment is a graph that labels each phone and each run of blanks.
type alignment struct{ search.Builder }

func (a *alignment) phone(from, to int32, phone uint8, weight float32) {
	s := a.Emitting(int32(phone), 0)
	a.Arc(from, s, weight)
	a.Mark(s, to, 0, search.None, int32(phone))
}

// pause adds blanks after from, and returns the junction after them.
func (a *alignment) pause(from int32, optional bool) int32 {
	to := a.Junction()
	a.phone(from, to, blank, 0)
	if optional {
		a.Arc(from, to, 0)
	}
	return to
}

func (a *alignment) word(start int32, phones []uint8, joined uint8, mergePenalty float32) int32 {
	at := start
	for i, p := range phones {
		next := a.Junction()
		a.phone(a.pause(at, i == 0 || p != phones[i-1]), next, p, 0)
		if i == 0 && p == joined && len(phones) > 1 {
			a.Mark(start, next, -mergePenalty, search.None, int32(p))
		}
		at = next
	}
	return a.pause(at, true)
}

func (a *alignment) anyPhones(start int32, phones int, penalty float32) int32 {
	before, after := a.pause(start, true), a.Junction()
	for p := blank + 1; p < phones; p++ {
		a.phone(before, after, uint8(p), -penalty)
	}
	final := a.pause(after, true)
	a.Arc(final, before, 0)
	return final
}
