package profile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"povel/dialog"
)

// Contents is all that a profile holds.
type Contents struct {
	Turns   []dialog.Verdict // the latest last
	Aliases []dialog.Alias
	Blobs   map[string][]byte
}

// Sentences returns what the driver said or meant, the latest last. An undone turn gives none.
func (c *Contents) Sentences() (sentences [][]string) {
	for _, v := range c.Turns {
		if v.Kind != dialog.Undone && len(v.Words) > 0 {
			sentences = append(sentences, v.Words)
		}
	}
	return sentences
}

// Clear empties one part: "turns", "aliases" or a blob.
func (c *Contents) Clear(part string) error {
	switch {
	case part == turns:
		c.Turns = nil
	case part == aliases:
		c.Aliases = nil
	case c.Blobs[part] != nil:
		delete(c.Blobs, part)
	default:
		parts := append([]string{turns, aliases}, slices.Sorted(maps.Keys(c.Blobs))...)
		return fmt.Errorf("the profile has no part %q, only %s", part, strings.Join(parts, ", "))
	}
	return nil
}

// MarshalJSON gives a blob as it is if it holds JSON, and otherwise in base64.
func (c *Contents) MarshalJSON() ([]byte, error) {
	learnt := map[string]any{}
	for name, data := range c.Blobs {
		if learnt[name] = data; json.Valid(data) {
			learnt[name] = json.RawMessage(data)
		}
	}
	return json.Marshal(map[string]any{"format": json.Number(format), "turns": c.Turns, "aliases": c.Aliases, "learnt": learnt})
}

func load(db *bolt.DB) (*Contents, error) {
	c := &Contents{Blobs: map[string][]byte{}}
	err := guard(func() error {
		return db.View(func(tx *bolt.Tx) (err error) {
			if c.Turns, err = decodeAll[dialog.Verdict](tx, turns); err != nil {
				return err
			}
			if c.Aliases, err = decodeAll[dialog.Alias](tx, aliases); err != nil {
				return err
			}
			return tx.Bucket([]byte(blobs)).ForEach(func(name, data []byte) error {
				c.Blobs[string(name)] = slices.Clone(data)
				return nil
			})
		})
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", db.Path(), err)
	}
	return c, nil
}

func decodeAll[T any](tx *bolt.Tx, bucket string) ([]T, error) {
	all := []T{}
	err := tx.Bucket([]byte(bucket)).ForEach(func(_, data []byte) error {
		all = append(all, *new(T))
		if err := json.Unmarshal(data, &all[len(all)-1]); err != nil {
			return damage(err)
		}
		return nil
	})
	return all, err
}

// holding runs work on a profile that exists, while no one else can have it.
func holding(name string, work func(*bolt.DB) error) error {
	path, err := locate(name)
	if err != nil {
		return err
	}
	db, err := openFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no profile %s", path)
	} else if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// Read returns what a profile holds.
func Read(name string) (c *Contents, err error) {
	err = holding(name, func(db *bolt.DB) error {
		c, err = load(db)
		return err
	})
	return c, err
}

// Edit changes what a profile holds. It writes a new file, because a database
// keeps what was deleted in its free pages.
func Edit(name string, change func(*Contents) error) error {
	return holding(name, func(old *bolt.DB) error {
		c, err := load(old)
		if err != nil {
			return err
		}
		if err := change(c); err != nil {
			return err
		}
		return build(old.Path(), func(db *bolt.DB) error { return errors.Join(initialise(db), db.Update(c.store)) })
	})
}

func (c *Contents) store(tx *bolt.Tx) error {
	return changes{turns: c.Turns, aliases: c.Aliases, blobs: c.Blobs}.store(tx, func(i int) []byte { return key(0, i) })
}

// Erase deletes a profile. It refuses a file that is not one, or is in use.
func Erase(name string) error {
	return holding(name, func(db *bolt.DB) error {
		return errors.Join(os.Remove(db.Path()), os.RemoveAll(db.Path()+draft), syncFolder(filepath.Dir(db.Path())))
	})
}
