package dos

import (
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
)

// functions is INT 21h, by AH.
var functions = [256]func(*kernel){
	0x00: func(k *kernel) { k.terminate(0, endedNormally) },
	0x01: (*kernel).readKeyWithEcho,
	0x02: (*kernel).printCharacter,
	0x03: func(k *kernel) { k.ignore(); k.setAL(endOfFile) }, // from the serial port
	0x04: (*kernel).ignore,                                   // to it
	0x05: (*kernel).ignore,                                   // to the printer
	0x06: (*kernel).directConsole,
	0x07: (*kernel).readRawKey,
	0x08: (*kernel).readKey,
	0x09: (*kernel).printString,
	0x0A: (*kernel).readLine,
	0x0B: (*kernel).keyStatus,
	0x0C: (*kernel).flushThenRead,
	0x0D: func(*kernel) {}, // no buffers need flushing
	0x0E: (*kernel).selectDrive,
	0x0F: fcbCall((*kernel).openFCB),
	0x10: fcbCall((*kernel).closeFCB),
	0x11: fcbCall((*kernel).findFirstFCB),
	0x12: fcbCall((*kernel).findNextFCB),
	0x13: fcbCall((*kernel).deleteFCB),
	0x14: func(k *kernel) { k.sequential(reading) },
	0x15: func(k *kernel) { k.sequential(writing) },
	0x16: fcbCall((*kernel).createFCB),
	0x17: fcbCall((*kernel).renameFCB),
	0x19: func(k *kernel) { k.setAL(k.disk.Selected()) },
	0x1A: func(k *kernel) { k.dta = k.dsdx() },
	0x1B: func(k *kernel) { k.describeDrive(0) },
	0x1C: func(k *kernel) { k.describeDrive(byte(k.r.DX)) },
	0x1F: (*kernel).absent, // there is no parameter block, as on a network's drive
	0x21: func(k *kernel) { k.random(reading) },
	0x22: func(k *kernel) { k.random(writing) },
	0x23: fcbCall((*kernel).sizeFCB),
	0x24: (*kernel).setRandomRecord,
	0x25: func(k *kernel) { k.setPointer(at(0, k.r.AX&0xFF*4), k.dsdx()) },
	0x26: (*kernel).copyPSP,
	0x27: func(k *kernel) { k.randomBlock(reading) },
	0x28: func(k *kernel) { k.randomBlock(writing) },
	0x29: (*kernel).parseFileName,
	0x2A: (*kernel).getDate,
	0x2B: (*kernel).setDate,
	0x2C: (*kernel).getTime,
	0x2D: (*kernel).setTime,
	0x2E: func(k *kernel) { k.verify = byte(k.r.AX) & 1 },
	0x2F: func(k *kernel) { k.r.ES, k.r.BX = k.dta.Segment, k.dta.Offset },
	0x30: func(k *kernel) { k.r.AX, k.r.BX, k.r.CX = version, 0xFF00, 0 },
	0x31: func(k *kernel) { k.stayResident(byte(k.r.AX), k.r.DX) },
	0x32: (*kernel).absent,
	0x33: (*kernel).breakSetting,
	0x34: func(k *kernel) { k.r.ES, k.r.BX = dataSegment, inDOSFlag },
	0x35: (*kernel).getVector,
	0x36: (*kernel).freeSpace,
	0x37: (*kernel).switchCharacter,
	0x38: checked((*kernel).country),
	0x39: pathCall(func(k *kernel, path string) error { return k.disk.MakeDirectory(path, k.stamp()) }),
	0x3A: pathCall(func(k *kernel, path string) error { return k.disk.RemoveDirectory(path) }),
	0x3B: pathCall((*kernel).changeDirectory),
	0x3C: pathCall((*kernel).create),
	0x3D: pathCall((*kernel).open),
	0x3E: handleCall((*kernel).close),
	0x3F: handleCall((*kernel).read),
	0x40: handleCall((*kernel).write),
	0x41: pathCall(func(k *kernel, path string) error { return k.disk.Remove(path) }),
	0x42: handleCall((*kernel).seek),
	0x43: pathCall((*kernel).attributes),
	0x44: checked((*kernel).ioctl),
	0x45: handleCall((*kernel).duplicate),
	0x46: handleCall((*kernel).redirect),
	0x47: checked((*kernel).currentDirectory),
	0x48: checked((*kernel).allocateCall),
	0x49: checked(func(k *kernel) error { return k.free(k.r.ES) }),
	0x4A: checked((*kernel).resizeCall),
	0x4B: pathCall((*kernel).exec),
	0x4C: func(k *kernel) { k.terminate(byte(k.r.AX), endedNormally) },
	0x4D: func(k *kernel) { k.r.AX, k.childResult = k.childResult, 0 },
	0x4E: pathCall((*kernel).findFirst),
	0x4F: checked((*kernel).findNext),
	0x50: func(k *kernel) { k.psp = k.r.BX },
	0x51: func(k *kernel) { k.r.BX = k.psp },
	0x52: func(k *kernel) { k.r.ES, k.r.BX = dataSegment, listOfLists },
	0x54: func(k *kernel) { k.setAL(k.verify) },
	0x55: (*kernel).createChildPSP,
	0x56: pathCall(func(k *kernel, path string) error { return k.rename(path, k.text(at(k.r.ES, k.r.DI))) }),
	0x57: handleCall((*kernel).fileStamp),
	0x58: checked((*kernel).allocationStrategy),
	0x59: (*kernel).explainError,
	0x5A: pathCall((*kernel).createTemporary),
	0x5B: pathCall((*kernel).createNew),
	0x5C: checked((*kernel).unknown), // locks, and the next three, need SHARE or a network
	0x5D: checked((*kernel).unknown),
	0x5E: checked((*kernel).unknown),
	0x5F: checked((*kernel).unknown),
	0x60: checked((*kernel).trueName),
	0x62: func(k *kernel) { k.r.BX = k.psp },
	0x63: (*kernel).doubleBytes,
	0x65: checked((*kernel).countryExtended),
	0x66: checked((*kernel).globalCodePage),
	0x67: checked((*kernel).setHandleCount),
	0x68: handleCall((*kernel).commit),
	0x69: checked((*kernel).unknown), // the disk has no serial number
	0x6A: handleCall((*kernel).commit),
	0x6C: checked((*kernel).openExtended),
}

