package dos

import (
	"cmp"
	"strings"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// Offsets in the program segment prefix.
const (
	pspTop         = 0x02
	pspVectors     = 0x0A // INT 22h, 23h and 24h as they were
	pspParent      = 0x16
	pspHandles     = 0x18
	pspEnvironment = 0x2C
	pspHandleCount = 0x32
	pspHandleTable = 0x34
	pspCall        = 0x50
	pspFCB1        = 0x5C
	pspFCB2        = 0x6C
	pspTail        = 0x80
	pspSize        = 0x100

	pspParagraphs     = pspSize / 16
	segmentParagraphs = 0x1000
	savedVectors      = 0x22 * 4
	savedVectorBytes  = 12
)

const firstEnvironment = "COMSPEC=C:\\COMMAND.COM\x00PATH=C:\\\x00PROMPT=$P$G\x00"

// A launch is a request to start a program.
type launch struct {
	image       loader.Image
	path        string
	environment []byte // strings, each ended by a zero
	tail        []byte
}

// memoryWanted returns the paragraphs that a program needs and would like, its PSP included.
func memoryWanted(image loader.Image) (need, want int) {
	const all, leastStack = 0xFFFF, 0x10
	size := pspParagraphs + image.Paragraphs()
	switch h := image.Header; {
	case image.Kind == loader.Boot:
		return 0, 0
	case image.Kind == loader.COM:
		return min(size+leastStack, segmentParagraphs), all
	case h.MaxExtra == 0:
		return size + int(h.MinExtra), all
	default:
		return size + int(h.MinExtra), size + int(max(h.MinExtra, h.MaxExtra))
	}
}

func (k *kernel) startFirst(f *File, tail []byte) {
	name, ok := k.disk.ShortName(f.Name)
	if !ok {
		name, _ = drive.ParseName("PROGRAM.COM")
	}
	k.psp = firstPSP // so that its blocks have an owner from the start
	// Parse has checked that it fits.
	_ = k.start(launch{image: f.Image, path: `C:\` + name.String(), environment: []byte(firstEnvironment), tail: tail})
	k.openStandardHandles()
	k.board.SetRegisters(k.r)
	k.board.Jump(k.next)
}

// start loads a program, makes it the current one, and leaves k.r and k.next ready to enter it.
func (k *kernel) start(l launch) error {
	block := append(l.environment, "\x00\x01\x00"+l.path+"\x00"...)
	environment, _, err := k.allocate(max(uint16(len(block)/16+1), firstPSP-firstBlock-2))
	if err != nil {
		return err
	}
	need, want := memoryWanted(l.image)
	_, largest, _ := k.allocate(0xFFFF)
	size := uint16(min(want, int(largest)))
	if int(size) < need {
		return cmp.Or(k.free(environment), error(errNoMemory))
	}
	psp, _, err := k.allocate(size)
	if err = cmp.Or(err, k.setOwner(psp, psp), k.setOwner(environment, psp)); err != nil {
		return err
	}
	k.setBytes(at(environment, 0), block...)
	k.buildPSP(psp, psp+size, environment, l)
	k.psp, k.dta = psp, at(psp, pspTail)
	k.enter(l.image, psp, size)
	return nil
}

func (k *kernel) buildPSP(psp, top, environment uint16, l launch) {
	k.setBytes(at(psp, 0), make([]byte, pspSize)...)
	k.setBytes(at(psp, 0), opcode.INT, 0x20)
	k.setWord(at(psp, pspTop), top)
	k.setWord(at(psp, 6), 0xFEF0) // the size of the segment, for programs from CP/M
	k.setBytes(at(psp, pspVectors), k.bytes(at(0, savedVectors), savedVectorBytes)...)
	k.setWord(at(psp, pspParent), k.psp)
	k.setWord(at(psp, pspEnvironment), environment)
	k.setHandleTable(psp, at(psp, pspHandles), handlesEach, nil)
	k.setBytes(at(psp, pspCall), opcode.INT, 0x21, opcode.RETF)

	k.setByte(at(psp, pspTail), byte(len(l.tail)))
	k.setBytes(at(psp, pspTail+1), []byte(string(l.tail)+"\r")...)
	rest := k.parseInto(at(psp, pspFCB1), at(psp, pspTail+1), skipSeparators)
	k.parseInto(at(psp, pspFCB2), rest, skipSeparators)

	name, _ := drive.ParseName(l.path[strings.LastIndexAny(l.path, `\/:`)+1:])
	k.setBytes(at(psp-1, 8), []byte(strings.ReplaceAll(string(name[:8]), " ", "\x00"))...)
}

// enter puts the code in place, and sets the registers as MS-DOS leaves them: very small programs rely on those.
func (k *kernel) enter(image loader.Image, psp, size uint16) {
	base := psp + pspParagraphs
	entry, stack := at(psp, pspSize), at(psp, min(size, segmentParagraphs)*16-2)
	if h := image.Header; image.Kind == loader.EXE {
		if h.MinExtra == 0 && h.MaxExtra == 0 { // the linker's /HIGH
			base = psp + size - uint16(image.Paragraphs())
		}
		entry, stack = at(base+h.Entry.Segment, h.Entry.Offset), at(base+h.Stack.Segment, h.Stack.Offset)
	} else {
		k.setWord(stack, 0) // so that RET reaches the INT 20h in the PSP
	}
	k.place(image, base, base)
	k.next, k.r = entry, bios.Registers{
		CX: 0x00FF, DX: psp, SI: entry.Offset, DI: stack.Offset, BP: 0x091C,
		SP: stack.Offset, SS: stack.Segment, DS: psp, ES: psp, Flags: x86.FlagIF,
	}
}

// place copies a program's body to a segment, and relocates it to run at another.
func (k *kernel) place(image loader.Image, segment, runsAt uint16) {
	start := board.Address{Segment: segment}.Linear()
	for i, v := range image.Body[:len(image.Body)-image.Surplus] {
		k.bus.Write(start+uint32(i), v)
	}
	k.board.Load(start, image.Body) // the surplus takes no time
	for _, r := range image.Header.Relocations {
		word := at(segment+r.Segment, r.Offset)
		k.setWord(word, k.word(word)+runsAt)
	}
}
