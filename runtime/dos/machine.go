package dos

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/font"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/runtime"
)

// A Machine runs a DOS program with no window. It has all the methods of a
// [runtime.Machine], for running it, pressing its keys and seeing its picture.
// They can be used after the program has ended, and after Close.
type Machine struct {
	*runtime.Machine
	closed closedFiles
}

// NewMachine powers a PC on with a program loaded. Call Close when done with it.
// Of the config, a DOS program follows Machine, MHz, Video, Sound, Divisor and Start.
func NewMachine(config runtime.Config, program *runtime.Executable) (*Machine, error) {
	if program == nil || *handle.Slot(program) == nil {
		return nil, errors.New("NewMachine needs a program from dos.Load")
	}
	p, err := run.GameConfig(config).Over(**handle.Slot(program))
	if err != nil {
		return nil, err
	}
	m := &Machine{new(runtime.Machine), closedFiles{fstest.MapFS{}}}
	p.Saves = m.closed
	*handle.Slot(m.Machine) = session.Pend(p)
	return m, nil
}

func (m *Machine) machine() *run.Machine {
	return (*handle.Slot(m.Machine)).Session().Machine()
}

// Output returns the first MiB that the program has printed through DOS or the
// BIOS's teletype, decoded from code page 437. Its lines usually end in "\r\n".
func (m *Machine) Output() string { return m.machine().Summary().Output }

// ExitCode returns the code that the program ended with, if it has ended by itself.
func (m *Machine) ExitCode() (code int, exited bool) {
	s := m.machine().Status().DOS
	return int(s.ExitCode), s.Exited
}

// Files returns the files that the program has made or changed, as of when it last
// closed each. Their names are in capitals. A replay leaves none.
func (m *Machine) Files() fs.FS { return writtenFiles{m} }

// Segment returns where the program is loaded. Its PSP starts there, so it is the segment
// of a .COM file's labels. An .EXE file's own segments count from 10h above it.
func (m *Machine) Segment() uint16 { return 0x0800 }

// Memory returns length bytes from an address on, be they RAM, video memory or ROM.
// Reading changes nothing. The address wraps round at 1 MiB, and length stops there.
func (m *Machine) Memory(segment, offset uint16, length int) []byte {
	b, from := m.machine().Board(), board.Address{Segment: segment, Offset: offset}.Linear()
	bytes := make([]byte, min(max(length, 0), 1<<20))
	for i := range bytes {
		bytes[i] = b.Peek(from + uint32(i))
	}
	return bytes
}

// Text returns the characters on the screen, with no spaces at the ends of lines
// and no blank lines at the bottom. It is empty in a graphics mode: use Picture there.
func (m *Machine) Text() string {
	// These are in the BIOS's data area.
	const dataArea, mode, columns, pageStart, lastRow, lastTextMode = 0x40, 0x49, 0x4A, 0x4E, 0x84, 3
	area := m.Memory(dataArea, 0, lastRow+1)
	if area[mode]&0x7F > lastTextMode {
		return ""
	}
	var lines []string
	width, start := int(area[columns]), int(area[pageStart])|int(area[pageStart+1])<<8
	for row := range cmp.Or(int(area[lastRow]), 24) + 1 { // a CGA's BIOS does not set it
		cells, line := m.Memory(0xB800, uint16(start+2*row*width), 2*width), make([]rune, width)
		for i := range line {
			line[i] = font.Rune(cells[2*i])
		}
		lines = append(lines, strings.TrimRight(string(line), " "))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