const (
	version = 0x0005 // 5.00, the minor number in the high byte
	driveC  = 2

	// DOS's own data, of which programs look at two places.
	dataSegment = 0x0070
	inDOSFlag   = 0x0001 // set while a call waits for a key; any other work takes an instant
	listOfLists = 0x0026 // the word before it is the first memory block
)

// callInstructions is about what a real DOS spends on entering and leaving any call.
const callInstructions = 40

func (k *kernel) dispatch() {
	if !k.reply.given {
		k.board.Charge(callInstructions * k.board.Model().Instruction)
	}
	function := functions[high(k.r.AX)]
	if function == nil {
		k.ignore()
		// Programs try the long file names first, and fall back only if the carry says to.
		if high(k.r.AX) >= 0x69 {
			k.answer(x86.FlagCF, true)
		}
		k.setAL(0)
		return
	}
	if !k.reply.given && k.heedsBreak() && k.takeBreak() {
		k.breakOff()
		return
	}
	looks, before, date, scanCode := k.mayBeReadOnly(), k.r, k.date, k.scanCode
	function(k)
	waits := k.next == k.stubs.wait
	if k.asking != (board.Address{}) {
		k.r, k.next, waits = before, k.asking, true
	}
	if k.asking, k.reply = (board.Address{}), (keyReply{}); waits {
		k.countBusy(+1)
	}
	if (looks || waits) && k.date.Equal(date) && k.scanCode == scanCode {
		k.board.ReadOnlyTrap()
	}
}

