package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/retro/retro/internal/clock"
	"github.com/retro/retro/internal/machine"
)

// Mismatch says how program differs from the recorded one, or is empty.
func (r *Recording) Mismatch(program machine.Program) string {
	was := r.Program
	switch {
	case was.DOS && program.DOS && was.Revision != program.Revision:
		return fmt.Sprintf("it was recorded with another %s (hash %.12q, now %.12q)", was.Name, was.Revision, program.Revision)
	case was.DOS != program.DOS || !was.DOS && was.Name != program.Name:
		return fmt.Sprintf("it was recorded with %s, not %s", was.Name, program.Name)
	case was.Revision != program.Revision:
		return fmt.Sprintf("it was recorded with revision %.40q of %s, and this is revision %.40q", was.Revision, was.Name, program.Revision)
	}
	return ""
}

// A Divergence is a replay that stopped matching its recording.
type Divergence struct {
	Path      string
	Since, At time.Duration // the last match, and the first difference seen
	Mismatch  string
}

func (d *Divergence) Error() string {
	cause := d.Mismatch
	if cause == "" {
		cause = "the recording, a data file or retro itself has changed, or the game reads something outside the emulated PC"
	}
	return fmt.Sprintf("%s diverges at %v (it last matched at %v): %s", d.Path, d.At.Round(time.Millisecond), d.Since.Round(time.Millisecond), cause)
}

// A Player steps a machine through a recording's entries, and checks its hashes.
type Player struct {
	recording *Recording
	lines     []byte
	next      Entry // at clock.Never when none is left
	hash      Hash
	matched   time.Duration
	diverged  *Divergence
}

// Play returns a player at the start.
func (r *Recording) Play() *Player {
	p := &Player{recording: r, lines: r.lines}
	p.advance()
	return p
}

func (p *Player) advance() {
	var line []byte
	for len(bytes.TrimSpace(line)) == 0 && len(p.lines) > 0 {
		line, p.lines, _ = bytes.Cut(p.lines, []byte("\n"))
	}
	p.next = Entry{}
	if json.Unmarshal(line, &p.next) != nil { // Parse has passed every line but the empty last
		p.next.At = clock.Never
	}
}

// Next returns the time that the machine must next stop at.
func (p *Player) Next() time.Duration { return p.next.At }

// Step plays the entries that are due, giving each event to apply. A replay
// that has diverged plays on, unchecked.
func (p *Player) Step(m *machine.Machine, apply func(machine.Event)) {
	for ; p.next.At <= m.Now() || m.Done() && p.next.At != clock.Never; p.advance() {
		if p.next.End == Exited && !m.Done() {
			// Asked to stop at the very moment of its end, the program stopped just short of it.
			m.RunUntil(m.Now() + 1)
		}
		switch {
		case m.Done() != (p.next.End == Exited):
			p.diverge(m)
		case p.next.Hash == "":
			apply(p.next.Event)
		case p.diverged == nil:
			if p.hash = p.hash.Next(m.Hash()); p.hash != p.next.Hash {
				p.diverge(m)
			}
			p.matched = m.Now()
		}
		if m.Done() {
			p.lines = nil
		}
	}
}

func (p *Player) diverge(m *machine.Machine) {
	if p.diverged == nil {
		p.diverged = &Divergence{p.recording.Path, p.matched, m.Now(), p.recording.Mismatch(m.Program())}
	}
}

// Err returns the first Divergence, or nil.
func (p *Player) Err() error {
	if p.diverged == nil {
		return nil
	}
	return p.diverged
}
