// Package profile keeps what Povel has learnt of one driver, in one file that
// only its owner can read. After a power cut the file holds every change up to
// some moment and none after it. Its size is bounded.
//
// A profile's name is a driver's name, or a path if it has a slash.
package profile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	bolt "go.etcd.io/bbolt"

	"povel/dialog"
)

// Agreement names the blob of the learner in detect/agreement.
const Agreement = "agreement"

// The oldest turns and aliases make room for new ones.
const (
	maxTurns    = 4000
	maxAliases  = 200
	maxBlobSize = 4 << 20
)

// A Profile is open for one drive. Its methods are safe for concurrent use and
// never wait for the disk.
type Profile struct {
	Contents // as the drive found it

	db     *bolt.DB
	drive  uint64
	report func(error)
	writer sync.WaitGroup

	mu      sync.Mutex
	pending changes
	writing bool
}

// changes are written in one transaction.
type changes struct {
	turns   []dialog.Verdict
	aliases []dialog.Alias
	blobs   map[string][]byte
}

// Open starts a drive, with a new profile if there is none. A write that fails
// later goes to report, from another goroutine.
func Open(name string, report func(error)) (*Profile, error) {
	path, err := locate(name)
	if err != nil {
		return nil, err
	}
	db, err := openFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = build(path, initialise); err == nil {
			db, err = openFile(path)
		}
	}
	if err != nil {
		return nil, err
	}
	c, err := load(db)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Profile{Contents: *c, db: db, report: report}, nil
}

// Record keeps how earlier turns ended and what was taught.
func (p *Profile) Record(e dialog.Effects) {
	if len(e.Verdicts) == 0 && e.Taught == nil {
		return
	}
	p.change(func(c *changes) {
		c.turns = append(c.turns, e.Verdicts...)
		if e.Taught != nil {
			c.aliases = append(c.aliases, *e.Taught)
		}
	})
}

// Get returns a blob as the drive found it, or nil.
func (p *Profile) Get(name string) []byte { return p.Blobs[name] }

// Put replaces a blob. The caller leaves data alone afterwards.
func (p *Profile) Put(name string, data []byte) {
	if len(data) > maxBlobSize {
		p.report(fmt.Errorf("cannot keep %q in the profile: it has %d bytes, and %d is the most", name, len(data), maxBlobSize))
		return
	}
	p.change(func(c *changes) {
		if c.blobs == nil {
			c.blobs = map[string][]byte{}
		}
		c.blobs[name] = data
	})
}

// Close waits for what is being written. Call it after the last Record or Put.
func (p *Profile) Close() error {
	p.writer.Wait()
	return p.db.Close()
}

func (p *Profile) change(add func(*changes)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if add(&p.pending); !p.writing {
		p.writing = true
		p.writer.Go(p.write)
	}
}

func (p *Profile) write() {
	for {
		p.mu.Lock()
		c := p.pending
		more := c.turns != nil || c.aliases != nil || c.blobs != nil
		p.pending, p.writing = changes{}, more
		p.mu.Unlock()
		if !more {
			return
		}
		if err := guard(func() error { return p.db.Update(func(tx *bolt.Tx) error { return p.apply(tx, c) }) }); err != nil {
			p.report(fmt.Errorf("cannot write the profile: %w", err))
		}
	}
}

func (p *Profile) apply(tx *bolt.Tx, c changes) (err error) {
	// Turns count from 1 on each drive, so their keys begin with the drive's number.
	drives := tx.Bucket([]byte(about))
	if p.drive == 0 {
		p.drive = drives.Sequence() + 1
	}
	err = drives.SetSequence(p.drive)
	for _, v := range c.turns {
		err = errors.Join(err, put(tx, turns, key(p.drive, v.Turn), v))
	}
	for _, a := range c.aliases {
		err = errors.Join(err, teach(tx, a))
	}
	for name, data := range c.blobs {
		err = errors.Join(err, tx.Bucket([]byte(blobs)).Put([]byte(name), data))
	}
	return errors.Join(err, trim(tx, turns, maxTurns), trim(tx, aliases, maxAliases))
}

func key(major uint64, minor int) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, major), uint32(minor))
}

func put(tx *bolt.Tx, bucket string, key []byte, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.Bucket([]byte(bucket)).Put(key, data)
}

// teach adds an alias, in place of an older meaning of the same word.
func teach(tx *bolt.Tx, a dialog.Alias) error {
	b := tx.Bucket([]byte(aliases))
	c := b.Cursor()
	for k, data := c.First(); k != nil; k, data = c.Next() {
		if old := (dialog.Alias{}); json.Unmarshal(data, &old) == nil && old.Word == a.Word && old.Phones == a.Phones {
			if err := c.Delete(); err != nil {
				return err
			}
			break
		}
	}
	number, err := b.NextSequence()
	return errors.Join(err, put(tx, aliases, key(number, 0), a))
}

// trim deletes all but a bucket's last keys.
func trim(tx *bolt.Tx, bucket string, keep int) (err error) {
	b := tx.Bucket([]byte(bucket))
	var keys [][]byte
	c := b.Cursor()
	for k, _ := c.First(); k != nil; k, _ = c.Next() {
		keys = append(keys, k)
	}
	for _, k := range keys[:max(0, len(keys)-keep)] {
		err = errors.Join(err, b.Delete(k))
	}
	return err
}
