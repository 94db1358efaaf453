package headunit

import (
	"slices"

	"povel"
	"povel/dialog"
	"povel/grammars"
)

// A mode is what speech the unit takes.
type mode uint8

const (
	waiting   mode = iota // only the wake phrase
	following             // after a reply: also a follow-up or a correction
	trailing              // after a quick endpoint: the driver may go on to a second command
	answering             // a question is open
	addressed             // after the button or the wake phrase
)

// How long things take, in blocks of 20 ms.
const (
	// The silence that ends an utterance, by the outlook of its words.
	closedPause     = 13
	settledPause    = 31
	openPause       = 33
	unfinishedPause = 55
	dictatingPause  = 90
	// noisyPause is added to the longer ones when noise hides the edges of words.
	noisyPause = 3

	addressedWait = 6 * blocksPerSecond // for speech to begin
	followingWait = 6 * blocksPerSecond
	longestSpeech = 20 * blocksPerSecond
	longestTrail  = 5 * blocksPerSecond
	longestTap    = 25
	beforeButton  = 10 // drivers start to speak as they press
	beforeSpeech  = 15 // of silence that is decoded with an utterance
	partialEvery  = 12
)

// attention is one spell of listening.
type attention struct {
	mode     mode
	from     int // speech before this is done with
	deadline int // for speech to begin
	held     bool
	released bool // after speech, which therefore is over
	started  bool
	failed   bool   // the recogniser did, and another would answer late
	before   string // while trailing, the words that came first

	reading   *reading // of the speech so far, if it is still fresh
	partial   string
	partialAt int
}

// A reading is what was made of the speech from a place up to a phone.
type reading struct {
	from, last int
	result     povel.Result
	pause      int
}

func (u *Unit) attendFor(m mode, from, wait int) {
	u.attention = attention{mode: m, from: max(from, 0), deadline: u.ear.now + wait}
}

func (u *Unit) press() {
	u.interrupt()
	u.attendFor(addressed, u.ear.now-beforeButton, addressedWait)
	u.attention.held, u.pressedAt = true, u.ear.now
}

func (u *Unit) release() {
	if a := &u.attention; a.held {
		a.held, a.released = false, a.started && u.ear.now-u.pressedAt > longestTap
		a.deadline = u.ear.now + addressedWait
	}
}

// abandon drops speech that was cut off, since its beginning may be another command.
func (u *Unit) abandon() {
	if u.attention = (attention{}); u.asking && u.reply == nil {
		u.afterReply()
	}
}

// listen runs after each block.
func (u *Unit) listen() {
	a, e := &u.attention, u.ear
	e.attend(a.mode > following)
	if end, ok := e.woken(u.grammar); ok && !a.held {
		u.interrupt()
		u.attendFor(addressed, end, addressedWait)
	}
	if a.mode == waiting {
		return
	}
	b := e.burstSince(a.from)
	if u.isDue(b) {
		e.attend(true)
		e.peek()
		b = e.burstSince(a.from)
	}
	if a.started = b.first != never; a.started {
		a.from = max(a.from, b.first-beforeSpeech)
	} else {
		a.from = max(a.from, e.now-addressedWait-blocksPerSecond)
	}
	switch {
	case !u.isDue(b):
		u.showPartial(b)
	case !a.started:
		u.stopListening()
	default:
		if u.read(b); u.isDue(b) {
			u.endUtterance(b)
		}
	}
}

// isDue reports whether the speech, or the wait for it, may be over.
func (u *Unit) isDue(b burst) bool {
	a, now := &u.attention, u.ear.now
	pause := closedPause
	switch {
	case b.first == never && a.held:
		return now-u.pressedAt > longestSpeech // the release was lost
	case b.first == never:
		return now >= a.deadline && (b.sound == never || now >= a.deadline+floorBlocks)
	case now-b.first > longestSpeech, a.mode == trailing && now-b.first > longestTrail:
		return true
	case a.held:
		return false
	case a.reading.covers(b) && !a.released:
		pause = a.reading.pause
	}
	return now-b.sound >= pause
}

// covers allows for the last phone moving a little when its scores become final.
func (r *reading) covers(b burst) bool { return r != nil && b.last <= r.last+2 }

func (u *Unit) read(b burst) {
	if a := &u.attention; !a.reading.covers(b) {
		result := u.decode(a.from)
		a.reading = &reading{from: a.from, last: b.last, result: result, pause: u.pauseAfter(result)}
		u.setPartial(result.Text)
	}
}

