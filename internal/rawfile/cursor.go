package rawfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// A Cursor takes binary values from the front of a file's content. After its
// first fault it gives only zeros and empty slices, so that callers need check Err only now and then.
type Cursor struct {
	BigEndian bool

	name string
	size int
	rest []byte
	err  error
}

// NewCursor starts at the beginning of data, the content of the file name.
func NewCursor(data []byte, name string) *Cursor {
	return &Cursor{name: name, size: len(data), rest: data}
}

// Err returns the first fault.
func (c *Cursor) Err() error { return c.err }

// Failf records a fault, unless there has been one.
func (c *Cursor) Failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: at byte %d: %s", c.name, c.size-len(c.rest), fmt.Sprintf(format, args...))
		c.rest = nil
	}
}

// Fit returns n if the file has room for n more items of size bytes. Otherwise it fails and returns 0.
func (c *Cursor) Fit(n, size int) int {
	if n < 0 || n > len(c.rest) || n*size > len(c.rest) {
		c.Failf("the file is cut short or corrupt")
		return 0
	}
	return n
}

// Count reads the length of a table whose items take at least size bytes each.
func (c *Cursor) Count(size int) int { return c.Fit(c.Int32(), size) }

// Bytes returns the next n bytes, without copying them.
func (c *Cursor) Bytes(n int) []byte {
	n = c.Fit(n, 1)
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

// Name reads a string that a NUL ends.
func (c *Cursor) Name() []byte {
	name := c.Bytes(bytes.IndexByte(c.rest, 0))
	c.Bytes(1)
	return name
}

// Uint reads an unsigned number of 1, 2 or 4 bytes.
func (c *Cursor) Uint(size int) (value uint32) {
	for i, b := range c.Bytes(size) {
		if c.BigEndian {
			i = size - 1 - i
		}
		value |= uint32(b) << (8 * i)
	}
	return value
}

// Int16 reads a signed number of 2 bytes.
func (c *Cursor) Int16() int { return int(int16(c.Uint(2))) }

// Int32 reads a signed number of 4 bytes.
func (c *Cursor) Int32() int { return int(int32(c.Uint(4))) }

// Float32 reads one number.
func (c *Cursor) Float32() float32 { return math.Float32frombits(c.Uint(4)) }

// Uints reads n unsigned numbers of size bytes each.
func (c *Cursor) Uints(n, size int) []uint32 {
	values := make([]uint32, c.Fit(n, size))
	for i := range values {
		values[i] = c.Uint(size)
	}
	return values
}

// Floats reads n numbers and appends them to dst. NaN and +Inf are faults; -Inf is the logarithm of zero.
func (c *Cursor) Floats(dst []float32, n int) []float32 {
	if dst == nil {
		dst = make([]float32, 0, c.Fit(n, 4))
	}
	for data := c.Bytes(4 * c.Fit(n, 4)); len(data) >= 4; data = data[4:] {
		word := binary.LittleEndian.Uint32(data)
		if c.BigEndian {
			word = bits.ReverseBytes32(word)
		}
		value := math.Float32frombits(word)
		if !(value <= math.MaxFloat32) {
			c.Failf("a value is not a number")
		}
		dst = append(dst, value)
	}
	return dst
}
