package x86

import (
	"bytes"
	"testing"

	"github.com/retro/retro/internal/testkit/nasm"
)

// program returns a core about to run some lines of assembler, which start at offset 100h.
func program(t *testing.T, model Model, lines ...string) *Fast {
	t.Helper()
	text := ""
	for _, line := range lines {
		text += line + "\n"
	}
	c := boot(model)
	load(c, codeAt+0x100, nasm.COM(t, text+"hlt")...)
	c.IP = 0x100
	return c
}

// withoutHandlers makes the ROM of the test machine's handlers.
func withoutHandlers(c *Fast) *Fast {
	c.TrapFrom = handlerSegment << 4
	return c
}

func TestAnInstructionThatTheCPULacksFaultsOrIsNamed(t *testing.T) {
	for _, tt := range []struct {
		model Model
		code  string
		want  Refusal
	}{
		{I80286, "\x0F\xB6\xC3", Refusal{"386 instruction 0F B6", TooNew, I80386}},
		{I80286, "\xF3\x66\xA5", Refusal{"386 instruction 66 (32-bit prefix)", TooNew, I80386}},
		{I80286, "\x64\xA0", Refusal{"386 instruction 64 (FS or GS prefix)", TooNew, I80386}},
		{I80286, "\x8E\xE0", Refusal{"386 instruction 8E /4 (FS or GS)", TooNew, I80386}},
		{I80286, "\x0F\xC8", Refusal{"486 instruction 0F C8", TooNew, I80486}},
		{I80386, "\x0F\xC1\xC0", Refusal{"486 instruction 0F C1", TooNew, I80486}},
		{I80386, "\x0F\x01\x3F", Refusal{"486 instruction 0F 01", TooNew, I80486}},
		{I80486, "\x0F\xA2", Refusal{"Pentium instruction 0F A2", TooNew, Pentium}},
		{I80486, "\x0F\x31", Refusal{"Pentium instruction 0F 31", TooNew, Pentium}},
		{Pentium, "\x0F\x44\xC0", Refusal{What: "instruction 0F 44", Cause: AfterPentium}},
		{Pentium, "\x63\xC0", Refusal{What: "protected-mode instruction 63", Cause: ProtectedMode}},
		{I80286, "\x0F\x00\xD0", Refusal{What: "protected-mode instruction 0F 00", Cause: ProtectedMode}},
		{Pentium, "\x0F\x0B", Refusal{What: "undefined instruction 0F 0B"}},
		{I80386, "\xF0\x01\xC0", Refusal{What: "undefined instruction 01 /0"}}, // LOCK needs memory
		{I80386, "\xF0\x8B\x07", Refusal{What: "undefined instruction 8B /0"}}, // and a change to it
		{I80386, "\x8E\xC8", Refusal{What: "undefined instruction 8E /1"}},
		{I80386, "\xC6\x0F\x00", Refusal{What: "undefined instruction C6 /1"}},
		{I80486, "\x0F\x20\xE0", Refusal{What: "undefined instruction 0F 20"}}, // CR4
		{I80286, "\xF1", Refusal{What: "undefined instruction F1"}},
	} {
		t.Run(tt.want.What, func(t *testing.T) {
			code := []byte("\x90" + tt.code)
			expectHandler(t, boot(tt.model, code...), vectorInvalid, 1)
			c := withoutHandlers(boot(tt.model, code...))
			expect(t, "stop", c.Run(), StopUnsupported)
			expect(t, "refusal", c.Unsupported(), tt.want)
			expect(t, "IP", c.IP, 1)
		})
	}
}

func TestSegmentsEndAtFFFF(t *testing.T) {
	for _, tt := range []struct {
		model       Model
		setUp, last string
		vector      uint16
		wraps       bool // without a handler
	}{
		{I80286, "mov bx,-1", "mov ax,[bx]", vectorProtection, true},
		{I80286, "mov bp,-1", "mov ax,[bp]", vectorProtection, true},
		{I80386, "mov bp,-1", "mov ax,[bp]", vectorStack, true},
		{I80386, "mov bx,-3", "mov [bx],eax", vectorProtection, true},
		{I80386, "mov bx,-2", "les ax,[bx]", vectorProtection, true},
		{I80386, "mov sp,-2", "pop eax", vectorStack, true},
		{I80386, "mov di,-1", "stosw", vectorProtection, true},
		{I80386, "mov bx,-1", "pop word [bx]", vectorProtection, true},
		{I80386, "mov ebx,10000h", "mov al,[ebx]", vectorProtection, false},
		{I80386, "mov ebx,10000h", "a32 xlatb", vectorProtection, false},
		{I80486, "mov esi,10000h", "a32 lodsb", vectorProtection, false},
		{I80486, "mov eax,80000h", "bt [ebx],eax", vectorProtection, false},
		{Pentium, "mov eax,10000h", "call eax", vectorProtection, false},
		{Pentium, "push dword 10000h", "o32 ret", vectorProtection, false},
	} {
		t.Run(tt.last, func(t *testing.T) {
			c := program(t, tt.model, tt.setUp, "hlt", tt.last)
			twin := withoutHandlers(program(t, tt.model, tt.setUp, "hlt", tt.last))
			for _, c := range []*Fast{c, twin} {
				c.Run()
				c.Halted = false
			}
			want, at := c.Reg, c.IP
			want[SP] -= 6
			expectHandler(t, c, tt.vector, at)
			expect(t, "registers", c.Reg, want)

			stop := twin.Run()
			expect(t, "went on", stop == StopHalt, tt.wraps)
			expect(t, "noted", twin.firstOverrun == sighting{codeAt<<12 | address(at), true}, tt.wraps)
			expect(t, "refused", twin.Unsupported().Cause == BeyondSegment, !tt.wraps)
		})
	}
}

