package dos

import (
	"strings"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

// A bare DOS knows one country, the United States, and one code page.
const unitedStates, codePage = 1, 437

func (k *kernel) country() error {
	if code := byte(k.r.AX); code > unitedStates && (code != 0xFF || k.r.BX != unitedStates) {
		k.ignore()
		return drive.ErrNoFile // COUNTRY.SYS
	}
	if k.r.DX != 0xFFFF {
		k.setText(k.dsdx(), countryFormats)
		k.setPointer(plus(k.dsdx(), caseMapAt), k.stubs.caseUp)
	}
	k.r.AX, k.r.BX = unitedStates, unitedStates
	return nil
}

// countryFormats is for dates, money and numbers. The dots are room for a routine's address.
const countryFormats, caseMapAt = "\x00\x00$\x00\x00\x00\x00,\x00.\x00-\x00:\x00\x00\x02\x00....,", 0x12

// What the accented letters, from 80h on, become in capitals and when sorted.
const (
	capitals = "\x80\x9AEA\x8EA\x8F\x80EEEIII\x8E\x8F\x90\x92\x92O\x99OUUY\x99\x9A\x9B\x9C\x9D\x9E\x9FAIOU\xA5\xA5"
	sortedAs = "CUEAAAACEEEIIIAAEAAOOOUUYOU$$$$$AIOUNN"
)

func capital(c byte) byte { return mapLetter(c, capitals) }

func mapLetter(c byte, accented string) byte {
	switch {
	case c >= 'a' && c <= 'z':
		return c - 'a' + 'A'
	case c >= 0x80 && int(c-0x80) < len(accented):
		return accented[c-0x80]
	}
	return c
}

// countryTable puts one of function 65h's tables in DOS's data, and returns where.
func (k *kernel) countryTable(id byte) (to board.Address, ok bool) {
	letters := func(first int, accented string) (table []byte) {
		for c := first; c < 0x100; c++ {
			table = append(table, mapLetter(byte(c), accented))
		}
		return table
	}
	var table []byte
	switch id {
	case 2, 4: // capitals, for text and for the names of files
		to, table = at(dataSegment, 0x200), letters(0x80, capitals)
	case 5: // what a name may not hold
		to, table = at(dataSegment, 0x290), []byte("\x01\x00\xFF\x00\x00\x20\x02\x0E.\"/\\[]:|<>+=;,")
	case 6:
		to, table = at(dataSegment, 0x2B0), letters(0, sortedAs)
	case 7: // no character has two bytes
		to = at(dataSegment, 0x3C0)
	default:
		return to, false
	}
	k.setWord(to, uint16(len(table)))
	k.setBytes(plus(to, 2), append(table, 0, 0)...)
	return to, true
}

// countryExtended is function 65h.
func (k *kernel) countryExtended() error {
	const current = 0xFFFF
	function, buffer := byte(k.r.AX), at(k.r.ES, k.r.DI)
	switch {
	case function&0x7C == 0x20:
		k.capitalise(function & 3)
		return nil
	case k.r.CX < 5:
		return errFunction
	case k.r.BX != current && k.r.BX != codePage || k.r.DX != current && k.r.DX != unitedStates:
		return drive.ErrNoFile // COUNTRY.SYS
	}
	answer := []byte{function}
	far := func(a board.Address) []byte { return farJump(a)[1:] }
	if function == 1 {
		formats := []byte(countryFormats + strings.Repeat("\x00", 11))
		copy(formats[caseMapAt:], far(k.stubs.caseUp))
		answer = append(append(answer, 38, 0, unitedStates, 0, codePage&0xFF, codePage>>8), formats...)
	} else if table, ok := k.countryTable(function); ok {
		answer = append(answer, far(table)...)
	} else {
		return k.unknown()
	}
	k.r.AX, k.r.CX = codePage, min(k.r.CX, uint16(len(answer)))
	k.setBytes(buffer, answer[:k.r.CX]...)
	return nil
}

func (k *kernel) capitalise(function byte) {
	const character, counted, zeroEnded = 0, 1, 2
	var text []byte
	switch function {
	case character:
		k.r.DX = pair(high(k.r.DX), capital(byte(k.r.DX)))
	case counted:
		text = k.bytes(k.dsdx(), k.r.CX)
	case zeroEnded:
		text = k.until(k.dsdx(), 0, 0xFFFF)
	default: // is it no, yes or neither?
		k.r.AX = uint16(strings.IndexByte("NY", capital(byte(k.r.DX)))+3) % 3
	}
	for i, c := range text {
		k.setByte(plus(k.dsdx(), uint16(i)), capital(c))
	}
}

// doubleBytes is function 63h.
func (k *kernel) doubleBytes() {
	if byte(k.r.AX) != 0 {
		k.absent()
		return
	}
	table, _ := k.countryTable(7)
	k.r.DS, k.r.SI = table.Segment, table.Offset+2
}

// globalCodePage is function 66h.
func (k *kernel) globalCodePage() error {
	switch function := byte(k.r.AX); {
	case function == 1:
		k.r.BX, k.r.DX = codePage, codePage
	case function != 2 || k.r.BX != codePage:
		return k.unknown()
	}
	return nil
}
