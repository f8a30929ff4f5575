package x86

import (
	"testing"

	"github.com/retro/retro/internal/pc/clock"
)

// The test machine: code at 1000:0000, data and stack in segment 2000h, and the
// handler of vector n at 3000:n0, a HLT.
const (
	codeAt         = 0x10000
	dataAt         = 0x20000
	handlerSegment = 0x3000
	stackTop       = 0x1000

	nop, hlt, sti, cli, iret = 0x90, 0xF4, 0xFB, 0xFA, 0xCF
	incAX                    = 0x40
)

// boot returns a CPU about to run code and then HLT. Each instruction of an 8086 costs 1.
func boot(model Model, code ...byte) *Fast {
	c := NewFast(model, timingFor(model), NewMemory(), sparseBus{})
	c.Seg, c.Reg[SP] = [6]uint16{ES: dataAt >> 4, CS: codeAt >> 4, SS: dataAt >> 4, DS: dataAt >> 4}, stackTop
	for vector := range uint32(16) {
		load(c, vector*4, byte(vector*16), 0, 0, handlerSegment>>8)
		load(c, handlerSegment<<4+vector*16, hlt)
	}
	load(c, codeAt, append(code, hlt)...)
	c.Deadline = 1 << 20
	return c
}

func timingFor(model Model) Timing {
	if model == I8086 {
		return Timing{Prices: &PriceList{}, Instruction: 1}
	}
	return Timing{Clock: 1}
}

// sparseBus is all of memory, so that a stray write shows. Its ports read FFh.
type sparseBus map[uint32]byte

func (b sparseBus) Read(addr uint32) byte     { return b[addr] }
func (b sparseBus) Write(addr uint32, v byte) { b[addr] = v }
func (sparseBus) In(uint16) byte              { return 0xFF }
func (sparseBus) Out(uint16, byte)            {}

// finish runs one instruction with all its repeats.
func finish(c *Fast) Stop {
	for {
		c.Deadline = c.Elapsed + 1
		if stop := c.Run(); stop != StopDeadline || c.unfinished.run == nil {
			return stop
		}
	}
}

func stackWord(c *Fast, off uint16) uint16 { return uint16(c.read(c.Seg[SS], off, wordWide)) }

