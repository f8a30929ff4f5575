package dos

import (
	"strings"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

// Offsets in a file control block, which is how programs for DOS 1 reach files.
const (
	fcbDrive      = 0x00
	fcbName       = 0x01
	fcbBlock      = 0x0C // of 128 records
	fcbRecordSize = 0x0E
	fcbSize       = 0x10
	fcbNewName    = 0x11 // in a request to rename
	fcbDate       = 0x14
	fcbTime       = 0x16
	fcbLastFound  = 0x0C // in a search; DOS keeps its own place here too
	fcbRecord     = 0x20
	fcbRandom     = 0x21

	extendedMark, extendedPrefix = 0xFF, 7
	defaultRecordSize            = 128
)

// fcbFiles holds the files that control blocks have used last. Programs copy
// blocks and seldom close them, so a file is known by its name alone, and is opened again when needed.
// Only the program's own request to close one saves it.
type fcbFiles [8]drive.File // the oldest first, after the places that are free

// fcb returns the block at DS:DX, and the attributes that its extension asks for.
func (k *kernel) fcb() (board.Address, drive.Attributes) {
	if k.byte(k.dsdx()) == extendedMark {
		return plus(k.dsdx(), extendedPrefix), drive.Attributes(k.byte(plus(k.dsdx(), extendedPrefix-1)))
	}
	return k.dsdx(), 0
}

// fcbCall adapts a function that answers in AL: 0 for success, else FFh.
func fcbCall(function func(k *kernel, fcb board.Address) bool) func(*kernel) {
	return func(k *kernel) {
		k.payForSeek()
		fcb, _ := k.fcb()
		if k.setAL(0); !function(k, fcb) {
			k.setAL(0xFF)
		}
	}
}

// fcbPath returns the drive and the name in a block, or "" if that is not a plain name.
func (k *kernel) fcbPath(fcb board.Address) string {
	name, ok := drive.ParseName(k.name(plus(fcb, fcbName)).String())
	if !ok {
		return ""
	}
	number := k.byte(plus(fcb, fcbDrive))
	if !k.hasDrive(number) {
		return ""
	}
	return string('A'+rune(k.driveIndex(number))) + ":" + name.String()
}

func (k *kernel) fcbFile(fcb board.Address) drive.File {
	path := k.fcbPath(fcb)
	for _, file := range k.fcbs {
		if file != 0 && path != "" && k.disk.Entry(file).Name.String() == path[len("C:"):] {
			return file
		}
	}
	k.payForSeek()
	file, _ := k.openOnDisk(path, false)
	return k.keepFCBFile(file)
}

func (k *kernel) keepFCBFile(file drive.File) drive.File {
	if file != 0 {
		if k.fcbs[0] != 0 {
			k.closeFile(k.fcbs[0])
		}
		k.fcbs = fcbFiles(append(k.fcbs[1:], file))
	}
	return file
}

// closeFCBFiles comes before anything that could change what a name means.
func (k *kernel) closeFCBFiles() {
	for _, file := range k.fcbs {
		if file != 0 {
			k.closeFile(file)
		}
	}
	k.fcbs = fcbFiles{}
}

func (k *kernel) openFCB(fcb board.Address) bool {
	k.closeFCBFiles()
	file := k.fcbFile(fcb)
	if file == 0 {
		return false
	}
	if k.byte(plus(fcb, fcbDrive)) == 0 {
		k.setByte(plus(fcb, fcbDrive), k.disk.Selected()+1)
	}
	k.setWord(plus(fcb, fcbBlock), 0)
	k.setWord(plus(fcb, fcbRecordSize), defaultRecordSize)
	k.describeFCB(fcb, k.disk.Entry(file))
	return true
}

func (k *kernel) describeFCB(fcb board.Address, entry drive.Entry) {
	k.setLong(plus(fcb, fcbSize), uint32(entry.Size))
	k.setWord(plus(fcb, fcbDate), entry.Stamp.Date)
	k.setWord(plus(fcb, fcbTime), entry.Stamp.Time)
}

func (k *kernel) createFCB(fcb board.Address) bool {
	_, attributes := k.fcb()
	file, _ := k.createFile(k.fcbPath(fcb), attributes&^drive.ReadOnly) // which would stop its own writes
	return k.keepFCBFile(file) != 0 && k.openFCB(fcb)
}

func (k *kernel) closeFCB(fcb board.Address) bool {
	k.closeFCBFiles()
	return k.disk.SavePath(k.fcbPath(fcb)) == nil
}

func (k *kernel) sizeFCB(fcb board.Address) bool {
	entry, err := k.disk.Stat(k.fcbPath(fcb))
	if err == nil {
		size := k.recordSize(fcb)
		k.setRandom(fcb, (entry.Size+size-1)/size)
	}
	return err == nil
}

func (k *kernel) nextFCBMatch(fcb board.Address, after drive.Name) (drive.Entry, bool) {
	_, wanted := k.fcb()
	search, _ := k.disk.NewSearch(k.fcbPath(fcb)) // a plain name is in the current directory, which exists
	return k.nextMatch(search, after, wanted)
}

func (k *kernel) findFirstFCB(fcb board.Address) bool {
	k.setBytes(plus(fcb, fcbLastFound), make([]byte, len(drive.Name{}))...)
	return k.findNextFCB(fcb)
}

// findNextFCB leaves a drive number and a directory entry in the transfer area.
func (k *kernel) findNextFCB(fcb board.Address) bool {
	const entrySize, attributes, stamp, size = 33, 0x0C, 0x17, 0x1D
	entry, ok := k.nextFCBMatch(fcb, k.name(plus(fcb, fcbLastFound)))
	if !ok {
		return false
	}
	k.setBytes(plus(fcb, fcbLastFound), entry.Name[:]...)
	prefix := k.bytes(k.dsdx(), fcb.Offset-k.r.DX)
	k.setBytes(k.dta, append(prefix, make([]byte, entrySize)...)...)
	found := plus(k.dta, uint16(len(prefix)))
	k.setByte(found, k.disk.Selected()+1)
	k.setBytes(plus(found, fcbName), entry.Name[:]...)
	k.setByte(plus(found, attributes), byte(entry.Attributes))
	k.setWord(plus(found, stamp), entry.Stamp.Time)
	k.setWord(plus(found, stamp+2), entry.Stamp.Date)
	k.setLong(plus(found, size), uint32(entry.Size))
	return true
}

// eachFCBMatch acts on every file that a block's pattern covers, and reports whether that ever worked.
func (k *kernel) eachFCBMatch(fcb board.Address, act func(letter string, name drive.Name) error) (worked bool) {
	var path string
	k.board.Uncharged(func() { path = k.fcbPath(fcb) })
	k.closeFCBFiles()
	var names []drive.Name
	for entry, ok := k.nextFCBMatch(fcb, drive.Name{}); ok; entry, ok = k.nextFCBMatch(fcb, entry.Name) {
		names = append(names, entry.Name)
	}
	for _, name := range names {
		worked = act(path[:len("C:")], name) == nil || worked
	}
	return worked
}

func (k *kernel) deleteFCB(fcb board.Address) bool {
	return k.eachFCBMatch(fcb, func(letter string, name drive.Name) error { return k.disk.Remove(letter + name.String()) })
}

func (k *kernel) renameFCB(fcb board.Address) bool {
	return k.eachFCBMatch(fcb, func(letter string, from drive.Name) error {
		to := k.name(plus(fcb, fcbNewName))
		for i, c := range to {
			if c == '?' {
				to[i] = from[i]
			}
		}
		return k.rename(letter+from.String(), letter+to.String())
	})
}

// The options of function 29h.
const (
	skipSeparators = 1 << iota
	keepDrive
	keepBase
	keepExtension
)

func (k *kernel) parseFileName() {
	fcb := at(k.r.ES, k.r.DI)
	k.r.SI = k.parseInto(fcb, at(k.r.DS, k.r.SI), byte(k.r.AX)).Offset
	switch {
	case !k.hasDrive(k.byte(plus(fcb, fcbDrive))):
		k.setAL(0xFF)
	case k.name(plus(fcb, fcbName)).Wild():
		k.setAL(1)
	default:
		k.setAL(0)
	}
}

// parseInto fills in a block's drive and name from text, and returns where the name ended.
func (k *kernel) parseInto(fcb, from board.Address, options byte) board.Address {
	text := string(k.until(from, '\r', pspSize-pspTail))
	rest := strings.TrimLeft(text, " \t")
	if options&skipSeparators != 0 && strings.IndexAny(rest, ":;,=+<>|") == 0 { // only one
		rest = strings.TrimLeft(rest[1:], " \t")
	}
	k.board.Uncharged(func() { k.setLong(plus(fcb, fcbBlock), 0) }) // and the record size
	if len(rest) >= 2 && rest[1] == ':' && !drive.IsSeparator(rest[0]) {
		k.setByte(plus(fcb, fcbDrive), rest[0]&0x1F)
		rest = rest[2:]
	} else if options&keepDrive == 0 {
		k.setByte(plus(fcb, fcbDrive), 0)
	}
	base, rest := cutField(rest)
	extension, dotted := "", strings.HasPrefix(rest, ".")
	if dotted {
		extension, rest = cutField(rest[1:])
	}
	name, _ := drive.ParseName(base + "." + extension)
	if base != "" || options&keepBase == 0 {
		k.setBytes(plus(fcb, fcbName), name[:8]...)
	}
	if dotted || options&keepExtension == 0 {
		k.setBytes(plus(fcb, fcbName+8), name[8:]...)
	}
	return plus(from, uint16(len(text)-len(rest)))
}

func cutField(text string) (field, rest string) {
	n := 0
	for n < len(text) && text[n] != ' ' && !drive.IsSeparator(text[n]) {
		n++
	}
	return text[:n], text[n:]
}
