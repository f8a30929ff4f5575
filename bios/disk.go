package bios

import (
	"cmp"
	"encoding/binary"
	"slices"
)

const (
	sectorSize    = 512
	bdaDiskStatus = bda + 0x41
)

// What INT 13h leaves in AH.
const (
	diskOK         = 0x00
	diskBadCommand = 0x01
	diskNoSector   = 0x04
	diskNotReady   = 0x80
)

// A geometry is how a floppy is formatted, and the kind of drive that takes it.
type geometry struct{ cylinders, heads, sectors, driveType int }

func (g geometry) size() int { return g.cylinders * g.heads * g.sectors * sectorSize }

var (
	highDensity = geometry{80, 2, 18, 4}
	geometries  = []geometry{
		{40, 1, 8, 1}, {40, 1, 9, 1}, {40, 2, 8, 1}, {40, 2, 9, 1}, // 160 to 360 KB
		{80, 2, 9, 3}, {80, 2, 15, 2}, highDensity, {80, 2, 36, 6}, // 720 KB to 2.88 MB
	}
)

type floppy struct {
	geometry
	// contents is shared with copies of the BIOS, so a write replaces it and the sectors written.
	contents []*sector
	writes   int
}

type sector [sectorSize]byte

// InsertFloppy puts a disk in drive A. The image is copied, so writes do not reach it.
// Its length tells its format; one that was cut short is taken as the start of
// the disk that its boot sector describes, or else of a 1.44 MB disk.
func (b *BIOS) InsertFloppy(image []byte) {
	g := geometryOf(image)
	data := make([]byte, g.size())
	copy(data, image)
	b.floppy = floppy{geometry: g}
	for piece := range slices.Chunk(data, sectorSize) {
		b.floppy.contents = append(b.floppy.contents, (*sector)(piece))
	}
}

// Floppy returns a copy of the disk in drive A, with all that has been written to it.
func (b *BIOS) Floppy() []byte {
	image := make([]byte, 0, b.floppy.size())
	for _, s := range b.floppy.contents {
		image = append(image, s[:]...)
	}
	return image
}

// FloppyWrites counts the calls that have written to that disk.
func (b *BIOS) FloppyWrites() int { return b.floppy.writes }

func geometryOf(image []byte) geometry {
	const totalSectorsAt = 0x13
	size := len(image)
	fits := func(g geometry) bool { return g.size() == size && size >= len(image) }
	if !slices.ContainsFunc(geometries, fits) && size >= sectorSize {
		size = int(binary.LittleEndian.Uint16(image[totalSectorsAt:])) * sectorSize
	}
	if i := slices.IndexFunc(geometries, fits); i >= 0 {
		return geometries[i]
	}
	if len(image) > highDensity.size() {
		return geometries[len(geometries)-1]
	}
	return highDensity
}

// diskService is INT 13h.
func (b *BIOS) diskService(r *Registers) {
	const reset, lastStatus, read, write, verify, parameters, diskType = 0x00, 0x01, 0x02, 0x03, 0x04, 0x08, 0x15
	f, status := &b.floppy, byte(diskOK)
	switch function := high(r.AX); {
	case function > verify && function != parameters && function != diskType:
		b.m.Ignore(0x13, function)
		status = diskBadCommand
	case function == lastStatus:
		status = b.m.Read(bdaDiskStatus)
	case byte(r.DX) != 0 && function == diskType:
		r.AX &= 0xFF // no such drive
		b.answer(r, flagCarry, false)
		return
	case byte(r.DX) != 0, f.contents == nil && function >= read && function <= verify:
		status, r.AX = diskNotReady, 0
		b.m.Ignore(0x13, function)
	case function == reset:
	case function == parameters:
		g := cmp.Or(f.geometry, highDensity)
		r.AX, r.BX = 0, uint16(g.driveType)
		r.CX, r.DX = pair(byte(g.cylinders-1), byte(g.sectors)), pair(byte(g.heads-1), 1)
		r.ES, r.DI = romSegment, diskTableOffset
	case function == diskType:
		r.AX = pair(1, byte(r.AX)) // a floppy that cannot tell when it is changed
		b.answer(r, flagCarry, false)
		return
	default:
		if b.startMotor(); function == write {
			f.contents, f.writes = slices.Clone(f.contents), f.writes+1
		}
		var sectors []*sector
		sectors, status = f.locate(r)
		r.AX = uint16(len(sectors))
		for i := range len(sectors) * sectorSize {
			n, offset := i/sectorSize, i%sectorSize
			switch addr := linear(r.ES, r.BX) + uint32(i); function {
			case read:
				b.m.Write(addr, sectors[n][offset])
			case write:
				if offset == 0 {
					sectors[n] = new(sector)
				}
				sectors[n][offset] = b.m.Read(addr)
			}
		}
	}
	b.m.Write(bdaDiskStatus, status)
	r.AX = pair(status, byte(r.AX))
	b.answer(r, flagCarry, status != diskOK)
}

// startMotor leaves the drive running for as many ticks as the disk table says. Programs time by that count.
func (b *BIOS) startMotor() {
	const motorTicksAt, driveA = 2, 0x01
	table := linear(b.word(4*vectorDiskTable+2), b.word(4*vectorDiskTable))
	b.setBits(bdaMotorsOn, driveA, true)
	b.m.Write(bdaMotor, b.m.Read(table+motorTicksAt))
}

// locate returns the sectors that a transfer names. Unlike IBM's BIOS, and like
// the later ones that new boot sectors are written for, it runs on past the end of a track.
func (f *floppy) locate(r *Registers) (sectors []*sector, status byte) {
	count, cylinder, head, sector := int(byte(r.AX)), int(high(r.CX)), int(high(r.DX)), int(byte(r.CX))
	switch {
	case count == 0:
		return nil, diskBadCommand
	case cylinder >= f.cylinders || head >= f.heads || sector < 1 || sector > f.sectors:
		return nil, diskNoSector
	}
	sectors = f.contents[(cylinder*f.heads+head)*f.sectors+sector-1:]
	if len(sectors) < count {
		return sectors, diskNoSector
	}
	return sectors[:count], diskOK
}
