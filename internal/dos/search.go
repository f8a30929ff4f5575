package dos

import (
	"slices"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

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

// deviceAttribute marks what a search finds when it names a device.
const deviceAttribute drive.Attributes = 0x40

func (k *kernel) findFirst(path string) error {
	search, err := k.disk.NewSearch(path)
	if err != nil {
		return err
	}
	k.setBytes(k.dta, make([]byte, foundAttributes)...)
	k.setByte(plus(k.dta, foundSearch), k.searches.number(search))
	k.setByte(plus(k.dta, foundWanted), byte(k.r.CX))
	if device := k.device(path); device != "" {
		name, _ := drive.ParseName(device)
		k.found(drive.Entry{Name: name, Attributes: deviceAttribute, Stamp: k.stamp()})
		return nil
	}
	return k.findNext()
}

func (k *kernel) findNext() error {
	search := k.searches.known[k.byte(plus(k.dta, foundSearch))]
	entry, ok := k.nextMatch(search, k.name(plus(k.dta, foundLast)), drive.Attributes(k.byte(plus(k.dta, foundWanted))))
	if !ok {
		return errNoMoreFiles
	}
	k.found(entry)
	return nil
}

func (k *kernel) found(entry drive.Entry) {
	k.setBytes(plus(k.dta, foundLast), entry.Name[:]...)
	k.setByte(plus(k.dta, foundAttributes), byte(entry.Attributes))
	k.setWord(plus(k.dta, foundStamp), entry.Stamp.Time)
	k.setWord(plus(k.dta, foundStamp+2), entry.Stamp.Date)
	k.setLong(plus(k.dta, foundSize), uint32(entry.Size))
	k.setText(plus(k.dta, foundName), entry.Name.String())
	k.r.AX = 0
}

func (k *kernel) nextMatch(search drive.Search, after drive.Name, wanted drive.Attributes) (drive.Entry, bool) {
	k.payForSeek()
	if wanted == drive.Label {
		return drive.Entry{}, false // the disk has none
	}
	if i := slices.Index(dots[:], after); i >= 0 || after == (drive.Name{}) {
		after = drive.Name{}
		entry, err := k.disk.Stat(search.Directory)
		for _, entry.Name = range dots[i+1:] {
			if err == nil && !search.Root && wanted&drive.Directory != 0 && search.Pattern.Matches(entry.Name) {
				return entry, true
			}
		}
	}
	return k.disk.Next(search, after, wanted)
}

// dots are the first two entries of every directory but the root.
var dots = [...]drive.Name{drive.Name([]byte(".          ")), drive.Name([]byte("..         "))}

func (m memory) name(a board.Address) drive.Name {
	return drive.Name(m.bytes(a, uint16(len(drive.Name{}))))
}
