package dos

import (
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

// pathCall adapts a function on the path at DS:DX.
func pathCall(function func(*kernel, string) error) func(*kernel) {
	return checked(func(k *kernel) error {
		k.payForSeek()
		return function(k, k.text(k.dsdx()))
	})
}

func (k *kernel) selectDrive() {
	if byte(k.r.DX) < drives {
		k.drive = byte(k.r.DX)
	}
	k.setAL(drives)
}

const sector, sectorsInCluster = 512, 8

func (k *kernel) freeSpace() {
	if byte(k.r.DX) > drives {
		k.r.AX = 0xFFFF
		return
	}
	k.r.AX, k.r.CX = sectorsInCluster, sector
	k.r.BX, k.r.DX = uint16(k.disk.Free()/sector/sectorsInCluster), drive.Capacity/sector/sectorsInCluster
}

// describeDrive is functions 1Bh and 1Ch.
func (k *kernel) describeDrive(number byte) {
	const fixedDisk, mediaByte = 0xF8, 0x3D0
	if k.setAL(0xFF); number <= drives {
		k.setByte(at(dataSegment, mediaByte), fixedDisk)
		k.setAL(sectorsInCluster)
		k.r.CX, k.r.DX, k.r.DS, k.r.BX = sector, drive.Capacity/sector/sectorsInCluster, dataSegment, mediaByte
	}
}

// trueName is function 60h. It spells the path at DS:SI in full at ES:DI, whether or not the file exists.
func (k *kernel) trueName() error {
	const longest = 127
	k.payForSeek()
	path, letter := k.text(at(k.r.DS, k.r.SI)), 'A'+k.drive
	full, err := k.disk.FullPath(path)
	switch {
	case err != nil:
		return err
	case len(full)+len("C:") > longest:
		return drive.ErrNoPath
	case len(path) > 1 && path[1] == ':':
		letter = capital(path[0])
	}
	if drive.Device(path) != "" && !strings.ContainsAny(path, `\/`) {
		full = "/" + full[strings.LastIndexByte(full, '\\')+1:]
	}
	k.setText(at(k.r.ES, k.r.DI), string(letter)+":"+full)
	return nil
}

func (k *kernel) currentDirectory() error {
	if byte(k.r.DX) > drives {
		return errDrive
	}
	k.setText(at(k.r.DS, k.r.SI), k.disk.Directory())
	return nil
}

func (k *kernel) attributes(path string) error {
	switch byte(k.r.AX) {
	case 0:
		entry, err := k.disk.Stat(path)
		if err == nil {
			k.r.CX = uint16(entry.Attributes)
		}
		return err
	case 1:
		return k.disk.SetAttributes(path, drive.Attributes(k.r.CX))
	}
	return k.unknown()
}

func (k *kernel) rename(from, to string) error {
	size, err := k.disk.Rename(from, to)
	k.payForBytes(size)
	return err
}

// searches numbers the directory searches that have been started, since a
// program's buffer has no room for a path. A program never says that it is done
// with one, so the oldest numbers are reused.
type searches struct {
	known [256]drive.Search
	next  byte
}

func (s *searches) number(search drive.Search) byte {
	if i := slices.Index(s.known[:], search); i >= 0 {
		return byte(i)
	}
	s.next++
	s.known[s.next] = search
	return s.next
}

// Offsets in the buffer that a search fills. The first three are DOS's own.
const (
	foundSearch     = 0x00
	foundLast       = 0x01
	foundWanted     = 0x0C
	foundAttributes = 0x15
	foundStamp      = 0x16
	foundSize       = 0x1A
	foundName       = 0x1E
)

func (k *kernel) findFirst(path string) error {
	search, err := k.disk.NewSearch(path)
	if err != nil {
		return err
	}
	k.setBytes(k.dta, make([]byte, foundAttributes)...)
	k.setByte(plus(k.dta, foundSearch), k.searches.number(search))
	k.setByte(plus(k.dta, foundWanted), byte(k.r.CX))
	return k.findNext()
}

func (k *kernel) findNext() error {
	search := k.searches.known[k.byte(plus(k.dta, foundSearch))]
	entry, ok := k.nextMatch(search, k.name(plus(k.dta, foundLast)), drive.Attributes(k.byte(plus(k.dta, foundWanted))))
	if !ok {
		return errNoMoreFiles
	}
	k.setBytes(plus(k.dta, foundLast), entry.Name[:]...)
	k.setByte(plus(k.dta, foundAttributes), byte(entry.Attributes))
	k.setWord(plus(k.dta, foundStamp), entry.Stamp.Time)
	k.setWord(plus(k.dta, foundStamp+2), entry.Stamp.Date)
	k.setLong(plus(k.dta, foundSize), uint32(entry.Size))
	k.setText(plus(k.dta, foundName), entry.Name.String())
	k.r.AX = 0
	return nil
}

func (k *kernel) nextMatch(search drive.Search, after drive.Name, wanted drive.Attributes) (drive.Entry, bool) {
	k.payForSeek()
	if wanted == drive.Label {
		return drive.Entry{}, false // the disk has none
	}
	return k.disk.Next(search, after, wanted&drive.Directory != 0)
}

func (m memory) name(a board.Address) drive.Name {
	return drive.Name(m.bytes(a, uint16(len(drive.Name{}))))
}
