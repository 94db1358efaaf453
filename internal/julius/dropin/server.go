package dropin

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"povel/internal/julius/adinnet"
	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
)

// patience is how long a client may leave what is sent to it unread.
const patience = 10 * time.Second

// An impatient connection fails a write that would block the session.
type impatient struct{ net.Conn }

func (c impatient) Write(p []byte) (int, error) {
	if err := c.SetWriteDeadline(time.Now().Add(patience)); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}

// serve runs the session under the command of module clients, one after another.
func (s *session) serve(ctx context.Context, in *input) error {
	listener, err := s.listen(ctx, "module", s.cfg.ModulePort)
	if err != nil {
		return err
	}
	defer listener.Close()
	const rule = "///////////////////////////////\n"
	_, _ = s.stdout.WriteString(rule + "///  Module mode ready\n///  waiting client at " + portOf(listener) + "\n" + rule)
	s.fail(s.flush())
	s.active = false
	defer s.dismiss()

	orders := make(chan func())
	s.events, s.handled = make(chan event), make(chan struct{}, 1)
	go s.takeClients(ctx, listener, func(order func()) bool { return pass(ctx, orders, order) })
	in.emit = func(ev event) bool {
		if !pass(ctx, s.events, ev) {
			return false
		}
		<-s.handled
		return true
	}
	go func() {
		defer close(s.events)
		in.run(ctx)
	}()
	for s.err == nil {
		next := s.events
		if live := s.cfg.Input >= jconf.Adinnet; !s.active && !s.speaking && (!live || !s.greeted) {
			next = nil // files wait; live audio is read and dropped
		}
		select {
		case <-ctx.Done():
			return nil
		case order := <-orders:
			order()
		case ev, more := <-next:
			if !more {
				return nil
			}
			s.take(ev)
		}
	}
	return nil
}

func (s *session) take(ev event) {
	s.handle(ev)
	s.handled <- struct{}{}
}

// dropBacklog loses the audio that came during a pause and has not been read yet.
func (s *session) dropBacklog() {
	for timeout := time.After(time.Second); s.backlog && !s.speaking; {
		select {
		case ev, more := <-s.events:
			if !more {
				return
			}
			s.take(ev)
		case <-timeout: // the client stalls inside a packet, or sends faster than it is read
			return
		}
	}
}

func portOf(l net.Listener) string {
	_, port, _ := net.SplitHostPort(l.Addr().String())
	return port
}

func pass[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// takeClients reads from each module client, and has the session's goroutine do what it asks.
func (s *session) takeClients(ctx context.Context, listener net.Listener, do func(func()) bool) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			do(func() {
				if ctx.Err() == nil {
					s.fail(err)
				}
			})
			return
		}
		commands := module.NewReader(conn)
		for order := func() { s.greet(conn) }; do(order); {
			command, err := commands.Command()
			if err != nil {
				if !errors.Is(err, io.EOF) && !errors.As(err, new(*net.OpError)) {
					do(func() { s.notef("povel: the module client is dropped: %v\n", err) })
				}
				break
			}
			order = func() { s.obey(command) }
		}
		_ = conn.Close()
		do(func() {
			s.client = nil
			s.pause()
		})
	}
}

func (s *session) greet(conn net.Conn) {
	s.client, s.greeted, s.online = impatient{conn}, true, false
	s.resume()
}

func (s *session) dismiss() {
	if s.client != nil {
		s.send(module.Empty("SYSINFO", "PROCESS", "ERREXIT")) // Julius' word for any end
		_ = s.client.Close()
	}
}

func (s *session) pause() {
	if s.stop(adinnet.Pause); !s.speaking {
		s.ready()
	}
}

func (s *session) resume() {
	if s.active {
		return
	}
	s.dropBacklog()
	s.active = true
	if s.signal(adinnet.Resume); !s.speaking {
		s.abandon()
		s.ready()
	}
}
