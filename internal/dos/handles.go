package dos

import (
	"cmp"
	"slices"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

const (
	maxOpen     = 40 // in all programs together
	handlesEach = 20
	closed      = 0xFF // in a handle table

	standardInput, standardOutput = 0, 1
)

// An openFile is what one or more handles refer to. A program's handle table,
// in its PSP, holds indexes of these.
type openFile struct {
	handles  int
	file     drive.File // none for a device
	console  bool
	clock    bool // CLOCK$; any other device is as NUL
	port     bool // a printer or a serial port
	raw      bool
	written  bool
	access   access
	private  bool // a child does not inherit it
	position uint32
}

// An access is the low bits of an open mode.
type access byte

const (
	reading access = iota
	writing
	readingAndWriting
)

func (k *kernel) openStandardHandles() {
	const aux, con, prn = 0, 1, 2
	for handle, index := range []byte{con, con, con, aux, prn} {
		f := &k.files[index]
		f.handles, f.console, f.port, f.access = f.handles+1, index == con, index != con, readingAndWriting
		k.setByte(at(k.psp, pspHandles+uint16(handle)), index)
	}
}

// slot returns where the current program's table has a handle. A program may move and lengthen its table.
func (k *kernel) slot(handle uint16) (board.Address, bool) {
	return plus(k.pointer(at(k.psp, pspHandleTable)), handle), handle < k.word(at(k.psp, pspHandleCount))
}

func (k *kernel) handleTable() []byte {
	first, _ := k.slot(0)
	return k.bytes(first, min(handlesEach, k.word(at(k.psp, pspHandleCount))))
}

// setHandleTable gives a program a table that starts with the given entries.
func (k *kernel) setHandleTable(psp uint16, table board.Address, count uint16, entries []byte) {
	k.setBytes(table, append(entries, slices.Repeat([]byte{closed}, int(count)-len(entries))...)...)
	k.setWord(at(psp, pspHandleCount), count)
	k.setPointer(at(psp, pspHandleTable), table)
}

// setHandleCount is function 67h. A table that is long enough already is left as it is.
func (k *kernel) setHandleCount() error {
	old, _ := k.slot(0)
	count := k.word(at(k.psp, pspHandleCount))
	if k.r.BX <= count {
		return nil
	}
	segment, _, err := k.allocate((k.r.BX-1)/16 + 1)
	if err != nil {
		return err
	}
	k.setHandleTable(k.psp, at(segment, 0), k.r.BX, k.bytes(old, count))
	if old.Offset == 0 { // an earlier call's
		_ = k.free(old.Segment)
	}
	return nil
}

func (k *kernel) inherit(table []byte) {
	for handle, index := range table {
		if index < maxOpen && k.files[index].handles > 0 && !k.files[index].private {
			k.files[index].handles++
			k.setByte(at(k.psp, pspHandles+uint16(handle)), index)
		}
	}
}

func (k *kernel) handle(handle uint16) (*openFile, error) {
	slot, ok := k.slot(handle)
	if index := k.byte(slot); ok && index < maxOpen && k.files[index].handles > 0 {
		return &k.files[index], nil
	}
	return nil, errHandle
}

// peekHandle is handle, free of charge. A handle that is not open gives a blank, which is not to be changed.
func (k *kernel) peekHandle(handle uint16) *openFile {
	word := func(a board.Address) uint16 { return k.board.Word(a.Linear()) }
	index := byte(word(at(word(at(k.psp, pspHandleTable+2)), word(at(k.psp, pspHandleTable))+handle)))
	if index >= maxOpen || k.files[index].handles == 0 {
		return &notOpen
	}
	return &k.files[index]
}

var notOpen openFile

// handleCall adapts a function on the handle in BX.
func handleCall(function func(*kernel, *openFile) error) func(*kernel) {
	return checked(func(k *kernel) error {
		f, err := k.handle(k.r.BX)
		if err != nil {
			return err
		}
		return function(k, f)
	})
}

func (k *kernel) freeHandle() (uint16, error) {
	for handle := uint16(0); ; handle++ {
		slot, ok := k.slot(handle)
		if !ok {
			return 0, errTooManyFiles
		}
		if k.byte(slot) == closed {
			return handle, nil
		}
	}
}

// newHandle opens a device, or else the file that openIt gives, and leaves the handle in AX.
func (k *kernel) newHandle(path string, f openFile, openIt func() (drive.File, error)) error {
	handle, err := k.freeHandle()
	index := slices.IndexFunc(k.files[:], func(f openFile) bool { return f.handles == 0 })
	if err != nil || index < 0 {
		return errTooManyFiles
	}
	if device := k.device(path); device != "" {
		f.console, f.clock, f.port = device == "CON", device == "CLOCK$", !slices.Contains([]string{"CON", "CLOCK$", "NUL"}, device)
	} else if f.file, err = openIt(); err != nil {
		return err
	}
	f.handles = 1
	slot, _ := k.slot(handle)
	k.setByte(slot, byte(index))
	k.files[index], k.r.AX = f, handle
	return nil
}

func (k *kernel) closeHandle(handle uint16) error {
	f, err := k.handle(handle)
	if err != nil {
		return err
	}
	slot, _ := k.slot(handle)
	k.setByte(slot, closed)
	if f.handles--; f.handles == 0 && f.file != 0 {
		err = k.save(f)
		k.closeFile(f.file)
	}
	return err
}

// close is function 3Eh. Closing a duplicate was how programs committed a file before DOS 3.3.
func (k *kernel) close(f *openFile) error {
	if f.handles > 1 {
		return cmp.Or(k.save(f), k.closeHandle(k.r.BX))
	}
	return k.closeHandle(k.r.BX)
}

func (k *kernel) duplicate(f *openFile) error {
	handle, err := k.freeHandle()
	if err == nil {
		k.r.AX = handle
		k.share(f, handle)
	}
	return err
}

// redirect makes the handle in CX refer to the same file as the one in BX.
func (k *kernel) redirect(f *openFile) error {
	if _, ok := k.slot(k.r.CX); !ok {
		return errHandle
	}
	if k.r.CX != k.r.BX {
		f.handles++ // or the closing could be its last
		_ = k.closeHandle(k.r.CX)
		k.share(f, k.r.CX)
		f.handles--
	}
	k.r.AX = k.r.CX
	return nil
}

// share points another handle at the file of the one in BX.
func (k *kernel) share(f *openFile, handle uint16) {
	from, _ := k.slot(k.r.BX)
	to, _ := k.slot(handle)
	k.setByte(to, k.byte(from))
	f.handles++
}
