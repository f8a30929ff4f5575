package board

import (
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// Run runs x86 code until the limit, or until the program is over. Nothing of the
// machine is left on the Go stack, so it can then be copied.
func (b *Board) Run() (over bool, err error) {
	defer func() {
		v := recover()
		if end, ok := v.(programEnd); ok {
			over, err = true, end.err
		} else if v != nil {
			panic(v)
		}
	}()
	if !b.hasRun {
		b.keepFirstVectors()
	}
	for b.reschedule(); !b.paused; {
		if b.step() {
			b.Core.Interrupt(b.acknowledge())
		}
	}
	return false, nil
}

// step is the whole machine: the CPU runs, or waits, until something needs a
// look. It reports whether the CPU should now take an interrupt.
func (b *Board) step() (interrupt bool) {
	switch {
	case b.wait.phase == waiting:
		b.continueTrap()
		return false
	case b.CPU.Halted:
		return b.passHalted(clock.Never)
	case b.hold.resting && b.rests():
		return b.passHalted(b.hold.resume) && b.Now() < b.hold.resume
	}
	switch b.runCPU() {
	case x86.StopDeadline: // a device's event or the host's limit
		if b.CPU.Elapsed >= b.CPU.Deadline {
			b.reschedule()
		}
	case x86.StopInterrupt:
		b.catchUp() // the request may have been withdrawn
		return b.CPU.INTR
	case x86.StopTrap:
		b.trap()
	case x86.StopUnsupported:
		b.Stop(b.refusal())
	case x86.StopHalt:
	}
	return false
}

// programEnd carries Stop's error out of an instruction or a trap, up to Run.
type programEnd struct{ err error }

// Stop ends the program, with an error or with nil. It does not return.
func (b *Board) Stop(err error) {
	if b.Resident != nil {
		panic(programEnd{err})
	}
	b.host.Stop(err)
}
