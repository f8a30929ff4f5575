package board

import (
	"fmt"

	"github.com/retro/retro/internal/pc/x86"
)

// Version 1 recordings play on the machine that the first release emulated,
// which Model.Release1 asks for. It differs from today's in these ways:
//
//   - It has only the devices below.
//   - Its BIOS leaves out the end of the self test (bios.finishSelfTest).
//   - Its INT 13h starts no motor, and answers nothing without a disk.
//   - Its keyboard takes no commands, its BIOS has the old INT 9, 15h and 16h,
//     and its DOS reads the key ring itself.
//   - Its XT runs on the fast core, by a table of the 8088's clocks, and has no refresh.
//     The other machines are 80186s at a flat rate (x86/release1.go).
//   - Its VGA is a simpler one (video.NewRelease1), and INT 10h knows only what that can do.
//   - Its DOS has no mouse driver, no ANSI.SYS, no CLOCK$ and none of dos.laterFunctions,
//     and hides the files that it cannot name (drive.Release1). It creates files with no
//     attributes, its searches find no dots or devices, and a raw read gives one key.
//   - Nothing stands where ROM BASIC was, and INT 18h reboots.
//   - Its delay loops cost two instructions a pass (Model.PassTime).
//   - Its hash covers the registers.
//
// Its hash covers IP, which is often inside the ROM, so the stubs that it had
// must stay where they are: add new ones after them.

func release1Devices(at bool) DeviceList {
	if at {
		return "8259 8259-2 timer keyboard port-b video"
	}
	return "8259 timer keyboard port-b video"
}

// Release1 tells the BIOS which machine it is in.
func (f firmware) Release1() bool { return f.b.model.Release1 }

func (b *Board) appendRelease1Progress(to []byte) []byte {
	return fmt.Appendf(to, " %d %x %x %x", b.CPU.Instructions, b.CPU.Reg, b.CPU.Seg[:4], b.CPU.IP)
}

// release1CPU is cpu. The card adds a wait for each byte: a word move pays for its
// own instruction, so the two together come to VideoByte.
func (m Model) release1CPU() (x86.Model, x86.Timing) {
	wait := max(m.VideoByte-m.Instruction/2, 0)
	timing := x86.Timing{Clock: each(m.Hz), Card: x86.Card{Bits: 8, Read: wait, Write: wait}}
	if m.AT {
		timing.Instruction = m.Instruction
		return x86.I80186, timing
	}
	return x86.I8086, timing
}
