package x86

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

const (
	videoFrom, videoTo = 0xA0000, 0xC0000
	irqPeriod          = 1500
)

// A rig is a small machine: slow video memory, ports that tell the time, and a periodic interrupt.
type rig struct {
	cpu           *Fast
	video         [videoTo - videoFrom]byte
	lends, planar bool
	latch         byte
	nextIRQ       clock.Picos
	ports         clock.Picos // a digest of what was written, and when
}

func (r *rig) Read(addr uint32) byte {
	r.lend()
	return (*planes)(r).Read(addr)
}

func (r *rig) Write(addr uint32, v byte) {
	(*planes)(r).Store(addr, v)
	r.lend()
}

// planes is a rig's video memory. If planar, a write takes in all the reads so far, in their order.
type planes rig

func (p *planes) Read(addr uint32) byte {
	v := p.video[addr-videoFrom]
	if p.planar {
		p.latch = 3*p.latch + v + byte(addr)
	}
	return v
}

func (p *planes) Store(addr uint32, v byte) { p.video[addr-videoFrom] = v ^ p.latch }

func (r *rig) lend() {
	switch until := r.cpu.Elapsed + 400; {
	case !r.lends:
	case r.planar:
		r.cpu.Map(Window{Planes: (*planes)(r), Until: until})
	default:
		r.cpu.Map(Window{Base: videoFrom, Bytes: r.video[:segmentSize], Until: until})
	}
}

func (r *rig) In(port uint16) byte { return byte(r.cpu.Elapsed) + byte(port) }

func (r *rig) Out(port uint16, v byte) {
	r.ports = r.ports*31 + r.cpu.Elapsed + clock.Picos(port)<<8 + clock.Picos(v)
	switch v & 3 {
	case 0:
		r.cpu.INTR = true
	case 1:
		r.nextIRQ = min(r.nextIRQ, r.cpu.Elapsed+20)
		r.cpu.Deadline = min(r.cpu.Deadline, r.nextIRQ)
	}
}

// newRig puts the program at 1000:0000, with every vector pointing into it.
func newRig(program []byte, setup uint16) *rig {
	r := &rig{nextIRQ: irqPeriod, planar: setup%11 < 5}
	timing := Timing{
		Clock: 1, Instruction: clock.Picos(setup >> 1 & 1 * 10), BusBits: 16 << (setup >> 1 & 1), WaitStates: int(setup>>14) * 5,
		Cache: setup&1 != 0, Card: Card{Bits: 8 << (setup % 3), Read: 5, Write: 3}, RAMWrite: clock.Picos(setup % 5),
	}
	model := I8086 + Model(setup>>11%5)
	if model == I8086 || setup%7 == 0 {
		timing.Prices = &PriceList{Opcodes: slices.Repeat([][]Price{{{3, 9, 2}}}, int(setup&1)*256)}
	}
	c := NewFast(model, timing, NewMemory(), r)
	c.MapDevice(videoFrom, videoTo)
	segments := [4]uint16{codeAt >> 4, 0x1001, 0xA000, 0x9FF0}
	if setup%5 == 0 { // ROM, from its start
		segments[1+setup%3] = videoTo>>4 - 1
		load(c, videoTo, program...)
	}
	c.TrapFrom = uint32(setup>>8&1) * codeAt // so that the program has no handlers of its own
	c.Seg = [6]uint16{FS: 0xA000, GS: 0xFFFF, ES: segments[setup>>2&3], CS: codeAt >> 4, SS: segments[setup>>4&1], DS: segments[setup>>5&3]}
	c.Reg = [8]uint16{AX: setup, CX: 40, BX: 7, SI: 0x20, DI: 0xF1 ^ setup>>7&1*0xFF00}
	c.SetFlags(setup & (FlagIF | FlagDF))
	load(c, codeAt, program...)
	for vector := range uint32(256) {
		load(c, vector*4, byte(vector), 0, 0, codeAt>>12)
	}
	r.cpu = c
	return r
}

// runUntil runs whatever comes, and sends a CPU that is stuck or lost back into the program.
func (r *rig) runUntil(t clock.Picos) {
	for c := r.cpu; c.Elapsed < t; {
		c.Deadline = min(t, r.nextIRQ)
		switch c.Run() {
		case StopInterrupt:
			c.INTR = false
			c.Interrupt(byte(c.Instructions))
		case StopHalt, StopUnsupported:
			c.Interrupt(byte(c.Instructions))
		case StopDeadline, StopTrap:
		}
		if c.Elapsed >= r.nextIRQ {
			c.INTR, r.nextIRQ = true, c.Elapsed+irqPeriod
			if c.Seg[CS] != codeAt>>4 || c.IP > 0x200 || c.Instructions%4 == 0 {
				c.Interrupt(byte(c.Instructions))
			}
		}
	}
}

// copyCore goes on with a copy, as from a snapshot.
func (r *rig) copyCore() {
	memory := NewMemory()
	memory.MapDevice(videoFrom, videoTo)
	copy(memory.Bytes(), r.cpu.Bytes())
	r.cpu = r.cpu.Copy(memory, r).(*Fast)
}

