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
	"maps"
	"slices"
	"sync"
	"syscall"
	"time"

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

const (
	patience   = time.Second // with the disk, for a taught word
	retryEvery = time.Second
)

// A Profile is open for one drive. Its methods are safe for concurrent use.
// What the disk refuses is kept in memory, and offered again every second.
type Profile struct {
	Contents // as the drive found it

	report        func(error)
	wake, closing chan struct{}
	done          chan error

	// These belong to the writer.
	path  string
	db    *bolt.DB // nil until the disk has room for a new profile
	drive uint64

	mu      sync.Mutex
	pending changes
}

// changes are written in one transaction.
type changes struct {
	turns   []dialog.Verdict
	aliases []dialog.Alias
	blobs   map[string][]byte
	waiters []chan<- bool // are told whether the next try worked
}

// Open starts a drive, with a new profile if there is none. A write that fails
// later goes to report, from another goroutine.
func Open(name string, report func(error)) (*Profile, error) {
	path, err := locate(name)
	if err != nil {
		return nil, err
	}
	p := &Profile{path: path, report: report, wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan error)}
	switch err := p.openOrCreate(); {
	case errors.Is(err, syscall.ENOSPC): // the first change tries again, and reports it
	case err != nil:
		return nil, err
	default:
		c, err := load(p.db)
		if err != nil {
			return nil, errors.Join(err, p.db.Close())
		}
		p.Contents = *c
	}
	go p.write()
	return p, nil
}

func (p *Profile) openOrCreate() (err error) {
	if p.db, err = openFile(p.path); errors.Is(err, fs.ErrNotExist) {
		if err = build(p.path, initialise); err == nil {
			p.db, err = openFile(p.path)
		}
	}
	return err
}

// Record keeps how earlier turns ended and what was taught. The driver is about to
// hear that a taught word is remembered, so Record waits a moment for that alone
// to reach the disk, and returns false if it has not.
func (p *Profile) Record(e dialog.Effects) bool {
	if e.Taught == nil {
		if len(e.Verdicts) > 0 {
			p.change(changes{turns: e.Verdicts})
		}
		return true
	}
	written := make(chan bool, 1)
	p.change(changes{turns: e.Verdicts, aliases: []dialog.Alias{*e.Taught}, waiters: []chan<- bool{written}})
	select {
	case ok := <-written:
		return ok
	case <-time.After(patience):
		return false
	}
}

// Get returns a blob as the drive found it, or nil.
func (p *Profile) Get(name string) []byte { return p.Blobs[name] }

// Put replaces a blob. The caller leaves data alone afterwards.
func (p *Profile) Put(name string, data []byte) {
	if len(data) > maxBlobSize {
		p.report(fmt.Errorf("cannot keep %q in the profile: it has %d bytes, and %d is the most", name, len(data), maxBlobSize))
		return
	}
	p.change(changes{blobs: map[string][]byte{name: data}})
}

// Close makes a last try to write what waits. Call it after the last Record or Put.
func (p *Profile) Close() error {
	close(p.closing)
	err := <-p.done
	if p.db != nil {
		err = errors.Join(err, p.db.Close())
	}
	return err
}

func (p *Profile) change(c changes) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pending = p.pending.then(c)
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// then returns the changes followed by later ones.
func (c changes) then(later changes) changes {
	blobs := map[string][]byte{}
	maps.Copy(blobs, c.blobs)
	maps.Copy(blobs, later.blobs)
	turns, aliases := append(c.turns, later.turns...), append(c.aliases, later.aliases...)
	return changes{turns[max(0, len(turns)-maxTurns):], aliases[max(0, len(aliases)-maxAliases):], blobs, slices.Concat(c.waiters, later.waiters)}
}

func (p *Profile) write() {
	for retry := (<-chan time.Time)(nil); ; {
		select {
		case <-p.wake:
		case <-retry:
		case <-p.closing:
			p.done <- p.flush()
			return
		}
		err := p.flush()
		if err != nil && retry == nil {
			p.report(fmt.Errorf("%w; trying again", err))
		}
		if retry = nil; err != nil {
			retry = time.After(retryEvery)
		}
	}
}

func (p *Profile) flush() (err error) {
	p.mu.Lock()
	c := p.pending
	p.pending = changes{}
	p.mu.Unlock()
	if len(c.turns)+len(c.aliases)+len(c.blobs) == 0 {
		return nil
	}
	if p.db == nil {
		err = p.openOrCreate()
	}
	if err == nil {
		err = guard(func() error { return p.db.Update(func(tx *bolt.Tx) error { return p.apply(tx, c) }) })
	}
	for _, waiter := range c.waiters {
		waiter <- err == nil
	}
	if err == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	c.waiters = nil
	p.pending = c.then(p.pending)
	return fmt.Errorf("cannot write the profile: %w", err)
}

func (p *Profile) apply(tx *bolt.Tx, c changes) error {
	// Turns count from 1 on each drive, so their keys begin with the drive's number.
	drives := tx.Bucket([]byte(about))
	if p.drive == 0 {
		p.drive = drives.Sequence() + 1
	}
	keyOf := func(i int) []byte { return key(p.drive, c.turns[i].Turn) }
	return errors.Join(drives.SetSequence(p.drive), c.store(tx, keyOf), trim(tx, turns, maxTurns), trim(tx, aliases, maxAliases))
}

// store puts each turn under the key that it is given.
func (c changes) store(tx *bolt.Tx, keyOf func(i int) []byte) (err error) {
	for i, v := range c.turns {
		err = errors.Join(err, put(tx, turns, keyOf(i), v))
	}
	for _, a := range c.aliases {
		err = errors.Join(err, teach(tx, a))
	}
	for name, data := range c.blobs {
		err = errors.Join(err, tx.Bucket([]byte(blobs)).Put([]byte(name), data))
	}
	return err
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
