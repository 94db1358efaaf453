package dropin

import (
	"fmt"
	"time"

	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
	"povel/internal/julius/param"
	"povel/internal/julius/result"
)

// The samples after which an utterance is ended and another begun: Julius'
// limit for live input, and an hour at 16 kHz for input that is kept whole.
const (
	maxLive  = 320_000
	maxWhole = 57_600_000
)

// An utterance is the state of the one being heard.
type utterance struct {
	speaking  bool
	searching bool
	length    int       // in samples
	samples   []float32 // kept for -record only
}

// hear takes more of an utterance, or starts one.
func (s *session) hear(samples []float32) {
	limit := maxWhole
	if s.cfg.Realtime {
		limit = maxLive
	}
	for len(samples) > 0 && (s.speaking || s.active) {
		if !s.speaking {
			s.speaking = true
			s.sendInput("STARTREC")
			if s.cfg.Input == jconf.Microphone && !s.cfg.Module {
				s.notef("\r                    \r")
			}
		}
		part := samples[:min(len(samples), limit-s.length)]
		if s.length, samples = s.length+len(part), samples[len(part):]; s.cfg.RecordDir != "" {
			s.samples = append(s.samples, part...)
		}
		for _, f := range s.fronts {
			if s.cfg.Realtime {
				f.feed(part)
			} else {
				f.extractor.Gather(part)
			}
		}
		if len(samples) > 0 {
			s.endUtterance()
		}
	}
}

// decode passes one frame to the processes of a front.
func (s *session) decode(f *front, frame []float32) {
	if !s.searching {
		s.searching = true
		s.send(module.Empty("STARTRECOG"))
	}
	for _, p := range s.processes {
		if p.front != f || !p.runs() {
			continue
		}
		p.feed(frame)
		if p.Progress && f.frames%max(p.ProgressInterval/max(f.milliseconds(1), 1), 1) == 0 {
			partial := p.partial()
			s.print("\rpass1_best:" + result.Outputs(partial.Words))
			s.send(s.messageStyle(p).Partial(&partial, f.frames, time.Now()))
			s.fail(s.flush())
		}
	}
	f.frames++
}

func (s *session) endUtterance() {
	s.sendInput("ENDREC")
	s.record()
	if s.cfg.Realtime {
		for _, f := range s.fronts {
			f.finish()
		}
	} else {
		s.logf("STAT: %d samples (%.2f sec.)\n", s.length, float64(s.length)/float64(s.fronts[0].SampleRate))
		for _, f := range s.fronts {
			f.analyse()
		}
		s.search()
	}
	s.conclude()
}

func (s *session) takeAnalysed(file *param.File) {
	for _, f := range s.fronts {
		if err := f.adopt(file, s.cfg.AnyKind); err != nil {
			s.produced = true
			s.skip(fmt.Errorf("%s: %w", s.name, err))
			return
		}
	}
	s.search()
	s.conclude()
}

// search decodes an utterance that the fronts hold whole.
func (s *session) search() {
	s.sendLength((*front).held)
	s.verbose("### Recognition: 1st pass (LR beam)")
	for _, f := range s.fronts {
		f.passLast()
	}
}

func (s *session) sendLength(frames func(*front) int) {
	for i, f := range s.fronts {
		attributes := []any{"MFCCID", fmt.Sprintf("%02d", i+1), "FRAMES", frames(f), "MSEC", f.milliseconds(frames(f))}
		if len(s.fronts) == 1 {
			attributes = attributes[2:]
		}
		s.send(module.Empty("INPUTPARAM", attributes...))
	}
}

// conclude reports the results of an utterance whose frames have all been decoded.
func (s *session) conclude() {
	results := map[*process]result.Result{}
	for _, p := range s.processes {
		if p.runs() {
			results[p] = p.finish()
			s.reportFirstPass(p, results[p])
		}
	}
	s.send(module.Empty("ENDRECOG"))
	if s.cfg.Realtime {
		s.sendLength(func(f *front) int { return f.frames })
	}
	s.verbose("### Recognition: 2nd pass (RL heuristic best-first)")
	if rejection := s.rejection(); rejection != result.Recognized {
		for p := range results {
			results[p] = result.Result{Status: rejection}
		}
	}
	s.report(results)
	if s.cfg.Realtime {
		s.settle(results)
	}
	s.saveScores()
	s.forget()
	s.ready()
}

func (s *session) settle(results map[*process]result.Result) {
	for _, f := range s.fronts {
		recognized := true
		for p, r := range results {
			recognized = recognized && (p.front != f || r.Status == result.Recognized)
		}
		s.fail(f.settle(recognized))
	}
}

func (s *session) rejection() result.Status {
	switch length := s.fronts[0].milliseconds(s.fronts[0].frames); {
	case length > 0 && length < s.cfg.RejectShort:
		return result.TooShort
	case s.cfg.RejectLong >= 0 && length >= s.cfg.RejectLong:
		return result.TooLong
	}
	return result.Recognized
}

// abandon drops the utterance being heard, and tells the client so.
func (s *session) abandon() {
	if s.cutter != nil {
		s.cutter.reset()
	}
	if !s.speaking {
		return
	}
	s.searching = true // too late to announce
	results := map[*process]result.Result{}
	for _, f := range s.fronts {
		if s.cfg.Realtime {
			f.finish()
			s.fail(f.settle(false))
		} else {
			f.analyse() // so that the next utterance starts afresh
		}
	}
	for _, p := range s.processes {
		if p.runs() {
			p.reset()
			results[p] = result.Result{Status: result.Terminated}
		}
	}
	if s.cfg.Module {
		s.send(module.Empty("ENDRECOG"))
		s.report(results)
	}
	s.forget()
}

func (s *session) forget() {
	s.utterance, s.produced = utterance{samples: s.samples[:0]}, true
	for _, f := range s.fronts {
		f.frames = 0
	}
}
