package dropin

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"povel/internal/julius/adinnet"
	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
)

// A session is one run: the models, and how far the input has come.
type session struct {
	*console
	fronts    []*front
	processes []*process
	cutter    *cutter // nil unless the input is cut at silences
	utterance

	open     bool            // a file or an audio client is there
	name     string          // the file
	speaker  io.Writer       // the audio client, or nil
	produced bool            // this file has given a result
	saved    strings.Builder // those results, for -outfile
	greeted  bool            // a module client has been there
	active   bool            // the module client wants recognition
	online   bool            // what it was last told
	client   io.WriteCloser
	current  *process // the one that grammar commands go to
	onChange string   // what a change of grammar does to an utterance

	events  chan event    // from the input, in module mode
	handled chan struct{} // lets the input go on
	backlog bool

	files   int
	skipped bool
	err     error // the first fault that ends the run
}

func newSession(cfg *jconf.Config, c *console) (*session, error) {
	s := &session{console: c, active: true}
	for _, search := range cfg.Searches {
		if _, err := s.addProcess(search); err != nil {
			return nil, err
		}
	}
	s.current = s.processes[0]
	if !cfg.Module && !slices.ContainsFunc(s.processes, (*process).runs) {
		return nil, jconf.UsageError{Err: errors.New("no process is active and has a grammar, and without -module none will be")}
	}
	if cfg.CutSilence && cfg.Input >= jconf.AudioFiles {
		s.cutter = newCutter(cfg.Cut, s.fronts[0].SampleRate, s.hear, s.endUtterance)
	}
	if cfg.RecordDir != "" {
		if _, err := os.ReadDir(cfg.RecordDir); err != nil {
			return nil, fmt.Errorf("-record: %w", err)
		}
	}
	return s, nil
}

func (s *session) addProcess(search *jconf.Search) (*process, error) {
	at := slices.IndexFunc(s.fronts, func(f *front) bool { return f.Acoustic == search.Acoustic })
	if at < 0 {
		f, err := newFront(search.Acoustic, s.cfg.Input, s.decode)
		if err != nil {
			return nil, err
		}
		if at, s.fronts = len(s.fronts), append(s.fronts, f); f.SampleRate != s.fronts[0].SampleRate {
			return nil, fmt.Errorf("-AM %s: all acoustic models must have one sample rate", f.Name)
		}
	}
	p, err := newProcess(search, s.fronts[at], s.console)
	if err == nil {
		s.processes = append(s.processes, p)
	}
	return p, err
}

func (s *session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// handle takes one event, and reports whether the run goes on.
func (s *session) handle(ev event) bool {
	switch s.backlog = ev.backlog; ev.kind {
	case waiting:
		s.await()
	case opened:
		s.begin(ev)
	case sound:
		s.feed(ev.samples)
	case analysed:
		s.takeAnalysed(ev.vectors)
	case ended:
		s.endInput()
	case closed:
		s.open = false
		s.endInput()
		s.saveResult()
		s.files++
	case unreadable:
		s.open = false
		s.skip(ev.err)
		s.saveResult()
	case broken:
		s.fail(ev.err)
	}
	return s.err == nil
}

func (s *session) await() {
	_, _ = s.stdout.WriteString("\n")
	if !s.cfg.Quiet {
		_, _ = s.stdout.WriteString("------\n")
	}
	s.fail(s.flush())
	s.verbose([...]string{"### read analyzed parameter", "### read output probabilities", "### read waveform input"}[min(s.cfg.Input, jconf.AudioFiles)])
}

func (s *session) begin(ev event) {
	s.open, s.name, s.speaker, s.produced = true, ev.name, ev.client, false
	switch s.cfg.Input {
	case jconf.AudioFiles:
		s.logf("Stat: adin_sndfile: input speechfile: %s\n", s.name)
	case jconf.FeatureFiles, jconf.ScoreFiles:
		s.verbose("\ninput MFCC file: " + s.name)
	default:
	}
	s.ready()
}

// skip reports a file or a client that cannot be read, and forgets what came from it.
func (s *session) skip(err error) {
	s.warn(err)
	s.abandon()
}

func (s *session) warn(err error) {
	s.notef("povel: %v\n", err)
	s.skipped = true
}

func (s *session) feed(samples []float32) {
	if !s.active && !s.speaking {
		return // live audio is lost in a pause
	}
	for i := 0; s.cfg.Gain != 1 && i < len(samples); i++ {
		samples[i] = float32(math.Trunc(float64(samples[i])*fullScale*s.cfg.Gain)) / fullScale // whole numbers, as in Julius
	}
	if s.cutter != nil {
		s.cutter.feed(samples)
	} else {
		s.hear(samples)
	}
}

// endInput takes the end of a file, or a client's end mark.
func (s *session) endInput() {
	if s.cutter != nil {
		s.cutter.flush()
	}
	// Julius answers an empty utterance too, and clients wait for that.
	if s.speaking || s.active && (s.cfg.Input == jconf.Adinnet || !s.produced && s.cutter == nil) {
		s.endUtterance()
	}
}

// ready applies what the client has changed and tells it whether Povel listens.
// It is called between utterances only.
func (s *session) ready() {
	if s.active && s.open {
		for _, p := range s.processes {
			s.update(p)
		}
		if !slices.ContainsFunc(s.processes, (*process).runs) {
			s.stop(adinnet.Pause)
		}
	}
	if s.online != s.active && (s.open || s.online) {
		s.online = s.active
		s.send(module.Empty(map[bool]string{true: "STARTPROC", false: "STOPPROC"}[s.online]))
	}
	if s.fail(s.flush()); s.active && s.open {
		s.sendInput("LISTEN")
		if s.cfg.Input == jconf.Microphone && !s.cfg.Module {
			s.notef("<<< please speak >>>")
		}
	}
}

func (s *session) stop(signal adinnet.Signal) {
	if s.active {
		s.active = false
		s.signal(signal)
	}
}

func (s *session) signal(signal adinnet.Signal) {
	if s.open && s.speaker != nil {
		_ = adinnet.WriteSignal(s.speaker, signal) // the input notices a client that has left
	}
}

// send passes a message to the module client, if there is one.
func (s *session) send(m module.Message) {
	if s.client != nil && m != "" {
		s.sendText(m.String())
	}
}

func (s *session) sendText(text string) {
	if _, err := io.WriteString(s.client, s.convert(text)); err != nil {
		_ = s.client.Close() // its reader then reports that it has left
	}
}

func (s *session) sendInput(status string) {
	s.send(module.Empty("INPUT", "STATUS", status, "TIME", time.Now().Unix()))
}
