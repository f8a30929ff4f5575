package browser

import (
	"io"
	"maps"
	"strings"
	"sync"
)

// A database is the browser's storage, which other tabs change too. A change is on the disk when it returns.
type database interface {
	tree
	// lock waits until no other tab holds the one lock, and unlock lets it go.
	lock() error
	unlock()
}

// storage is a tree in a database. It remembers what it has read, since a game
// looks at its files many times a second, and each question is a trip to the page.
type storage struct {
	database database

	mu      sync.Mutex
	known   map[string]record
	changes int // so that an answer which a change has overtaken is not remembered

	locking sync.Mutex
	holders int
	locks   sync.Map // of *sync.Mutex, by path
}

func (s *storage) get(name string) (record, error) {
	s.mu.Lock()
	r, ok := s.known[name]
	before := s.changes
	s.mu.Unlock()
	if ok {
		return r, nil
	}
	r, err := s.database.get(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.known = map[string]record{}
	}
	if err == nil && s.changes == before {
		s.known[name] = r
	}
	return r, err
}

func (s *storage) change(changes ...record) error {
	err := s.database.change(changes...)
	for _, r := range changes {
		s.forget(func(name string) bool { return strings.HasPrefix(r.Name+"/", strings.TrimSuffix(name, "/")+"/") })
	}
	return err
}

func (s *storage) forget(outdated func(name string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes++
	maps.DeleteFunc(s.known, func(name string, _ record) bool { return outdated(name) })
}

// refresh follows another tab's change.
func (s *storage) refresh() { s.forget(func(string) bool { return true }) }

// lock shuts out other goroutines from one path, and other tabs from all.
func (s *storage) lock(path string) (io.Closer, error) {
	found, _ := s.locks.LoadOrStore(path, new(sync.Mutex))
	held := heldLock{s, found.(*sync.Mutex)}
	held.own.Lock()
	s.locking.Lock()
	defer s.locking.Unlock()
	if s.holders == 0 {
		if err := s.database.lock(); err != nil {
			held.own.Unlock()
			return nil, err
		}
		s.refresh() // the news of the last holder's changes may still be on its way
	}
	s.holders++
	return held, nil
}

type heldLock struct {
	storage *storage
	own     *sync.Mutex
}

func (l heldLock) Close() error {
	defer l.own.Unlock()
	s := l.storage
	s.locking.Lock()
	defer s.locking.Unlock()
	s.holders--
	if s.holders == 0 {
		s.database.unlock()
	}
	return nil
}
