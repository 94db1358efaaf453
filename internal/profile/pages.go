package profile

import (
	"encoding/binary"
	"os"

	bolt "go.etcd.io/bbolt"
)

// The layout of bbolt's pages, in version 2 of its format.
const (
	pageHeader   = 16 // id, then the kind at 8 and the count at 10
	elementSize  = 16
	bucketHeader = 16 // the root's id, or 0 if its one page follows
	branchPage   = 1
	leafPage     = 2
	bucketFlag   = 1
)

// checkPages makes sure that the pages form a tree within the file. bbolt has no
// checksums on them, and follows a spoilt link in circles until memory runs out.
// It panics on damage, as bbolt does.
func checkPages(tx *bolt.Tx) error {
	file, err := os.ReadFile(tx.DB().Path())
	if err == nil {
		t := tree{file[:len(file):len(file)], uint64(tx.DB().Info().PageSize), map[uint64]bool{}}
		t.visit(uint64(tx.Cursor().Bucket().Root()))
	}
	return err
}

type tree struct {
	file     []byte
	pageSize uint64
	seen     map[uint64]bool
}

func (t tree) visit(id uint64) {
	if t.seen[id] {
		panic("a page is linked twice")
	}
	t.seen[id] = true
	t.walk(t.file[id*t.pageSize:], false)
}

func (t tree) walk(page []byte, inline bool) {
	order := binary.NativeEndian
	kind, count := order.Uint16(page[8:]), int(order.Uint16(page[10:]))
	if kind != leafPage && (kind != branchPage || inline || count == 0) {
		panic("a page is of the wrong kind")
	}
	for i := range count {
		element := page[pageHeader+i*elementSize:]
		if kind == branchPage {
			t.visit(order.Uint64(element[8:]))
			continue
		}
		value := element[order.Uint32(element[4:]):][order.Uint32(element[8:]):][:order.Uint32(element[12:])]
		switch {
		case order.Uint32(element)&bucketFlag == 0:
		case order.Uint64(value) != 0:
			t.visit(order.Uint64(value))
		case inline:
			panic("a bucket lies in an inline one")
		default:
			t.walk(value[bucketHeader:], true)
		}
	}
}
