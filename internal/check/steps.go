package check

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/arch/x86/x86asm"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run/symbols"
)

// A step is an instruction that is about to run.
type step struct {
	at            board.Address
	op            x86asm.Op
	number        int64 // of instructions before it
	when          time.Duration
	reads, writes cell // apart from what it pushes and pops
	inHandler     bool
	registers
}

// A cell is some bytes of memory. Its size is 0 for none.
type cell struct {
	at   board.Address
	size uint32
}

// biosCount is the low word of the BIOS's count of ticks.
var biosCount = cell{board.Address{Segment: 0x40, Offset: bios.TicksAddress - 0x400}, 2}

func (c cell) holds(addr uint32) bool { return addr-c.at.Linear() < c.size }

func (c cell) get(b *board.Board) (v uint32) {
	for i := range c.size {
		v |= uint32(b.Memory.Peek(c.at.Linear()+i)) << (8 * i)
	}
	return v
}

func (c cell) set(b *board.Board, v uint32) {
	for i := range c.size {
		b.Memory.Poke(c.at.Linear()+i, byte(v>>(8*i)))
	}
}

// moved returns the shorter way round from one of its values to another.
func (c cell) moved(from, to uint32) int32 {
	spare := 32 - 8*c.size
	return int32((to-from)<<spare) >> spare
}

// inROM reports whether an address is the BIOS's or DOS's, and not the program's.
func inROM(at board.Address) bool { return at.Linear() >= bios.ROMBase }

func (s *step) interruptsOn() bool { return s.flags&x86.FlagIF != 0 }

// height is greater in a routine than in those that it calls. An empty stack's pointer may be 0.
func (s *step) height() uint16 { return s.reg[x86.SP] - 2 }

func (s *step) readsTime() bool {
	return s.reads.size > 0 && (cell{biosCount.at, 4}.holds(s.reads.at.Linear()))
}

// branches reports whether it is a conditional jump.
func (s *step) branches() bool {
	return s.op >= x86asm.JA && s.op <= x86asm.JS && s.op != x86asm.JMP || s.op >= x86asm.LOOP && s.op <= x86asm.LOOPNE
}

// registers are all of those that a handler must leave as it found them.
type registers struct {
	reg, upper [8]uint16
	seg        [6]uint16
	flags      uint16
}

func registersOf(cpu *x86.CPU) registers { return registers{cpu.Reg, cpu.Upper, cpu.Seg, cpu.Flags()} }

var registerNames = strings.Fields("AX CX DX BX SP BP SI DI EAX ECX EDX EBX ESP EBP ESI EDI ES CS SS DS FS GS FLAGS")

// values are in the order of registerNames. EAX to EDI stand for their high halves.
func (r *registers) values() []uint16 {
	const results = x86.FlagCF | x86.FlagPF | x86.FlagAF | x86.FlagZF | x86.FlagSF | x86.FlagDF | x86.FlagOF
	return slices.Concat(r.reg[:], r.upper[:], r.seg[:], []uint16{r.flags & results})
}

// A form is what an instruction's bytes say of its use of memory.
type form struct {
	code          uint64
	known         bool
	op            x86asm.Op
	read, written x86asm.Mem
	reads, writes uint32 // bytes
}

func decode(code []byte) (f form) {
	f.code, f.known = binary.LittleEndian.Uint64(code), true
	inst, err := x86asm.Decode(code, 16)
	if err != nil {
		return f
	}
	f.op = inst.Op
	size := uint32(inst.MemBytes)
	switch f.op {
	case x86asm.LEA:
		return f
	case x86asm.MOVSB, x86asm.LODSB, x86asm.STOSB, x86asm.CMPSB, x86asm.SCASB:
		size = 1
	case x86asm.MOVSW, x86asm.LODSW, x86asm.STOSW, x86asm.CMPSW, x86asm.SCASW:
		size = 2
	case x86asm.MOVSD, x86asm.LODSD, x86asm.STOSD, x86asm.CMPSD, x86asm.SCASD:
		size = 4
	}
	size = min(size, 4)
	for i, arg := range inst.Args {
		operand, inMemory := arg.(x86asm.Mem)
		if !inMemory {
			continue
		}
		if i > 0 || !slices.Contains(onlyWrite, f.op) {
			f.read, f.reads = operand, size
		}
		if i == 0 && !slices.Contains(onlyRead, f.op) {
			f.written, f.writes = operand, size
		}
	}
	return f
}

