package dos

import (
	"cmp"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
)

// What a transfer through a file control block leaves in AL.
const (
	transferDone    = 0
	transferNoData  = 1 // the end of the file, or a full disk
	transferWraps   = 2 // it was cut down to the records that fit in the transfer area's segment
	transferPartial = 3

	recordsInBlock = 128
)

func (k *kernel) recordSize(fcb board.Address) int64 {
	return int64(cmp.Or(k.word(plus(fcb, fcbRecordSize)), defaultRecordSize))
}

func (k *kernel) currentRecord(fcb board.Address) int64 {
	return int64(k.word(plus(fcb, fcbBlock)))*recordsInBlock + int64(k.byte(plus(fcb, fcbRecord)))
}

func (k *kernel) setCurrentRecord(fcb board.Address, record int64) {
	k.setWord(plus(fcb, fcbBlock), uint16(record/recordsInBlock))
	k.setByte(plus(fcb, fcbRecord), byte(record%recordsInBlock))
}

// randomBytes is the width of the random record number: a block may lack the fourth byte unless records are short.
func (k *kernel) randomBytes(fcb board.Address) int {
	if k.recordSize(fcb) < 64 {
		return 4
	}
	return 3
}

func (k *kernel) randomRecord(fcb board.Address) int64 {
	return int64(k.long(plus(fcb, fcbRandom))) & (1<<(8*k.randomBytes(fcb)) - 1)
}

func (k *kernel) setRandom(fcb board.Address, record int64) {
	number := []byte{byte(record), byte(record >> 8), byte(record >> 16), byte(record >> 24)}
	k.setBytes(plus(fcb, fcbRandom), number[:k.randomBytes(fcb)]...)
}

func (k *kernel) setRandomRecord() {
	fcb, _ := k.fcb()
	k.setRandom(fcb, k.currentRecord(fcb))
}

func (k *kernel) sequential(direction access) {
	fcb, _ := k.fcb()
	record := k.currentRecord(fcb)
	k.setCurrentRecord(fcb, record+k.transfer(fcb, direction, record, 1))
}

func (k *kernel) random(direction access) {
	fcb, _ := k.fcb()
	record := k.randomRecord(fcb)
	k.setCurrentRecord(fcb, record)
	k.transfer(fcb, direction, record, 1)
}

func (k *kernel) randomBlock(direction access) {
	fcb, _ := k.fcb()
	record := k.randomRecord(fcb)
	done := k.transfer(fcb, direction, record, int64(k.r.CX))
	k.setCurrentRecord(fcb, record+done)
	k.setRandom(fcb, record+done)
	k.r.CX = uint16(done)
}

// transfer moves records between a file and the transfer area. It sets AL, and returns how many it moved.
func (k *kernel) transfer(fcb board.Address, direction access, first, count int64) int64 {
	file, size := k.fcbFile(fcb), k.recordSize(fcb)
	k.board.Uncharged(func() { k.setWord(plus(fcb, fcbRecordSize), uint16(size)) }) // in place of 0
	room := 0x10000 - int64(k.dta.Offset)
	trimmed := count*size >= room
	if trimmed {
		count = min(room, 0xFFFF) / size
	}
	length, moved := count*size, int64(0)
	switch {
	case trimmed && count == 0:
		k.setAL(transferWraps)
		return 0
	case file == 0 || direction == writing && k.disk.Entry(file).Attributes&drive.ReadOnly != 0:
		k.setAL(transferNoData)
		return 0
	case direction == writing:
		moved = int64(k.writeFile(file, k.bytes(k.dta, uint16(length)), first*size)) / size * size
		k.describeFCB(fcb, k.disk.Entry(file))
	default:
		data, _ := k.disk.Read(file, int(length), first*size) // a control block has no code for a fault
		moved = int64(len(data))
		k.setBytes(k.dta, append(data, make([]byte, (size-moved%size)%size)...)...)
	}
	switch {
	case moved == length && trimmed:
		k.setAL(transferWraps)
	case moved == length:
		k.setAL(transferDone)
	case moved%size != 0:
		k.setAL(transferPartial)
	default:
		k.setAL(transferNoData)
	}
	return (moved + size - 1) / size
}
