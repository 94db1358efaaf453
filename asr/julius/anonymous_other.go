//go:build !linux

package julius

import "os"

// anonymousFile returns a file that has no name, and so goes when it is closed.
func anonymousFile() (*os.File, error) {
	f, err := os.CreateTemp("", "povel-")
	if err != nil {
		return nil, err
	}
	return f, os.Remove(f.Name())
}
