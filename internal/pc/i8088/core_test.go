package i8088

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit/nasm"
)

// xt is the IBM PC's board.
var xt = Config{PortWaits: 1, RefreshWaits: 6}

const (
	codeSegment = 0x1000
	handlerAt   = 0x500 // every vector leads here, to a HLT
	videoAt     = 0xB8000
)

// load readies a program whose lines have | between them, as a jump to it would.
func load(t *testing.T, config Config, text string) *rig {
	t.Helper()
	return loadCode(config, nasm.COM(t, "cpu 8086\n"+strings.ReplaceAll(text, "|", "\n")))
}

func loadCode(config Config, code []byte) *rig {
	memory := x86.NewMemory()
	memory.MapDevice(0xA0000, 0xC0000)
	ram := memory.Bytes()
	for vector := range 256 {
		ram[4*vector+1] = handlerAt >> 8
	}
	ram[handlerAt] = 0xF4
	copy(ram[codeSegment<<4+0x100:], code)
	r := newRig(config, memory)
	for i := range 4 {
		r.Seg[i] = codeSegment
	}
	r.IP = 0x100
	r.prime(0)
	return r
}

func (r *rig) refreshEvery(first, period Clocks) {
	r.SetRefresh(picos(first).Duration(), picos(period).Duration())
}

// runTo runs as a board would, up to a clock or a stop other than an interrupt.
func (r *rig) runTo(end Clocks) x86.Stop {
	for r.Sync(); r.present() < end; r.Sync() {
		if r.Deadline = picos(end); !r.INTR {
			r.Deadline = picos(min(end, r.interruptAt))
		}
		stop := r.Run()
		if stop == x86.StopHalt && r.Interruptible() && r.interruptAt < never {
			if r.Elapsed = max(r.Elapsed, r.Deadline); r.present() < r.interruptAt {
				continue
			}
			stop = x86.StopInterrupt
		}
		if stop == x86.StopInterrupt {
			r.INTR, r.interruptAt = false, never
			r.Interrupt(8)
		} else if stop != x86.StopDeadline {
			return stop
		}
	}
	return x86.StopDeadline
}

func (r *rig) toHalt(t *testing.T) *rig {
	t.Helper()
	if stop := r.runTo(1 << 22); stop != x86.StopHalt {
		t.Fatalf("stopped with %d at %04X:%04X", stop, r.Seg[x86.CS], r.IP)
	}
	return r
}

// cycles returns the bus cycles of one kind.
func (r *rig) cycles(kind access) []event {
	return slices.DeleteFunc(slices.Clone(r.events), func(e event) bool { return e.kind != byte(kind) })
}

// returnOffset is what the last interrupt pushed.
func (r *rig) returnOffset() uint16 {
	top := linear(r.Seg[x86.SS], r.Reg[x86.SP])
	return uint16(r.memory.Peek(top)) | uint16(r.memory.Peek(top+1))<<8
}

func TestClocksForEachPass(t *testing.T) {
	const passes = 900
	for _, tt := range []struct {
		name, pass string // # stands for the number of passes
		config     Config
		refresh    Clocks
		want       float64
	}{
		{"code that outruns the queue takes 4 clocks a byte", "times # shr ax,1", xt, 0, 8},
		{"and 8% more with refresh", "times # shr ax,1", xt, 72, 8.64},
		{"a wait state makes it 5", "times # shr ax,1", Config{MemoryWaits: 1}, 0, 10},
		{"the 8086 fetches words", "times # shr ax,1", Config{Chip: Intel8086}, 0, 4},
		{"a run of MULs loses nothing to refresh", "xor ax,ax | times # mul ax", xt, 72, 118},
		{"a LOOP falls into step with refresh", "mov cx,# | loop $", xt, 72, 18},
		{"REP MOVSB", "mov cx,# | mov si,8000h | mov di,si | rep movsb", xt, 0, 17},
		{"REP STOSW", "mov cx,# | mov di,8000h | rep stosw", xt, 0, 14},
		{"REP CMPSW", "mov cx,# | repe cmpsw", xt, 0, 30},
		{"LOCK keeps refresh off the bus", "mov cx,# | mov di,8000h | db 0F0h | rep stosw", xt, 72, 14},
	} {
		var took [2]Clocks
		for i := range took {
			r := load(t, tt.config, strings.ReplaceAll(tt.pass, "#", fmt.Sprint(passes*(i+1)))+"| hlt")
			if tt.refresh != 0 {
				r.refreshEvery(origin, tt.refresh)
			}
			took[i] = r.toHalt(t).now
		}
		if got := float64(took[1]-took[0]) / passes; got < tt.want-0.01 || got > tt.want+0.01 {
			t.Errorf("%s: %.3f clocks, want %g", tt.name, got, tt.want)
		}
	}
}

