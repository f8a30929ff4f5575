package dos

import (
	"slices"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
)

// KeptOutput is how much of what a program prints is kept for the summary.
const KeptOutput = 1 << 20

// A process is x86 code running on a board, with or without DOS.
type process struct {
	board *board.Board
	memory
	machine *machine.Machine
	status  machine.DOSStatus
	dos     *kernel // nil on a boot disk
}

func newProcess(m *machine.Machine) *process {
	p := &process{machine: m, board: m.Board(), memory: memory{m.Board().Firmware()}}
	p.board.Resident = p
	p.catchRestart()
	return p
}

// addTrap appends a routine to the ROM. It is given the process, since every copy of the machine runs it.
func (p *process) addTrap(routine func(*process)) board.Address {
	return p.board.AddTrap(func(b *board.Board) { routine(b.Resident.(*process)) })
}

func (p *process) Copy(b *board.Board) board.Resident {
	twin := &process{board: b, memory: memory{b.Firmware()}, status: p.status}
	twin.status.Output = slices.Clip(p.status.Output) // it only grows
	if p.dos != nil {
		twin.dos = p.dos.copy(twin)
	}
	return twin
}

func (p *process) Attach(m *machine.Machine) { p.machine = m }

func (p *process) Apply(machine.Event) {}

func (p *process) Describe(s *machine.Status) { s.DOS = p.status }

// Restore saves the files that the program left open. Like DOS, it leaves the timer and the vectors as they are.
func (p *process) Restore() {
	if p.dos != nil {
		p.dos.disk.End(p.status.Exited)
	}
}

// record passes on what the program prints.
func (p *process) record(text []byte) {
	p.status.Output = append(p.status.Output, text[:min(len(text), KeptOutput-len(p.status.Output))]...)
	if w := p.machine.Output(); w != nil {
		_, _ = w.Write(text) // whoever set the writer watches it for errors
	}
}

// exit ends the run. It does not return.
func (p *process) exit(code byte) {
	p.status.Exited, p.status.ExitCode = true, code
	p.board.Stop(nil)
}
