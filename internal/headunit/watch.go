package headunit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"povel/detect/affect"
	"povel/detect/face"
	"povel/detect/prosody"
	"povel/detect/reaction"
	"povel/dialog"
	"povel/dictionaries"
	"povel/grammars"
)

const (
	// memoryBlob names the detector's memory in a Store.
	memoryBlob = "detector"
	// A word less sure than this is no correction.
	clearWord = 0.5
	// maxWindows is how many replies may wait for their verdict.
	maxWindows = 20
	saveEvery  = 5 // lessons
)

// A Store keeps what is learnt of a driver between drives. Put must not block.
type Store interface {
	Get(name string) []byte
	Put(name string, data []byte)
}

// WatchConfig says what a Watcher starts from. The zero value is a driver's first day.
type WatchConfig struct {
	Store       Store
	Detector    *reaction.Model // in place of the stored one
	Expressions *affect.Face
}

// A Watcher reads the driver's voice and face: it doubts replies that draw a reaction,
// takes nods and shakes for answers, notices irritation, and learns from the dialogue's verdicts.
type Watcher struct {
	u       *Unit
	store   Store
	signals signals

	// These belong to the loop.
	memory    reaction.Memory
	history   reaction.History
	mood      *affect.Mood
	irritated bool
	training  bool
	unsaved   int       // lessons
	windows   []*window // the latest last
	spoken    phrase    // the utterance whose turn is next
	askedAt   float64   // when the last reply began to sound
}

// A phrase is what the voice showed in one utterance.
type phrase struct {
	raised  float64
	contour [][]float64
}

// A window is the time after a command was carried out.
type window struct {
	turn    int
	command []string
	sample  reaction.Sample
	motion  reaction.Motion
	open    bool // nothing has been said by the unit since
	judged  bool // the verdict is in sample.Error
	// repeated is set if the command repeated the one before. That counts once the reply is out.
	repeated *phrase
}

// Watch adds a Watcher to the unit; call it before Run. Stored data that is damaged is reported and passed over.
func (u *Unit) Watch(c WatchConfig) *Watcher {
	w := &Watcher{u: u, store: c.Store, mood: affect.NewMood(affect.StockVoice(), c.Expressions)}
	u.post(func() { w.signals.start(u.grammar, w.load, w.save) }) // the loop has the grammar
	for _, words := range u.config.Sentences {
		w.history.Command(words, 1)
	}
	w.memory.Model = reaction.FirstDay()
	w.load(memoryBlob, func(data []byte) error {
		var stored reaction.Memory
		err := json.Unmarshal(data, &stored)
		if err == nil {
			err = stored.Check()
		}
		if err == nil {
			w.memory = stored
		}
		return err
	})
	if c.Detector != nil {
		w.memory.Model = c.Detector
	}
	u.watcher = w
	u.Observe(w.notice)
	return w
}

func (w *Watcher) load(name string, read func([]byte) error) {
	if w.store != nil && w.store.Get(name) != nil {
		if err := read(w.store.Get(name)); err != nil {
			w.u.Report(fmt.Errorf("the profile's %s starts afresh: %w", name, err))
		}
	}
}

func (w *Watcher) save(name string, encode func() ([]byte, error)) {
	if w.store != nil {
		data, err := encode()
		if w.u.Report(err); err == nil {
			w.store.Put(name, data)
		}
	}
}

// Save stores what the drive has taught. Call it after Run has returned.
func (w *Watcher) Save() { w.saveMemory(w.memory) }

func (w *Watcher) saveMemory(m reaction.Memory) {
	if len(m.Norm.Phrases)+len(m.Lessons) > 0 {
		w.save(memoryBlob, func() ([]byte, error) { return json.Marshal(m) })
	}
}

func (w *Watcher) notice(n Notice) {
	switch {
	case n.Utterance != nil:
		w.hear(n.Utterance)
	case n.Turn != nil:
		w.follow(n.Time, n.Turn)
	case n.Speech != nil:
		w.askedAt = n.Time
	case n.Spoken != nil:
		if win := w.current(); win != nil && win.turn == n.Spoken.Turn && win.repeated != nil {
			win.sample.Cues[reaction.Repetition], win.sample.Cues[reaction.Raised] = 1, win.repeated.raised
			w.judge(win)
		}
	case n.Audio != nil && w.u.ear.now%blocksPerSecond == 0:
		w.feel()
		w.learn(n.Time)
	}
}

// current returns the window of the last reply, if that can still be doubted.
func (w *Watcher) current() *window {
	if n := len(w.windows); n > 0 && w.windows[n-1].open {
		return w.windows[n-1]
	}
	return nil
}

