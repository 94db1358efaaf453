//go:build !linux

package watch

func isBeingWritten(string) bool { return false }
