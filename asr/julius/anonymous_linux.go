package julius

import (
	"os"

	"golang.org/x/sys/unix"
)

// anonymousFile returns a file that is in memory only, so that no speech reaches a disk.
func anonymousFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("utterance", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "utterance"), nil
}
