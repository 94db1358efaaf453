package htk

import (
	"bytes"
	"fmt"

	"povel/internal/rawfile"
)

// roomFor is the most names for which room is made before they have been read.
const roomFor = 1 << 18

// ParseList replaces m.Logical with an HMM list, text or binary, from the unpacked content of the file name.
// The physical HMMs must still be known by their own names, so a model takes one list only.
func (m *Model) ParseList(data []byte, name string) error {
	parse := m.parseTextList
	if bytes.HasPrefix(data, make([]byte, 4)) {
		parse = m.parseBinaryList
	}
	logical, err := parse(data, name)
	if err != nil {
		return err
	}
	if len(logical) == 0 {
		return fmt.Errorf("%s: the HMM list is empty", name)
	}
	m.Logical = logical
	return nil
}

func (m *Model) parseTextList(data []byte, name string) (map[string]int32, error) {
	logical := make(map[string]int32, min(bytes.Count(data, []byte("\n")), len(data)/6, roomFor))
	return logical, rawfile.Lines(string(data), name, func(_ int, line string) error {
		alias, rest := rawfile.Field(line)
		physical := alias
		if rest != "" {
			physical, _ = rawfile.Field(rest)
		}
		return m.addLogical(logical, alias, physical)
	})
}

func (m *Model) addLogical(logical map[string]int32, alias, physical string) error {
	index, ok := m.Logical[physical]
	if !ok {
		return fmt.Errorf("the model has no HMM %.40q", physical)
	}
	before := len(logical)
	if logical[alias] = index; len(logical) == before {
		return fmt.Errorf("%.40q is listed twice", alias)
	}
	return nil
}

// parseBinaryList reads the leaves of two dumped trees. The second holds pooled
// states, which follow from the first and are only checked for being whole.
func (m *Model) parseBinaryList(data []byte, name string) (map[string]int32, error) {
	c := rawfile.NewCursor(data, name)
	c.Int32()
	text := func() string { return string(bytes.TrimSuffix(c.Bytes(c.Int32()), []byte{0})) }
	leaves := func() int {
		nodes, leaves := c.Int32(), c.Int32()
		c.Bytes(12 * c.Fit(nodes, 12))
		return c.Fit(leaves, 10)
	}
	n := leaves()
	logical := make(map[string]int32, min(n, roomFor))
	for ; n > 0 && c.Err() == nil; n-- {
		c.Uint(1)
		if err := m.addLogical(logical, text(), text()); err != nil {
			c.Failf("%v", err)
		}
	}
	for n = leaves(); n > 0 && c.Err() == nil; n-- {
		c.Bytes(c.Int32())
		c.Int32()
		for range c.Fit(int(c.Uint(2)), 2) {
			c.Bytes(4 * int(c.Uint(2)))
		}
	}
	return logical, c.Err()
}
