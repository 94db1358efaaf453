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
	q := b.writeLines(&b.car, w)
	go func() {
		d := &driver{Controls: b.unit}
		defer d.letGo()
		lines := bufio.NewReaderSize(r, maxMessage)
		for number, ended := 1, false; !ended; number++ {
			line, err := readLine(lines)
			if ended = err != nil && !errors.Is(err, errTooLong); ended {
				err = nil
			}
			if len(bytes.TrimSpace(line)) > 0 {
				err = receive(line, func(in input) error { return b.take(d, in) })
			}
			if err != nil {
				q.push(errorMessage(fmt.Errorf("line %d: %w", number, err)))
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

// readLine passes over a line that is too long, so that the next can be read.
func readLine(r *bufio.Reader) ([]byte, error) {
	line, err := r.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, err
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = r.ReadSlice('\n')
	}
	return nil, errTooLong
}
