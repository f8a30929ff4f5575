package inspect

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// A channel is a kind of activity. The earlier is the better measure of a program's speed.
type channel int

const (
	picture     channel = iota
	tickPicture         // drawn by a timer handler, which may be only a clock in the corner
	colours             // the palette, or the place in video memory that is shown
	repaints            // writes that leave the picture as it is
	sound
	keyLooks // asking whether a key is there, which a main loop does once a lap
	channels
)

// A phase is what was seen from some moment to the end of a run.
type phase struct {
	from     time.Duration
	activity [channels]activity

	// How often the program looked at each thing. A waiting loop that the board
	// skips counts only a few times, so these tell only "never" from "all the time".
	tickCalls, countReads, stopwatchReads, retraceReads, batteryCalls int
	keyWaits                                                          int
	waited                                                            time.Duration // asked of INT 15h
}

// The phases: from the last key press, and from when start-up work should be over.
const (
	early = iota
	late
	phases
)

// A watch observes one run.
type watch struct {
	board       *board.Board
	services    map[uint32]byte         // the vector that each trap of interest serves
	screens     [tickPicture + 1]uint64 // hashes of what has been drawn
	draws       int64
	phases      [phases]phase
	begun       []phase     // those of phases that have started
	over        bool        // nothing more counts towards them
	instruction clock.Picos // what one costs
	hardware
}

func newWatch(b *board.Board, from [phases]time.Duration) *watch {
	w := &watch{board: b, services: map[uint32]byte{}}
	for i := range w.phases {
		w.phases[i].from = from[i]
	}
	for _, vector := range []byte{0x08, 0x15, 0x16, 0x1A, 0x21} {
		const longestPrologue = 8
		stub := b.Vector(vector).Linear()
		for addr := stub; addr < stub+longestPrologue && b.Memory.Peek(addr) != opcode.IRET; addr++ {
			if b.Memory.Peek(addr) == bios.LeafOpcode {
				w.services[addr] = vector
				break
			}
		}
	}
	w.instruction = b.Model().Instruction
	w.start(b)
	b.Observe(w)
	return w
}

// begin starts the phases that are due.
func (w *watch) begin(now time.Duration) {
	for !w.over && len(w.begun) < phases && w.phases[len(w.begun)].from <= now {
		w.begun = w.phases[:len(w.begun)+1]
	}
}

func (w *watch) note(c channel) {
	now := w.board.Now()
	for i := range w.begun {
		w.begun[i].activity[c].change(now, w.instruction)
	}
}

// Draw keeps each hash as a sum over the bytes, so that it depends on the picture and not on how that was drawn.
func (w *watch) Draw(addr uint32, v byte) {
	w.draws++
	place, old, fresh := w.board.VGA.Effect(addr, v)
	c := picture
	if fresh == old {
		w.note(repaints)
		return
	}
	if w.board.InTick() {
		c = tickPicture
	}
	w.note(c)
	w.screens[c] += (uint64(fresh) - uint64(old)) * scramble(uint64(place))
	state := scramble(w.screens[c])
	for i := range w.begun {
		if a := &w.begun[i].activity[c]; a.newStates.keeps(state) {
			a.show(state, w.board.Now(), w.instruction)
		}
	}
}

// effort is about how much work the run has been for the host, in instructions.
func (w *watch) effort() int64 {
	const perDraw = 8
	return w.board.CPU.Instructions - w.board.Skipped() + perDraw*w.draws
}

func (w *watch) In(port uint16) {
	if port == 0x60 || port == 0x64 {
		w.note(keyLooks)
	}
	for i := range w.begun {
		switch p := &w.begun[i]; port {
		case 0x40:
			p.countReads++
		case 0x41, 0x42, 0x61, 0x62:
			p.stopwatchReads++
		case 0x3DA:
			p.retraceReads++
		}
	}
}

func (w *watch) Out(port uint16, _ byte) {
	switch port {
	case 0x3C0, 0x3C9, 0x3D5, 0x3D9:
		w.note(colours)
	case 0x42, 0x61:
		w.note(sound)
	}
	if port >= 0x40 && port <= 0x42 {
		w.countWritten(w.board, int(port-0x40))
	}
}

func (w *watch) Trap(addr uint32) {
	vector, ok := w.services[addr]
	if !ok {
		return
	}
	r := &w.board.CPU.Reg
	function := byte(r[x86.AX] >> 8)
	switch {
	case vector == 0x08:
		w.biosTicks++
	case looksForKey(vector, function, r):
		w.note(keyLooks)
	case vector == 0x21 && function == 0x25:
		w.hooked(byte(r[x86.AX]), board.Address{Segment: w.board.CPU.Seg[x86.DS], Offset: r[x86.DX]})
	}
	for i := range w.begun {
		w.begun[i].called(vector, function, r)
	}
}

func looksForKey(vector, function byte, r *[8]uint16) bool {
	switch uint16(vector)<<8 | uint16(function) {
	case 0x1601, 0x1611, 0x1602, 0x1612, 0x210B:
		return true
	case 0x2106:
		return byte(r[x86.DX]) == 0xFF
	}
	return false
}

func (p *phase) keyPolls() int { return int(p.activity[keyLooks].changes.count) }

func (p *phase) called(vector, function byte, r *[8]uint16) {
	switch uint16(vector)<<8 | uint16(function) {
	case 0x1A00, 0x212C:
		p.tickCalls++
	case 0x1A02:
		p.batteryCalls++
	case 0x1586:
		p.waited += time.Duration(uint32(r[x86.CX])<<16|uint32(r[x86.DX])) * time.Microsecond
	case 0x1600, 0x1610, 0x2101, 0x2107, 0x2108, 0x210A:
		p.keyWaits++
	case 0x213F:
		if r[x86.BX] == 0 {
			p.keyWaits++
		}
	}
}
