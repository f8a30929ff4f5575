// Package timeline follows ticks from the timer to the screen, for a Go game or a DOS
// program. A Recorder collects the events, which can be told in words, drawn, or
// written in the Trace Event Format. Recording changes nothing that is emulated.
package timeline

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/opl"
	"github.com/retro/retro/internal/run/latency"
)

// A Kind is what an Event reports.
type Kind uint8

// The kinds of event, each with what its N is.
const (
	Zero             Kind = iota // counter 0 ends a period: the tick's number
	IRQ                          // IRQ 0 rises: the same, or 0 if a control word lifted it
	Wait                         // the 8259 holds the request: its reason
	Lost                         // the tick's number
	Interrupt                    // the CPU serves an IRQ, which is N
	Handler                      // one that another has called or jumped to
	Instruction                  // one of a handler's
	Unfollowed                   // a handler runs on, too long to list
	GameClock                    // its new value
	Listener                     // which of the game's tick functions
	Count                        // an x86 handler adds one to a variable: its new value
	BIOSCount                    // its new value
	FMWrite                      // a handler's, to the sound card: the register times 256, plus the value
	DSPWrite                     // the byte
	CardAcknowledged             //
	EOI                          // the IRQ
	Key                          // the key
	CardIRQ                      // the sound card asks for an interrupt: the IRQ
	Frame                        // a Go game's: its number
	Drawing                      // all that can be seen of an x86 program's frame: the writes in it
	Retrace                      //
	Scan                         // the beam paints a picture
	Answer                       // from a key to the first pixel that answers it: the key
)

// An Event is a moment or a span.
type Event struct {
	Kind    Kind
	At, End time.Duration // the same for a moment; End is clock.Never while it lasts
	N       int64
	Divisor clock.Divisor // of a tick
	Bad     bool          // a tick that was lost, or a frame that was late

	Depth  int           // how many handlers it is inside
	Where  board.Address // of a handler, an instruction or a variable; for a request, the CPU
	Vector int           // by which a handler was reached, or chained
	Owner  Owner         // of a handler
	Ends   board.Wait    // the program's wait that an interrupt breaks into, by the board's account
	code   [8]byte       // an instruction's first bytes
}

// chained is the Vector of a handler that was reached by a far call or jump.
const chained = -1

// An Owner says whose a handler is.
type Owner string

const (
	program Owner = "the program's handler"
	theBIOS Owner = "the BIOS's handler"
	theDOS  Owner = "DOS's handler"
	theGame Owner = "a Go handler"
	runtime Owner = "the runtime's handler"
)

// The reasons for which a request waits.
const (
	free = iota
	masked
	noEOI
	outranked
	disabled
)

var reasons = [...]string{
	free:      "IRQ 0 is not masked, no handler owes an EOI, and interrupts are on",
	masked:    "IRQ 0 is masked at port 21h",
	noEOI:     "the last tick's handler has not sent its EOI",
	outranked: "an IRQ of higher priority is being served",
	disabled:  "the CPU has interrupts off, after a CLI or inside a handler",
}

// cures say what would let a request through that is held for good.
var cures = [...]string{
	masked:    "Nothing comes until the program clears bit 0 of port 21h.",
	noEOI:     "Nothing comes until the program writes 20h to port 20h, as each handler must unless it chains to the BIOS.",
	outranked: "Nothing comes until that IRQ's handler sends its EOI.",
	disabled:  "Nothing comes until the program runs an STI, or returns from its handler.",
}

// Blocked reports whether the event is a request that something held up.
func (e *Event) Blocked() bool { return e.Kind == Wait && e.N >= masked }

// Name returns what a trace viewer calls the event. Those of one tick's path differ from each other.
func (e *Event) Name() string {
	switch e.Kind {
	case Interrupt, Handler:
		if e.Vector == chained {
			return "chain to " + e.Where.String()
		}
		return fmt.Sprintf("INT %02Xh", e.Vector)
	case Instruction:
		return disasm.Decode(e.code[:], e.Where).Text
	case EOI:
		if e.N != 0 {
			return fmt.Sprintf("end of IRQ %d", e.N)
		}
	case Wait:
		if !e.Blocked() {
			return "8259 passes it on"
		}
	case Key:
		return "key " + keys.Key(e.N).String()
	}
	return names[e.Kind]
}

