package board

import (
	"slices"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/pages"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/pc/x86"
)

// A Resident is what an x86 program keeps outside the machine's memory, such as
// DOS's open files. Its traps find it on the board that they are given.
type Resident interface {
	// Copy returns the same for another board. With none, the copy can only be copied again.
	Copy(*Board) Resident
}

// A Snapshot is a board as it was. It never changes, so many goroutines may restore one at once.
type Snapshot struct {
	memory   pages.Image
	core     x86.Core
	video    *video.Snapshot
	bios     *bios.BIOS
	resident Resident
	devices  []Device
	state    state
}

// Snapshot copies a board that has a Resident, between calls of Run. What has not
// changed since the previous snapshot, which may be nil, is shared with it.
func (b *Board) Snapshot(previous *Snapshot) *Snapshot {
	if previous == nil {
		previous = new(Snapshot)
	}
	s := &Snapshot{
		memory: pages.Capture(b.Memory.Bytes(), previous.memory), core: b.Core.Copy(nil, nil),
		video: b.VGA.Snapshot(previous.video), bios: b.BIOS.Copy(nil), resident: b.Resident.Copy(nil),
		devices: copyDevices(b.devices), state: b.state,
	}
	s.state.routines, s.state.ignored = slices.Clip(b.routines), slices.Clip(b.ignored) // both only grow
	return s
}

// Size returns about how many bytes it does not share with a later snapshot. For the last, that is nil.
func (s *Snapshot) Size(later *Snapshot) int {
	const registers = 24 << 10 // of the CPU, the devices, the BIOS and DOS
	if later == nil {
		later = &Snapshot{resident: s.resident} // whose files the running program has too
	}
	size := registers + s.memory.Size(later.memory) + s.video.Size(later.video)
	if r, ok := s.resident.(interface{ Size(Resident) int }); ok {
		size += r.Size(later.resident)
	}
	return size
}

// Restore returns a new board that goes on from the snapshot, with no observer or listener.
func (s *Snapshot) Restore() *Board {
	b := &Board{Memory: newMemory(), VGA: s.video.Restore(), devices: copyDevices(s.devices), state: s.state}
	s.memory.CopyTo(b.Memory.Bytes())
	b.setCore(s.core.Copy(b.Memory, (*bus)(b)))
	b.wire()
	b.Watch(x86.Watch{})
	b.BIOS, b.Resident = s.bios.Copy(b.Firmware()), s.resident.Copy(b)
	return b
}

func copyDevices(devices []Device) []Device {
	devices = slices.Clone(devices)
	for i, d := range devices {
		devices[i] = d.Copy()
	}
	return devices
}
