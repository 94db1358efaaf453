package bus

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// The limits of what comes in. The rates are for each connection.
const (
	maxMessage  = 64 << 10 // bytes
	maxText     = 1000     // bytes of a text, or of a string in the car's state
	messageRate = 1000     // a second; one counts again for each KiB
	turnRate    = 50       // texts and presses a second
	turnBurst   = 200
	maxSockets  = 16 // of a Hub
	keptIDs     = 256
)

var (
	errTooLong = fmt.Errorf("a message may have %d bytes at most", maxMessage)
	errTooFast = fmt.Errorf("messages are dropped: a connection may send %d a second, and %d texts or presses", messageRate, turnRate)
)

// A connection takes the messages of one sender, and is its hand on the controls.
type connection struct {
	controls Controls
	answers  queue
	patient  bool // a sender that is too fast is made to wait, and loses nothing

	messages, turns *rate.Limiter
	complaint       rate.Sometimes
	down            atomic.Bool
}

func newConnection(controls Controls, answers queue) *connection {
	return &connection{controls: controls, answers: answers, complaint: rate.Sometimes{Interval: time.Second},
		messages: rate.NewLimiter(messageRate, messageRate), turns: rate.NewLimiter(turnRate, turnBurst)}
}

// receive gives a message to take, or answers why not. The answer begins with where.
func (c *connection) receive(data []byte, where string, take func(*connection, input) error) {
	in, err := c.admit(data)
	if err == nil {
		err = take(c, in)
	}
	answer := func() { c.answers.push(ErrorMessage(fmt.Errorf("%s%w", where, err))) }
	if errors.Is(err, errTooFast) {
		c.complaint.Do(answer)
	} else if err != nil {
		answer()
	}
}

func (c *connection) admit(data []byte) (in input, err error) {
	switch {
	case !c.allow(c.messages, 1+min(len(data), maxMessage)>>10):
		return in, errTooFast
	case len(data) > maxMessage:
		return in, errTooLong
	}
	if in, err = decode(data); err == nil && in.isTurn() && !c.allow(c.turns, 1) {
		err = errTooFast
	}
	return in, err
}

func (c *connection) allow(limiter *rate.Limiter, n int) bool {
	if !c.patient {
		return limiter.AllowN(time.Now(), n)
	}
	time.Sleep(limiter.ReserveN(time.Now(), n).Delay())
	return true
}

// take acts on what a driver can send.
func (c *connection) take(in input) error {
	switch {
	case in.Type == "text" && len(in.Text) > maxText:
		return fmt.Errorf("a text may have %d bytes at most", maxText)
	case in.Type == "text" && strings.TrimSpace(in.Text) != "":
		c.controls.Type(in.Text)
	case in.Type == "text":
		return errors.New(`a text message needs "text"`)
	case in.Type != "button":
		return fmt.Errorf(`"type" is %q; Povel takes state, outcome, button and text`, in.Type)
	case in.Down == nil:
		return errors.New(`a button message needs "down": true or false`)
	case *in.Down:
		c.down.Store(true)
		c.controls.Press()
	default:
		c.letGo()
	}
	return nil
}

// letGo is also for a connection that breaks, which would leave the microphone open.
func (c *connection) letGo() {
	if c.down.Swap(false) {
		c.controls.Release()
	}
}