func (w *Watcher) hear(u *Utterance) {
	for _, win := range w.windows {
		win.motion.Speak(u.Start, u.LastSound)
	}
	w.spoken = phrase{}
	p, ok := prosody.Measure(u.Audio)
	if !ok {
		return
	}
	norm := &w.memory.Norm
	w.spoken = phrase{norm.Raised(p), norm.Contour(p)}
	if !u.Overheard || w.u.asking || len(u.Result.Commands) > 0 { // anything else may be a passenger
		w.mood.Hear(u.End, p, norm)
		if w.feel(); !w.irritated && !u.Overheard {
			norm.Add(p)
		}
	}
}

// feel tells the dialogue manager of irritation. No notice is given, so no log, bus or page learns of it.
func (w *Watcher) feel() {
	if irritated := w.mood.Irritated(w.u.Now()); irritated != w.irritated {
		w.irritated = irritated
		w.u.handle(dialog.Event{}, "") // so that nothing else falls due below
		w.u.manager.Handle(dialog.Event{Time: w.u.dialogTime(), Irritated: &irritated})
	}
}

func (w *Watcher) follow(now float64, t *Turn) {
	spoken, win := w.spoken, w.current()
	w.spoken = phrase{}
	if heard := t.Event.Heard; heard != nil && win != nil && now < win.motion.Start+reaction.FaceSeconds+3 {
		win.sample.Voice, win.sample.Cues[reaction.Raised] = spoken.contour, spoken.raised
		// Words that the dialogue took up itself are the label, and must not be a cue as well.
		if t.Effects.Reply == "" && len(heard.Readings) > 0 {
			win.sample.Cues.Answer(win.command, clearWords(heard.Readings[0]), t.Effects.Confidence, Corrections(w.u.grammar))
			w.judge(win)
		}
	}
	if win != nil && t.Effects.Reply != "" {
		win.open = false
	}
	for _, v := range t.Effects.Verdicts {
		for _, win := range w.windows {
			if win.turn == v.Turn {
				win.judged, win.sample.Error = true, v.Kind != dialog.Accepted
			}
		}
	}
	if t.Event.Heard != nil && len(t.Effects.Orders) > 0 && !t.Effects.Asking {
		win := &window{turn: t.Effects.Turn, command: grammars.Split(t.Text), open: true}
		win.motion.Start = now
		win.sample.Cues = w.history.Command(win.command, t.Effects.Confidence)
		if t.Effects.Repeated {
			win.repeated = &spoken
		}
		w.windows = append(w.windows[max(0, len(w.windows)+1-maxWindows):], win)
	}
}

func clearWords(r dialog.Reading) (words []string) {
	for _, word := range r {
		if words = append(words, word.Text); word.Confidence < clearWord {
			words[len(words)-1] = grammars.Unknown
		}
	}
	return words
}

// Corrections returns the phrases with which a driver begins to say that a reply was wrong.
func Corrections(g *grammars.Grammar) []string {
	// Alone, a word such as "ale" begins too much else.
	phrases := slices.DeleteFunc(slices.Clone(g.Phrases(dictionaries.Instead)), func(p string) bool { return !strings.Contains(p, " ") })
	return append(phrases, g.Wordings(control("no"))...)
}

func (w *Watcher) see(f face.Frame) {
	w.mood.See(f, w.u.attention.started)
	for _, win := range w.windows {
		// A driver who is speaking is about to say what they think.
		if win.motion.See(f) && win.open && w.memory.Model.Face != nil && !w.u.attention.started {
			w.judge(win)
		}
	}
}

// judge lets the dialogue ask, if the reaction so far calls for it.
func (w *Watcher) judge(win *window) {
	threshold := reaction.Threshold
	if w.irritated {
		threshold = reaction.IrritatedThreshold
	}
	win.sample.Face = win.motion.Steps()
	if cue, flagged := w.memory.Model.Flags(win.sample, threshold); flagged {
		win.open = false
		w.u.Send(dialog.Event{Doubt: cue.String()})
	}
}

// learn keeps the windows that have run their time and have a verdict.
func (w *Watcher) learn(now float64) {
	var due bool
	w.windows = slices.DeleteFunc(w.windows, func(win *window) bool {
		over := win.judged && now > win.motion.Start+reaction.FaceSeconds
		if over {
			win.sample.Face = win.motion.Steps()
			due = w.memory.Add(win.sample) || due
			w.unsaved++
		}
		return over
	})
	if due && !w.training {
		w.training = true
		old, lessons := w.memory.Model, w.memory.Lessons
		w.u.background(func() {
			model := reaction.Retrained(old, lessons)
			w.u.post(func() { w.memory.Model, w.training, w.unsaved = model, false, saveEvery })
		})
	}
	if w.unsaved >= saveEvery { // a car may lose its power at any time
		w.unsaved = 0
		snapshot := w.memory
		w.u.background(func() { w.saveMemory(snapshot) })
	}
}
