package dos

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/retro/retro/internal/dos/drive"
)

const sectorSize = 512

// floppyFile is the saved file with a boot disk's changed sectors. It is not a whole
// image, since that would hide one that is rebuilt, and put the game in its recordings.
const floppyFile = "SECTORS.SAV"

// A savedSector is one record of that file, little-endian.
type savedSector struct {
	Number   uint16 // from the start of the image
	Original uint32 // the CRC-32 of what it replaces
	Data     [sectorSize]byte
}

// A floppy is the drive.Journal of a boot disk.
type floppy struct{ *process }

func (f floppy) original(number int) []byte {
	sector := make([]byte, sectorSize)
	copy(sector, f.image[min(number*sectorSize, len(f.image)):])
	return sector
}

// insert puts the image in the drive, with the sectors that have been saved unless they were another image's.
func (f floppy) insert(saves *drive.Drive) {
	f.board.BIOS.InsertFloppy(f.image)
	file, err := saves.Open(floppyFile, false)
	if err != nil {
		return
	}
	data, _ := saves.Read(file, drive.Capacity, 0) // what cannot be read is kept as a version, if it is ever replaced
	saved := make([]savedSector, len(data)/binary.Size(savedSector{}))
	_, _ = binary.Decode(data, binary.LittleEndian, saved) // there are enough bytes
	disk := f.board.BIOS.Floppy()
	for _, s := range saved {
		at := int(s.Number) * sectorSize
		if at >= len(disk) || s.Original != crc32.ChecksumIEEE(f.original(int(s.Number))) {
			return
		}
		copy(disk[at:], s.Data[:])
	}
	f.board.BIOS.InsertFloppy(disk)
}

func (f floppy) Edition() drive.Edition { return drive.Edition(f.board.BIOS.FloppyWrites()) }

// Changes gives the disk as one file that is never closed.
func (f floppy) Changes() []drive.Change {
	if f.Edition() == 0 {
		return nil
	}
	return []drive.Change{{Place: floppyFile, Edition: f.Edition(), Progress: drive.Updating, Data: f.changedSectors}}
}

func (f floppy) changedSectors() (data []byte) {
	disk := f.board.BIOS.Floppy()
	for i := range len(disk) / sectorSize {
		sector := disk[i*sectorSize:][:sectorSize]
		if original := f.original(i); !bytes.Equal(sector, original) {
			data, _ = binary.Append(data, binary.LittleEndian, savedSector{uint16(i), crc32.ChecksumIEEE(original), [sectorSize]byte(sector)}) // its size is fixed
		}
	}
	return data
}

// Busy is always true, since a program keeps parts of its disk in memory.
func (floppy) Busy(string) bool { return true }

func (floppy) WillFind(string) bool { return false }