var names = [...]string{
	Zero: "counter 0", IRQ: "IRQ 0", Wait: "8259 waits", Lost: "tick lost", Unfollowed: "not followed", GameClock: "game clock",
	Listener: "OnTick", Count: "count", BIOSCount: "BIOS count", EOI: "EOI", Frame: "frame", Drawing: "frame", Retrace: "retrace",
	FMWrite: "FM write", DSPWrite: "DSP write", CardAcknowledged: "card acknowledged", CardIRQ: "IRQ 7",
	Scan: "beam", Answer: "key to pixel",
}

// Sentence says what happens.
func (e *Event) Sentence() string {
	switch e.Kind {
	case Zero:
		return fmt.Sprintf("Counter 0 reaches zero, which ends tick %d.", e.N)
	case IRQ:
		if e.N == 0 {
			return "IRQ 0 rises, because a write to the timer has lifted its output. This is no tick."
		}
		return "Its output rises, and that is IRQ 0 at the 8259."
	case Wait:
		if !e.Blocked() {
			return "The 8259 need not wait: " + reasons[e.N] + "."
		}
		return "The 8259 waits" + e.length(" ") + ": " + reasons[e.N] + "."
	case Lost:
		return fmt.Sprintf("Tick %d is lost: the next has come, and it never reached the CPU.", e.N)
	case Interrupt:
		return fmt.Sprintf("The CPU takes %s, and runs %s at %v%s.", e.Name(), e.Owner, e.Where, e.length(" for "))
	case Handler:
		if e.Vector == chained {
			return fmt.Sprintf("It chains to %s at %v.", e.Owner, e.Where)
		}
		return fmt.Sprintf("%s runs %s at %v.", e.Name(), e.Owner, e.Where)
	case Instruction:
		return fmt.Sprintf("%v  %s", e.Where, e.Name())
	case Unfollowed:
		return fmt.Sprintf("The handler runs on, and is not listed past %d instructions.", longestListing)
	case GameClock:
		return fmt.Sprintf("The game clock moves to %d.", e.N)
	case Listener:
		return fmt.Sprintf("The game's OnTick function %d runs.", e.N)
	case Count:
		return fmt.Sprintf("The count at %v moves to %d. It may be the game clock.", e.Where, e.N)
	case BIOSCount:
		return fmt.Sprintf("The BIOS count at 0040:006C moves to %d.", e.N)
	case FMWrite:
		return fmt.Sprintf("It writes %02Xh to the FM chip's register %02Xh: %s.", byte(e.N), e.N>>8, opl.Meaning(byte(e.N>>8), byte(e.N)))
	case DSPWrite:
		return fmt.Sprintf("It writes %02Xh to the Sound Blaster's DSP.", e.N)
	case CardAcknowledged:
		return "It acknowledges the Sound Blaster, which may now interrupt again."
	case CardIRQ:
		return fmt.Sprintf("The Sound Blaster has played a block or been asked to interrupt, and raises IRQ %d.", e.N)
	case EOI:
		return fmt.Sprintf("EOI: the 8259 may pass on IRQ %d again.", e.N)
	case Key:
		return fmt.Sprintf("The key %v goes down.", keys.Key(e.N))
	case Frame:
		if e.Bad {
			return fmt.Sprintf("Frame %d works%s, and is late.", e.N, e.length(" for "))
		}
		return fmt.Sprintf("Frame %d works%s.", e.N, e.length(" for "))
	case Drawing:
		if e.End == clock.Never {
			return "The program draws, with no pause so far."
		}
		return fmt.Sprintf("The program draws a frame%s: %d writes to the video card.", e.length(" for "), e.N)
	case Retrace:
		return "Vertical retrace: the beam goes back to the top."
	case Scan:
		return "The beam paints the screen from top to bottom" + e.length(" in ") + "."
	}
	if e.End == clock.Never {
		return fmt.Sprintf("The key %v at %s changes nothing on the screen within %v that another key would not.", keys.Key(e.N), clock.Span(e.At), latency.Patience)
	}
	return fmt.Sprintf("The key %v at %s is answered on the screen%s.", keys.Key(e.N), clock.Span(e.At), e.length(" after "))
}

// length words a span that is over, after a joining word.
func (e *Event) length(join string) string {
	if e.End == clock.Never {
		return ""
	}
	return join + Length(e.End-e.At)
}

// Length words a time in the unit that suits it.
func Length(d time.Duration) string {
	switch {
	case d.Abs() >= time.Second:
		return fmt.Sprintf("%.3f s", d.Seconds())
	case d.Abs() >= time.Millisecond:
		return fmt.Sprintf("%.2f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.2f µs", d.Seconds()*1e6)
}
