package bus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	backlog  = 1024 // messages that wait for a slow receiver before it loses the oldest
	maxError = 4000 // characters
)

// errPassedOver is a writer's word that a receiver did not get a message, but may get the next.
var errPassedOver = errors.New("passed over")

// A Message is a JSON object on its way out.
type Message struct {
	Type    string
	Data    []byte
	Expires time.Time // it is not sent after this, if set

	sent func() // if set, told of each receiver that took it
}

// NewMessage returns the object of body's fields and "type". Body has at least one field.
func NewMessage(kind string, body any) Message {
	fields, err := json.Marshal(body)
	if err != nil { // a dictionary's number that JSON lacks
		return ErrorMessage(err)
	}
	return Message{Type: kind, Data: slices.Concat([]byte(`{"type":"`+kind+`",`), fields[1:])}
}

// ErrorMessage returns the message that tells of an error.
func ErrorMessage(err error) Message {
	return NewMessage("error", map[string]string{"error": fmt.Sprintf("%.*s", maxError, err)})
}

func (m Message) expired() bool { return !m.Expires.IsZero() && time.Now().After(m.Expires) }

// A Hub hands messages to any number of receivers and waits for none of them.
// The zero value is ready, and safe for concurrent use.
type Hub struct {
	sockets atomic.Int32

	mu     sync.Mutex
	queues []queue
	kept   []Message
}

// Publish gives a message to those who are there now, and reports whether anyone is.
func (h *Hub) Publish(m Message) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.publish(m)
}

// Keep publishes a message, and keeps the last n of its type for those who come later.
func (h *Hub) Keep(m Message, n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.kept = append(h.kept, m)
	for i := len(h.kept) - 1; i >= 0; i-- {
		if h.kept[i].Type == m.Type {
			if n--; n < 0 {
				h.kept = slices.Delete(h.kept, i, i+1)
			}
		}
	}
	h.publish(m)
}

func (h *Hub) publish(m Message) bool {
	for _, q := range h.queues {
		q.push(m)
	}
	return len(h.queues) > 0
}

// join adds a receiver, until it leaves.
func (h *Hub) join() (q queue, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	q = make(queue, backlog)
	for _, m := range h.kept {
		q.push(m)
	}
	h.queues = append(h.queues, q)
	return q, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.queues = slices.DeleteFunc(h.queues, func(other queue) bool { return other == q })
	}
}

// A queue holds one receiver's messages.
type queue chan Message

func (q queue) push(m Message) {
	for {
		select {
		case q <- m:
			return
		default:
		}
		select {
		case <-q:
		default:
		}
	}
}

// drain writes the messages until that fails, or the context is done and none is left.
func (q queue) drain(ctx context.Context, write func(Message) error) error {
	for {
		select {
		case m := <-q:
			if m.expired() {
				continue
			}
			switch err := write(m); {
			case err == nil && m.sent != nil:
				m.sent()
			case err != nil && !errors.Is(err, errPassedOver):
				return err
			}
		case <-ctx.Done():
			if len(q) == 0 {
				return nil
			}
		}
	}
}
