package check_test

import (
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

func TestAStuckProgramIsPlacedAndExplained(t *testing.T) {
	const tick = "push 40h; pop es; mov ax,[es:6Ch]; again: cmp ax,[es:6Ch]; je again; int 20h"
	for _, tt := range []struct {
		name, source, address, waitsFor, inLoop string
		forInput                                bool
	}{
		{"a jump to itself", "nop; jmp $", "0800:0101", "nothing", "jmp 0x0101", false},
		{"halted for good", "cli; hlt", "0800:0101", "interrupts are off", "hlt", false},
		{"a tick with interrupts off", "cli;" + tick, "0800:0108", "0040:006C to change, but interrupts are off", "cmp ax", false},
		{"a tick that is masked", "mov al,1; out 21h,al;" + tick, "0800:010B", "IRQ 0 is masked", "cmp ax", false},
		{"a stopped timer", "mov al,30h; out 43h,al; mov cx,100; loop $;" + tick, "0800:0110", "counter 0 has stopped", "cmp ax", false},
		{"a count that has passed", "push 40h; pop es; mov ax,-3; again: cmp ax,[es:6Ch]; jne again", "0800:0106", "a value that it passed 6 ticks ago", "jnz 0x0106", false},
		{"a flag that nobody sets", "again: cmp byte [flag],0; je again; ret; flag: db 0", "0800:0100", "change the memory at 0800:0108", "cmp byte", false},
		{"a port that never changes", "mov dx,2F8h; again: in al,dx; test al,1; jnz again", "0800:0104", "a port", "in al, dx", false},
		{"a key from the BIOS", "mov ah,0; int 16h; ret", "0800:0102", "input", "int 0x16", true},
		{"a key from DOS, polled", "again: mov ah,0Bh; int 21h; test al,al; jz again; ret", "0800:0104", "input", "int 0x21", true},
		{"a pause that ends", "push 40h; pop es; again: cmp word [es:6Ch],100; jb again; ret", "", "", "", false},
		{"a game that shows nothing", "again: hlt; inc bx; test bl,7; jnz again; inc dx; jmp again", "", "", "", false},
		{"a long sum", "again: add eax,1; jnc again; ret", "", "", "", false},
		{"a loop that draws", "push 0B800h; pop es; again: hlt; inc word [es:0]; jmp again", "", "", "", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			m, err := run.New(dostest.On(t, "386"), com(t, "org 100h; cpu 386;"+tt.source))
			if err != nil {
				t.Fatal(err)
			}
			m.RunUntil(200 * time.Millisecond) // three ticks
			switch s := check.FindStall(m); {
			case s == nil && tt.address == "":
			case s == nil:
				t.Error("it is not found to be stuck")
			case s.Address != tt.address || !strings.Contains(s.WaitsFor, tt.waitsFor) || !strings.Contains(strings.Join(s.Loop, "\n"), tt.inLoop) || s.ForInput != tt.forInput:
				t.Errorf("%+v", *s)
			}
		})
	}
}
