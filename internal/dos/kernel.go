package dos

import (
	"errors"
	"slices"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// A kernel is DOS on one machine.
type kernel struct {
	*process
	disk  *drive.Drive
	stubs stubs
	r     bios.Registers // of the call in progress
	next  board.Address  // where the CPU goes after it

	console
	keyboard
	ansi
	arena
	family
	files    [maxOpen]openFile
	fcbs     fcbFiles
	searches searches
	mouse    mouseDriver
	shells   []shell // the innermost last

	main   string // the host's path for the game's own program, if a batch file is to start it
	mainAt uint32 // where its code was last loaded, or 0

	date       time.Time
	dta        board.Address // the disk transfer area
	unfit      error         // why the last file that was to be run is no program
	lastError  drive.Error
	breakCheck byte
	verify     byte
}

// stubs are the places in ROM where a call can go on.
type stubs struct {
	done, wait            board.Address
	showThenDone          board.Address
	showThenRepeat        board.Address
	showThenBreak, caseUp board.Address
	shell                 shellStubs
}

func farJump(to board.Address) []byte {
	return []byte{opcode.JMPFar, byte(to.Offset), high(to.Offset), byte(to.Segment), high(to.Segment)}
}

func (p *process) startDOS(f *File, start time.Time, disk *drive.Drive) {
	k := &kernel{process: p, disk: disk, date: start.Truncate(24 * time.Hour)}
	p.dos = k
	k.assemble()
	k.assembleServices()
	k.assembleKeyboard()
	k.assembleCall5()
	k.assembleShell()
	k.startArena()
	k.startListOfLists()
	k.startFirst(f)
	k.board.DropCharge()
}

func (k *kernel) copy(p *process) *kernel {
	twin := *k
	twin.process, twin.disk, twin.parents = p, k.disk.Clone(), slices.Clone(k.parents)
	twin.unshown, twin.typed, twin.unread = slices.Clip(k.unshown), slices.Clone(k.typed), slices.Clone(k.unread)
	twin.shells = cloneShells(k.shells)
	return &twin
}

// assemble leaves two gaps. Where a stub lies decides its cache line and its alignment, and so
// its time, which a recording's hashes cover. Add new stubs after assembleKeyboard's.
func (k *kernel) assemble() {
	b, s := k.board, &k.stubs
	b.SetVector(0x21, b.AddCode(opcode.STI))
	call := k.addCall((*kernel).dispatch)
	s.done = b.AddCode(opcode.IRET)
	b.AddCode(make([]byte, 7)...)
	s.showThenDone = k.addShow(s.done)
	s.showThenRepeat = k.addShow(call)
	b.AddCode(make([]byte, 29)...)

	failed := k.addTrap(func(p *process) { p.board.Stop(p.overflow()) })
	showThenFail := k.addShow(failed)
	b.SetVector(0x00, k.addCall(func(k *kernel) {
		k.print([]byte("\r\nDivide overflow\r\n")...)
		k.next = showThenFail
	}))
	b.SetVector(0x20, k.addCall(func(k *kernel) { k.terminate(0, endedNormally) }))
	b.SetVector(0x23, k.addCall(func(k *kernel) { k.terminate(0, endedByBreak) }))
	b.SetVector(0x24, b.AddCode(opcode.MovAL, 3, opcode.IRET)) // a critical error fails the call
	b.SetVector(0x27, k.addCall(func(k *kernel) { k.stayResident(0, uint16((uint32(k.r.DX)+15)/16)) }))
	b.SetVector(0x29, k.addCall(func(k *kernel) { k.print(byte(k.r.AX)) }))
	for _, vector := range []byte{0x25, 0x26} {
		b.SetVector(vector, k.addCall(func(k *kernel) { k.refuseSectors(vector) }))
	}
	b.SetVector(0x33, k.addCall((*kernel).noMouse))
}

// addCall appends a trap that sees the registers in k.r. Unless the routine says
// otherwise, what it printed is then shown, and an IRET follows.
func (k *kernel) addCall(routine func(*kernel)) board.Address {
	return k.addTrap(func(p *process) {
		k, b := p.dos, p.board
		k.r, k.next = b.Registers(), k.stubs.done
		routine(k)
		if k.next == k.stubs.done && len(k.unshown) > 0 {
			k.next = k.stubs.showThenDone
		}
		b.SetRegisters(k.r)
		b.Jump(k.next)
	})
}

// addShow appends a loop that hands what has been printed to INT 10h, and then goes elsewhere.
func (k *kernel) addShow(then board.Address) board.Address {
	b := k.board
	start := b.AddCode(opcode.STI, opcode.PushAX, opcode.PushBX, opcode.PushCX, opcode.PushDX)
	k.addTrap(func(p *process) { p.dos.showNext() })
	b.AddCode(opcode.JNC, 4, opcode.INT, 0x10, opcode.JMP, 0x100-7)
	b.AddCode(opcode.PopDX, opcode.PopCX, opcode.PopBX, opcode.PopAX)
	b.AddCode(farJump(then)...)
	return start
}

// repeat has the call made again, after the next interrupt if there is nothing to show first.
func (k *kernel) repeat() {
	if k.next = k.stubs.showThenRepeat; len(k.unshown) == 0 {
		k.next = k.stubs.wait
		k.r.Flags &^= x86.FlagIF // or a key could arrive just before the HLT
	}
}

func (k *kernel) setAL(v byte) { k.r.AX = pair(high(k.r.AX), v) }

func (k *kernel) dsdx() board.Address { return at(k.r.DS, k.r.DX) }

// answer sets or clears a flag in the copy that IRET will restore.
func (k *kernel) answer(flag uint16, set bool) {
	saved := at(k.r.SS, k.r.SP+4)
	flags := k.byte(saved) &^ byte(flag)
	if set {
		flags |= byte(flag)
	}
	k.setByte(saved, flags)
}

// DOS's error codes, beyond the drive's.
const (
	errFunction     drive.Error = 1
	errTooManyFiles drive.Error = 4
	errHandle       drive.Error = 6
	errArenaBroken  drive.Error = 7
	errNoMemory     drive.Error = 8
	errNotABlock    drive.Error = 9
	errFormat       drive.Error = 11
	errAccessMode   drive.Error = 12
	errDrive        drive.Error = 15
	errNoMoreFiles  drive.Error = 18
	errExists       drive.Error = 80
)

// checked adapts a function that reports failure by the carry flag, with the code in AX.
func checked(function func(*kernel) error) func(*kernel) {
	return func(k *kernel) {
		frame := at(k.r.SS, k.r.SP)
		code, failed := errors.AsType[drive.Error](function(k))
		if failed {
			k.r.AX, k.lastError = uint16(code), code
		}
		if frame == at(k.r.SS, k.r.SP) { // else a child has started, on its own stack
			k.answer(x86.FlagCF, failed)
		}
	}
}
