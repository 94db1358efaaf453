//go:build !linux

package watch

// writers cannot tell here which files are still being written.
type writers struct{}

func newWriters() *writers       { return nil }
func (*writers) close()          {}
func (*writers) update(string)   {}
func (*writers) has(string) bool { return false }