// What some instructions do with their first operand. The rest read it and write it.
var (
	onlyWrite = []x86asm.Op{x86asm.MOV, x86asm.POP, x86asm.MOVSB, x86asm.MOVSW, x86asm.MOVSD, x86asm.STOSB, x86asm.STOSW, x86asm.STOSD}
	onlyRead  = []x86asm.Op{
		x86asm.CMP, x86asm.TEST, x86asm.BT, x86asm.PUSH, x86asm.CALL, x86asm.LCALL, x86asm.JMP, x86asm.LJMP,
		x86asm.MUL, x86asm.IMUL, x86asm.DIV, x86asm.IDIV, x86asm.CMPSB, x86asm.CMPSW, x86asm.CMPSD,
	}
)

func (r *registers) locate(m x86asm.Mem, size uint32) cell {
	if size == 0 {
		return cell{}
	}
	low := func(reg x86asm.Reg) uint16 {
		switch {
		case reg >= x86asm.AX && reg <= x86asm.DI:
			return r.reg[reg-x86asm.AX]
		case reg >= x86asm.EAX && reg <= x86asm.EDI:
			return r.reg[reg-x86asm.EAX]
		}
		return 0
	}
	segment := x86.DS
	switch {
	case m.Segment != 0:
		segment = int(m.Segment - x86asm.ES)
	case m.Base == x86asm.BP || m.Base == x86asm.EBP || m.Base == x86asm.ESP:
		segment = x86.SS
	}
	return cell{board.Address{Segment: r.seg[segment], Offset: low(m.Base) + low(m.Index)*uint16(max(m.Scale, 1)) + uint16(m.Disp)}, size}
}

// follow tells of each instruction that a board runs while its Watch has All, which this sets. A call that
// asks the BIOS or DOS the time is told of twice, the second time as a read of the count. The step is reused.
func follow(b *board.Board, each func(*step)) (stop func()) {
	const cacheBits, longest = 11, 15
	var (
		forms [1 << cacheBits]form
		s     step
	)
	memory := b.Memory.Bytes()
	stop = b.Observe(board.Observer{
		Visit: func(addr uint32) {
			if !b.CPU.Watch().All {
				return
			}
			code := memory[min(int(addr), len(memory)-longest):][:longest]
			start := binary.LittleEndian.Uint64(code) // whatever an address depends on is within these
			f := &forms[start*0x9E3779B97F4A7C15>>(64-cacheBits)]
			if !f.known || f.code != start {
				*f = decode(code)
			}
			s.at, s.op, s.number, s.when, s.inHandler, s.registers = b.IP(), f.op, b.CPU.Instructions, b.Now(), b.InHandler(), registersOf(b.CPU)
			s.reads, s.writes = s.locate(f.read, f.reads), s.locate(f.written, f.writes)
			each(&s)
		},
		Look: func(cause board.Cause) {
			if cause == board.ForTime && b.CPU.Watch().All {
				s.reads = biosCount
				each(&s)
			}
		},
	})
	b.Watch(x86.Watch{All: true})
	return stop
}

// A tail is the last steps of a stretch of the program's own code.
type tail []step

const tailLength = 24

func (t *tail) add(s *step) {
	if len(*t) == 2*tailLength {
		*t = slices.Delete(*t, 0, tailLength)
	}
	if n := len(*t); n == 0 || !inROM(s.at) || !inROM((*t)[n-1].at) { // one step stands for a visit to the ROM
		*t = append(*t, *s)
	}
}

// lastOwn returns the last of the steps that is not in ROM.
func (t tail) lastOwn() (_ step, ok bool) {
	for _, s := range slices.Backward(t) {
		if !inROM(s.at) {
			return s, true
		}
	}
	return step{}, false
}

// list writes the last steps, each with the registers that it changed and any note for its number.
func (t tail) list(b *board.Board, names *symbols.Table, notes map[int64]string) (lines []string) {
	t = t[max(len(t)-tailLength, 0):]
	for i, s := range t {
		if inROM(s.at) {
			lines = append(lines, "           (the BIOS or DOS)")
			continue
		}
		var changes []string
		if i+1 < len(t) {
			before := s.values()
			for r, v := range t[i+1].values() {
				if name := registerNames[r]; v != before[r] && !slices.Contains([]string{"SP", "CS", "FLAGS"}, name) {
					changes = append(changes, fmt.Sprintf("%s=%04X", name, v))
				}
			}
		}
		if note := notes[s.number]; note != "" {
			changes = append(changes, "<- "+note)
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%v  %-34s %s", s.at, names.Text(disasm.At(b, s.at)), strings.Join(changes, " "))))
	}
	return lines
}
