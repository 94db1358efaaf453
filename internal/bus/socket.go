package bus

import (
	"context"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
)

// ServeHTTP connects a car over WebSocket. The server decides who may.
func (b *Bus) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.writers.Add(1)
	defer b.writers.Done()
	b.car.serve(b.ctx, w, r, b.unit, b.take)
}

// ServeDriver gives the hub's messages to a WebSocket client, which may work
// the controls but cannot speak for the car. It ends with the request's context.
func (h *Hub) ServeDriver(w http.ResponseWriter, r *http.Request, c Controls) {
	h.serve(r.Context(), w, r, c, (*connection).take)
}

func (h *Hub) serve(ctx context.Context, w http.ResponseWriter, r *http.Request, controls Controls, take func(*connection, input) error) {
	defer h.sockets.Add(-1)
	if h.sockets.Add(1) > maxSockets {
		http.Error(w, fmt.Sprintf("%d connections are open, which is the most", maxSockets), http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxMessage)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	q, leave := h.join()
	defer leave()
	c := newConnection(controls, q)
	defer c.letGo()
	go func() {
		// Whatever ends the writing also ends the reading, and the client learns of it from the closing.
		_ = q.drain(ctx, func(m Message) error { return send(conn, m) })
		_ = conn.Close(websocket.StatusGoingAway, "")
	}()
	for {
		_, data, err := conn.Read(context.Background())
		if err != nil {
			return
		}
		c.receive(data, "", take)
	}
}

func send(conn *websocket.Conn, m Message) error {
	if m.Type == "command" {
		// A hung client would find the command in its socket when it woke, so it has to answer first.
		fresh, cancel := context.WithDeadline(context.Background(), m.Expires)
		defer cancel()
		if conn.Ping(fresh) != nil {
			return errPassedOver
		}
	}
	patience, cancel := context.WithTimeout(context.Background(), lifetime)
	defer cancel()
	return conn.Write(patience, websocket.MessageText, m.Data)
}
