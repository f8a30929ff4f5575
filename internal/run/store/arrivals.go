package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

// look finds what other copies have changed since it was seen.
func (d *disk) look(journal drive.Journal) {
	x, err := d.index()
	d.owed = false
	if err != nil {
		return // a save would report it
	}
	for name := range x {
		if place, ok := d.placeOf(name); ok {
			d.list(path.Dir(place))
		}
	}
	for _, name := range d.news(x) {
		switch place, ok := d.placeOf(name); {
		case ok && journal.Busy(place):
			d.owed = true
		case ok:
			d.arrive(place, x, others)
		}
	}
}

// arrive reads a file as it is now, for the drive to be given.
func (d *disk) arrive(place string, x map[string]indexEntry, why reason) {
	name := d.name(place)
	now, err := d.read(name, x)
	if err != nil {
		return
	}
	d.seen[name] = seenState{state: now, why: why, unread: true}
	if now.kind == directory || strings.HasSuffix(name, drive.Unfinished) || !utf8.ValidString(place) {
		return
	}
	a := drive.Arrival{HostEntry: drive.HostEntry{Name: place, Size: int64(len(now.data)), Deleted: now.Deleted, Stamp: now.Stamp, Attributes: now.Attributes}}
	if last := d.arrivals[place].From; !d.opened[last] { // a rewind would not ask for it either
		delete(d.contents, last)
	}
	if now.kind == regular {
		a.From = fmt.Sprintf("%s/given/%x/%s", ownDir, checksum(now.data), place)
		d.contents[a.From] = now.data
	}
	d.arrivals[place], d.toGive[place] = a, true
	delete(d.mine, place)
}

// give is called without the lock, since the drive may ask for a listing.
func (d *disk) give(m *run.Machine) {
	if len(d.toGive) == 0 {
		return
	}
	for _, place := range slices.Sorted(maps.Keys(d.toGive)) {
		if d.mine[place] == nil && !m.Journal().Busy(place) {
			_ = m.Apply(machine.Event{Kind: machine.SetOwn, Own: d.arrivals[place]}) // one that is too large stays as it was
			delete(d.toGive, place)
			d.edition = -1
		}
	}
}

// takeOver gives the game the player's files, apart from those that it has written in the recording, which it may rely on.
func (d *disk) takeOver(m *run.Machine) {
	d.mu.Lock()
	written := map[string]drive.Change{}
	for _, c := range m.Journal().Changes() {
		written[c.Place] = c
	}
	d.inherited = m.Journal().Edition()
	names, err := d.walk()
	d.check(err)
	d.mu.Unlock() // the drive may ask for a listing
	// An arrival is recorded, so there is none for a file that the game has yet to look for.
	names = slices.DeleteFunc(names, func(name string) bool {
		place, ok := d.placeOf(name)
		return ok && m.Journal().WillFind(place)
	})
	d.mu.Lock()
	x, _ := d.index()
	for _, name := range names {
		place, ok := d.placeOf(name)
		if !ok {
			continue
		}
		d.list(path.Dir(place))
		seen := d.seen[name]
		if c, ok := written[place]; ok {
			seen.unread = c.Data == nil || !seen.sameBytes(state{kind: regular, data: c.Data()})
			d.seen[name] = seen
		} else if seen.Change != 0 || !seen.large && !d.isShipped(place, seen.data) {
			d.arrive(place, x, found)
		}
	}
	d.mu.Unlock()
	d.sync(m, stageOf(m), false)
}

// rewound takes back what was saved since. What other copies have saved stays, and is given again.
func (d *disk) rewound(m *run.Machine) {
	d.mu.Lock()
	d.look(m.Journal())
	for place := range d.arrivals {
		d.toGive[place] = true
	}
	d.forgetProgress(m.Journal())
	d.mu.Unlock()
	d.give(m)
	d.sync(m, stopped, false)
}

// isShipped reports whether the game's own folder has the same file, as it does when that is the save folder too.
func (d *disk) isShipped(place string, data []byte) bool {
	if d.shipped == nil {
		return false
	}
	shipped, err := fs.ReadFile(d.shipped, place)
	return err == nil && bytes.Equal(shipped, data)
}
