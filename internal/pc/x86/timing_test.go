package x86

import (
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
)

// clocksFor returns what each further copy of some instructions adds, in hundredths of a clock, once they are in the cache.
func clocksFor(t *testing.T, model Model, timing Timing, text string) clock.Picos {
	t.Helper()
	run := func(copies string) clock.Picos {
		c := program(t, model, "%rep "+copies, strings.ReplaceAll(text, ";", "\n"), "%endrep")
		timing.Clock = 1 // too short to be stretched by refresh
		c.SetModel(model, timing)
		c.MapDevice(videoFrom, videoTo)
		for range 2 {
			c.IP, c.Halted, c.Elapsed, c.Reg = 0x100, false, 0, [8]uint16{SP: stackTop}
			expect(t, text, c.Run(), StopHalt)
		}
		return c.Elapsed
	}
	return run("120") - run("20")
}

// The counts are Intel's, and those that Michael Abrash measured for his Graphics Programming Black Book.
func TestClocks(t *testing.T) {
	at, sx, dx := Timing{BusBits: 16, WaitStates: 1}, Timing{BusBits: 16}, Timing{BusBits: 32}
	video := Timing{BusBits: 32, Card: Card{Bits: 16, Read: 50, Write: 20}}
	for _, tt := range []struct {
		name   string
		model  Model
		timing Timing
		text   string
		want   clock.Picos
	}{
		{"a 286 fetches a word in 3 clocks", I80286, at, "add dx,100h", 600},
		{"MUL hides the fetching", I80286, at, "mul bx", 2100},
		{"a shift takes a clock for each bit", I80286, at, "shl ax,7", 1200},
		{"a 386DX is not held up by fetching", I80386, dx, "add edx,12345678h", 400},
		{"a 386SX is", I80386, sx, "add edx,12345678h", 700},
		{"a 386 multiplies by 0 quickly", I80386, dx, "mul bx", 900},
		{"and by FFFFh slowly", I80386, dx, "or bx,-1;mul bx", 200 + 2200},
		{"a 486 takes a clock", I80486, dx, "mov ax,[bx]", 100},
		{"one more for a prefix", I80486, dx, "mov ax,[es:bx]", 200},
		{"unless the one before takes two", I80486, dx, "add eax,[si];adc eax,0", 300 + 100},
		{"one more for two registers", I80486, dx, "mov ax,[bx+si]", 200},
		{"two more for a pointer just loaded", I80486, dx, "mov bx,0;mov ax,[bx]", 400},
		{"one more with a clock between", I80486, dx, "mov bx,0;inc dx;mov ax,[bx]", 400},
		{"none with two", I80486, dx, "mov bx,0;inc dx;dec cx;mov ax,[bx]", 400},
		{"none between pushes and pops", I80486, dx, "push ax;pop ax", 200},
		{"one for a word after its byte", I80486, dx, "mov al,1;add cx,ax", 300},
		{"one two clocks after any byte", I80486, dx, "mov dl,cl;nop;mov ax,[bx]", 400},
		{"none one clock after", I80486, dx, "mov dl,cl;mov ax,[bx]", 200},
		{"two after two bytes", I80486, dx, "mov bl,al;mov cl,3;mov dx,[si]", 500},
		{"two for a byte between a pointer's load and its use", I80486, dx, "mov bx,0;mov cl,al;mov ax,[bx]", 500},
		{"Mathisen's word counter", I80486, dx, "mov di,[bp+2];mov bl,[di];add dx,[bx+8000h]", 800},
		{"and with two lines swapped", I80486, dx, "mov bl,[di];mov di,[bp+2];add dx,[bx+8000h]", 500},
		{"three for a word across doublewords", I80486, dx, "mov ax,[3]", 400},
		{"none for one within", I80486, dx, "mov ax,[1]", 100},
		{"a Pentium pairs", Pentium, dx, "inc ax;inc bx", 100},
		{"but not with the first's result", Pentium, dx, "inc ax", 100},
		{"nor with two halves of a register", Pentium, dx, "inc al;inc ah", 200},
		{"nor two that need the first pipe", Pentium, dx, "shl ax,1;shl bx,1", 200},
		{"it pairs pushes", Pentium, dx, "push ax;push bx", 100},
		{"and a test with its jump", Pentium, dx, "cmp ax,1;jz $+2", 100},
		{"two changes to memory overlap by a clock", Pentium, dx, "add [bx],ax;add [si],dx", 500},
		{"a pointer just changed costs a clock", Pentium, dx, "add si,0;mov ax,[si];neg dx", 400},
		{"a prefix takes a clock", Pentium, dx, "mov eax,ebx", 200},
		{"but not after an instruction of two", Pentium, dx, "add eax,[si];adc eax,0;neg dx", 300 + 100 + 100},
		{"a word is one access to a 16-bit card", Pentium, video, "push 0A000h;pop ds;mov [0],ax", 400 + 2000},
		{"a doubleword is two", Pentium, video, "push 0A000h;pop ds;mov eax,[0]", 400 + 10000},
	} {
		expect(t, tt.name, clocksFor(t, tt.model, tt.timing, tt.text), tt.want)
	}
}

