package bus

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// ServeHTTP connects a car over WebSocket. The server decides who may.
func (b *Bus) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.writers.Add(1)
	defer b.writers.Done()
	d := &driver{Controls: b.unit}
	defer d.letGo()
	b.car.serve(b.ctx, w, r, func(in input) error { return b.take(d, in) })
}

// ServeDriver gives the hub's messages to a WebSocket client, which may work
// the controls but cannot speak for the car. It ends with the request's context.
func (h *Hub) ServeDriver(w http.ResponseWriter, r *http.Request, c Controls) {
	d := &driver{Controls: c}
	defer d.letGo()
	h.serve(r.Context(), w, r, d.take)
}

func (h *Hub) serve(ctx context.Context, w http.ResponseWriter, r *http.Request, take func(input) error) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxMessage)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	q, leave := h.join()
	defer leave()
	go func() {
		// Whatever ends the writing also ends the reading, and the client learns of it from the closing.
		_ = q.drain(ctx, func(m Message) error {
			patience, cancel := context.WithTimeout(context.Background(), lifetime)
			defer cancel()
			return conn.Write(patience, websocket.MessageText, m.Data)
		})
		_ = conn.Close(websocket.StatusGoingAway, "")
	}()
	for {
		_, data, err := conn.Read(context.Background())
		if err != nil {
			return
		}
		if err := receive(data, take); err != nil {
			q.push(errorMessage(err))
		}
	}
}
