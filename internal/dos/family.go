package dos

import (
	"slices"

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

// Offsets in the parameters of function 4Bh. The environment's segment comes first.
const execTail, execFCB1, execFCB2, execStack, execEntry = 0x02, 0x06, 0x0A, 0x0E, 0x12

// exec is function 4Bh: it runs a child, loads one for the caller to run, or loads an overlay.
func (k *kernel) exec(path string) error {
	const run, load, overlay = 0, 1, 3
	function, parameters := byte(k.r.AX), at(k.r.ES, k.r.BX)
	if function != run && function != load && function != overlay {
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
	caller, inherited, done := parent{k.psp, k.r, k.dta}, k.handleTable(), k.next
	path, _ = k.disk.FullPath(path) // the file has just been opened
	tail := k.pointer(plus(parameters, execTail))
	child := launch{
		image: image, path: path,
		environment: k.environment(k.word(parameters)),
		tail:        k.bytes(plus(tail, 1), uint16(min(k.byte(tail), pspSize-pspTail-2))),
	}
	if isShell(path) {
		child.image, child.room = shellImage, shellRoom
	} else if k.main != "" {
		onHost, _ := k.disk.HostPath(path)
		child.isMain = onHost == k.main
	}
	if err := k.start(child); err != nil {
		return err
	}
	if isShell(path) {
		k.obeyTail(child.tail)
	}
	k.parents = append(k.parents, caller)
	if k.startedByHand() {
		k.byHand.child = 0 // its memory has been given to this one
	}
	k.inherit(inherited)
	k.board.Uncharged(func() { k.handOver(parameters, k.pointer(at(caller.r.SS, caller.r.SP))) })
	if function == load {
		stack := at(k.r.SS, k.r.SP-2)
		k.setWord(stack, k.r.AX)
		k.setPointer(plus(parameters, execStack), stack)
		k.setPointer(plus(parameters, execEntry), k.next)
		k.r, k.next = caller.r, done
	}
	return nil
}

// handOver gives a new child its parent's control blocks and all of its tail, where
// some pass more than the length says, and the address to go back to.
func (k *kernel) handOver(parameters, back board.Address) {
	const driveAndName = 12
	from := func(offset, count uint16) []byte { return k.bytes(k.pointer(plus(parameters, offset)), count) }
	k.setBytes(at(k.psp, pspFCB1), from(execFCB1, driveAndName)...)
	k.setBytes(at(k.psp, pspFCB2), from(execFCB2, driveAndName)...)
	k.setBytes(at(k.psp, pspTail), ended(from(execTail, pspSize-pspTail))...)
	k.setPointer(at(k.psp, pspVectors), back)
	k.setPointer(at(0, savedVectors), back)
	k.r.AX = k.badDrives()
}

// ended gives a tail of text that ends in a zero the carriage return that it should have. DOS does not, but
// the child reads the same words either way, and the time that it takes over them is in recordings.
func ended(tail []byte) []byte {
	end := 1 + int(tail[0])
	if end > 1 && end < len(tail) && tail[end] == 0 && slices.Min(tail[1:end]) >= ' ' {
		tail[end] = '\r'
	}
	return tail
}

func (k *kernel) readImage(path string) (loader.Image, error) {
	file, err := k.openOnDisk(path, false)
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
		k.unfit = err
		k.board.PassOver("running " + readable(path) + ", which is no real-mode program")
		return image, errFormat
	}
	return image, nil
}

// copyPSP is function 26h.
func (k *kernel) copyPSP() {
	k.setBytes(at(k.r.DX, 0), k.bytes(at(k.psp, 0), pspSize)...)
	k.board.Uncharged(func() {
		k.setBytes(at(k.r.DX, pspVectors), k.bytes(at(0, savedVectors), savedVectorBytes)...)
		k.setHandleTable(k.r.DX, at(k.r.DX, pspHandles), handlesEach, k.handleTable())
	})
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
	k.endShell()
	if len(k.parents) > 0 || k.startedByHand() {
		for handle := range k.word(at(k.psp, pspHandleCount)) {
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
	if size, err := k.resize(k.psp, max(paragraphs, least)); err == nil { // DOS has nobody to tell of a failure
		k.board.Uncharged(func() { k.setWord(at(k.psp, pspTop), k.psp+size) })
	}
	k.leave(code, endedResident)
}

// leave returns from the parent's call or, with no parent, ends the run.
func (k *kernel) leave(code, how byte) {
	k.childResult = pair(how, code)
	if len(k.parents) == 0 && !k.startedByHand() {
		k.exit(code)
	}
	k.setBytes(at(0, savedVectors), k.bytes(at(k.psp, pspVectors), savedVectorBytes)...)
	if k.startedByHand() { // no call waits, so the parent goes on at the address that it left in the PSP
		k.psp, k.r, k.next = k.byHand.psp, k.byHand.r, k.pointer(at(0, savedVectors))
		k.r.Flags, k.r.SP = k.word(at(k.r.SS, k.r.SP+4)), k.r.SP+6
		return
	}
	caller := k.parents[len(k.parents)-1]
	k.parents = k.parents[:len(k.parents)-1]
	k.psp, k.r, k.dta, k.next = caller.psp, caller.r, caller.dta, k.stubs.done
	k.answer(x86.FlagCF, false)
	k.board.Uncharged(func() { // the parent goes on at the address in the child's PSP, which either may have changed
		k.setPointer(at(k.r.SS, k.r.SP), k.pointer(at(0, savedVectors)))
		k.setWord(at(k.r.SS, k.r.SP+4), x86.FlagIF)
	})
}

func (k *kernel) startedByHand() bool { return k.byHand.child != 0 && k.byHand.child == k.psp }
