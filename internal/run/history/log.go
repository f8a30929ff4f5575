package history

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/keyscript"
)

// A log is a run's events. A mouse makes 100 a second, so inputs are kept small.
type log struct {
	entries   []entry
	whole     []machine.Event // for those entries that cannot hold theirs, in order
	forgotten int             // entries before the first
}

type entry struct {
	at      time.Duration
	x, y    int16
	kind    uint8 // its place in inputs, or isWhole
	which   uint8 // the key or the button
	down    bool
	eighths uint8
}

const entrySize = 16 // bytes

var inputs = [...]machine.Kind{machine.SetKey, machine.FlipLock, machine.SetButton, machine.MoveMouse, machine.MoveStick, machine.PlugPad}

const isWhole = 0xFF

// IsInput reports whether an event is the player's doing, as against a change of settings.
func IsInput(e machine.Event) bool { return slices.Contains(inputs[:], e.Kind) }

func (n entry) event() machine.Event {
	e := machine.Event{Kind: inputs[n.kind], Down: n.down, X: int(n.x), Y: int(n.y), EighthsX: n.eighths >> 4, EighthsY: n.eighths & 15}
	if e.Kind == machine.SetButton {
		e.Button = machine.Button(n.which)
	} else {
		e.Key = keys.Key(n.which)
	}
	return e
}

func (l *log) add(at time.Duration, e machine.Event) {
	kind := uint8(slices.Index(inputs[:], e.Kind))
	n := entry{at, int16(e.X), int16(e.Y), kind, uint8(e.Key) | uint8(e.Button), e.Down, e.EighthsX<<4 | e.EighthsY}
	if kind == isWhole || n.event() != e {
		n.kind, l.whole = isWhole, append(l.whole, e)
	}
	l.entries = append(l.entries, n)
}

func (l *log) count() int { return l.forgotten + len(l.entries) }

func (l *log) size() int {
	const eventSize = 320
	return len(l.entries)*entrySize + len(l.whole)*eventSize
}

// split returns the places in entries and whole that follow the run's first n events.
func (l *log) split(n int) (entries, whole int) {
	entries = max(n-l.forgotten, 0)
	for _, e := range l.entries[:entries] {
		if e.kind == isWhole {
			whole++
		}
	}
	return entries, whole
}

// between returns a view of the run's events from one count to another.
func (l *log) between(from, to int) log {
	i, j := l.split(from)
	return log{l.entries[i : to-l.forgotten], l.whole[j:], from}
}

func (l *log) forget(n int) { *l = l.between(n, l.count()) }

func (l *log) cut(n int) {
	i, j := l.split(n)
	l.entries, l.whole, l.forgotten = l.entries[:i], l.whole[:j], min(l.forgotten, n)
}

func (l log) appendKeys(script keyscript.Script) keyscript.Script {
	for len(l.entries) > 0 && len(script) < mostKeys {
		at := l.entries[0].at
		if e := l.take(); e.Kind == machine.SetKey {
			script = append(script, keyscript.Step{At: at, Kind: e.Kind, Key: e.Key, Down: e.Down})
		}
	}
	return script
}

// take removes the first event and returns it.
func (l *log) take() (e machine.Event) {
	if n := l.entries[0]; n.kind == isWhole {
		e, l.whole = l.whole[0], l.whole[1:]
	} else {
		e = n.event()
	}
	l.entries, l.forgotten = l.entries[1:], l.forgotten+1
	return e
}
