package profile

import (
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/symbols"
)

// An x86Tracker follows machine code. A routine is what a call or an interrupt enters. If that
// jumps or runs on to another label, or into the ROM, that is a routine too, as if it had been called.
type x86Tracker struct {
	*ledger
	machine   *run.Machine
	symbols   *symbols.Table
	services  map[uint32]string // by their entry points in the ROM
	byAddress map[uint32]*Routine
	byName    map[string]*Routine
	stopWatch func()

	stacks
	last     *site
	did      disasm.Flow   // the last instruction
	pointer  board.Address // the stack's, before that
	handlers []*site       // the entries of those in progress

	marks   int64 // the board's count of frames
	periods []run.FoundFrames
}

func trackX86(l *ledger, m *run.Machine, names *symbols.Table) *x86Tracker {
	t := &x86Tracker{
		ledger: l, machine: m, symbols: names.In(m), services: services(l.board), byAddress: map[uint32]*Routine{}, byName: map[string]*Routine{},
		stacks: stacks{end: l.endCall},
	}
	l.place, l.frames.unfinished = t.placeOf, true
	t.startTask(l.board.IP())
	t.last = t.siteAt(l.board.IP())
	l.begin(t.last, t.top().running()) // loading may take time before the first instruction
	t.stopWatch = l.board.Observe(board.Observer{Visit: t.visit, Enter: t.enter, Leave: t.leave, Skip: t.skip})
	l.board.Watch(x86.Watch{All: true})
	return t
}

// services names the ROM's entry points by their vectors. One that several share does nothing, and has no name.
func services(b *board.Board) map[uint32]string {
	names := map[uint32]string{}
	for vector := range 0x34 {
		name := fmt.Sprintf("BIOS INT %02Xh", vector)
		if vector == 0x33 {
			name = "mouse driver"
		} else if vector >= 0x20 {
			name = fmt.Sprintf("DOS INT %02Xh", vector)
		}
		entry := b.FirstVector(byte(vector)).Linear()
		if _, shared := names[entry]; shared {
			name = ""
		}
		names[entry] = name
	}
	return names
}

func inROM(addr uint32) bool { return addr >= bios.ROMBase }

func (t *x86Tracker) stackPointer() board.Address {
	return board.Address{Segment: t.board.CPU.Seg[x86.SS], Offset: t.board.CPU.Reg[x86.SP]}
}

// visit comes before each instruction.
func (t *x86Tracker) visit(addr uint32) {
	cpu, at := t.board.CPU, t.board.IP()
	if !inROM(addr) && inROM(t.last.at.Linear()) {
		t.followLoad()
	}
	dropped := t.arrive(at)
	if count := t.board.Frames().Count; count != t.marks {
		t.marks = count
		if count > 0 { // it starts again with new marks
			t.startFrame(frame{})
		}
	}
	t.interrupts(cpu.Interruptible() || cpu.Shadow() != 0 && cpu.Flags()&x86.FlagIF != 0, t.last)
	top, s := t.top(), t.last.next
	if s == nil || s.at != at || s.node != top.running().node {
		s = t.siteAt(at)
		t.last.next = s
		t.runIn(s.node, dropped)
	}
	t.last, t.did = s, disasm.FlowAt(t.board, addr)
	t.begin(s, top.running())
}

// followLoad moves the names to where DOS has just put the program, if it has. Other code may have run there.
func (t *x86Tracker) followLoad() {
	if names := t.symbols.In(t.machine); names != t.symbols {
		t.symbols = names
		clear(t.byAddress)
	}
}

// arrive follows the calls and returns of the last instruction, which has brought the CPU to an address.
// It reports whether a routine has dropped its return address.
func (t *x86Tracker) arrive(at board.Address) (dropped bool) {
	before, did, pointer := t.pointer, t.did, t.stackPointer()
	t.pointer, t.did = pointer, disasm.Flow{}
	pointer.Offset -= did.Drops
	returns := did.Transfer == disasm.Return
	switch addr := at.Linear(); {
	case t.pointer == before, pointer.Offset == before.Offset && !returns: // if SS has changed, SP has yet to
	case did.Transfer == disasm.Call || did.Transfer == disasm.Interrupt:
		t.unwind(before)
		if !inROM(addr) || t.services[addr] != "" || !inROM(t.last.at.Linear()) { // the ROM's own subroutines are part of it
			caller := t.top().running()
			t.push(&call{node: t.child(caller.node, t.routineAt(at), 0), caller: caller}, pointer)
		}
	case t.unwind(pointer) || returns && t.resume(pointer):
		return !returns
	case returns && t.isElsewhere(pointer):
		t.startTask(at)
	}
	return false
}

