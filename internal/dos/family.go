package dos

import (
	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
)

// family is the running program, and those that wait for it to end.
type family struct {
	psp         uint16
	parents     []parent
	childResult uint16
	byHand      struct { // the last child that function 55h made
		child uint16
		parent
	}
}

// A parent is a program in the middle of its call to start another.
type parent struct {
	psp uint16
	r   bios.Registers
	dta board.Address
}

const mostParents = 32

// How a program ended, as function 4Dh tells its parent.
const (
	endedNormally = 0
	endedByBreak  = 1
	endedResident = 3
)

// exec is function 4Bh: it runs a child, or loads an overlay.
func (k *kernel) exec(path string) error {
	const run, overlay = 0, 3
	function, parameters := byte(k.r.AX), at(k.r.ES, k.r.BX)
	if function != run && function != overlay {
		return k.unknown()
	}
	image, err := k.readImage(path)
	switch {
	case err != nil:
		return err
	case function == overlay:
		k.place(image, k.word(parameters), k.word(plus(parameters, 2)))
		return nil
	case len(k.parents) >= mostParents:
		return errNoMemory
	}
	caller, inherited := parent{k.psp, k.r, k.dta}, k.handleTable()
	path, _ = k.disk.FullPath(path) // the file has just been opened
	tail := k.pointer(plus(parameters, 2))
	err = k.start(launch{
		image: image, path: "C:" + path,
		environment: k.environment(k.word(parameters)),
		tail:        k.bytes(plus(tail, 1), uint16(min(k.byte(tail), pspSize-pspTail-2))),
	})
	if err == nil {
		if k.parents = append(k.parents, caller); k.startedByHand() {
			k.byHand.child = 0 // its memory has been given to this one
		}
		k.inherit(inherited)
	}
	return err
}

func (k *kernel) readImage(path string) (loader.Image, error) {
	file, err := k.disk.Open(path, false)
	if err != nil {
		return loader.Image{}, err
	}
	defer k.disk.Close(file)
	data, err := k.disk.Read(file, loader.MaxFileSize, 0)
	if err != nil {
		return loader.Image{}, err
	}
	k.payForBytes(int64(len(data)))
	image, err := loader.Parse(".com", data) // DOS goes by content alone
	if err != nil {
		return image, errFormat
	}
	return image, nil
}

// createChildPSP is function 55h, with which loaders and debuggers start a program by hand.
func (k *kernel) createChildPSP() {
	child, inherited := k.r.DX, k.handleTable()
	k.setBytes(at(child, 0), k.bytes(at(k.psp, 0), pspSize)...)
	k.setWord(at(child, pspTop), k.r.SI)
	k.setBytes(at(child, pspVectors), k.bytes(at(0, savedVectors), savedVectorBytes)...)
	k.setWord(at(child, pspParent), k.psp)
	k.setHandleTable(child, at(child, pspHandles), handlesEach, nil)
	k.byHand.child, k.byHand.parent = child, parent{k.psp, k.r, k.dta}
	k.psp = child
	k.inherit(inherited)
}

// environment copies the strings at a segment or, given 0, the current program's.
func (k *kernel) environment(segment uint16) (block []byte) {
	const longest = 0x8000
	if segment == 0 {
		segment = k.word(at(k.psp, pspEnvironment))
	}
	for len(block) < longest {
		entry := k.until(at(segment, uint16(len(block))), 0, uint16(longest-len(block)))
		if len(entry) == 0 {
			break
		}
		block = append(append(block, entry...), 0)
	}
	return block
}

// terminate ends the current program, closing its files and freeing its memory.
func (k *kernel) terminate(code, how byte) {
	if len(k.parents) > 0 || k.startedByHand() {
		count := uint16(handlesEach)
		if !k.board.Model().Release1 {
			count = k.word(at(k.psp, pspHandleCount))
		}
		for handle := range count {
			_ = k.closeHandle(handle) // most are not open
		}
		_ = k.walk(func(b block) { // a broken chain is the parent's to find
			if b.owner == k.psp {
				_ = k.free(b.data())
			}
		})
	}
	k.leave(code, how)
}

// stayResident ends the current program but leaves its first paragraphs in memory.
func (k *kernel) stayResident(code byte, paragraphs uint16) {
	const least = 6
	_, _ = k.resize(k.psp, max(paragraphs, least)) // DOS has nobody to tell of a failure
	k.leave(code, endedResident)
}

// leave returns from the parent's call or, with no parent, ends the run.
func (k *kernel) leave(code, how byte) {
	if len(k.parents) == 0 && !k.startedByHand() {
		k.exit(code)
	}
	k.setBytes(at(0, savedVectors), k.bytes(at(k.psp, pspVectors), savedVectorBytes)...)
	if k.startedByHand() { // no call waits, so the parent goes on at the address that it left in the PSP
		k.psp, k.r, k.next = k.byHand.psp, k.byHand.r, k.pointer(at(0, savedVectors))
		k.r.Flags, k.r.SP = k.word(at(k.r.SS, k.r.SP+4)), k.r.SP+6
		k.childResult = pair(how, code)
		return
	}
	caller := k.parents[len(k.parents)-1]
	k.parents, k.childResult = k.parents[:len(k.parents)-1], pair(how, code)
	k.psp, k.r, k.dta = caller.psp, caller.r, caller.dta
	k.answer(x86.FlagCF, false)
}

func (k *kernel) startedByHand() bool { return k.byHand.child != 0 && k.byHand.child == k.psp }