func TestALongREPFaultsWhereItsSegmentEnds(t *testing.T) {
	c := program(t, I80386, "mov ecx,20000h", "mov edi,0FF00h", "a32 rep stosd")
	expectHandler(t, c, vectorProtection, 0x10C)
	expect(t, "ECX and EDI", [2]uint32{c.dword(CX), c.dword(DI)}, [2]uint32{0x20000 - 0x40, 0x10000})
}

func TestInstructionsHaveALongestLength(t *testing.T) {
	for model, longest := range map[Model]int{I80286: 10, I80386: 15} {
		c := boot(model, append(bytes.Repeat([]byte{0x2E}, longest-1), incAX)...)
		c.Run()
		expect(t, "AX", c.Reg[AX], 1)
		for _, prefixes := range []int{longest, 1000} {
			expectHandler(t, boot(model, append(bytes.Repeat([]byte{0x2E}, prefixes), incAX)...), vectorProtection, 0)
		}
		c = boot(model)
		c.IP = 0xFFFF
		load(c, codeAt+0xFFFF, 0xB0) // MOV AL, with its immediate past the end
		expectHandler(t, c, vectorProtection, 0xFFFF)
	}
}

func TestProtectedModeIsRefusedWhateverIsHandled(t *testing.T) {
	for model, lines := range map[Model][]string{
		I80286: {"lgdt [0]", "smsw ax", "or al,1", "lmsw ax"},
		I80386: {"lgdt [0]", "mov eax,cr0", "or al,1", "mov cr0,eax"},
	} {
		c := program(t, model, lines...)
		expect(t, "stop", c.Run(), StopUnsupported)
		expect(t, "cause", c.Unsupported().Cause, ProtectedMode)
	}
}

func TestAProgramThatEmulatesTheCoprocessorGetsINT7(t *testing.T) {
	c := program(t, I80386, "mov al,4", "lmsw ax", "fld1")
	expectHandler(t, c, vectorNoFPU, 0x105)
	expect(t, "told that there is none", c.firstFPU.seen, false)
}

func TestLIDTMovesTheInterruptTable(t *testing.T) {
	c := program(t, I80286, "mov word [2],4", "lidt [0]", "int 8")
	expectHandler(t, c, 9, 0x10D)
}

func TestAnswersToCPUTests(t *testing.T) {
	flip := []string{"push dword 0FFFFFEFFh", "popfd", "pushfd", "pop eax"}
	for _, tt := range []struct {
		name  string
		model Model
		lines []string
		eax   uint32
	}{
		{"a 286 keeps FLAGS' top clear", I80286, []string{"push 0F000h", "popf", "pushf", "pop ax"}, 0x0002},
		{"a 386 has IOPL and NT", I80386, flip, 0x7ED7},
		{"a 486 has AC", I80486, flip, 0x4_7ED7},
		{"a Pentium has ID", Pentium, flip, 0x24_7ED7},
		{"a 286 sets SGDT's last byte", I80286, []string{"sgdt [0]", "mov al,[5]"}, 0xFF},
		{"a 386 clears it", I80386, []string{"mov byte [5],1", "sgdt [0]", "mov al,[5]"}, 0},
		{"a 286 sets the status word's spare bits", I80286, []string{"smsw ax"}, 0xFFF0},
		{"a 486's ET bit stays set", I80486, []string{"mov cr0,eax", "mov eax,cr0"}, 0x10},
		{"the vendor", Pentium, []string{"cpuid", "mov eax,ebx"}, 'G' | 'e'<<8 | 'n'<<16 | 'u'<<24},
		{"no coprocessor", Pentium, []string{"inc ax", "cpuid", "lea eax,[edx]", "and eax,11h"}, 0x10},
		{"DIV changes the flags, unlike a Cyrix's", I80486, []string{"mov al,5", "mov bl,2", "div bl", "lahf", "cmp ah,2", "setne al", "cbw"}, 1},
		{"a 386 misses one overflow of IDIV", I80386, []string{"mov ax,9C71h", "mov cl,47h", "idiv cl"}, 0xF180},
		{"CMPXCHG8B stores if equal", Pentium, []string{"mov ecx,7", "cmpxchg8b [0]", "mov eax,[4]"}, 7},
		{"and loads if not", Pentium, []string{"mov dword [0],9", "cmpxchg8b [0]"}, 9},
	} {
		c := program(t, tt.model, tt.lines...)
		expect(t, tt.name+": stop", c.Run(), StopHalt)
		expect(t, tt.name, c.dword(AX), tt.eax)
	}
}
