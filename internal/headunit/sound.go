package headunit

import "time"

// A Block is 20 ms of everything that sounds in the car.
type Block struct {
	Reply      [BlockSamples]float32 // what Povel plays
	Microphone [BlockSamples]float32
	Radio      [BlockSamples]float32 // what else the loudspeakers play, if the integrator supplies it
}

// Sound is the loudspeaker and the microphone, or what stands in for them.
type Sound interface {
	// Exchange plays b.Reply and fills the rest of b, which starts as silence.
	// It returns io.EOF at the end of a recording.
	Exchange(b *Block) error
}

// Silence is a Sound in which nothing is heard.
type Silence struct{}

// Exchange implements Sound.
func (Silence) Exchange(*Block) error { return nil }

// Paced returns a Sound that gives s in real time.
func Paced(s Sound) Sound { return &paced{Sound: s} }

type paced struct {
	Sound
	due time.Time
}

func (p *paced) Exchange(b *Block) error {
	if time.Since(p.due) > time.Second {
		p.due = time.Now() // at the start, and after a suspension
	}
	p.due = p.due.Add(time.Second / blocksPerSecond)
	time.Sleep(time.Until(p.due))
	return p.Sound.Exchange(b)
}
