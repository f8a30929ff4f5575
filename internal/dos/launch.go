package dos

import (
	"cmp"
	"strings"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/dos/batch"
	"github.com/retro/retro/internal/dos/choose"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// Offsets in the program segment prefix.
const (
	pspTop         = 0x02
	pspCall5       = 0x05
	pspVectors     = 0x0A // INT 22h, 23h and 24h as they were
	pspParent      = 0x16
	pspHandles     = 0x18
	pspEnvironment = 0x2C
	pspHandleCount = 0x32
	pspHandleTable = 0x34
	pspPrevious    = 0x38
	pspVersion     = 0x40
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

// firstEnvironment is what an AUTOEXEC.BAT would have set.
func (k *kernel) firstEnvironment() []byte {
	variables := "COMSPEC=C:\\COMMAND.COM\x00PATH=C:\\\x00PROMPT=$P$G\x00"
	if k.board.Model().Sound == board.SoundBlaster {
		variables += board.Blaster + "\x00"
	}
	return []byte(variables)
}

// A launch is a request to start a program.
type launch struct {
	image       loader.Image
	path        string
	environment []byte // strings, each ended by a zero
	room        int    // for more of them
	tail        []byte
	isMain      bool // the game's own program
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

func (k *kernel) startFirst(f *File) {
	k.disk.Provide(shellName, shellCode)
	start := cmp.Or(f.start, f.Name)
	k.disk.StartIn(choose.Folder(start))
	path, ok := k.disk.PathOf(start[strings.LastIndexByte(start, '/')+1:])
	if !ok {
		path = `C:\PROGRAM.COM`
	}
	first := launch{image: f.Image, path: path, environment: k.firstEnvironment(), tail: f.tail, isMain: true}
	if isScript(f.start) {
		first.path, first.room, first.isMain, k.main = batch.ShellPath, shellRoom, false, f.main
	}
	k.psp = firstPSP   // so that its blocks have an owner from the start
	_ = k.start(first) // Parse has checked that it fits
	name, _, _ := strings.Cut(path[strings.LastIndexByte(path, '\\')+1:], ".")
	switch args := name + string(f.tail); {
	case choose.IsBatch(f.start):
		k.becomeShell(batch.File(path, args))
	case choose.IsConf(f.start):
		k.becomeShell(batch.Script(f.script, args))
	}
	k.setWord(at(k.psp, pspParent), k.psp) // which is how programs know the end of the chain
	k.r.AX = k.badDrives()
	k.openStandardHandles()
	k.board.SetRegisters(k.r)
	k.board.Jump(k.next)
}

// start loads a program, makes it the current one, and leaves k.r and k.next ready to enter it.
func (k *kernel) start(l launch) error {
	block := append(l.environment, "\x00\x01\x00"+l.path+"\x00"...)
	// A shell's is in whole KB, so that its programs lie at the same addresses with BLASTER and without.
	length := max(len(block), (len(block)+l.room)&^1023)
	environment, _, err := k.allocate(max(uint16(length/16+1), firstPSP-firstBlock-2))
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
	if base := k.enter(l.image, psp, size); l.isMain {
		k.mainAt = at(base, 0).Linear()
	}
	return nil
}

func (k *kernel) buildPSP(psp, top, environment uint16, l launch) {
	k.setBytes(at(psp, 0), make([]byte, pspSize)...)
	k.setBytes(at(psp, 0), opcode.INT, 0x20)
	k.setWord(at(psp, pspTop), top)
	k.setWord(at(psp, pspCall5+1), call5Entry.Offset)
	k.board.Uncharged(func() {
		k.setByte(at(psp, pspCall5), opcode.CallFar)
		k.setPointer(at(psp, pspCall5+1), call5Entry)
		k.setLong(at(psp, pspPrevious), 0xFFFFFFFF)
		k.setWord(at(psp, pspVersion), version)
	})
	k.setBytes(at(psp, pspVectors), k.bytes(at(0, savedVectors), savedVectorBytes)...)
	k.setWord(at(psp, pspParent), k.psp)
	k.setWord(at(psp, pspEnvironment), environment)
	k.setHandleTable(psp, at(psp, pspHandles), handlesEach, nil)
	k.setBytes(at(psp, pspCall), opcode.INT, 0x21, opcode.RETF)
	k.setTail(at(psp, pspTail), at(psp, pspFCB1), l.tail)

	name, _ := drive.ParseName(l.path[strings.LastIndexAny(l.path, `\/:`)+1:])
	k.setBytes(at(psp-1, 8), []byte(strings.ReplaceAll(string(name[:8]), " ", "\x00"))...)
}

// setTail writes a command tail, and two control blocks for its first two names.
func (k *kernel) setTail(to, fcbs board.Address, tail []byte) {
	k.setByte(to, byte(len(tail)))
	k.setBytes(plus(to, 1), []byte(string(tail)+"\r")...)
	rest := k.parseInto(fcbs, plus(to, 1), skipSeparators)
	k.parseInto(plus(fcbs, pspFCB2-pspFCB1), rest, skipSeparators)
}

// badDrives is AX for a new program: a half is FFh if that control block names a drive that is not there.
func (k *kernel) badDrives() uint16 {
	bad := func(fcb uint16) byte {
		if !k.hasDrive(k.board.Memory.Peek(at(k.psp, fcb).Linear())) {
			return 0xFF
		}
		return 0
	}
	return pair(bad(pspFCB2), bad(pspFCB1))
}

// enter puts the code in place, and sets the registers as MS-DOS leaves them: very small programs rely on those.
// It returns the segment at which the code starts.
func (k *kernel) enter(image loader.Image, psp, size uint16) (base uint16) {
	base = psp + pspParagraphs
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
	return base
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