// mayBeReadOnly reports whether the call is one that programs wait in a loop on: for a key, or for the time.
func (k *kernel) mayBeReadOnly() bool {
	switch high(k.r.AX) {
	case 0x06:
		return byte(k.r.DX) == 0xFF && k.redirectedInput() == nil
	case 0x3F:
		return k.peekHandle(k.r.BX).clock
	case 0x44:
		return byte(k.r.AX) == 0x06
	case 0x0B, 0x2A, 0x2C:
		return true
	}
	return false
}

// ignore lists the call in progress among those that were passed over.
func (k *kernel) ignore() { k.bus.Ignore(0x21, high(k.r.AX)) }

// unknown refuses a subfunction.
func (k *kernel) unknown() error {
	k.ignore()
	return errFunction
}

func (k *kernel) getVector() {
	to := k.pointer(at(0, k.r.AX&0xFF*4))
	k.r.ES, k.r.BX = to.Segment, to.Offset
}

func (k *kernel) breakSetting() {
	switch byte(k.r.AX) {
	case 0:
		k.r.DX = pair(high(k.r.DX), k.breakCheck)
	case 1:
		k.breakCheck = byte(k.r.DX) & 1
	case 2:
		k.r.DX, k.breakCheck = pair(high(k.r.DX), k.breakCheck), byte(k.r.DX)&1
	case 5: // the boot drive, counted from 1
		k.r.DX = pair(high(k.r.DX), driveC+1)
	case 6:
		k.r.BX, k.r.DX = version, 0
	default:
		k.ignore()
		k.setAL(0xFF)
	}
}

// switchCharacter is function 37h. DOS 5 takes no notice of a request to change anything.
func (k *kernel) switchCharacter() {
	switch byte(k.r.AX) {
	case 0:
		k.r.DX = pair(high(k.r.DX), '/')
	case 1, 3:
	case 2: // devices need no \DEV before their names
		k.r.DX |= 0xFF
	default:
		k.absent()
		return
	}
	k.setAL(0)
}

// refuseSectors is INT 25h and 26h, which return with the caller's flags still on the stack.
func (k *kernel) refuseSectors(vector byte) {
	const notReady = 0x8002
	k.bus.Ignore(vector, 0)
	k.next = k.pointer(at(k.r.SS, k.r.SP))
	k.r.SP += 4
	k.r.AX, k.r.Flags = notReady, k.word(at(k.r.SS, k.r.SP))|x86.FlagCF
}

// explainError is function 59h: the last error's class, what to do about it, and where it lay.
func (k *kernel) explainError() {
	const outOfResource, authorisation, application, notFound, badFormat, exists = 1, 3, 7, 8, 9, 12
	const askAgain, abort, abortAtOnce = 3, 4, 5
	const nowhere, onDisk, inMemory = 1, 2, 5
	advice := [3]byte{application, abort, nowhere}
	switch k.lastError {
	case 0:
		advice = [3]byte{}
	case drive.ErrNoFile, drive.ErrNoPath, errDrive, errNoMoreFiles:
		advice = [3]byte{notFound, askAgain, onDisk}
	case drive.ErrDenied, drive.ErrInUse:
		advice = [3]byte{authorisation, askAgain, onDisk}
	case errExists:
		advice = [3]byte{exists, askAgain, onDisk}
	case errFormat:
		advice = [3]byte{badFormat, askAgain, nowhere}
	case errTooManyFiles:
		advice = [3]byte{outOfResource, abort, nowhere}
	case errNoMemory:
		advice = [3]byte{outOfResource, abort, inMemory}
	case errArenaBroken:
		advice = [3]byte{application, abortAtOnce, inMemory}
	case errNotABlock:
		advice = [3]byte{application, abort, inMemory}
	}
	k.r.AX, k.r.BX, k.r.CX = uint16(k.lastError), pair(advice[0], advice[1]), pair(advice[2], byte(k.r.CX))
}

// noMouse is INT 33h on a machine without one. AX comes back as it went in, which tells a program that there is no driver.
func (k *kernel) noMouse() {
	k.bus.Ignore(0x33, byte(k.r.AX))
	k.board.ReadOnlyTrap()
}
