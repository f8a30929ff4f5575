package inspect

import (
	"cmp"
	"context"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// A plan is what all the trials of one inspection share.
type plan struct {
	program  run.Program
	models   []board.Model
	keys     keyscript.Script
	from     [phases]time.Duration
	length   time.Duration
	asked    bool // the user chose the length
	progress func(time.Duration)
}

// A trial is one run of the program. The first fields say how it differs from the others.
type trial struct {
	model     board.Model
	others    *run.Settings // if set, the settings but for the model
	crystal   clock.Rate    // if set, the timer's input
	swap      board.Model   // if set, the machine from the late phase on
	halveBIOS bool          // the BIOS misses every other tick that it is passed
	length    time.Duration // if set, in place of the plan's
	whole     bool          // it lasts the whole length, however hard that is on the host
	quit      bool          // when it is over, try to make the program exit

	*watch
	status  run.Status // at the end, before any try at quitting
	err     error
	mode    video.Mode
	usual   clock.Divisor
	newer   *Address // the first instruction that an 8086 lacks
	ignored []string

	ending run.Status // after that try
	left   []string   // what the program left behind, if it exited
}

func (t *trial) run(ctx context.Context, p plan) {
	settings := run.Defaults()
	if t.others != nil {
		settings = *t.others
	}
	settings.Model = t.model
	m, err := run.New(settings, p.program)
	if t.err = err; err != nil {
		return
	}
	defer m.Close()
	b := m.Board()
	if t.crystal != (clock.Rate{}) {
		b.SetCrystal(t.crystal)
	}
	t.watch = newWatch(b, p.from)
	if t.halveBIOS {
		halveBIOSTick(b)
	}
	p.length = cmp.Or(t.length, p.length)
	t.play(ctx, m, p)
	p.progress(p.length - m.Now())
	t.status, t.err, t.mode, t.usual = m.Status(), m.Err(), b.VGA.Mode(), t.usualDivisor(b.Now())
	t.ignored = b.Ignored()
	defer func() { t.board = nil }() // a comparison may keep many trials
	if t.quit {
		const timeout = time.Second
		t.begun, t.over = nil, true
		now := m.Now()
		p.keys, p.length = keyscript.Script{{At: now, Key: keys.Esc, Down: true}, {At: now + keyscript.Tap, Key: keys.Esc}}, now+timeout
		t.play(ctx, m, p)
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

// play runs the machine in slices, looking at the vectors between them.
func (t *trial) play(ctx context.Context, m *run.Machine, p plan) {
	end := p.length
	m.Schedule(p.keys)
	const shortest, longest = 200 * time.Microsecond, 20 * time.Millisecond
	for !m.Done() && m.Now() < end && ctx.Err() == nil && !t.hasEnough(m.Now(), end) {
		now := m.Now()
		if t.begin(now); len(t.begun) > late && t.swap != (board.Model{}) {
			_ = m.Apply(machine.Event{Kind: machine.SetMachine, Model: t.swap}) // as was this machine's original
			t.instruction, t.swap = t.swap.Instruction, board.Model{}
		}
		stop := min(end, m.NextScheduled(), now+min(max(now/8, shortest), longest))
		for _, from := range p.from {
			if from > now {
				stop = min(stop, from)
			}
		}
		m.RunUntil(stop)
		p.progress(m.Now() - now)
		t.poll(m.Board(), m.Done())
	}
}

// hasEnough ends the trial of a program that keeps the host busy, once it has shown plenty.
func (t *trial) hasEnough(now, end time.Duration) bool {
	const effortPerSecond, leastSeen = 8_000_000, 800 * time.Millisecond
	p := &t.phases[late]
	return !t.whole && !t.over && now > p.from+leastSeen && float64(t.effort()) > effortPerSecond*end.Seconds() &&
		t.busyLately(now)
}

// busyLately reports whether the picture has changed through most of the late phase.
func (t *trial) busyLately(now time.Duration) bool {
	p := &t.phases[late]
	return p.activity[picture].changes.eighths(p.from, now) >= mostEighths
}

// evidence returns the latest phase that the program lived well into.
func (t *trial) evidence() *phase {
	if t.status.Now > t.phases[late].from+time.Second/2 {
		return &t.phases[late]
	}
	return &t.phases[early]
}

func (t *trial) exited() bool { return t.status.DOS.Exited }

// halveBIOSTick puts a stub before the BIOS's INT 8 that answers every other call with a bare EOI.
func halveBIOSTick(b *board.Board) {
	handler, pass := b.Vector(0x08), false
	b.SetVector(0x08, b.AddTrap(func(*board.Board) {
		if pass = !pass; pass {
			b.Jump(handler)
		}
	}))
	b.AddCode(opcode.PushAX, opcode.MovAL, 0x20, opcode.OutAL, 0x20, opcode.PopAX, opcode.IRET)
}
