package dropin

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"povel/asr/mfcc"
	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
	"povel/internal/julius/param"
	"povel/internal/julius/result"
)

func (s *session) lineStyle(p *process) result.Style {
	return result.Style{Quiet: s.cfg.Quiet, SeparateScore: s.cfg.SeparateScore && p.Language.IsNGram(), Grammar: len(p.grammars) > 1}
}

func (s *session) messageStyle(p *process) module.Style {
	st := module.Style{
		Fields: s.cfg.Fields, Unescaped: s.cfg.Unescaped, SeparateScore: s.lineStyle(p).SeparateScore, Grammar: !p.Language.IsNGram(),
	}
	if len(s.processes) > 1 {
		st.ID, st.Name = p.ID, p.Name
	}
	return st
}

func (s *session) heading(p *process) string {
	if len(s.processes) == 1 {
		return ""
	}
	return fmt.Sprintf("[#%d %s]\n", p.ID, p.Name)
}

// reportFirstPass gives the best sentence where Julius gives its first guess.
func (s *session) reportFirstPass(p *process, r result.Result) {
	if p.Progress {
		s.print("\r")
	}
	if r.Status == result.Recognized {
		s.print(s.heading(p) + s.lineStyle(p).FirstPass(&r.Sentences[0]))
		s.send(s.messageStyle(p).FirstPass(&r.Sentences[0]))
	}
}

func (s *session) report(results map[*process]result.Result) {
	for _, p := range s.processes {
		r, ok := results[p]
		if !ok {
			continue
		}
		style := s.lineStyle(p)
		s.print(s.heading(p) + style.Lines(r))
		if s.cfg.Module {
			s.send(s.messageStyle(p).Final(r))
		}
		if s.cfg.OutFile && s.cfg.Input <= jconf.AudioFiles {
			style.Quiet, style.SeparateScore = false, p.Language.IsNGram()
			s.saved.WriteString(s.heading(p) + style.Lines(r))
		}
	}
}

// saveResult writes the .out file, with the results of every utterance cut from the input file.
func (s *session) saveResult() {
	if s.saved.Len() == 0 {
		return
	}
	defer s.saved.Reset()
	path := strings.TrimSuffix(s.name, filepath.Ext(s.name)) + ".out"
	if path == s.name {
		path += ".out"
	}
	if err := atomicfile.WriteString(path, s.saved.String()); err != nil {
		s.warn(err)
	} else {
		s.notef("result written to %q\n", path)
	}
}

func (s *session) saveScores() {
	at := slices.IndexFunc(s.processes, func(p *process) bool { return p.runs() && len(p.decoders) > 0 && p.front.frames > 0 })
	if s.cfg.ScoreFile == "" || at < 0 {
		return
	}
	p := s.processes[at]
	file := param.File{Kind: mfcc.User, Dim: len(p.front.model.States), Period: p.front.milliseconds(10_000)}
	for frame := range p.front.frames {
		file.Values = append(file.Values, p.decoders[0].StateScores(frame)...)
	}
	s.fail(atomicfile.Write(s.cfg.ScoreFile, file.Write))
}

// record saves the utterance under the time of day, and a number if that name is taken.
func (s *session) record() {
	if s.cfg.RecordDir == "" || len(s.samples) == 0 {
		return
	}
	stem := filepath.Join(s.cfg.RecordDir, time.Now().Format("2006.0102.150405"))
	path := stem + ".wav"
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d.wav", stem, n)
	}
	s.fail(atomicfile.Write(path, func(w io.Writer) error { return audio.WriteWAV(w, s.samples, s.fronts[0].SampleRate) }))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