func TestWaitStates(t *testing.T) {
	r := load(t, xt, "in ax,40h | out 40h,al | mov ax,0B800h | mov ds,ax | mov [0],ax | mov al,[0] | hlt")
	r.videoWait = func(at Clocks) Clocks { return 3 + at%5 }
	r.toHalt(t)
	for _, e := range slices.Concat(r.cycles(readPort), r.cycles(writePort)) {
		if length := e.end + 2 - e.at; length != 5 {
			t.Errorf("a port's cycle takes %d clocks, want 5", length)
		}
	}
	writes, read := r.cycles(writeMemory), r.cycles(readMemory)[0]
	// The card is asked in T3, and each cycle after it is held up by what it says.
	if want := writes[0].at + 4 + r.videoWait(writes[0].at+2); writes[0].addr != videoAt || writes[1].at != want {
		t.Errorf("the second byte starts at %d, want %d", writes[1].at, want)
	}
	if opcode := r.events[slices.Index(r.events, read)+1:]; opcode[len(opcode)-1].at < read.at+3+r.videoWait(read.at+2) {
		t.Errorf("the CPU went on before the card had answered")
	}
}

// Programs tell the two chips apart by writing to the fifth byte ahead.
func TestAWriteDoesNotReachTheQueue(t *testing.T) {
	for chip, length := range map[Chip]int{Intel8088: 4, Intel8086: 6} {
		r := load(t, Config{Chip: chip}, "mov al,90h | mov di,last | mov cx,8 | std | nop | rep stosb | times 7 inc dx | last: inc dx | hlt")
		if got := int(r.toHalt(t).Reg[x86.DX]); got != length {
			t.Errorf("%d instructions ran from a queue of %d", got, length)
		}
	}
}

func TestWhereAnInterruptIsTaken(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		at         Clocks // 0 is from the start
		want       uint16 // the offset that it returns to
	}{
		{"STI lets one more instruction run", "sti | nop | nop", 0, 0x102},
		{"and so does a load of SS", "sti | mov ss,ax | nop | nop", 0, 0x104},
		{"or of any other segment", "sti | pop es | nop | nop", 0, 0x103},
		{"never after a prefix", "sti | times 40 db 26h | nop | nop", origin + 50, 0x12A},
		{"HLT returns to what follows", "sti | hlt | nop", 5000, 0x102},
		{"a REP returns to its last prefix", "mov cx,900 | sti | db 0F3h, 26h | lodsb", 5000, 0x105},
	} {
		r := load(t, xt, tt.text)
		r.interruptAt = tt.at
		if got := r.toHalt(t).returnOffset(); got != tt.want || r.IP != handlerAt+1 {
			t.Errorf("%s: it returns to %X, want %X", tt.name, got, tt.want)
		}
	}
}

func TestAnInterruptStartsOnItsClock(t *testing.T) {
	// The opcode's two clocks pass, and a request on an idle bus takes three more.
	for at := Clocks(5000); at < 5004; at++ {
		r := load(t, xt, "sti | aam | hlt")
		r.interruptAt = at
		acks := r.toHalt(t).cycles(interruptIn)
		if len(acks) != 2 || acks[0].at != at+5 || acks[1].at != at+9 {
			t.Errorf("INTR at %d gives the cycles %v", at, acks)
		}
	}
	// A REP STOSB looks once in each element, which is 10 clocks.
	counts := map[Clocks]int{}
	for at := Clocks(5000); at < 5020; at++ {
		r := load(t, xt, "mov cx,900 | mov di,8000h | sti | rep stosb")
		r.interruptAt = at
		counts[r.toHalt(t).cycles(interruptIn)[0].at-at]++
		if done := r.Reg[x86.DI] - 0x8000; done+r.Reg[x86.CX] != 900 {
			t.Errorf("%d bytes are stored and %d are left, of 900", done, r.Reg[x86.CX])
		}
	}
	if len(counts) != 10 {
		t.Errorf("a REP STOSB answers after %v clocks, want ten different delays", counts)
	}
}

