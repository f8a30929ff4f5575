package store

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/run"
)

// A closed file is saved at once. Anything else may be one step of several, and waits, in emulated time.
const (
	// pause is how long an open file must lie untouched, unless it has not been saved for a whole grace.
	pause = 250 * time.Millisecond
	// grace is how long a program has to replace what it deletes or empties. Until then a crash brings that back.
	grace = 2 * time.Second
)

// writes is how a disk's folder follows the drive's Journal, forwards or back.
type writes struct {
	mine      map[string]*write // by place
	edition   drive.Edition     // of the journal when it was last read
	pending   bool              // some write is waiting
	inherited drive.Edition     // the changes up to this one were a recording's
	refused   map[string]error  // by name: why the last write there failed
	alerted   bool
}

// A write is a place that this run has changed.
type write struct {
	before  state
	edition drive.Edition // last noticed; 0 once the drive has no change there
	since   time.Duration
	savedAt time.Duration
	done    bool // the folder has that edition
	noted   bool // and the index knows
}

// touch returns a place's write, and first holds what copies of the machine may yet read there.
func (d *disk) touch(place string) *write {
	if d.mine[place] == nil {
		d.list(path.Dir(place))
		name := d.name(place)
		if seen := d.seen[name]; seen.large {
			if now, err := d.current(name); err == nil {
				seen.data, seen.large, d.contents[place] = now.data, false, now.data
				d.seen[name] = seen
			}
		}
		d.mine[place] = &write{before: d.seen[name].state, edition: -1, noted: true}
	}
	return d.mine[place]
}

// Save implements drive.Saves. The file's date follows with the Journal.
func (d *disk) Save(place string, data []byte) error {
	return d.save(place, state{kind: regular, data: data})
}

func (d *disk) MakeDirectory(place string) error { return d.save(place, state{kind: directory}) }

func (d *disk) save(place string, want state) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	w := d.touch(place)
	w.noted, w.done, d.pending = false, false, true
	return d.record(d.name(place), d.commit(d.name(place), want, false))
}

// record notes how a write went. When one works where it had failed, the others that failed are tried again.
func (d *disk) record(name string, err error) error {
	if err != nil {
		d.refused[name] = err
		return err
	}
	before := len(d.refused)
	delete(d.refused, name)
	delete(d.refused, name+drive.Unfinished)
	if len(d.refused) < before {
		d.retry()
	}
	return nil
}

func (d *disk) retry() {
	for _, w := range d.mine {
		w.done, d.pending = w.done && w.noted, true
	}
}

// A stage is how much of the waiting is over.
type stage int

const (
	running stage = iota
	crashed
	stopped // or rewound
	exited
)

func stageOf(m *run.Machine) stage {
	switch {
	case !m.Done():
		return running
	case m.Err() != nil:
		return crashed
	case m.Status().DOS.Exited:
		return exited
	}
	return stopped
}

// wanted returns the changes that the folder is to follow, with each part of a replacement beside the old file.
// It also reports whether some file is in the middle of being written.
func (d *disk) wanted(journal drive.Journal, now time.Duration, at stage) (changes map[string]drive.Change, halfWay bool) {
	changes = map[string]drive.Change{}
	for _, c := range journal.Changes() {
		before := d.seen[d.name(c.Place)].state
		if w := d.mine[c.Place]; w != nil {
			before = w.before
		}
		if c.Edition <= d.inherited && (before.kind != absent || before.Deleted) {
			continue // what the player has saved since outranks it
		}
		w := d.notice(c.Place, c.Edition, now)
		partial := c.Progress == drive.CutShort || at != exited && (c.Progress == drive.Rewriting || c.Progress == drive.Overwriting && now-w.since < pause)
		if partial || c.Progress == drive.Begun && at != exited {
			halfWay = halfWay || now-w.since < grace || c.Progress == drive.CutShort
		}
		changes[c.Place] = c
		if partial {
			changes[c.Place] = drive.Change{Progress: drive.Rewriting}
			if c.Place += drive.Unfinished; c.Size > 0 {
				c.Progress = drive.Begun
				changes[c.Place] = c
				d.notice(c.Place, c.Edition, now)
			}
		}
	}
	return changes, halfWay
}

func (d *disk) notice(place string, edition drive.Edition, now time.Duration) *write {
	w := d.touch(place)
	if w.edition < 0 {
		w.savedAt = now
	}
	if w.edition != edition {
		w.edition, w.since, w.done = edition, now, false
	}
	return w
}