// loopClocks returns the clocks in a further 1000 passes of a loop.
func loopClocks(t *testing.T, model Model, timing Timing, lines ...string) clock.Picos {
	t.Helper()
	var took [2]clock.Picos
	for i := range took {
		c := program(t, model, lines...)
		timing.Clock = 1
		c.SetModel(model, timing)
		c.Reg[CX], c.Deadline = uint16(1000*(i+1)), 1<<40
		c.Run()
		took[i] = c.Elapsed
	}
	return took[1] - took[0]
}

func TestLoopClocks(t *testing.T) {
	at, wide := Timing{BusBits: 16, WaitStates: 1}, Timing{BusBits: 32}
	checksum := []string{"a: add eax,[si]", "adc eax,0", "add si,4", "dec cx", "jnz a"} // Abrash's listing 21.1, with its two prefixes
	for _, tt := range []struct {
		name   string
		model  Model
		timing Timing
		lines  []string
		want   clock.Picos
	}{
		{"LOOP on an AT", I80286, at, []string{"loop $"}, 12},
		{"at an odd address", I80286, at, []string{"nop", "loop $"}, 14},
		{"a Pentium's REP waits for RAM", Pentium, Timing{BusBits: 64, RAMWrite: 9}, []string{"mov di,8000h", "rep stosw"}, 9},
		{"unless it only reads", Pentium, Timing{BusBits: 64, RAMWrite: 9}, []string{"rep lodsw"}, 3},
		{"or has no such time", Pentium, Timing{BusBits: 64}, []string{"mov di,8000h", "rep stosw"}, 1},
		{"REP MOVSW on an AT", I80286, at, []string{"rep movsw"}, 6},
		{"at odd addresses", I80286, at, []string{"inc si", "inc di", "rep movsw"}, 12},
		{"LOOP on a 386", I80386, wide, []string{"loop $"}, 12},
		{"DEC and JNZ are 2 quicker", I80386, wide, []string{"a: dec cx", "jnz a"}, 10},
		{"LOOP on a 486", I80486, wide, []string{"loop $"}, 7},
		{"DEC and JNZ are 3 quicker", I80486, wide, []string{"a: dec cx", "jnz a"}, 4},
		{"a checksum on a 386", I80386, wide, checksum, 22},
		{"on a 486", I80486, wide, checksum, 9},
		{"on a Pentium", Pentium, wide, checksum, 5},
		{"LOOP on a Pentium", Pentium, wide, []string{"loop $"}, 5},
		{"DEC and JNZ pair", Pentium, wide, []string{"a: dec cx", "jnz a"}, 1},
		// It is taken by turns, and so guessed wrong half of the time.
		{"a jump that a Pentium cannot learn", Pentium, wide, []string{"a: xor ax,1", "jz $+2", "dec cx", "jnz a"}, 2 + mispredictClocks/2},
	} {
		expect(t, tt.name, loopClocks(t, tt.model, tt.timing, tt.lines...), 1000*tt.want)
	}
}

func TestAPentiumPaysForWritingToItsCode(t *testing.T) {
	for model, want := range map[Model]clock.Picos{I80486: 0, Pentium: 1000 * rewriteClocks} {
		patching := func(where string) clock.Picos {
			return loopClocks(t, model, Timing{BusBits: 32}, "a: inc byte [cs:"+where+"]", "b: mov al,0", "loop a")
		}
		expect(t, model.String(), patching("b+1")-patching("b+101h"), want)
	}
}

func TestCodeBeyondTheCacheIsSlower(t *testing.T) {
	const lineFill = lineBytes / 4 * (busClocks + 1) // this CPU is so fast that its board's cache is no better than RAM
	for kb, misses := range map[clock.Picos]bool{4: false, 16: true} {
		want := kb*1024 - 6 + 1 + 4 // a clock for each NOP; DEC; JNZ near, with its 0F
		if misses {
			want += kb * 1024 / lineBytes * lineFill
		}
		nops := "a: times " + map[bool]string{false: "4", true: "16"}[misses] + "*1024-6 nop"
		expect(t, nops, loopClocks(t, I80486, Timing{BusBits: 32, WaitStates: 1}, nops, "dec cx", "jnz a"), 1000*want)
	}
}
