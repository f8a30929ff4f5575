package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

// A dataFile has a checksum, because a changed letter would still be good base64.
type dataFile struct {
	Version int    `json:"version"`
	Data    []byte `json:"data"`
	CRC     uint32 `json:"crc32"`
}

var dataFormat = jsonfile.Format[dataFile]{What: "saves", Version: 1, MaxSize: 1 << 20, Sound: func(f dataFile) bool {
	return len(f.Data) <= guest.MaxSaved && f.CRC == crc32.ChecksumIEEE(f.Data)
}}

// A gameKeeper keeps a Go game's scores and data. It saves on another goroutine, since
// a game may do so in every frame. While one is under way, that has the view to itself.
type gameKeeper struct {
	view
	notices []string // the view's
	notify  func(string)
	alert   func(error)
	failing bool
	unread  error // why the data could not be loaded, so that the game has not seen what it would replace

	waiting entered       // since the last save began, or to be tried again with the next
	due     bool          // some of that is new
	saving  chan outcome  // not nil while a save is under way
	undone  []guest.Score // saved, and then rewound
	arrived []byte        // data that a rewind has taken from the game
}

// entered is what a game has given to be kept.
type entered struct {
	scores []guest.Score
	data   *guest.Saved
}

type outcome struct {
	left entered
	err  error
}

func (s *Store) openGame(title string, alert func(error)) *gameKeeper {
	k := &gameKeeper{notify: s.notify, alert: alert}
	quiet := Open(s.host, func(message string) { k.notices = append(k.notices, message) })
	game := quiet.titled(title)
	k.view = view{folder: game.folder, title: title, seen: map[string]seenState{}, first: game.writeRecord}
	return k
}

func (k *gameKeeper) load() ([]guest.Score, []byte) {
	defer k.passNotices()
	scores, err := k.store.Scores(k.title)
	if err != nil {
		k.store.say("%v", err)
	}
	_, k.unread = dataFormat.Load(k.place(dataName)) // which puts a damaged one aside
	var data []byte
	if k.unread == nil {
		data, k.unread = k.readData(found)
	}
	if k.unread != nil {
		k.store.say("%v", k.unread)
	}
	return scores, data
}

func (k *gameKeeper) readData(why reason) ([]byte, error) {
	now, err := k.current(dataName)
	var file dataFile
	if err == nil && now.kind == regular {
		file, err = dataFormat.Parse(now.data)
	}
	if err == nil {
		k.seen[dataName] = seenState{state: now, why: why}
	}
	return file.Data, err
}

func (k *gameKeeper) passNotices() {
	for _, message := range k.notices {
		k.notify(message)
	}
	k.notices = nil
}

// take moves what the game has entered since the last call to those that wait.
func (k *gameKeeper) take(g *guest.Guest) {
	if g == nil {
		return
	}
	for _, score := range g.Scores.Fresh {
		if i := slices.Index(k.undone, score); i >= 0 {
			k.undone = slices.Delete(k.undone, i, i+1)
		} else {
			k.waiting.scores, k.due = ranked(k.waiting.scores, score), true
		}
	}
	if g.Saved.Fresh {
		k.waiting.data, k.due = new(g.Saved), true
	}
	g.Scores.Fresh, g.Saved.Fresh = nil, false
}

func (k *gameKeeper) attend(m *run.Machine, look bool) {
	k.take(m.Game())
	k.owed = k.owed || look
	if len(k.saving) > 0 {
		k.tell(k.await())
	}
	switch {
	case k.saving != nil:
	case k.due:
		k.start()
	case k.owed && k.waiting.data == nil && k.unread == nil:
		k.owed = false
		x, _ := k.index() // a save would report it
		if slices.Contains(k.news(x), dataName) {
			data, err := k.readData(others)
			k.give(m, data, err)
		}
		k.passNotices()
	}
}

// tell passes on how a save went. One that works has made up for every one before it.
func (k *gameKeeper) tell(err error) {
	if err != nil || k.failing {
		k.alert(err)
	}
	k.failing = err != nil
}

func (k *gameKeeper) give(m *run.Machine, data []byte, err error) {
	if g := m.Game(); err == nil && g != nil && !bytes.Equal(data, g.Saved.Data) {
		_ = m.Apply(machine.Event{Kind: machine.SetOwn, Own: &guest.Arrival{Data: data}}) // its size has been checked
	}
}

func (k *gameKeeper) start() {
	job, done := k.waiting, make(chan outcome, 1)
	k.saving, k.waiting, k.due = done, entered{}, false
	go func() { done <- k.save(job) }()
}

func (k *gameKeeper) save(job entered) (o outcome) {
	if len(job.scores) > 0 {
		if err := k.store.AddScores(k.title, job.scores...); err != nil {
			o.left.scores, o.err = job.scores, fmt.Errorf("the score of %d was not saved: %w", job.scores[0].Points, err)
		}
	}
	if job.data == nil {
		return o
	}
	err := k.unread
	if err == nil {
		seen := k.seen[dataName]
		seen.unread = job.data.Unread && seen.why != own
		k.seen[dataName] = seen
		file := dataFile{dataFormat.Version, job.data.Data, crc32.ChecksumIEEE(job.data.Data)}
		err = k.commit(dataName, state{kind: regular, data: indented(file)}, true)
	}
	if err != nil {
		o.left.data, o.err = job.data, errors.Join(o.err, fmt.Errorf("the game was not saved: %w", err))
	}
	return o
}

func (k *gameKeeper) await() error {
	if k.saving == nil {
		return nil
	}
	o := <-k.saving
	k.saving, k.waiting = nil, entered{ranked(o.left.scores, k.waiting.scores...), cmp.Or(k.waiting.data, o.left.data)}
	k.passNotices()
	return o.err
}

// takeOver enters none of the recording's scores again, and gives the game the player's data, if there is any.
func (k *gameKeeper) takeOver(m *run.Machine) {
	k.take(m.Game())
	k.waiting.scores = nil
	if _, data := k.load(); len(data) > 0 {
		k.waiting.data = nil
		k.give(m, data, nil)
	}
}

// leave leaves saved what was saved since. To enter one of those scores again is not to score twice.
func (k *gameKeeper) leave(was, g *guest.Guest) {
	if was == nil || g == nil {
		return
	}
	k.take(was)
	for _, score := range was.Scores.Table {
		if !slices.Contains(g.Scores.Table, score) {
			k.undone = append(k.undone, score)
		}
	}
	g.Scores.Fresh, g.Saved.Fresh = nil, false
	if was.Saved.Arrivals > g.Saved.Arrivals {
		k.arrived = was.Saved.Data
	}
}

// rewound gives the game again what another copy has saved since.
func (k *gameKeeper) rewound(m *run.Machine) {
	if k.arrived != nil {
		k.give(m, k.arrived, nil)
		k.arrived = nil
	}
}

func (k *gameKeeper) unsaved() bool {
	return k.saving != nil && len(k.saving) == 0 || k.waiting.data != nil || len(k.waiting.scores) > 0
}

// close gives whatever is not yet saved a last try.
func (k *gameKeeper) close(m *run.Machine) (string, error) {
	k.take(m.Game())
	_ = k.await() // what failed is waiting again
	k.start()
	return "", k.await()
}