// checkShortcuts runs a program plainly and in one piece, and then with
// shortcuts, cut and copied at random, and wants the same machine from both.
func checkShortcuts(t *testing.T, program []byte, setup uint16) {
	t.Helper()
	const end = 30_000
	plain := newRig(program, setup)
	plain.cpu.Disabled = Predecode | BulkRepeat
	plain.runUntil(end)
	want := plain.cpu

	random := rand.New(rand.NewPCG(uint64(setup), 1))
	for _, disabled := range []Shortcuts{0, Shortcuts(1 + setup%3)} {
		r := newRig(program, setup)
		r.cpu.Disabled, r.lends = disabled, disabled != BulkRepeat
		for at := clock.Picos(0); at < end; {
			at = min(at+1+clock.Picos(random.IntN(2<<random.IntN(13))), end)
			if r.runUntil(at); random.IntN(300) == 0 {
				r.copyCore()
			}
		}
		got := r.cpu
		if got.State() != want.State() || got.sets != want.sets || got.fetched != want.fetched || got.branches != want.branches || got.Elapsed != want.Elapsed || got.Instructions != want.Instructions {
			t.Fatalf("setup %04X, disabled %d:\n got %+v at %d after %d\nwant %+v at %d after %d", setup, disabled,
				got.State(), got.Elapsed, got.Instructions, want.State(), want.Elapsed, want.Instructions)
		}
		if !bytes.Equal(got.ram[:], want.ram[:]) || r.video != plain.video || r.latch != plain.latch || r.ports != plain.ports {
			t.Fatalf("setup %04X, disabled %d: memory or port writes differ", setup, disabled)
		}
	}
}

// randomProgram is noise, rich in the short loops, REPs and stores that the shortcuts deal with.
func randomProgram(random *rand.Rand) []byte {
	var program []byte
	for len(program) < 0x200 {
		b := byte(random.Uint32())
		switch random.IntN(16) {
		case 0:
			program = append(program, 0xB9, b&63, 0, prefixRepNE+b>>7, opMOVS+byte(random.IntN(12)))
		case 1:
			program = append(program, 0xE2, -(b & 31))
		case 2:
			program = append(program, 0xBE+b&1, b, byte(random.IntN(2))) // SI or DI into the program
		case 3:
			program = append(program, 0xE8, 2, 0, 0xEB, 2, 0x40+b&31, 0xC3)
		case 4:
			program = append(program, 0xB1, b&31, 0xD0+b>>6, 0xC0|byte(random.Uint32()), 0x9C)
		case 5, 6:
			program = append(program, b&0x3B, byte(random.Uint32()), 0x70+byte(random.IntN(16)), 1, opSTOS)
		case 7:
			program = append(program, 0x66+b>>7&(b>>6), []byte{b & 0x3B, 0x88 + b&3, 0x81, opMOVS + 1, 0x40 + b>>4, 0xC1, 0x85, 0x8D}[random.IntN(8)])
		case 8:
			program = append(program, 0x0F, 0x80+b&0x4F+b>>2&0x30)
		case 9:
			program = append(program, 0x9A, b, 0, 0, codeAt>>12, 0xFF, b, 0xCB)
		case 10:
			program = append(program, []byte{0x8C, 0x8E, 0xC4, 0xF7, 0xFE, 0xFF, 0xC7, 0x80, 0x86, 0xF6}[b%10], byte(random.Uint32()))
		default:
			program = append(program, b)
		}
	}
	return program
}

func TestShortcutsAndCutsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(8086, 80186))
	for range testkit.Rounds(300) {
		checkShortcuts(t, randomProgram(random), uint16(random.Uint32()))
	}
}

// Each loop rewrites a byte of its own on every lap: an immediate, or something before it.
func TestPatchedCodeRunsAsWritten(t *testing.T) {
	for _, text := range []string{"mov al,0", "add bx,byte 1", "sub word [bx+2],300", "xor ebx,byte 1", "add ebx,12345678h", "shl dx,3", "push byte 1;pop si", "test dl,1"} {
		for _, at := range testkit.Sample([]string{"e-1", "e-2", "p+1"}, 3) {
			source := "a: add byte [cs:" + at + "],57;p: " + text + ";e: adc di,bx;add di,ax;add di,si;inc dx;jmp a"
			code := nasm.COM(t, "section .code vstart=0\n"+strings.ReplaceAll(source, ";", "\n"))
			for model := range uint16(6) {
				checkShortcuts(t, code, model<<11|2)
			}
		}
	}
}

func FuzzShortcutsAndCuts(f *testing.F) {
	f.Add([]byte{prefixRepE, opSTOS, 0xEB, 0xFC}, uint16(0))
	f.Add([]byte{prefixRepE, opMOVS + 1, sti, hlt}, uint16(0x0209))
	f.Add(bytes.Repeat([]byte{0x26}, 100), uint16(2))
	f.Add(randomProgram(rand.New(rand.NewPCG(1, 1))), uint16(0x0233))
	for model := range uint16(6) {
		f.Add(randomProgram(rand.New(rand.NewPCG(2, uint64(model)))), model<<11|0x0202)
	}
	f.Fuzz(checkShortcuts)
}
