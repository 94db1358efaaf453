package headunit

import (
	"povel"
	"povel/asr"
	"povel/dialog"
	"povel/dictionaries"
)

// A Notice tells observers of one thing that happened. Besides Time, one field
// is set. Observers share what it points to, and must not change it.
type Notice struct {
	Time float64 // by Unit.Now

	Audio     []float32  // the 20 ms up to Time, less the echo; valid only during the call
	Status    *Status    // at the start, and when it changes
	Partial   *string    // the words so far of an utterance that is addressed to Povel
	Utterance *Utterance // comes before the Turn that it causes
	Turn      *Turn      // for every event that the dialogue manager takes
	Car       *Car       // at the start, and when it changes
	Speech    *Speech    // a reply begins to sound
	Spoken    *Spoken    // it has ended
	Fault     error      // something failed, and the unit goes on
}

// Status is what the unit is doing.
type Status struct {
	Listening  bool `json:"listening"` // after the button, the wake phrase or a question
	Speaking   bool `json:"speaking"`
	Duck       bool `json:"duck"`       // the music should be turned down
	Microphone bool `json:"microphone"` // audio is coming in
}

// An Utterance is a stretch of speech with what was made of it.
type Utterance struct {
	Start, End float64   // of Audio; the words' times count from Start
	LastSound  float64   // when the driver fell silent
	Audio      []float32 // less the echo
	Result     povel.Result
	Overheard  bool // it came after a reply, without the button or the wake phrase
}

// A Turn is an event and what the dialogue manager made of it.
type Turn struct {
	Event   dialog.Event   `json:"event"`
	Effects dialog.Effects `json:"effects"`
	Text    string         `json:"text,omitempty"` // what was heard or typed
}

// Car is what the dialogue manager knows of the car.
type Car struct {
	State      map[string]any
	Attributes []*dictionaries.Attribute
}

// Speech is a reply as it sounds. Its first sample is played at the notice's Time.
type Speech struct {
	Turn   int
	Text   string
	Audio  []float32   // at povel.SampleRate; none if there is no synthesiser
	Delay  float64     // seconds from the notice until the loudspeaker has the first sample
	Phones []asr.Phone // in seconds from the first sample
}

// Spoken ends a Speech.
type Spoken struct {
	Turn        int
	Interrupted bool
}