func (u *Unit) decode(from int) povel.Result {
	if u.attention.failed {
		return povel.Result{}
	}
	s := u.ear.stretch(from)
	s.Expect = u.expect
	result, err := u.listener.decode(u.ctx, s)
	if err != nil && u.ctx.Err() == nil {
		u.attention.failed = true
		u.notify(Notice{Fault: err})
		u.adapt() // which starts a new recogniser
	}
	return result
}

// pauseAfter returns how long a silence must be to end an utterance with these words.
func (u *Unit) pauseAfter(r povel.Result) int {
	outlook := u.grammar.Outlook(grammars.Split(r.Text))
	if outlook < grammars.Open && r.Reason == grammars.Unheard || outlook > grammars.Open && slices.Contains(u.expect, r.Text) {
		outlook = grammars.Open
	}
	pause := []int{closedPause, settledPause, openPause, unfinishedPause, dictatingPause}[outlook]
	if m := &u.ear.meter; outlook >= grammars.Open && m.noise > 4*underPeak*m.peak {
		pause += noisyPause
	}
	return pause
}

// showPartial decodes unfinished speech now and then. Julius would take too long over that.
func (u *Unit) showPartial(b burst) {
	a := &u.attention
	if a.started && !a.reading.covers(b) && u.status.Listening && u.config.Engine.Engine != julius &&
		min(u.ear.scored, b.last) >= a.partialAt+max(partialEvery, (u.ear.now-a.from)/16) && u.ear.now-b.sound < closedPause/2 {
		a.partialAt = b.last
		u.setPartial(u.decode(a.from).Text)
	}
}

func (u *Unit) setPartial(text string) {
	if u.status.Listening && text != u.attention.partial {
		u.attention.partial = text
		u.notify(Notice{Partial: &text})
	}
}

// stopListening ends a wait in which no word came. A driver who did speak is told so.
func (u *Unit) stopListening() {
	a := u.attention
	u.attention = attention{}
	switch {
	case a.mode == addressed && u.ear.voices(a.from+phoneReach, u.ear.now) > blocksPerSecond/2:
		u.handle(dialog.Event{Heard: &dialog.Heard{}}, "")
	case u.asking && a.mode != answering:
		u.afterReply()
	}
}

func (u *Unit) endUtterance(b burst) {
	a, e := u.attention, u.ear
	r := a.reading
	if u.isNobody(r, b) {
		u.setPartial("")
		u.attention.from, u.attention.reading, u.attention.released, u.attention.failed = b.sound, nil, false, false
		return
	}
	overheard := a.mode != addressed
	if a.mode == trailing && len(r.result.Commands) > 0 { // a second command, unless the first words forbid it
		overheard = u.grammar.Parse(grammars.Split(a.before+" "+r.result.Text)).Commands == nil
	}
	switch quiet := e.now - b.sound; {
	case a.mode == following:
		u.attention = attention{mode: following, from: e.now, deadline: a.deadline}
	case quiet < settledPause && !a.released:
		u.attendFor(trailing, b.sound+2, openPause-quiet)
		u.attention.before = r.result.Text
	default:
		u.attention = attention{}
	}
	u.notify(Notice{Utterance: &Utterance{
		Start: seconds(r.from), End: u.Now(), LastSound: seconds(b.sound),
		Audio: e.stretch(r.from).Audio, Result: r.result, Overheard: overheard,
	}})
	if a.mode == trailing && overheard && u.asking {
		return // the question has not been put yet, so this is no answer
	}
	if u.watcher != nil && u.watcher.takesAnswer(r.result, seconds(b.first), seconds(b.sound)) {
		return
	}
	u.continued = a.mode == trailing
	u.handle(dialog.Event{Heard: heardOf(r.result, overheard)}, r.result.Text)
	u.continued = false
}

// isNobody reports whether a reading is only of noise, or of the loudspeakers.
func (u *Unit) isNobody(r *reading, b burst) bool {
	known := slices.ContainsFunc(r.result.Words, func(w povel.Word) bool { return w.Word != grammars.Unknown })
	if !known {
		return u.ear.voices(b.first, b.sound) < 8
	}
	return u.ear.played(u.grammar, r.result.Text, b.first, b.last)
}

func heardOf(r povel.Result, overheard bool) *dialog.Heard {
	h := &dialog.Heard{Overheard: overheard}
	for _, r := range append([]povel.Result{r}, r.Alternatives...) {
		var words dialog.Reading
		for _, w := range r.Words {
			for _, text := range grammars.Split(w.Word) {
				words = append(words, dialog.Word{Text: text, Confidence: w.Confidence, Phones: w.Phones})
			}
		}
		h.Readings = append(h.Readings, words)
	}
	return h
}

func seconds(blocks int) float64 { return float64(blocks) / blocksPerSecond }
