package board

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/pit8253"
)

// While anyone observes it, the board keeps one account of the run: when the program waited, for
// what and where (account_waits.go); what it drew (account_screen.go); what its handlers did
// (account_handlers.go); and what it wrote to the timer. Keeping it changes nothing in the run.
// It is no part of a snapshot, and with no observer it costs a test for nil here and there.

// An Account is the totals since the first of the present observers came.
type Account struct {
	Since  time.Duration
	Waited [Causes]time.Duration
	// Looks counts calls and reads of ports. The skipped laps of a waiting loop are left out.
	Looks [Causes]int64
	// Ports counts the accesses to any port, apart from those laps too.
	Ports int64
	// Draws grows whenever the program writes to the screen. It counts bytes only if an observer has a Draw.
	Draws int64
	// Sounds counts the writes that move the speaker or change a note.
	Sounds int64
}

// Waiting returns the time waited for anything.
func (a *Account) Waiting() (total time.Duration) {
	for _, d := range a.Waited {
		total += d
	}
	return total
}

// Less returns the account of the time since an earlier one.
func (a Account) Less(earlier Account) Account {
	for cause := range Causes {
		a.Waited[cause] -= earlier.Waited[cause]
		a.Looks[cause] -= earlier.Looks[cause]
	}
	a.Ports, a.Draws, a.Sounds = a.Ports-earlier.Ports, a.Draws-earlier.Draws, a.Sounds-earlier.Sounds
	return a
}

// An Observer is told of the account's entries as they are made, and must change nothing. Any of
// its functions may be nil. It does not hear of the laps of a waiting loop that are skipped.
type Observer struct {
	// Exact has waiting loops found within 0.1 ms of their start, at up to twice the host's work.
	// Without it, a loop that only watches memory may go unnoticed for as long as the work before it took.
	Exact bool

	// Wait comes when a wait is over. Interrupts and the ends of frames cut a wait into pieces.
	Wait func(Wait)
	// Look comes before the program asks the BIOS, DOS or a port about something that it could wait for.
	Look func(Cause)
	// Draw comes before each write to the screen. It makes drawing slower.
	Draw func(Stroke)
	// Enter comes before the CPU takes a hardware interrupt, and Leave when its handler is over.
	Enter, Leave func(Handling)
	// Timer comes when the program has given a counter a whole count.
	Timer func(TimerWrite)
	// Frame comes at each pass of a frame's mark but the first.
	Frame func(FrameTime)

	// In comes before a port is read, and Out after one is written.
	In  func(port uint16)
	Out func(PortWrite)
	// Call comes before the Go routine of a trap runs.
	Call func(Call)
	// Visit comes before each instruction that Watch names, with its linear address.
	Visit func(addr uint32)
	// Skip comes after laps of a waiting loop have been passed over.
	Skip func(Skip)
	// Spend comes on a Go game's goroutine, before each call of its in which time passes.
	Spend func(*Board)
}

// A Skip is laps that were not run, from a time until now. Each was like the one before, which began at Lap.
type Skip struct{ Lap, From time.Duration }

// A PortWrite is a byte that x86 code or the firmware has written.
type PortWrite struct {
	Port  uint16
	Value byte
}

// Sounds reports whether the write is one that can be heard.
func (w PortWrite) Sounds() bool {
	return w.Port == 0x42 || w.Port == 0x61 || w.Port == PortFM+1 || w.Port == portBlasterFM+1 || w.Port == PortDSPWrite
}

// A TimerWrite is a count that a program's own code has written.
type TimerWrite struct {
	At      time.Duration
	By      Address // the OUT that completed it
	Counter int
	Mode    pit8253.Mode
	Divisor clock.Divisor
}

// A FrameTime is one frame, from a pass of its mark to the next.
type FrameTime struct {
	From, To time.Duration
	Waited   time.Duration
}

// Length returns how long the frame lasted.
func (f FrameTime) Length() time.Duration { return f.To - f.From }

// Work returns the part of that in which the program did not wait.
func (f FrameTime) Work() time.Duration { return f.Length() - f.Waited }

// account is the Account with what keeps it.
type account struct {
	Account
	board     *Board
	observers []*Observer
	services  services
	waits
	handlers []handler // those in progress, the innermost last
	screen   screen

	frameFrom, frameWaited time.Duration // when the last frame ended, and the time waited by then
}