// follow brings the folder into line with the drive, as far as it is time to.
func (d *disk) follow(journal drive.Journal, now time.Duration, at stage) {
	changes, halfWay := d.wanted(journal, now, at)
	d.edition, d.pending = journal.Edition(), false
	// Any file may be the replacement for one that is deleted, so those go last, and each directory after its files.
	places := slices.Sorted(maps.Keys(d.mine))
	for _, place := range places {
		c, changed := changes[place]
		w := d.mine[place]
		switch {
		case !changed && w.before.kind != absent: // a rewind has undone it
			d.put(place, w.before)
			delete(d.mine, place)
		case !changed:
			d.notice(place, 0, now)
		case w.done || removes(c):
		case c.Progress == drive.Rewriting && c.Data == nil:
			d.pending = true
		case c.Progress == drive.Closed || at != running || now-w.since >= pause || now-w.savedAt >= grace:
			w.savedAt = now
			d.put(place, d.stateOf(c))
		default:
			d.pending = true
		}
	}
	for _, place := range slices.Backward(places) {
		c, changed := changes[place]
		w := d.mine[place]
		switch scrap := strings.HasSuffix(place, drive.Unfinished); {
		case w == nil || w.done || changed && !removes(c) || d.failure() != nil:
		case !scrap && (halfWay || at <= crashed && now-w.since < grace):
			d.pending = true
		case changed:
			d.put(place, d.stateOf(c))
		default:
			d.put(place, w.before)
			delete(d.mine, place)
		}
	}
}

// forgetProgress is for a journal from an earlier time, whose editions may come to mean other changes.
func (d *disk) forgetProgress(journal drive.Journal) {
	for _, w := range d.mine {
		w.done = false
	}
	d.inherited, d.pending = min(d.inherited, journal.Edition()), true
}

func removes(c drive.Change) bool { return c.Progress == drive.Deleted || c.Progress == drive.Emptied }

func (d *disk) stateOf(c drive.Change) (s state) {
	switch {
	case c.Progress == drive.Deleted:
		s.Deleted = c.Shipped
	case c.Attributes&drive.Directory != 0:
		s.kind = directory
	default:
		s.kind, s.note, s.data = regular, note{Stamp: c.Stamp, Attributes: c.Attributes & drive.Lasting}, d.mine[c.Place].before.data
		if c.Data != nil {
			s.data = c.Data()
		}
	}
	return s
}

func (d *disk) put(place string, want state) {
	w, name := d.mine[place], d.name(place)
	seen := d.seen[name]
	w.done = true
	if w.noted && seen.same(want) {
		return
	}
	if seen.why == own && (strings.HasSuffix(name, drive.Unfinished) || want.kind == absent && d.hasTwin(name)) {
		seen.why = "" // a draft, whose bytes live on under another name
		d.seen[name] = seen
	}
	if seen.kind == directory && want.kind == absent {
		if entries, _ := fs.ReadDir(d.tree(), d.at(name)); len(entries) > 0 {
			return // another copy is using it
		}
	}
	err := d.commit(name, want, true)
	w.noted = err == nil
	_ = d.record(name, err) // sync reports it
}

func (d *disk) hasTwin(name string) bool {
	for other, seen := range d.seen {
		if other != name && seen.why == own && seen.sameBytes(d.seen[name].state) {
			return true
		}
	}
	return false
}

func (d *disk) attend(m *run.Machine, look bool) { d.sync(m, stageOf(m), look) }

func (d *disk) sync(m *run.Machine, at stage, look bool) {
	journal := m.Journal()
	d.mu.Lock()
	if d.pending || d.edition != journal.Edition() {
		d.follow(journal, m.Now(), at)
	}
	if (look || d.owed && m.Now()%pause == 0) && !m.Done() {
		d.look(journal)
	}
	failure := d.failure()
	d.mu.Unlock()
	d.give(m)
	if failing := failure != nil; failing != d.alerted {
		d.alerted = failing
		d.alert(failure)
	}
}

func (d *disk) unsaved() bool { return d.pending }

func (d *disk) close(m *run.Machine) (string, error) {
	d.retry()
	d.attend(m, false)
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.wrote {
		return "", d.failure()
	}
	return string(d.store.absolute(d.place(".").Path)), d.failure()
}
