package watch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writers knows which files of a folder some program is still writing.
type writers struct {
	inotify  int
	unclosed map[string]bool // by name
}

func newWriters() *writers {
	fd, _ := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC) // without it, leases remain
	return &writers{fd, map[string]bool{}}
}

func (w *writers) close() { _ = unix.Close(w.inotify) }

// update takes what has happened in the folder, which may be another one by now.
func (w *writers) update(dir string) {
	_, _ = unix.InotifyAddWatch(w.inotify, dir, unix.IN_MODIFY|unix.IN_CLOSE_WRITE|unix.IN_MOVE|unix.IN_DELETE|unix.IN_MOVE_SELF|unix.IN_EXCL_UNLINK)
	var buffer [4096]byte
	for {
		n, err := unix.Read(w.inotify, buffer[:])
		if err != nil {
			return
		}
		for events := buffer[:n]; len(events) > 0; {
			mask, end := binary.NativeEndian.Uint32(events[4:]), unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:])
			switch name := string(bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00")); {
			case name == "": // the folder has gone, or events were lost
				clear(w.unclosed)
			case mask&unix.IN_MODIFY != 0:
				w.unclosed[name] = true
			default:
				delete(w.unclosed, name)
			}
			events = events[end:]
		}
	}
}

// has asks for a read lease, which Linux refuses with EAGAIN while anyone has the
// file open to write. It gives none on another user's file, and then the events tell.
func (w *writers) has(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close() // ends the lease
	_, err = unix.FcntlInt(f.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN) || err != nil && w.unclosed[filepath.Base(path)]
}
