package watch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// isBeingWritten asks for a read lease, which Linux refuses with EAGAIN while
// anyone has the file open to write. It can tell only for the user's own files.
func isBeingWritten(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close() // ends the lease
	_, err = unix.FcntlInt(f.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}
