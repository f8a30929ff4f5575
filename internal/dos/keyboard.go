package dos

import (
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// DOS reads keys through INT 16h, so that a program's hook sees them. A routine
// cannot call x86 code, so one that wants a key first finds none: the call is
// dropped, a stub asks the BIOS, and the call is made again with the reply.

// keyboard is DOS's side of that exchange, and of Ctrl+C.
type keyboard struct {
	asking   board.Address // the stub that the call in progress needs, if any
	reply    keyReply      // for the call in progress
	scanCode byte          // the second half of a key that has no character, if not 0
	broken   bool          // Ctrl+Break has been pressed
	breakSP  uint16        // the stack as INT 23h was called

	look, take board.Address
	unhooked   [2]board.Address // INT 16h and 28h, as DOS found them
}

type keyReply struct {
	given, found bool
	key          uint16
}

const (
	vectorKeys, vectorIdle = 0x16, 0x28

	ctrlC = 0x03
)

// assembleKeyboard adds the stubs that ask for a key, wait for one, and break off a call.
func (k *kernel) assembleKeyboard() {
	b := k.board
	k.unhooked = k.hookable()
	k.look = b.AddCode(opcode.PushAX, opcode.MovAH, 1, opcode.INT, vectorKeys)
	k.addCall((*kernel).takeReply)
	k.take = b.AddCode(opcode.PushAX, opcode.MovAH, 1, opcode.INT, vectorKeys, opcode.JZ, 6)
	b.AddCode(opcode.PushF, opcode.MovAH, 0, opcode.INT, vectorKeys, opcode.PopF)
	k.addCall((*kernel).takeReply)

	k.stubs.wait = b.AddCode(opcode.STI, opcode.INT, vectorIdle, opcode.CLI)
	k.addTrap(func(p *process) { p.dos.chooseWait() })
	b.AddCode(opcode.JC, 2, opcode.STI, opcode.HLT, opcode.STI)
	k.addCall(func(k *kernel) {
		k.countBusy(-1)
		k.dispatch()
	})

	broken := k.addTrap(func(p *process) { p.dos.breakSP = p.board.CPU.Reg[x86.SP] })
	b.AddCode(opcode.CLC, opcode.INT, 0x23)
	k.addCall((*kernel).afterBreak)
	k.stubs.showThenBreak = k.addShow(broken)

	b.SetVector(0x1B, k.addTrap(func(p *process) { p.dos.broken = true }))
	b.AddCode(opcode.IRET)
}

func (k *kernel) hookable() [2]board.Address {
	return [...]board.Address{k.board.Vector(vectorKeys), k.board.Vector(vectorIdle)}
}

// countBusy moves the flag by which a handler knows that DOS is in a call.
func (k *kernel) countBusy(by int8) {
	flag := at(dataSegment, inDOSFlag)
	k.setByte(flag, k.byte(flag)+byte(by))
}

// takeReply makes the call again, with what INT 16h has left in AX and ZF.
func (k *kernel) takeReply() {
	k.reply = keyReply{given: true, found: k.r.Flags&x86.FlagZF == 0, key: k.r.AX}
	k.r.AX, k.r.SP = k.word(at(k.r.SS, k.r.SP)), k.r.SP+2
	k.countBusy(-1)
	k.dispatch()
}

// chooseWait sets the carry if the wait for a key must not halt. A real DOS never
// does, but that can be seen only by a program that has hooked one of its calls.
func (k *kernel) chooseWait() {
	b := k.board
	_, typed := k.ringHead()
	if b.CPU.SetFlags(b.CPU.Flags() &^ x86.FlagCF); typed || k.broken || k.unhooked != k.hookable() {
		b.CPU.SetFlags(b.CPU.Flags() | x86.FlagCF)
	}
	b.ReadOnlyTrap()
}

// The BIOS's ring of keys, in segment 40h.
const (
	biosData               = 0x40
	keyHead, keyTail       = 0x1A, 0x1C
	ringStartAt, ringEndAt = 0x80, 0x82
)

// ringHead looks at the next key free of charge.
func (k *kernel) ringHead() (key uint16, ok bool) {
	word := func(offset uint16) uint16 { return k.board.Word(at(biosData, offset).Linear()) }
	return word(word(keyHead)), word(keyHead) != word(keyTail)
}

func (k *kernel) dropRingHead() {
	head := k.word(at(biosData, keyHead)) + 2
	if head >= k.word(at(biosData, ringEndAt)) {
		head = k.word(at(biosData, ringStartAt))
	}
	k.setWord(at(biosData, keyHead), head)
}

// flushKeys empties the ring, and reports false if the call must be made again first.
func (k *kernel) flushKeys() bool {
	k.scanCode = 0
	if _, ok := k.biosKey(k.take); ok {
		k.asking = k.take
	}
	return k.asking == board.Address{}
}

// biosKey returns the BIOS's reply, or has one fetched by a stub.
func (k *kernel) biosKey(stub board.Address) (key uint16, ok bool) {
	reply := k.reply
	k.reply = keyReply{}
	switch {
	case reply.given:
		return reply.key, reply.found && reply.key != 0
	case k.broken:
		k.broken = stub != k.take
		return ctrlC, true
	}
	if key, ok := k.ringHead(); ok && key == 0 { // Ctrl+Break leaves that
		k.dropRingHead()
	}
	k.asking = stub
	return 0, false
}

// redirectedInput returns the file that the call in progress reads in place of
// the keyboard, or nil. The character calls read handle 0, whatever that is.
func (k *kernel) redirectedInput() *openFile {
	const lastCharacterCall = 0x0C
	if f := k.peekHandle(standardInput); f.file != 0 && high(k.r.AX) <= lastCharacterCall {
		return f
	}
	return nil
}

func (k *kernel) keyWaiting() bool {
	if f := k.redirectedInput(); f != nil {
		return int64(f.position) < k.disk.Entry(f.file).Size
	}
	if k.scanCode != 0 {
		return true
	}
	_, ok := k.biosKey(k.look)
	return ok
}

// takeKey removes one character. A key that has none gives 0, and then its scancode.
func (k *kernel) takeKey() (c byte, ok bool) {
	if f := k.redirectedInput(); f != nil {
		data, _ := k.disk.Read(f.file, 1, int64(f.position)) // these calls have no code for a fault
		f.position += uint32(len(data))
		return append(data, 0)[0], len(data) > 0 // at the end they wait for ever, as DOS's do
	}
	if c, k.scanCode = k.scanCode, 0; c != 0 {
		return c, true
	}
	key, ok := k.biosKey(k.take)
	if !ok {
		return 0, false
	}
	if byte(key) == 0 {
		k.scanCode = high(key)
	}
	return byte(key), true
}

// awaitKey is takeKey for a call that waits, and that Ctrl+C breaks off. If it
// reports false, the call must return and will be made again.
func (k *kernel) awaitKey() (c byte, ok bool) {
	second := k.scanCode != 0
	switch c, ok = k.takeKey(); {
	case !ok:
		k.repeat()
	case c == ctrlC && !second:
		k.breakOff()
		return 0, false
	}
	return c, ok
}

func (k *kernel) breakOff() {
	k.show([]byte("^C\r\n")...)
	k.typed, k.next = nil, k.stubs.showThenBreak
}

// heedsBreak reports whether the call looks for Ctrl+C before it starts. Those that wait for a key find it anyway.
func (k *kernel) heedsBreak() bool {
	switch function := high(k.r.AX); function {
	case 0x02, 0x09, 0x0B:
		return true
	case 0x3F, 0x40:
		return k.breakCheck != 0 || k.r.BX == standardOutput
	case 0x33, 0x50, 0x51, 0x62: // which handlers may call at any time
		return false
	default:
		return k.breakCheck != 0 && function > 0x0C
	}
}

// takeBreak removes a Ctrl+C or Ctrl+Break that is the next key.
func (k *kernel) takeBreak() bool {
	if key, typed := k.ringHead(); typed && byte(key) == ctrlC && !k.broken {
		k.dropRingHead()
		return true
	}
	broken := k.broken
	k.broken = false
	return broken
}

// afterBreak follows INT 23h. A handler that returns by RETF with the carry set
// ends the program; any other return has the call start again.
func (k *kernel) afterBreak() {
	if k.r.SP != k.breakSP {
		if k.r.SP += 2; k.r.Flags&x86.FlagCF != 0 {
			k.terminate(0, endedByBreak)
			return
		}
	}
	k.dispatch()
}
