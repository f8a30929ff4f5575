package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// IsOf reports whether the recording may be of the game with that name.
func (r *Recording) IsOf(name string) bool {
	return r.Program.Name == Name(name) || r.Program.Name == run.Untitled || name == run.Untitled
}

// Mismatch says how program differs from the recorded one, or is empty.
func (r *Recording) Mismatch(program run.Program) string {
	was := r.Program
	switch {
	case was.DOS && program.X86 && was.Revision != program.Revision:
		return fmt.Sprintf("it was recorded with another %s (hash %.12q, now %.12q)", was.Name, was.Revision, program.Revision)
	case was.DOS != program.X86 || !was.DOS && !r.IsOf(program.Name):
		return fmt.Sprintf("it was recorded with %s, not %s", was.Name, program.Name)
	case was.Revision != program.Revision:
		return fmt.Sprintf("it was recorded with revision %.40q of %s, and this is revision %.40q", was.Revision, was.Name, program.Revision)
	}
	return ""
}

// Mismatch says how program or its data files differ from the recorded ones, or is empty.
func (p *Player) Mismatch(program run.Program) string {
	return cmp.Or(p.recording.Mismatch(program), p.changed)
}

// A Divergence is a replay that stopped matching its recording.
type Divergence struct {
	Path      string
	Since, At time.Duration // the last match, or -1 if nothing could be checked; and the first difference seen
	Cause     string
}

func (d *Divergence) Error() string {
	if d.Since < 0 {
		return fmt.Sprintf("%s ends otherwise than it was recorded, at %v: %s", d.Path, d.At.Round(time.Millisecond), d.Cause)
	}
	return fmt.Sprintf("%s diverges at %v (it last matched at %v): %s", d.Path, d.At.Round(time.Millisecond), d.Since.Round(time.Millisecond), d.Cause)
}

// A Player steps a machine through a recording's entries, and checks its hashes.
type Player struct {
	takenOver bool
	recording *Recording
	lines     *lines
	next      Entry // at clock.Never when none is left
	offset    int64 // of its line
	hash      Hash
	skim      time.Duration
	calls     callCounts
	matched   time.Duration
	changed   string // data files
	failure   error
}

func (r *Recording) Play() *Player {
	p := &Player{recording: r, lines: r.linesFrom(r.entries)}
	p.advance()
	return p
}

func (p *Player) advance() {
	p.offset = p.lines.offset
	line, err := p.lines.next()
	for err == nil && blank(line) {
		line, err = p.lines.next()
	}
	last := p.next.At
	if err == nil {
		p.next, err = p.recording.decode(line)
	}
	if err == nil && p.next.At >= last {
		return
	}
	p.next = Entry{At: clock.Never}
	if !errors.Is(err, io.EOF) || p.lines.offset < p.recording.text.Size() { // Load has passed every line
		p.failure = cmp.Or(p.failure, p.recording.refuse(errors.New("it changed or could not be read while it played: replay it again")))
	}
}

// Next returns the time that the machine must next stop at.
func (p *Player) Next() time.Duration { return p.next.At }

// SkimUntil has most of the hashes before t taken on trust, since they cost more than the run itself.
func (p *Player) SkimUntil(t time.Duration) { p.skim = t }

// skims leaves one hash in every few seconds to be checked, and all of the last few.
func (p *Player) skims() bool {
	const few = 5 * time.Second
	return p.next.At < min(p.matched+few, p.skim-few)
}

// Step plays the entries that are due. A replay that has diverged plays on, unchecked.
func (p *Player) Step(m *run.Machine) {
	for ; p.next.At <= m.Now() || m.Done() && p.next.At != clock.Never; p.advance() {
		if p.next.End == Exited && !m.Done() {
			// Asked to stop at the very moment of its end, the program stopped just short of it.
			m.RunUntil(m.Now() + 1)
		}
		switch r := p.recording; {
		case p.next.Disk != nil: // Disk finds these for itself
			continue
		case p.next.End == Exited && !m.Done() && r.age() < 0 && p.Overtime() == 0:
			if !r.Migrated {
				p.diverge(m)
			}
			p.next.At += overtime
			return
		case r.Migrated && p.endsAlike(m):
			continue
		case m.Done() != (p.next.End == Exited):
			p.diverge(m)
		case p.next.Hash == "":
			_ = m.Apply(p.next.Event.live()) // Load has checked it
		case p.skims(), r.Migrated:
			p.hash = p.next.Hash
		case p.failure == nil:
			if p.hash = p.hash.Next(m.Hash()); p.hash != p.next.Hash {
				p.diverge(m)
			}
			p.matched = m.Now()
		}
		if m.Done() {
			p.next = Entry{At: clock.Never}
			return
		}
	}
}

// overtime is how much longer than recorded an earlier release's program may take to exit.
const overtime = time.Minute

// Overtime returns the time until which a program that has outlasted its recording is waited for, or 0.
func (p *Player) Overtime() time.Duration {
	if p != nil && p.next.End == Exited && p.next.At > p.recording.Length {
		return p.next.At
	}
	return 0
}

// endsAlike reports whether the program is over, and the next entry is no sign that it should have gone on.
// Times shift a little in a migrated recording, so a key may be released just too late.
func (p *Player) endsAlike(m *run.Machine) bool {
	return m.Done() && (p.next.Hash != "" && p.next.End != Stopped || p.next.At < m.Now()+time.Second)
}

func (p *Player) diverge(m *run.Machine) {
	if p.failure != nil {
		return
	}
	r := p.recording
	cause := "the recording or retro itself has changed, or the game reads something outside the emulated PC"
	switch age := r.age(); {
	case age < 0:
		cause = "an earlier release of retro made it, and the run may have met a fault that has since been mended, or a data file has changed"
	case age > 0:
		cause = fmt.Sprintf("a later release of retro made it (%.20q): update retro", r.Release)
	}
	since := p.matched
	if r.Migrated {
		since = -1
	}
	p.failure = &Divergence{r.Path, since, m.Now(), cmp.Or(p.Mismatch(m.Program()), cause)}
}

// Err returns the first Divergence or failure to read, or nil.
func (p *Player) Err() error { return p.failure }
