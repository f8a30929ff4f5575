package board

import (
	"fmt"

	"github.com/retro/retro/internal/pc/x86"
)

// A TooNewError ends a program at an instruction that a later machine has.
type TooNewError struct {
	What       string
	At         Address
	Has, Needs x86.Model
}

func (e TooNewError) Error() string {
	return fmt.Sprintf("%s at %s is too new for the %s: use --machine %s", e.What, e.At, e.Has.Title(), e.Needs)
}

// refusal explains the instruction that the CPU has stopped at, and tells a program that has run wild from one that is too new.
func (b *Board) refusal() error {
	const biosDataEnd = 0x500
	why, at := b.CPU.Unsupported(), b.IP()
	reason := "the program has probably crashed, and is running data as code"
	if at.Linear() >= biosDataEnd && at.Linear() < videoStart {
		switch why.Cause {
		case x86.TooNew:
			return TooNewError{why.What, at, b.model.CPU, why.Needs}
		case x86.AfterPentium:
			reason = "it needs a later CPU than the Pentium, and no machine here has one"
		case x86.ProtectedMode:
			reason = "retro runs real-mode programs only"
		case x86.BeyondSegment:
			reason = "a real-mode segment ends at FFFFh, and a real PC would hang here"
		case x86.Undefined:
		}
	}
	return fmt.Errorf("%s at %s is not supported: %s", why.What, at, reason)
}

// FirstBeyond8086 returns the first instruction that has run and that an 8086 lacks, or nil.
func (b *Board) FirstBeyond8086() *Address {
	cs, ip, ok := b.CPU.First80186()
	if !ok {
		cs, ip, ok = b.CPU.FirstLater()
	}
	if !ok {
		return nil
	}
	return &Address{Segment: cs, Offset: ip}
}
