package dos

import (
	"github.com/retro/retro/internal/pc/x86"
)

// console is the CON device: the BIOS's teletype, and lines from the keyboard.
type console struct {
	unshown []byte // printed, and not yet on the screen
	column  byte   // for tab stops

	typed  []byte // the line being edited
	unread []byte // the rest of a line that handle 0 has read part of
}

const (
	endOfFile = 0x1A
	escape    = 0x1B

	// mostUnshown bounds the queue, which an INT 10h hook that prints would grow for ever.
	mostUnshown = 1 << 17
)

// show sends text to the console.
func (k *kernel) show(text ...byte) {
	k.record(text)
	for _, c := range text {
		if len(k.unshown) >= mostUnshown {
			return
		}
		switch {
		case c == '\t':
			spaces := 8 - k.column%8
			k.unshown, k.column = append(k.unshown, "        "[:spaces]...), k.column+spaces
			continue
		case c == '\r':
			k.column = 0
		case c == '\b':
			k.column = max(k.column, 1) - 1
		case c >= ' ':
			k.column++
		}
		k.unshown = append(k.unshown, c)
	}
}

// print sends text to standard output, which a program may have pointed at a file.
func (k *kernel) print(text ...byte) {
	if f, err := k.handle(standardOutput); err == nil {
		k.put(f, text)
	}
}

// showNext readies the registers for INT 10h, or clears the carry if all has been shown.
func (k *kernel) showNext() {
	for ; len(k.calls) == 0 && len(k.unshown) > 0; k.unshown = k.unshown[1:] {
		k.calls = k.interpret(k.unshown[0])
	}
	cpu := k.board.CPU
	cpu.SetFlags(cpu.Flags() &^ x86.FlagCF)
	if len(k.calls) == 0 {
		return
	}
	call := k.calls[0]
	k.calls, cpu.Reg[x86.AX], cpu.Reg[x86.BX] = k.calls[1:], call.ax, call.bx
	cpu.Reg[x86.CX], cpu.Reg[x86.DX] = call.cx, call.dx
	cpu.SetFlags(cpu.Flags() | x86.FlagCF)
}

func (k *kernel) printCharacter() {
	k.print(byte(k.r.DX))
	k.setAL(byte(k.r.DX))
}

func (k *kernel) printString() {
	k.print(k.until(k.dsdx(), '$', 0xFFFF)...)
	k.setAL('$')
}

func (k *kernel) readKeyWithEcho() {
	if c, ok := k.awaitKey(); ok {
		k.print(c)
		k.setAL(c)
	}
}

func (k *kernel) readKey() {
	if c, ok := k.awaitKey(); ok {
		k.setAL(c)
	}
}

func (k *kernel) readRawKey() {
	if c, ok := k.takeKey(); ok {
		k.setAL(c)
	} else {
		k.repeat()
	}
}

func (k *kernel) directConsole() {
	if byte(k.r.DX) != 0xFF {
		k.printCharacter()
		return
	}
	c, ok := k.takeKey()
	k.setAL(c)
	k.answer(x86.FlagZF, !ok)
}

func (k *kernel) keyStatus() {
	if k.setAL(0); k.keyWaiting() {
		k.setAL(0xFF)
	}
}

// flushThenRead becomes the function in AL, so that repeating it does not flush again.
func (k *kernel) flushThenRead() {
	if !k.flushKeys() {
		return
	}
	function := byte(k.r.AX)
	k.r.AX = pair(function, 0)
	switch function {
	case 0x01, 0x06, 0x07, 0x08, 0x0A:
		k.next = k.stubs.showThenRepeat
	default:
		k.r.AX = pair(0x0C, 0)
	}
}

// editLine takes one key towards a line of at most room characters, and returns
// the line when Enter ends it. Until then the call will be made again.
func (k *kernel) editLine(room int) (line []byte, ok bool) {
	c, ok := k.awaitKey()
	if !ok {
		return nil, false
	}
	switch {
	case c == '\r':
		k.show('\r')
		line, k.typed = k.typed[:min(len(k.typed), room)], nil
		return line, true
	case c == 0:
		k.scanCode = 0 // the editing keys recall the last line, which is not kept
	case c == '\n' && k.redirectedInput() != nil: // the rest of the last line's end
	case c == '\b':
		k.rubOut(min(1, len(k.typed)))
	case c == escape:
		k.rubOut(len(k.typed))
	case len(k.typed) < room:
		k.typed = append(k.typed, c)
		k.show(c)
	}
	k.next = k.stubs.showThenRepeat
	return nil, false
}

func (k *kernel) rubOut(n int) {
	for range n {
		k.show('\b', ' ', '\b')
	}
	k.typed = k.typed[:len(k.typed)-n]
}

// readLine fills a buffer whose first byte is its size and whose second is to be the line's length.
func (k *kernel) readLine() {
	size := k.byte(k.dsdx())
	if size == 0 {
		return
	}
	if line, ok := k.editLine(int(size) - 1); ok {
		k.setByte(plus(k.dsdx(), 1), byte(len(line)))
		k.setBytes(plus(k.dsdx(), 2), append(line, '\r')...)
	}
}

// readConsole is a read from a handle on CON: a line at a time or, if raw, as many keys as are asked for.
// If it reports false, the call will be made again.
func (k *kernel) readConsole(count int, raw bool) (text []byte, ok bool) {
	const longestLine = 127
	switch {
	case raw && len(k.unread) < count:
		c, ok := k.takeKey()
		if !ok {
			k.repeat()
			return nil, false
		}
		k.unread = append(k.unread, c)
		if len(k.unread) < count {
			k.next = k.stubs.showThenRepeat
			return nil, false
		}
	case len(k.unread) > 0 || count == 0:
	default:
		line, ok := k.editLine(longestLine)
		if !ok {
			return nil, false
		}
		if k.show('\n'); len(line) == 0 || line[0] != endOfFile {
			k.unread = append(line, '\r', '\n')
		}
	}
	count = min(count, len(k.unread))
	text, k.unread = k.unread[:count], k.unread[count:]
	return text, true
}
