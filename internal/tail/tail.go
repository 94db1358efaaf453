// Package tail keeps the last words of a child process, to say why it ended.
package tail

const size = 4096

// A Buffer holds the last 4 KiB that were written to it.
type Buffer []byte

func (b *Buffer) Write(p []byte) (int, error) {
	*b = append(*b, p...)
	*b = (*b)[max(0, len(*b)-size):]
	return len(p), nil
}
