package headunit

import (
	"slices"

	"povel/asr/ctc"
	"povel/asr/network"
	"povel/grammars"
	"povel/internal/echo"
)

const (
	wakeMisfit = 1.7 // the most that the wake phrase may have; see ctc.Spot
	midMisfit  = 1.0 // and if other speech runs into it
	echoMisfit = 1.2 // and words in what the loudspeakers played
	wakeOnset  = 7   // blocks before the phrase in which a phone is its own first, misheard
	wakeSettle = 6   // blocks in which no better end of the phrase came
)

// A wakeSpotter finds the wake phrases in the network's frames.
type wakeSpotter struct {
	spotters []*ctc.Spotter
	phrases  []string // of each spotter
	best     ctc.Spot
	phrase   string // of best; empty if there is none
}

func spottersOf(net *network.Model, g *grammars.Grammar, text string) (spotters []*ctc.Spotter) {
	for _, phones := range g.Pronounce(text) {
		if s := ctc.NewSpotter(net, phones); s != nil {
			spotters = append(spotters, s)
		}
	}
	return spotters
}

// listenFor changes the wake phrases. One that is being said is still found.
func (e *ear) listenFor(g *grammars.Grammar, phrases []string) {
	w := &e.wake
	w.spotters, w.phrases = nil, nil
	for _, phrase := range phrases {
		for _, s := range spottersOf(e.net, g, phrase) {
			w.spotters, w.phrases = append(w.spotters, s), append(w.phrases, phrase)
		}
	}
	from := max(w.best.End+1, e.scored-2*blocksPerSecond, e.now-keptBlocks, 0)
	w.reset(min(from, e.scored))
	for t := from; t < e.scored; t++ {
		w.step(e.at(t).scores)
	}
}

func (w *wakeSpotter) reset(frame int) {
	for _, s := range w.spotters {
		s.Reset(frame)
	}
}

// step takes the later of two ends that fit alike, so that a long last phone stays out of the command.
func (w *wakeSpotter) step(scores []float32) {
	for i, s := range w.spotters {
		if spot := s.Step(scores); spot.Misfit < wakeMisfit && (w.phrase == "" || spot.Misfit <= w.best.Misfit) {
			w.best, w.phrase = spot, w.phrases[i]
		}
	}
}

// woken reports whether someone in the car has just said a wake phrase, and where it ended.
func (e *ear) woken(g *grammars.Grammar) (end int, ok bool) {
	spot, phrase := e.wake.best, e.wake.phrase
	if phrase == "" || e.scored-spot.End < wakeSettle {
		return 0, false
	}
	e.wake.phrase = ""
	e.wake.reset(e.scored)
	if first := e.burstSince(max(spot.Start-beforeSpeech, 0)).first; spot.Misfit > midMisfit && first != never && first < spot.Start-wakeOnset {
		return 0, false
	}
	return spot.End + 1, e.voices(spot.Start, spot.End) >= leastVoice && !e.played(g, phrase, spot.Start, spot.End)
}

// played reports whether the loudspeakers said the words just before they were
// heard. It holds where the canceller does not: with distortion, or before it has learnt.
func (e *ear) played(g *grammars.Grammar, text string, start, end int) bool {
	const slack = 5
	from := max(start-echo.Reach-beforeSpeech, e.now-keptBlocks, 0)
	var reply, radio []float32
	for t := from; t < min(end+slack, e.now); t++ {
		reply, radio = append(reply, e.at(t).Reply[:]...), append(radio, e.at(t).Radio[:]...)
	}
	for _, source := range [][]float32{reply, radio} {
		if len(source) == 0 || slices.Max(source) < 0.001 {
			continue
		}
		frames := ctc.Scores(e.net.NewStream(), source)
		for _, s := range spottersOf(e.net, g, text) {
			s.Reset(from)
			for _, frame := range frames {
				if spot := s.Step(frame); spot.Misfit < echoMisfit && spot.Start >= start-echo.Reach && spot.Start <= start+slack {
					return true
				}
			}
		}
	}
	return false
}
