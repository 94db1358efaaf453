package rig

import (
	"context"

	"github.com/coder/websocket"
)

// A Socket is a WebSocket client with the messages that it has read.
type Socket struct {
	*websocket.Conn
	*Lines
}

// Dial connects a client, which the caller closes. It reads nothing until Listen.
func Dial(url string) (Socket, error) {
	conn, _, err := websocket.Dial(context.Background(), url, nil)
	return Socket{conn, NewLines()}, err
}

// Listen reads from now on. The last line is "closed: " and why.
func (s Socket) Listen() {
	s.SetReadLimit(-1)
	go func() {
		for {
			_, data, err := s.Read(context.Background())
			if err != nil {
				s.Add("closed: " + err.Error())
				return
			}
			s.Add(string(data))
		}
	}()
}

// Send writes a message.
func (s Socket) Send(message string) error {
	return s.Write(context.Background(), websocket.MessageText, []byte(message))
}
