package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/internal/run/keyscript"
)

// A boot is the program's run on one machine as a user would have it. It shows
// whether the machine can run it, and what it does to the hardware.
type boot struct {
	settings run.Settings
	model    board.Model

	start, middle *run.Snapshot // of the stretch that is judged; nil if it did not get there
	status        run.Status    // at the end, before any try at quitting
	effort        int64
	screen        *image.RGBA
	mode          video.Mode
	err           error
	looks         looks // once start-up should be over
	hardware
	usual   clock.Divisor
	newer   *Address // the first instruction that an 8086 lacks
	ignored []string

	ending run.Status // after that try
	left   []string   // what the program left behind, if it exited
}

func (t *boot) run(q *inquiry) {
	var m *run.Machine
	if t == q.usual && q.From != nil {
		m = q.From.Restore()
		_ = m.Apply(machine.Event{Kind: machine.SetFrameRate}) // no limit is a good one
	} else if m, t.err = run.New(t.settings, q.program); t.err != nil {
		return
	} else {
		m.Schedule(q.Keys)
	}
	defer m.Close()
	b, services := m.Board(), frames.NewServices(m)
	t.watch(b, services, &t.looks)

	var shown time.Duration
	play := func(end time.Duration, effort int64) {
		began := b.Effort()
		q.play(m, end, func() bool {
			t.poll(b, false)
			if now := min(m.Now(), q.end); now > shown {
				q.Progress(now - shown)
				shown = now
			}
			return b.Effort()-began < effort
		})
	}
	leadIn, settling, enough := q.mostLeadIn, q.mostEffort, q.enoughEffort()/2
	const exactCore = 8 // times the host's work for an instruction, at least
	switch {
	case t == q.usual:
		leadIn = math.MaxInt64
	case !t.model.AT:
		leadIn /= exactCore
	case q.choiceOnly:
		settling = enough
	}
	if q.whole || t == q.usual && q.Length > 0 {
		leadIn, settling, enough = math.MaxInt64, math.MaxInt64, math.MaxInt64
	}
	if play(q.from, leadIn); m.Now() >= q.from {
		t.start = m.Snapshot(nil)
		t.effort, t.looks = -b.Effort(), looks{from: m.Now()}
		if play(q.from+q.length()/8, settling); !m.Done() {
			t.looks = looks{from: m.Now()}
		}
		play(q.from+q.length()/2, enough)
		t.middle = m.Snapshot(t.start)
		play(q.end, enough)
		t.effort += b.Effort()
	}
	t.poll(b, m.Done())
	q.Progress(q.end - shown)
	shown = q.end
	t.status, t.err, t.usual, t.ignored, t.screen = m.Status(), m.Err(), t.usualDivisor(b.Now()), b.Ignored(), screenOf(m)
	t.mode, t.looks.to = b.VGA.Mode(), t.status.Now

	if seen := t.looks; !q.whole && !q.choiceOnly {
		now := m.Now()
		m.Schedule(tap(keys.Esc, now))
		if t == q.usual {
			enough = q.mostEffort
		}
		play(now+time.Second, enough)
		t.looks = seen
	}
	if cs, ip, ok := b.CPU.First80186(); ok {
		t.newer = &Address{cs, ip}
	} else if cs, ip, ok := b.CPU.FirstLater(); ok {
		t.newer = &Address{cs, ip}
	}
	if t.ending = m.Status(); t.ending.DOS.Exited {
		t.left = t.leftBehind(b)
	}
}

func tap(key keys.Key, at time.Duration) keyscript.Script {
	return keyscript.Script{{At: at, Kind: machine.SetKey, Key: key, Down: true}, {At: at + keyscript.Tap, Kind: machine.SetKey, Key: key}}
}

func screenOf(m *run.Machine) *image.RGBA {
	picture, _ := m.Picture()
	kept := *picture
	kept.Pix = slices.Clone(picture.Pix)
	return &kept
}

func (t *boot) exited() bool { return t.status.DOS.Exited }

// bootAll boots the program with each of the settings, and chooses the run to fork.
func (q *inquiry) bootAll(all []run.Settings) error {
	usual := run.Defaults().Model
	if q.From != nil {
		usual = q.From.Settings().Model
	}
	q.boots, q.usual = nil, nil
	for _, s := range all {
		t := &boot{settings: s, model: s.Model}
		if q.boots = append(q.boots, t); q.usual == nil || q.usual.model.Name != usual.Name && t.model.Instruction >= usual.Instruction || t.model.Name == usual.Name {
			q.usual = t
		}
	}
	runAll(q, q.boots...)
	if q.From == nil && q.from > 0 && q.usual.exited() && q.usual.status.Now < q.from+time.Second/2 {
		q.from = 0 // the last key was the one that quits
		return q.bootAll(all)
	}
	if err := q.usual.err; err != nil && !overflows(err) && q.usual.model.CPU >= q.needs() && !q.whole {
		return err // what the XT made of an instruction that it lacks means nothing
	}
	for _, t := range q.outwards() {
		if q.unfit(t) == nil && (q.lead == nil || q.lead.start == nil && t.start != nil) {
			q.lead = t
		}
	}
	if q.lead == nil {
		return cmp.Or(q.boots[len(q.boots)-1].err, q.usual.err)
	}
	return nil
}

// outwards lists the boots from the usual one down, and then the faster ones.
func (q *inquiry) outwards() []*boot {
	order := slices.Clone(q.boots)
	slices.Reverse(order[:1+slices.Index(order, q.usual)])
	return order
}

// newer returns the oldest CPU that the program can run on, and an instruction that shows it.
// Only a machine that lacks an instruction counts, since a program may ask which CPU it is on.
func (q *inquiry) newer() (needs x86.Model, at Address) {
	var seenByXT, ranOnAT *Address
	for _, t := range q.boots {
		if tooNew, ok := errors.AsType[board.TooNewError](t.err); ok && tooNew.Needs > needs {
			needs, at = tooNew.Needs, Address(tooNew.At)
		}
		if t.model.AT {
			ranOnAT = cmp.Or(ranOnAT, t.newer)
		} else {
			seenByXT = t.newer
		}
	}
	// An XT runs on through what it lacks, and a wild one meets anything, so an AT must agree.
	if needs < x86.I80286 && seenByXT != nil && ranOnAT != nil {
		return x86.I80286, *ranOnAT
	}
	return needs, at
}

func (q *inquiry) needs() x86.Model {
	needs, _ := q.newer()
	return needs
}

func overflows(err error) bool {
	_, ok := errors.AsType[dos.OverflowError](err)
	return ok
}

func errNeeds(cpu x86.Model) error { return fmt.Errorf("cannot run it: it needs a %s", cpu.Title()) }

// unfit says why a machine cannot be said to run the program.
func (q *inquiry) unfit(t *boot) error {
	switch {
	case t.model.CPU < q.needs():
		return errNeeds(q.needs())
	case overflows(t.err):
		return errors.New("stops with a divide overflow")
	case t.err != nil:
		return fmt.Errorf("stops: %w", t.err)
	}
	return nil
}
