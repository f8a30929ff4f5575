package mouse

import "github.com/retro/retro/bios"

// Where the BIOS describes the video mode.
const (
	bdaMode      = 0x449
	bdaColumns   = 0x44A
	bdaPageSize  = 0x44C
	bdaPageStart = 0x44E
	bdaCRTC      = 0x463
	bdaLastRow   = 0x484
)

// A screen is how a video mode lays out its memory.
type screen struct {
	size  point // in the driver's units
	grain point // of a pixel or a cell, in those

	base       uint32
	rowBytes   int
	depth      int // bits of a pixel in each plane; 0 for text
	planar     bool
	interlaced bool // odd lines are 8 KiB on
}

func word(pc bios.Machine, addr uint32) uint16 {
	return uint16(pc.Read(addr)) | uint16(pc.Read(addr+1))<<8
}

func readScreen(pc bios.Machine) screen {
	s := screen{size: point{640, 200}, grain: point{1, 1}, base: 0xA0000, rowBytes: 80, depth: 1}
	switch mode := pc.Read(bdaMode) & 0x7F; mode {
	case 0x04, 0x05:
		s.base, s.interlaced, s.depth, s.grain.X = 0xB8000, true, 2, 2
	case 0x06:
		s.base, s.interlaced = 0xB8000, true
	case 0x0D:
		s.planar, s.rowBytes, s.grain.X = true, 40, 2
	case 0x0E:
		s.planar = true
	case 0x0F, 0x10:
		s.planar, s.size.Y = true, 350
	case 0x11, 0x12:
		s.planar, s.size.Y = true, 480
	case 0x13:
		s.depth, s.rowBytes, s.grain.X = 8, 320, 2
	default:
		s.base, s.depth, s.rowBytes, s.grain = 0xB8000, 0, 160, point{8, 8}
		s.size.Y = 8 * (int16(max(pc.Read(bdaLastRow), 24)) + 1)
		if mode == 0x07 {
			s.base = 0xB0000
		} else if word(pc, bdaColumns) == 40 {
			s.rowBytes, s.grain.X = 80, 16
		}
	}
	return s
}

// The VGA's registers that decide what a read or a write does.
const (
	portSequencer, portGraphics = 0x3C4, 0x3CE

	seqPlanes                                                    = 2
	gcEnableSetReset, gcFunction, gcReadPlane, gcMode, gcBitMask = 1, 3, 4, 5, 8
)

// eachPlane calls draw with plain access to each plane in turn. It may come in the
// middle of the program's own drawing, so it leaves the registers and latches as they were.
func (s screen) eachPlane(pc bios.Machine, draw func()) {
	if !s.planar {
		draw()
		return
	}
	var undo [][3]uint16
	set := func(port uint16, index, v byte) {
		pc.Out(port, index)
		undo = append(undo, [3]uint16{port, uint16(index), uint16(pc.In(port + 1))})
		pc.Out(port+1, v)
	}
	const latchStore, writeLatches = 0xAFFFF, 1 // a byte beyond every page, as real drivers use
	sequencer, graphics := pc.In(portSequencer), pc.In(portGraphics)
	set(portSequencer, seqPlanes, 0x0F)
	set(portGraphics, gcMode, writeLatches)
	pc.Write(latchStore, 0)
	set(portGraphics, gcMode, 0)
	set(portGraphics, gcEnableSetReset, 0)
	set(portGraphics, gcFunction, 0)
	set(portGraphics, gcBitMask, 0xFF)
	for plane := range byte(4) {
		set(portSequencer, seqPlanes, 1<<plane)
		set(portGraphics, gcReadPlane, plane)
		draw()
	}
	pc.Read(latchStore)
	for i := len(undo) - 1; i >= 0; i-- {
		pc.Out(undo[i][0], byte(undo[i][1]))
		pc.Out(undo[i][0]+1, byte(undo[i][2]))
	}
	pc.Out(portSequencer, sequencer)
	pc.Out(portGraphics, graphics)
}