// startTask starts a stack for code that nothing is known to have called.
func (t *x86Tracker) startTask(at board.Address) {
	r := t.labelled(at)
	if r == nil {
		r = t.routineAt(at)
	}
	t.start(&call{node: t.child(&t.root, r, 0)})
}

func (t *x86Tracker) routineAt(at board.Address) *Routine {
	addr := at.Linear()
	if inROM(addr) {
		name := t.services[addr]
		if name == "" {
			name = "BIOS"
		}
		if t.byName[name] == nil {
			t.byName[name] = t.newRoutine(name, System)
		}
		return t.byName[name]
	}
	if t.byAddress[addr] == nil {
		r := t.newRoutine(at.String(), Code)
		if name := t.symbols.Name(at); name != "" {
			label, _ := t.symbols.Routine(addr)
			r.Name, r.label = name, label.At
		}
		t.byAddress[addr] = r
	}
	return t.byAddress[addr]
}

// labelled returns the routine of the label that an address lies under, or nil.
func (t *x86Tracker) labelled(at board.Address) *Routine {
	label, ok := t.symbols.Routine(at.Linear())
	if !ok {
		return nil
	}
	return t.routineAt(board.Address{Segment: uint16(label.At >> 4), Offset: uint16(label.At & 15)})
}

// siteAt returns an instruction's site under the innermost call.
func (t *x86Tracker) siteAt(at board.Address) *site {
	top, addr := t.top(), at.Linear()
	called := top.call.node
	if s := called.sites[addr]; s != nil {
		return s
	}
	owner, running := called.routine, top.running().node.routine
	switch labelled := t.labelled(at); {
	case labelled != nil && labelled.label != owner.label:
		owner = labelled
	case inROM(addr) == (owner.Kind == System):
	case inROM(addr) == (running.Kind == System):
		owner = running
	default:
		owner = t.routineAt(at)
	}
	s := t.newSite(site{node: t.child(called, owner, 0), at: at})
	for i := range s.code {
		s.code[i] = t.board.Peek(addr + uint32(i))
	}
	if called.sites == nil {
		called.sites = map[uint32]*site{}
	}
	called.sites[addr] = s
	return s
}

// enter comes before the CPU takes a hardware interrupt.
func (t *x86Tracker) enter(h board.Handling) {
	const pushed = 6
	t.steps[len(t.steps)-1].resumes = t.did.Repeats && h.Interrupted == t.last.at
	t.arrive(h.Interrupted)
	r := t.routineAt(h.Entry)
	if r.Kind == Code {
		r.Kind = Handler
	}
	n := t.child(&t.root, r, 0)
	if n.taking == nil {
		n.taking = t.newSite(site{node: n, at: h.Entry})
	}
	t.pointer.Offset -= pushed
	t.push(&call{node: n}, t.pointer)
	t.last, t.handlers = n.taking, append(t.handlers[:h.Depth], n.taking)
	t.interrupts(true, nil)
	t.interrupts(false, t.last)
	t.begin(t.last, t.top().running())
}

func (t *x86Tracker) leave(h board.Handling) {
	if h.Returned {
		t.handler = t.longer(t.handler, h.From, t.handlers[h.Depth])
	}
}

// skip keeps laps that turn interrupts off and on from passing for one long time with them off.
func (t *x86Tracker) skip(s board.Skip) {
	if t.offFrom > s.Lap {
		t.offFrom += t.board.Now() - s.From
	}
}

// takesInterrupt reports whether the site stands for the CPU's own work in entering a handler.
func (s *site) takesInterrupt() bool { return s == s.node.taking }

func (t *x86Tracker) placeOf(s *site) string {
	r := s.node.routine
	switch {
	case r.Kind == System:
		return r.Name
	case t.symbols.Name(s.at) == "" && r.Name != s.at.String():
		return fmt.Sprintf("%v, in %s", s.at, r.Name)
	}
	return t.symbols.Place(s.at)
}

func (t *x86Tracker) attend() {
	found := t.machine.Found
	if n := len(t.periods); found.Frames > 0 && (n == 0 || t.periods[n-1].Period != found.Period) {
		t.periods = append(t.periods, found)
	}
}

func (t *x86Tracker) stop() {
	t.stopWatch()
	t.endAll()
	for i := range t.frames.list {
		f := &t.frames.list[i]
		var period time.Duration
		for _, found := range slices.Backward(t.periods) {
			period = found.Period
			if t.clocks(found.Since) <= f.from {
				break
			}
		}
		f.budget = t.clocks(period)
	}
}