// The next opcode is read before the write reaches the port, if it is in the queue.
func TestAnInterruptThatAnOUTCausesWaitsForAnInstruction(t *testing.T) {
	r := load(t, xt, "sti | aam | out 21h,al | inc bx | inc bx")
	r.out = func(uint16, byte) { r.INTR = true }
	if got := r.toHalt(t).Reg[x86.BX]; got != 1 {
		t.Errorf("%d instructions ran after the OUT, want 1", got)
	}
}

func TestTheTrapFlag(t *testing.T) {
	const setTF = "mov ax,100h | push ax | popf |" // five bytes
	for text, want := range map[string]uint16{
		"nop | nop":                   0x106,
		"mov ss,ax | nop | nop":       0x108,
		"es nop | nop":                0x107,
		"rep lodsb | nop":             0x107,
		"int 21h":                     handlerAt,
		"times 20 db 26h | nop | nop": 0x11A,
	} {
		if got := load(t, xt, setTF+text).toHalt(t).returnOffset(); got != want {
			t.Errorf("%s: the trap returns to %X, want %X", text, got, want)
		}
	}
}

func TestWhatIsNotedAndRefused(t *testing.T) {
	r := load(t, xt, "nop | db 66h, 0 | db 60h, 0 | fninit | fadd st0,st1 | db 0F1h | nop | db 0FEh, 0D0h")
	stop := r.runTo(5000)
	var got []uint16
	for _, first := range []func() (uint16, uint16, bool){r.FirstLater, r.First80186, r.FirstFPU} {
		_, ip, _ := first()
		got = append(got, ip)
	}
	if want := []uint16{0x101, 0x103, 0x107}; !slices.Equal(got, want) {
		t.Errorf("noted %X, want %X", got, want)
	}
	if stop != x86.StopUnsupported || r.IP != 0x10B || r.Instructions != 6 || r.Unsupported().What != "undefined instruction FE /2" {
		t.Errorf("stopped with %d at %X after %d instructions: %s", stop, r.IP, r.Instructions, r.Unsupported().What)
	}
	r = load(t, xt, "nop | db 0F1h | nop")
	if r.TrapFrom = codeSegment << 4; r.runTo(5000) != x86.StopTrap || r.IP != 0x102 {
		t.Errorf("the trap opcode left IP at %X", r.IP)
	}
}

// FuzzPausesAndCopies runs any bytes at once, and again in short slices that each
// go on in a copy of the core. Both must end, and put the same on the bus.
func FuzzPausesAndCopies(f *testing.F) {
	random := rand.New(rand.NewPCG(8088, 8086))
	for range 40 {
		code := make([]byte, 300)
		for i := range code {
			code[i] = byte(random.Uint32())
		}
		f.Add(code, random.Uint32())
	}
	f.Add(slices.Repeat([]byte{0x26}, 1<<16), uint32(0))
	f.Add([]byte{0xFB, 0x49, 0xF0, 0xF3, 0xA5, 0xE6, 0, 0xEB, 0xF7}, uint32(1))
	f.Fuzz(func(t *testing.T, code []byte, seed uint32) {
		const end, longestInstruction = 20_000, 10_000
		start := func() *rig {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			r := loadCode(Config{Chip(seed & 1), clock.Rate{}, Clocks(random.IntN(3)), 1, Clocks(random.IntN(20))}, code[:min(len(code), 1<<16)])
			copy(r.memory.Bytes()[codeSegment<<4:][:0x100], code)
			r.memory.Poke(handlerAt, 0xCF)
			r.SetFlags(uint16(seed >> 8))
			r.refreshEvery(origin, Clocks(random.IntN(100)))
			r.interruptAt, r.videoWait = Clocks(random.IntN(end/4)), func(at Clocks) Clocks { return at % 7 }
			return r
		}
		whole, sliced := start(), start()
		want := whole.runTo(end)
		random, got := rand.New(rand.NewPCG(uint64(seed), 1)), x86.StopDeadline
		for got == x86.StopDeadline && sliced.present() < end {
			sliced.Core = sliced.Copy(sliced.memory, sliced).(*Core)
			got = sliced.runTo(min(end, sliced.present()+1+Clocks(random.IntN(30))))
		}
		if whole.present() > end+longestInstruction {
			t.Errorf("a run to %d went on until %d", end, whole.present())
		}
		if got != want || sliced.State() != whole.State() || sliced.Elapsed != whole.Elapsed || !slices.Equal(sliced.events, whole.events) {
			t.Errorf("in slices it stops with %d at %d: %+v\nat once with %d at %d: %+v",
				got, sliced.present(), sliced.State(), want, whole.present(), whole.State())
		}
	})
}
