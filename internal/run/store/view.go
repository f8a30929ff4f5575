package store

import (
	"time"

	"github.com/retro/retro/internal/files"
)

// A view is what one run knows of a folder, and changes it by the rule for two copies:
// bytes that the game has not seen are never deleted, nor replaced without being kept and the player told.
type view struct {
	folder
	title string
	seen  map[string]seenState // by name; one that is missing was absent
	first func() error         // called under the lock before the first change
	wrote bool
	owed  bool // a look at the index could not be finished yet
}

type seenState struct {
	state
	why    reason // to keep it for, when it is replaced
	unread bool   // it has come from another copy, and the game has yet to open it
	large  bool   // its data has not been read
}

// commit makes a name stand for a state. With noted false, the caller must commit it again, which the other copies wait for.
func (v *view) commit(name string, want state, noted bool) error {
	return v.locked(func() error {
		old, err := v.current(name)
		if err == nil && !v.wrote && v.first != nil {
			err = v.first()
		}
		if err != nil {
			return err
		}
		seen, why := v.seen[name], v.seen[name].why
		changed := old.Change != seen.Change || !seen.large && !old.sameBytes(seen.state)
		switch {
		case changed && want.kind == absent && old.kind == regular:
			return nil // the game meant another file, and is about to be given this one
		case changed:
			why = others
		}
		number, err := v.replace(name, old, want, why)
		if err != nil {
			return err
		}
		if number > 0 && (changed || seen.unread) {
			v.store.say("%s was also saved by another run of %s: that one is kept as version %d (see \"retro saves\")", name, v.title, number)
		}
		if old.sameBytes(want) && old.kind == regular {
			seen.why = why // it is still what was found
		} else {
			seen.why = own
		}
		want.Change = old.Change
		if noted {
			err = v.annotate(name, &want)
		}
		v.seen[name], v.wrote = seenState{state: want, why: seen.why}, true
		return err
	})
}

// news returns the names that have changed since they were seen, as far as the index tells.
func (v *view) news(x map[string]indexEntry) (names []string) {
	for name, e := range x {
		if e.Change != v.seen[name].Change {
			names = append(names, name)
		}
	}
	for name, seen := range v.seen {
		if _, indexed := x[name]; seen.Change != 0 && !indexed {
			names = append(names, name)
		}
	}
	return names
}

// A watch notices, by the host's clock and at little cost, that an index has been written.
type watch struct {
	host          files.System
	path          string
	next, written time.Time
}

func (w *watch) due() bool {
	const gap = 100 * time.Millisecond
	if w.host == nil || time.Now().Before(w.next) {
		return false
	}
	w.next = time.Now().Add(gap)
	info, err := w.host.Stat(w.path)
	if err != nil || info.ModTime().Equal(w.written) {
		return false
	}
	w.written = info.ModTime()
	return true
}
