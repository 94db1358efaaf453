package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	format    = "1"
	extension = ".profile"
	draft     = ".draft" // ends the name of a file that is not whole yet
)

// maxFileSize is several times what a full profile takes.
const maxFileSize = 128 << 20

// ErrDamaged marks the error of a profile that cannot be read whole.
var ErrDamaged = errors.New("the profile is damaged; delete the file to start afresh")

func damage(cause any) error { return fmt.Errorf("%w (%v)", ErrDamaged, cause) }

// The buckets.
const (
	about   = "povel"   // "format"; its sequence counts the drives
	turns   = "turns"   // by drive and turn
	aliases = "aliases" // in the order taught
	blobs   = "blobs"
)

// Folder returns where profiles with a plain name are kept.
func Folder() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "povel", "profiles"), err
}

// Names lists the profiles in Folder.
func Names() (names []string, err error) {
	dir, err := Folder()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if name, ok := strings.CutSuffix(e.Name(), extension); ok {
			names = append(names, name)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return names, err
}

// locate takes a driver's name, or a path if it has a slash.
func locate(name string) (path string, err error) {
	if path = name; !strings.Contains(filepath.ToSlash(name), "/") {
		dir, err := Folder()
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name+extension)
	}
	// Erasing must reach the file itself, and not only a link to it.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path, nil
}

// openFile opens a profile that exists, and holds it against other processes.
func openFile(path string) (*bolt.DB, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is not a driver's profile; name a file that does not exist yet to start one", path)
	}
	var db *bolt.DB
	err = guard(func() (err error) {
		if db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second}); err != nil {
			return err
		}
		if err := db.View(checkPages); err != nil {
			return err
		}
		return db.View(checkFormat)
	})
	if now, _ := os.Stat(path); err == nil && !os.SameFile(info, now) { // whoever had it has replaced or erased it
		_ = db.Close() // nothing was written
		return openFile(path)
	}
	if err == nil && info.Mode().Perm()&0o077 != 0 {
		err = os.Chmod(path, 0o600) // it was copied or restored carelessly
	}
	if err == nil {
		return db, nil
	}
	if db != nil {
		_ = db.Close() // err says more
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is in use; stop the povel that has it", path)
	case errors.Is(err, bolterrors.ErrInvalid):
		return nil, fmt.Errorf("%s is not a driver's profile", path)
	case errors.Is(err, bolterrors.ErrChecksum):
		err = damage(err)
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func checkFormat(tx *bolt.Tx) error {
	b := tx.Bucket([]byte(about))
	if b == nil {
		return bolterrors.ErrInvalid
	}
	if has := b.Get([]byte("format")); string(has) != format {
		return fmt.Errorf("the profile has format %q, and this Povel reads format %s", has, format)
	}
	return nil
}

// build makes a whole database beside path and only then gives it that name,
// since bbolt's first write to a new file is not safe from a power cut.
func build(path string, fill func(*bolt.DB) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.RemoveAll(path + draft); err != nil {
		return err
	}
	defer os.Remove(path + draft)
	db, err := bolt.Open(path+draft, 0o600, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(fill(db), db.Close()); err != nil {
		return err
	}
	if err := os.Rename(path+draft, path); err != nil {
		return err
	}
	return syncFolder(dir)
}

func initialise(db *bolt.DB) error {
	return db.Update(func(tx *bolt.Tx) error {
		for _, name := range []string{about, turns, aliases, blobs} {
			if _, err := tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(about)).Put([]byte("format"), []byte(format))
	})
}

func syncFolder(dir string) error {
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// guard turns bbolt's panics on a damaged or truncated file into an error.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damage(cause)
		}
	}()
	return work()
}