// Observe adds an observer, and returns a function that takes it away. The first opens the account,
// and what that then holds does not depend on where the host paused before.
func (b *Board) Observe(o Observer) (stop func()) {
	if b.account == nil {
		b.account = &account{Account: Account{Since: b.Now()}, board: b, services: b.findServices()}
		b.account.settled, b.idle, b.skippedTime = b.Now(), idle{}, 0
	}
	a := b.account
	a.observers = append(a.observers, &o)
	b.observer = combined(a.observers)
	return func() {
		if !slices.Contains(a.observers, &o) {
			return
		}
		a.endWait()
		a.observers = slices.DeleteFunc(a.observers, func(other *Observer) bool { return other == &o })
		b.observer = combined(a.observers)
		if len(a.observers) == 0 {
			b.account = nil
			b.Watch(x86.Watch{})
		}
	}
}

// Account returns the totals so far, which are zero if nobody observes.
func (b *Board) Account() Account {
	a := b.account
	if a == nil {
		return Account{}
	}
	totals := a.Account
	totals.Waited[a.causeOf(a.wait)] += a.wait.Length()
	return totals
}

// combined returns one observer that stands for several.
func combined(observers []*Observer) (all Observer) {
	for _, o := range observers {
		all = Observer{
			Exact: all.Exact || o.Exact, Wait: both(all.Wait, o.Wait), Look: both(all.Look, o.Look), Draw: both(all.Draw, o.Draw),
			Enter: both(all.Enter, o.Enter), Leave: both(all.Leave, o.Leave), Timer: both(all.Timer, o.Timer), Frame: both(all.Frame, o.Frame),
			In: both(all.In, o.In), Out: both(all.Out, o.Out), Call: both(all.Call, o.Call), Visit: both(all.Visit, o.Visit),
			Skip: both(all.Skip, o.Skip), Spend: both(all.Spend, o.Spend),
		}
	}
	return all
}

func both[T any](first, second func(T)) func(T) {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func(v T) {
		first(v)
		second(v)
	}
}

func tell[T any](hear func(T), v T) {
	if hear != nil {
		hear(v)
	}
}

// Watch chooses the instructions that observers are told of, by All or At. The board keeps its other fields.
func (b *Board) Watch(w x86.Watch) {
	w.Marks, w.Return = b.frames.Marks.linear(), 0
	if a := b.account; a != nil && len(a.handlers) > 0 && b.Resident != nil {
		w.Return = a.handlers[len(a.handlers)-1].Interrupted.Linear()
	}
	b.CPU.SetWatch(b.Memory, w)
}

// rewatch follows a change in the instructions that the board watches for itself.
func (b *Board) rewatch() { b.Watch(b.CPU.Watch()) }

func (u *bus) Visit(addr uint32) {
	b := (*Board)(u)
	if b.InHandler() {
		b.account.noteReturn()
	}
	w := b.CPU.Watch()
	if w.Marks[0] != 0 && addr != 0 && slices.Contains(w.Marks[:], addr) {
		b.endFrame()
	}
	if w.All || addr == w.At {
		tell(b.observer.Visit, addr)
	}
}

// in comes before x86 code reads a port.
func (a *account) in(port uint16) {
	a.Ports++
	tell(a.board.observer.In, port)
	a.screen.in(port)
	if cause, ok := a.board.portCause(port); ok {
		a.look(cause, a.board.lastInstruction())
	}
}

// out follows a write to a port.
func (a *account) out(port uint16, v byte) {
	const portLatch, portRTCIndex = portTimerControl, 0x70
	b := a.board
	a.Ports++
	tell(b.observer.Out, PortWrite{port, v})
	a.polling.broken = a.polling.broken || port != portLatch && port != portRTCIndex
	if (PortWrite{port, v}).Sounds() {
		a.Sounds++
	}
	a.showPort(port, v)
	if counter := int(port - portTimer); counter < 3 && b.observer.Timer != nil && b.CPU.Seg[x86.CS] != romSegment {
		if s := b.timer.chip.State(counter); !s.HalfWritten && s.Period != 0 {
			b.observer.Timer(TimerWrite{b.Now(), b.lastInstruction(), counter, s.Mode, clock.Divisor(s.Period)})
		}
	}
}

// endFrame comes at a pass of the frame's mark.
func (a *account) endFrame() {
	a.cutWait()
	now, waited := a.board.Now(), a.Waiting()
	if a.frameFrom != 0 {
		tell(a.board.observer.Frame, FrameTime{a.frameFrom, now, waited - a.frameWaited})
	}
	a.frameFrom, a.frameWaited = now, waited
}
