package dos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/batch"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// A shell is a running COMMAND.COM. It has a PSP, an environment and a stack like any program, and
// its code is a loop in ROM. It starts programs and reads keys by INT 21h, so a resident driver sees it do so.
type shell struct {
	batch.Shell
	psp uint16

	calling  byte          // the function of INT 21h that it has called, or 0
	deadline time.Duration // for a key
	saved    [2]byte       // what handles 0 and 1 are, unless they are redirected

	program string // the last that it tried to start
	hasRun  bool
	failure error // why the batch file came to nothing, so far
}

// shellStubs are the places in ROM where a shell can go on. The first two show what it has printed.
type shellStubs struct{ step, call, dozeThenCall board.Address }

// The functions that a shell calls.
const (
	callReadKey, callKeyStatus, callFlush, callExec = 0x08, 0x0B, 0x0C, 0x4B
)

// A shell's memory, after its PSP.
const (
	shellPath       = 0x100
	shellTail       = 0x180
	shellFCBs       = 0x200
	shellParameters = 0x220
	shellStack      = 0x800

	shellRoom = 2 << 10 // in its environment, for SET
)

const shellName = "COMMAND.COM"

// shellCode is what a program finds if it reads COMMAND.COM, as C libraries do before they run it.
var shellCode = []byte{opcode.INT, 0x20}

var shellImage = loader.Image{Kind: loader.EXE, Header: loader.Header{
	MinExtra: (shellStack - pspSize) / 16, MaxExtra: (shellStack - pspSize) / 16, Stack: loader.Pointer{Offset: shellStack - pspSize},
}}

// isShell is true of any COMMAND.COM: one that came with a game is for another version of DOS.
func isShell(path string) bool {
	return strings.EqualFold(path[strings.LastIndexAny(path, `\/:`)+1:], shellName)
}

func (k *kernel) assembleShell() {
	b, s := k.board, &k.stubs.shell
	step := k.addCall((*kernel).stepShell)
	s.dozeThenCall = b.AddCode(opcode.STI, opcode.HLT)
	call := b.AddCode(opcode.INT, 0x21)
	b.AddCode(farJump(step)...)
	s.step, s.call = k.addShow(step), k.addShow(call)
}

// becomeShell makes a shell of the program that has just been started.
func (k *kernel) becomeShell(work batch.Shell) {
	k.shells = append(k.shells, shell{Shell: work, psp: k.psp, saved: [2]byte{closed, closed}})
	k.next = k.stubs.shell.step
}

// obeyTail gives a shell that a program has started its command.
func (k *kernel) obeyTail(tail []byte) {
	command, ok := batch.ShellCommand(string(tail))
	if !ok {
		k.board.PassOver("a DOS prompt")
	}
	k.becomeShell(batch.Command(command))
}

func cloneShells(shells []shell) []shell {
	shells = slices.Clone(shells)
	for i := range shells {
		shells[i].Shell = shells[i].Clone()
	}
	return shells
}

// endShell comes before the end of any program.
func (k *kernel) endShell() {
	if last := len(k.shells) - 1; last >= 0 && k.shells[last].psp == k.psp {
		shellSystem{k, &k.shells[last]}.Unredirect()
		k.shells = k.shells[:last]
	}
}

// lineInstructions is about what COMMAND.COM spends on a line, so a batch file that only loops lets time pass.
const lineInstructions = 2000

func (k *kernel) stepShell() {
	if len(k.shells) == 0 { // a stray jump
		k.terminate(0, endedNormally)
		return
	}
	s := shellSystem{k, &k.shells[len(k.shells)-1]}
	called := s.calling
	k.psp, k.next, s.calling = s.psp, k.stubs.shell.step, 0
	k.r.DS, k.r.ES = s.psp, s.psp
	switch {
	case called == callExec:
		s.afterProgram()
	case called == callKeyStatus:
		s.afterLook()
	case called != 0:
		k.scanCode = 0
		s.Key(s, byte(k.r.AX))
	case k.takeBreak():
		k.breakOff()
	default:
		k.board.Charge(lineInstructions * k.board.Model().Instruction)
		k.payForSeek()
		s.serve(s.Step(s))
	}
}

