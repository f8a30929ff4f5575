package dos

import (
	"io"
	"slices"

	"github.com/retro/retro/internal/dos/drive"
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
	cut      bool // it has printed more than that
	exited   bool
	exitCode byte
	dos      *kernel // nil on a boot disk
	image    []byte  // that disk as it came, which may be cut short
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
	twin := &process{board: b, image: p.image, memory: memory{b.Firmware()}, printed: slices.Clip(p.printed), cut: p.cut} // it only grows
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

// OutputCut reports whether the program has printed more than Console returns.
func (p *process) OutputCut() bool { return p.cut }

// SetOutput names a writer for every byte that the program prints. A copy has none.
func (p *process) SetOutput(w io.Writer) { p.output = w }

// Journal returns what the program has done to its disk.
func (p *process) Journal() drive.Journal {
	if p.dos == nil {
		return floppy{p}
	}
	return p.dos.disk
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

// Restore, like DOS, leaves the timer and the vectors as they are.
func (p *process) Restore() {}

// record passes on what the program prints.
func (p *process) record(text []byte) {
	p.cut = p.cut || len(p.printed)+len(text) > KeptOutput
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
