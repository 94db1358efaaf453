// Package bus joins the head unit to the car: commands and status go out, state
// and outcomes come in, as the same JSON objects on lines of text, over
// WebSocket and over MQTT. docs/integrating.md describes them.
//
// A command is sent at most once on each connection, and only while it is
// fresh. If no connection took it, the driver hears that it failed.
package bus

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"povel/dialog"
	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/headunit"
)

const (
	lifetime = 2 * time.Second // of a command
	farewell = 2 * time.Second // how long Close waits for a receiver
)

// Controls are what a driver can do besides speaking. A headunit.Unit has them.
type Controls interface {
	Type(text string)
	Press()
	Release()
}

// A Unit is what a Bus needs of a headunit.Unit.
type Unit interface {
	Controls
	Send(dialog.Event)
	Report(error)
}

// A Bus serves one run of a unit.
type Bus struct {
	unit      Unit
	simulated bool
	run       string // begins each id, so that ids differ from those of other runs
	car       Hub    // those who carry commands out
	onlookers Hub

	attributes atomic.Pointer[map[string]*dictionaries.Attribute] // by each of their names
	running    chan struct{}                                      // closed when the attributes are known
	texts      recent                                             // their ids

	ctx     context.Context
	stop    context.CancelFunc
	writers sync.WaitGroup
}

// New returns a Bus with no connections, which the caller closes. Give the unit
// its Observe. A simulated car carries out every command by itself.
func New(unit Unit, simulated bool) *Bus {
	b := &Bus{unit: unit, simulated: simulated, run: strings.ToLower(rand.Text()[:10]) + "-", running: make(chan struct{})}
	b.ctx, b.stop = context.WithCancel(context.Background())
	return b
}

// Close lets the music up again, and gives the last messages a moment to leave.
func (b *Bus) Close() error {
	b.car.Keep(stopped(), 1)
	b.stop()
	done := make(chan struct{})
	go func() {
		b.writers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(farewell):
	}
	return nil
}

type status struct {
	Running bool `json:"running"`
	headunit.Status
}

func stopped() Message { return NewMessage("status", status{}) }

// Observe takes the unit's notices.
func (b *Bus) Observe(n headunit.Notice) {
	switch {
	case n.Status != nil:
		b.car.Keep(NewMessage("status", status{true, *n.Status}), 1)
	case n.Car != nil:
		if b.attributes.Swap(new(byName(n.Car.Attributes))) == nil {
			close(b.running)
		}
	case n.Fault != nil:
		b.car.Publish(ErrorMessage(n.Fault))
	case n.Turn != nil:
		for _, order := range n.Turn.Effects.Orders {
			b.command(order)
		}
		if e := n.Turn.Effects; e.Reply != "" {
			m := NewMessage("reply", map[string]any{"text": e.Reply, "asking": e.Asking})
			m.Expires = time.Now().Add(lifetime)
			b.car.Publish(m)
		}
	}
}

type command struct {
	ID      string `json:"id"`
	Expires int64  `json:"expires"` // Unix milliseconds
	grammars.Command
	Sets map[string]any `json:"sets,omitempty"`
	VSS  map[string]any `json:"vss,omitempty"`
}

func (b *Bus) command(order dialog.Order) {
	if order.Slots == nil {
		order.Slots = map[string]any{}
	}
	expires := time.Now().Add(lifetime)
	m := NewMessage("command", command{fmt.Sprint(b.run, order.ID), expires.UnixMilli(), order.Command, order.Sets, order.VSS})
	b.onlookers.Publish(m)
	if b.simulated {
		return
	}
	fail := func() {
		b.unit.Report(fmt.Errorf("nothing on the bus took the command %s %s", order.Device, order.Action))
		b.unit.Send(dialog.Event{Outcome: &dialog.Outcome{ID: order.ID}})
	}
	timer := time.AfterFunc(lifetime, fail)
	m.Expires, m.sent = expires, func() { timer.Stop() }
	if !b.car.Publish(m) && timer.Stop() {
		fail()
	}
}
