// Package store owns everything that retro keeps for a person: scores, a Go game's
// saved data, a DOS game's files, remembered machines and recent programs.
// A host supplies only the place. The rules are the same for all of it:
//
//   - A write is safe as soon as the program has made it, but one that is cut short replaces nothing.
//   - What a write, a delete or a rewind replaces becomes an earlier version.
//   - Copies of retro may run at once. Each changes a file under a lock, and is given the others' changes as events.
package store

import (
	"fmt"
	"hash/crc32"
	"hash/crc64"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/jsonfile"
)

// A Store is one user's.
type Store struct {
	host   files.System
	root   string
	err    error // why there is no root
	notify func(message string)
}

// Open returns the store, which need not exist yet. Notify, if not nil, is given each line that the user should read.
func Open(host files.System, notify func(message string)) *Store {
	s := &Store{host: host, notify: notify}
	if notify == nil {
		s.notify = func(string) {}
	}
	s.root, s.err = host.UserFile("")
	return s
}

func (s *Store) say(format string, values ...any) { s.notify(fmt.Sprintf(format, values...)) }

// locked calls change while no other copy may change what a path stands for.
func (s *Store) locked(path string, change func() error) error {
	lock, err := s.host.Lock(path)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	return change()
}

// A table is one of the store's own JSON files, which all games share.
type table[T any] struct {
	name string
	jsonfile.Format[T]
}

func (t table[T]) place(s *Store) jsonfile.Place {
	return jsonfile.Place{Files: s.host, Path: filepath.Join(s.root, t.name), Notify: s.notify}
}

func (t table[T]) load(s *Store) (none T, _ error) {
	if s.err != nil {
		return none, nil // so nothing has been kept
	}
	return t.Load(t.place(s))
}

func (t table[T]) update(s *Store, change func(*T)) error {
	if s.err != nil {
		return s.err
	}
	return t.Update(t.place(s), change)
}

var unsafe = regexp.MustCompile(`[^a-z0-9]+`)

// folderName is a good name on any system. Its number tells apart titles that look alike there.
func folderName(title string, number uint32) string {
	return fmt.Sprintf("%.40s-%08x", unsafe.ReplaceAllString(strings.ToLower(title), "_"), number)
}

func titleID(title string) string { return folderName(title, shortSum(title)) }

func shortSum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func checksum(data []byte) uint64 { return crc64.Checksum(data, crc64.MakeTable(crc64.ECMA)) }