func (s shellSystem) call(function, al byte) {
	s.k.r.AX, s.k.next, s.calling = pair(function, al), s.k.stubs.shell.call, function
}

func (s shellSystem) serve(request batch.Request) {
	k := s.k
	switch request.Kind {
	case batch.Run:
		s.run(request.Path, request.Tail)
	case batch.ReadNewKey:
		s.call(callFlush, callReadKey)
	case batch.ReadKey:
		s.deadline = k.board.Now() + request.Patience
		if request.Patience > 0 {
			s.call(callKeyStatus, 0)
		} else {
			s.call(callReadKey, 0)
		}
	case batch.ClearScreen, batch.ClearAtEnd:
		if request.Kind == batch.ClearScreen || len(k.parents) > 0 { // no prompt follows a run, and the game may have said why it gave up
			k.calls, _ = k.obey("2", 'J')
		}
	case batch.Missing:
		k.board.PassOver("the missing program " + readable(request.Path))
		if !s.hasRun && s.failure == nil {
			s.failure = fmt.Errorf("the batch file starts %s, which is not there: add it to the game's files, or name another with --program", readable(request.Path))
		}
	case batch.Exit:
		s.exit()
	case batch.Nothing:
	}
}

func readable(text string) string { return strings.Map(printable, text[:min(len(text), 64)]) }

func (s shellSystem) afterLook() {
	switch k := s.k; {
	case byte(k.r.AX) != 0:
		s.call(callReadKey, 0)
	case k.board.Now() >= s.deadline:
		s.NoKey(s)
	default:
		s.call(callKeyStatus, 0)
		k.next = k.stubs.shell.dozeThenCall
	}
}

func (s shellSystem) run(path, tail string) {
	k := s.k
	here := func(offset uint16) board.Address { return at(s.psp, offset) }
	k.setText(here(shellPath), path[:min(len(path), shellTail-shellPath-1)])
	k.setBytes(here(shellTail), make([]byte, shellParameters+2-shellTail)...) // the last word asks for its own environment
	k.setTail(here(shellTail), here(shellFCBs), []byte(tail))
	for i, offset := range []uint16{shellTail, shellFCBs, shellFCBs + pspFCB2 - pspFCB1} {
		k.setPointer(here(shellParameters+2+4*uint16(i)), here(offset))
	}
	if !isShell(path) {
		k.disk.SetHome(path)
	}
	s.program, k.unfit = path, nil
	k.r.DX, k.r.BX = shellPath, shellParameters
	s.call(callExec, 0)
}

func (s shellSystem) afterProgram() {
	k, result := s.k, s.k.childResult
	k.disk.SetHome("")
	k.childResult = 0
	switch {
	case k.r.Flags&x86.FlagCF != 0:
		cause := k.unfit
		if drive.Error(k.r.AX) == errNoMemory {
			cause = errTooBig
		}
		s.failure = fmt.Errorf("%s: %w", readable(s.program), cmp.Or(cause, errUnreadable))
		s.Print("Cannot execute " + s.program + "\r\n")
	case high(result) == endedByBreak: // DOS would ask whether to end the batch file too
		k.terminate(0, endedByBreak)
	default:
		s.hasRun, s.failure = true, nil
		s.Ended(byte(result))
	}
}

// exit ends the shell. As in DOS, COMMAND /C tells its parent nothing.
func (s shellSystem) exit() {
	switch k := s.k; {
	case len(k.parents) > 0:
		k.terminate(0, endedNormally)
	case s.failure != nil:
		k.board.Stop(s.failure)
	default:
		k.terminate(s.Status(), endedNormally)
	}
}