func load(c *Fast, addr uint32, code ...byte) {
	for i, b := range code {
		c.Poke(addr+uint32(i), b)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// expectHandler runs to a HLT, which must be the vector's, and checks the return offset.
func expectHandler(t *testing.T, c *Fast, vector, returnTo uint16) {
	t.Helper()
	expect(t, "stop", c.Run(), StopHalt)
	expect(t, "CS:IP", c.here(), handlerSegment<<16|address(vector*16+1))
	expect(t, "return offset", stackWord(c, c.Reg[SP]), returnTo)
}

func TestLoopsFallThroughWhenTheCountRunsOut(t *testing.T) {
	for _, tt := range []struct {
		name      string
		opcode    byte
		cx, flags uint16
		passes    uint16
	}{
		{"LOOP once", 0xE2, 1, 0, 1},
		{"LOOP from 0 is 65536 times", 0xE2, 0, 0, 0},
		{"LOOPE once", 0xE1, 1, FlagZF, 1},
		{"LOOPE five times", 0xE1, 5, FlagZF, 5},
		{"LOOPNE once", 0xE0, 1, 0, 1},
		{"LOOPNE five times", 0xE0, 5, 0, 5},
	} {
		c := boot(I80286, 0x8D, 0x5F, 1, tt.opcode, 0xFB) // LEA BX,[BX+1] counts and keeps the flags
		c.Reg[CX] = tt.cx
		c.SetFlags(tt.flags)
		expect(t, tt.name, c.Run(), StopHalt)
		expect(t, tt.name+": CX and passes", [2]uint16{c.Reg[CX], c.Reg[BX]}, [2]uint16{0, tt.passes})
	}
}

func TestShiftByOneInCLIsShiftByOne(t *testing.T) {
	once, byCL := boot(I8086), boot(I8086)
	for form := range byte(16) {
		load(once, codeAt, 0xD0|form&1, 0xC0|form>>1<<3)
		load(byCL, codeAt, 0xD2|form&1, 0xC0|form>>1<<3)
		for i := range uint16(512) {
			for _, c := range []*Fast{once, byCL} {
				c.IP, c.Reg[AX], c.Reg[CX] = 0, i>>1*0x0301, 1
				c.SetFlags(i & FlagCF)
				finish(c)
			}
			expect(t, "state", byCL.State(), once.State())
		}
	}
}

func TestOnlyLaterCPUsMaskTheShiftCount(t *testing.T) {
	for model, want := range map[Model]uint16{I8086: 0, I80286: 2} {
		c := boot(model, 0xD3, 0xE0) // SHL AX,CL
		c.Reg[AX], c.Reg[CX] = 1, 33
		c.Run()
		expect(t, "1 << 33", c.Reg[AX], want)
	}
}

// A delay calibration counts loops in a tick and divides by 55 ms.
func TestCalibrationOverflowsFrom3604480Loops(t *testing.T) {
	for model, returnTo := range map[Model]uint16{I8086: 3, I80286: 0} {
		for _, loops := range []uint32{3_604_479, 3_604_480} {
			c := boot(model, 0x2E, 0xF7, 0xF3) // DIV BX, with a prefix
			c.Reg[DX], c.Reg[AX], c.Reg[BX] = uint16(loops>>16), uint16(loops), 55
			if loops == 3_604_480 {
				expectHandler(t, c, vectorDivide, returnTo)
				continue
			}
			c.Run()
			expect(t, "quotient and remainder", [2]uint16{c.Reg[AX], c.Reg[DX]}, [2]uint16{65535, 54})
		}
	}
}

func TestLaterCPUsAllowTheMostNegativeQuotient(t *testing.T) {
	c := boot(I80286, 0xF3, 0xF6, 0xFB) // REP IDIV BL
	c.Reg[AX], c.Reg[BX] = 0xFF00, 2
	c.Run()
	expect(t, "-256 / 2", c.Reg[AX], 0x0080)
}

func TestEnterBuildsNestedFrames(t *testing.T) {
	for level, pushed := range [][]uint16{
		{0x2000},
		{0x2000, stackTop - 2},
		{0x2000, 0xAAAA, stackTop - 2},
		{0x2000, 0xAAAA, 0xBBBB, stackTop - 2},
	} {
		c := boot(I80286, 0xC8, 10, 0, byte(level)|32, hlt, 0xC9) // only five bits of the level count
		c.Reg[BP] = 0x2000
		load(c, dataAt+0x2000-4, 0xBB, 0xBB, 0xAA, 0xAA)
		c.Run()
		expect(t, "BP", c.Reg[BP], stackTop-2)
		expect(t, "SP", c.Reg[SP], uint16(stackTop-2*len(pushed)-10))
		for i, want := range pushed {
			expect(t, "pushed word", stackWord(c, uint16(stackTop-2-2*i)), want)
		}
		c.Halted = false
		c.Run()
		expect(t, "BP and SP after LEAVE", [2]uint16{c.Reg[BP], c.Reg[SP]}, [2]uint16{0x2000, stackTop})
	}
}

func TestBoundIsSignedAndInclusive(t *testing.T) {
	for index, inRange := range map[int16]bool{-3: false, -2: true, 0: true, 7: true, 8: false} {
		c := boot(I80286, nop, 0x62, 0x07) // BOUND AX,[BX]
		load(c, dataAt, 0xFE, 0xFF, 7, 0)
		c.Reg[AX] = uint16(index)
		if !inRange {
			expectHandler(t, c, vectorBound, 1)
			continue
		}
		c.Run()
		expect(t, "CS:IP", c.here(), codeAt<<12|4)
	}
}

func TestWaitAndLockDoNothing(t *testing.T) {
	for _, model := range []Model{I8086, I80286} {
		c := boot(model, 0x9B, 0x2E, prefixLock, 0xA0, 0, 0) // WAIT; LOCK MOV AL,[CS:0]
		expect(t, "stop", c.Run(), StopHalt)
		expect(t, "AL", c.Reg[AX], 0x9B)
		expect(t, "instructions", c.Instructions, 3)
	}
}

func TestOpcode0FPopsCSOnThe8086(t *testing.T) {
	c := boot(I8086, 0x50, 0x0F)
	c.Reg[AX] = 0x4000
	load(c, 0x40002, hlt)
	c.Run()
	expect(t, "CS:IP", c.here(), 0x4000_0003)
}

func TestUnsupportedInstructionsAreNamedAndDoNothing(t *testing.T) {
	for _, tt := range []struct {
		model Model
		code  string
		name  string
	}{
		{I80286, "\x0F\xB6\xC3", "386 instruction 0F B6"},
		{I80286, "\x0F\xC8", "486 instruction 0F C8"},
		{I80286, "\x0F\x31", "Pentium instruction 0F 31"},
		{I80286, "\xF3\x66\xA5", "386 instruction 66 (32-bit prefix)"},
		{I80286, "\x64\xA0", "386 instruction 64 (FS or GS prefix)"},
		{I80286, "\x8E\xE0", "386 instruction 8E /4 (FS or GS)"},
		{I80286, "\x63\xC0", "protected-mode instruction 63"},
		{I80286, "\x8E\xC8", "undefined instruction 8E /1"},
		{I80286, "\xFF\xFF", "undefined instruction FF /7"},
		{I80286, "\xF1", "undefined instruction F1"},
		{I80286, "\x62\xC0", "undefined instruction 62 /0"},
		{I8086, "\xFE\xD0", "undefined instruction FE /2"},
		{I8086, "\xFE\x3F", "undefined instruction FE /7"},
		{I8086, "\x8D\xC0", "undefined instruction 8D /0"},
		{I8086, "\xC4\xC0", "undefined instruction C4 /0"},
		{I8086, "\xC5\xC8", "undefined instruction C5 /1"},
		{I8086, "\xFF\xD8", "undefined instruction FF /3"},
		{I8086, "\xFF\xE8", "undefined instruction FF /5"},
	} {
		c := withoutHandlers(boot(tt.model, []byte("\x90"+tt.code)...))
		finish(c)
		want, then := c.State(), c.Elapsed
		c.Deadline += 1000
		expect(t, tt.name, c.Run(), StopUnsupported)
		expect(t, "name", c.Unsupported().What, tt.name)
		got := c.State()
		got.history = want.history // it has been fetched
		expect(t, tt.name+": state", got, want)
		expect(t, tt.name+": time and count", [2]int64{int64(c.Elapsed), c.Instructions}, [2]int64{int64(then), 1})
	}
}

func TestLookingForACoprocessorFindsNone(t *testing.T) {
	c := boot(I80286, 0xDB, 0xE3, 0xDD, 0x3F, 0xDF, 0xE0, hlt, 0xD9, 0xE8) // FNINIT; FNSTSW [BX] and AX; FLD1
	load(c, dataAt, 0x5A)
	c.Run()
	expect(t, "status word", c.Peek(dataAt), 0x5A)
	expect(t, "after looking", c.firstFPU.seen, false)
	c.Halted = false
	c.Run()
	cs, ip, ok := c.FirstFPU()
	expect(t, "first calculation", sighting{address(cs)<<16 | address(ip), ok}, sighting{codeAt<<12 | 7, true})
}

func TestFirst80186IsTheFirstThatRan(t *testing.T) {
	for _, model := range []Model{I8086, I80286} {
		c := boot(model, 0xEB, 1, 0x60, hlt, 0x6A, 0, 0x6A, 0) // jumps over PUSHA; PUSH 0 twice
		c.Run()
		expect(t, "before", c.first80186.seen, false)
		c.Halted = false
		c.Run()
		cs, ip, ok := c.First80186()
		expect(t, "after", sighting{address(cs)<<16 | address(ip), ok}, sighting{codeAt<<12 | 4, true})
	}
}

func TestTrapOpcodeTrapsOnlyFromTrapFrom(t *testing.T) {
	c := boot(I8086, TrapOpcode, TrapOpcode)
	c.TrapFrom = codeAt + 1
	expect(t, "stop", c.Run(), StopTrap)
	expect(t, "IP", c.IP, 2)
}

func TestChangedCodeRunsAsChanged(t *testing.T) {
	// again: ADD AX,1; INC BYTE [CS:1]; LOOP again
	c := boot(I80386, 0x05, 1, 0, 0x2E, 0xFE, 0x06, 1, 0, 0xE2, 0xF6)
	c.Reg[CX] = 100
	c.Run()
	expect(t, "1 + 2 + ... + 100", c.Reg[AX], 5050)

	c.Poke(codeAt, 0x2D) // SUB AX,101
	c.IP, c.Halted, c.Reg[CX] = 0, false, 1
	c.Run()
	expect(t, "after Poke", c.Reg[AX], 5050-101)
}

func TestCodeWrapsAtTheEndsOfTheSegmentAndOfMemory(t *testing.T) {
	for _, tt := range []struct {
		cs, ip uint16
		rest   uint32
	}{{0x4000, 0xFFFF, 0x40000}, {0xFFFF, 0x000F, 0}} {
		c := boot(I8086)
		for _, v := range []byte{1, 2} {
			c.Seg[CS], c.IP = tt.cs, tt.ip
			c.Poke(linear(tt.cs, tt.ip), 0xB0) // MOV AL,v
			c.Poke(tt.rest, v)
			finish(c)
			expect(t, "AL", c.Reg[AX], uint16(v))
		}
	}
}

func TestDeviceAndROM(t *testing.T) {
	c := boot(I80286, 0xA3, 0xFF, 0, 0xA3, 0xFF, 1, 0xA1, 0xFF, 1) // words across both edges of the device
	bus := sparseBus{}
	c.bus = bus
	c.MapDevice(dataAt+0x100, dataAt+0x200)
	c.Poke(dataAt+0x200, 0x77)
	c.Reg[AX] = 0x1234
	c.Run()
	expect(t, "RAM and device", [3]byte{c.Peek(dataAt + 0xFF), bus[dataAt+0x100], bus[dataAt+0x1FF]}, [3]byte{0x34, 0x12, 0x34})
	expect(t, "read back from device and ROM", c.Reg[AX], 0x7734)
}

func TestTheCacheIsBounded(t *testing.T) {
	c := NewFast(I8086, timingFor(I8086), NewMemory(), sparseBus{})
	for addr := range uint32(memorySize) {
		c.Poke(addr, incAX)
	}
	for cs := range uint16(8) {
		c.Seg[CS] = cs << 12
		c.Deadline += segmentSize + 1
		c.Run()
	}
	expect(t, "AX", c.Reg[AX], 8)
	if nodes := len(c.cache.chunks) * nodesInChunk; nodes > mostNodes+nodesInChunk {
		t.Errorf("room for %d nodes", nodes)
	}
}

func TestJournalSeesNetChanges(t *testing.T) {
	c := boot(I80286, 0xFF, 0x07, 0xFF, 0x0F, 0xF3, 0xAA) // INC WORD [BX]; DEC WORD [BX]; REP STOSB
	c.Reg[CX] = 1000
	c.OpenJournal()
	for _, want := range []bool{false, true, false} { // the last only because it is too much to follow
		finish(c)
		expect(t, "unchanged", c.Unchanged(), want)
	}
	c.OpenJournal()
	c.Poke(dataAt, 1)
	expect(t, "unchanged after Poke", c.Unchanged(), false)
}

func TestAPriceListSetsEveryCost(t *testing.T) {
	// MOV CL,10; MUL WORD [CS:BX]; SHL AX,CL; JZ, taken; JNZ; REP STOSB
	code := []byte{0xB1, 10, 0x2E, 0xF7, 0x27, 0xD3, 0xE0, 0x74, 0, 0x75, 0, prefixRepE, opSTOS}
	table := &PriceList{Prefix: 2, Repeat: 7, Opcodes: [][]Price{
		0xB1: {{4}}, 0xF7: {4: {100, 130}, 7: {}}, 0xD3: {{8, 30, 4}}, 0x74: {{4, 0, 12}}, 0x75: {{4, 0, 12}}, opSTOS: {{11, 0, 9}}, hlt: {{3}},
	}}
	for list, want := range map[*PriceList]clock.Picos{
		{}:    (7 + 10) * 1000,
		table: 4 + (2 + 130) + (8 + 10*4) + (4 + 12) + 4 + (2 + 7 + 10*9) + 3,
	} {
		for _, model := range []Model{I8086, I80286, Pentium} {
			c := boot(model, code...)
			c.SetModel(model, Timing{Clock: 1, Prices: list, Instruction: 1000})
			c.Run()
			expect(t, model.String(), c.Elapsed, want)
		}
	}
}

// stopwatch is a Bus that notes when and by what each port is written.
type stopwatch struct {
	sparseBus
	cpu   *Fast
	times []clock.Picos
	by    []uint16
}

func (s *stopwatch) Out(uint16, byte) {
	_, ip := s.cpu.LastInstruction()
	s.times, s.by = append(s.times, s.cpu.Elapsed), append(s.by, ip)
}

func TestTimeIsCurrentAtEveryPortAccess(t *testing.T) {
	code := []byte{0xE6, 0x43}
	for range 100 {
		code = append(code, nop)
	}
	c := boot(I80486, append(code, 0xE6, 0x43)...)
	bus := &stopwatch{cpu: c}
	c.bus = bus
	c.SetModel(I80486, Timing{Clock: 1, Prices: &PriceList{Opcodes: [][]Price{nop: {{4}}, 0xE6: {{12}}}}})
	c.Run()
	expect(t, "clocks between the two", bus.times[1]-bus.times[0], 100*4+12)
	expect(t, "their offsets", [2]uint16(bus.by), [2]uint16{0, 102})
}
