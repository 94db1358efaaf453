package bus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Lines connects a car that reads and writes a message a line. When r ends,
// messages still go out.
func (b *Bus) Lines(r io.Reader, w io.Writer) {
	c := newConnection(b.unit, b.writeLines(&b.car, w))
	c.patient = true
	go func() {
		defer c.letGo()
		lines := bufio.NewReaderSize(r, maxMessage+len("\r\n"))
		for number := 1; ; number++ {
			line, err := lines.ReadSlice('\n')
			if len(bytes.TrimSpace(line)) > 0 {
				c.receive(bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r")), fmt.Sprintf("line %d: ", number), b.take)
			}
			for errors.Is(err, bufio.ErrBufferFull) { // the rest of a line that was refused
				_, err = lines.ReadSlice('\n')
			}
			if err != nil {
				return
			}
		}
	}()
}

// Print writes each command on a line, for someone who does not carry it out.
func (b *Bus) Print(w io.Writer) { b.writeLines(&b.onlookers, w) }

func (b *Bus) writeLines(h *Hub, w io.Writer) queue {
	q, leave := h.join()
	b.writers.Go(func() {
		err := q.drain(b.ctx, func(m Message) error {
			_, err := fmt.Fprintf(w, "%s\n", m.Data)
			return err
		})
		leave()
		b.unit.Report(err)
	})
	return q
}
