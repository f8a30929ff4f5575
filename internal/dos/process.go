package dos

import (
	"io"
	"slices"

	"github.com/retro/retro/internal/pc/board"
)

// KeptOutput is how much of what a program prints is kept for the summary.
const KeptOutput = 1 << 20

// A process is x86 code running on a board, with or without DOS.
type process struct {
	board *board.Board
	memory
	output   io.Writer
	printed  []byte
	exited   bool
	exitCode byte
	dos      *kernel // nil on a boot disk
}

func newProcess(b *board.Board) *process {
	p := &process{board: b, memory: memory{b.Firmware()}}
	p.board.Resident = p
	p.catchRestart()
	return p
}

// addTrap appends a routine to the ROM. It is given the process, since every copy of the machine runs it.
func (p *process) addTrap(routine func(*process)) board.Address {
	return p.board.AddTrap(func(b *board.Board) { routine(b.Resident.(*process)) })
}

func (p *process) Copy(b *board.Board) board.Resident {
	twin := &process{board: b, memory: memory{b.Firmware()}, printed: slices.Clip(p.printed)} // it only grows
	if p.dos != nil {
		twin.dos = p.dos.copy(twin)
	}
	return twin
}

func (p *process) TickMode() board.TickMode { return board.SquareWave }

// Console returns the start of what the program has printed, which is not to be changed, and how it has ended.
func (p *process) Console() (output []byte, exited bool, code byte) {
	return p.printed, p.exited, p.exitCode
}

// SetOutput names a writer for every byte that the program prints. A copy has none.
func (p *process) SetOutput(w io.Writer) { p.output = w }

// Retrace tells a copy that it is going over what the live one has done.
func (p *process) Retrace() {
	if p.dos != nil {
		p.dos.disk.Retrace()
	}
}

// Size returns the bytes of files and printed text that a copy holds and a later one does not.
func (p *process) Size(later board.Resident) (size int) {
	other := later.(*process)
	if len(p.printed) > 0 && &p.printed[0] != &other.printed[0] {
		size = len(p.printed) * 5 / 4 // with the room that it had to grow
	}
	if p.dos != nil {
		size += p.dos.disk.Size(other.dos.disk)
	}
	return size
}

// GoLive makes a copy the one whose files reach the host.
func (p *process) GoLive() {
	if p.dos != nil {
		p.dos.disk.GoLive()
	}
}

// Restore saves the files that the program left open. Like DOS, it leaves the timer and the vectors as they are.
func (p *process) Restore() {
	if p.dos != nil {
		p.dos.disk.End(p.exited)
	}
}

// record passes on what the program prints.
func (p *process) record(text []byte) {
	p.printed = append(p.printed, text[:min(len(text), KeptOutput-len(p.printed))]...)
	if p.output != nil {
		_, _ = p.output.Write(text) // whoever set the writer watches it for errors
	}
}

// exit ends the run. It does not return.
func (p *process) exit(code byte) {
	p.exited, p.exitCode = true, code
	p.board.Stop(nil)
}
