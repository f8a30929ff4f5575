package dos_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

const patience = 10 * time.Second

var fastMachines = []string{"386", "486", "pentium"}

// program assembles a test that can use the macros of show.inc.
func program(t *testing.T, source string) *dos.File {
	t.Helper()
	return dostest.File(t, "test.com", dostest.Assemble(t, `%include "show.inc";`+source+";exit"))
}

// printed returns the output of a run, which must have ended by itself.
func printed(t *testing.T, m *run.Machine) string {
	t.Helper()
	status := m.Status().DOS
	if m.Err() != nil || !status.Exited {
		t.Errorf("it did not exit (error %v), having printed %q", m.Err(), status.Output)
	}
	return string(status.Output)
}

func outputOf(t *testing.T, file *dos.File, settings run.Settings, keys string) string {
	t.Helper()
	return strings.TrimSuffix(printed(t, dostest.Run(t, run.DOS(file), settings, keys, patience)), " ")
}

// The probes' expected text is what the chip, BIOS and DOS documentation implies.
func TestProbes(t *testing.T) { dostest.Probes(t, "testdata/probes", 15, fastMachines...) }

func TestMoreProbes(t *testing.T) {
	const (
		counter = "jmp go; n: dw 0; h: inc word [cs:n]; push ax; mov al,20h; out 20h,al; pop ax; iret; go: hlt; vector 8,h;"
		wait    = "mov ah,86h; int 15h;" // CX:DX microseconds
		irr     = "mov al,0Ah; out 20h,al; in al,20h; xor ah,ah; show ax"
		ms200   = "mov cx,3; mov dx,0D40h;" + wait
	)
	for _, tt := range []struct{ name, source, want string }{
		{"mode 0 interrupts once", counter + "mov al,30h; out 43h,al; mov al,0; out 40h,al; mov al,10h; out 40h,al;" + ms200 + "show [n]", "0001"},
		{"a control word alone stops the tick", counter + "mov al,36h; out 43h,al;" + ms200 + "show [n]", "0000"},
		// 200.2 ms holds 20 periods of 11932 pulses.
		{"mode 7 is mode 3", counter + "mov al,3Eh; out 43h,al; mov al,9Ch; out 40h,al; mov al,2Eh; out 40h,al;" + ms200 + "show [n]", "0014"},
		// The BCD count 0000 is 10000 pulses, of which 200.2 ms holds 23.9.
		{"a BCD count", counter + "mov al,35h; out 43h,al; xor al,al; out 40h,al; out 40h,al;" + ms200 + "show [n]", "0017"},
		{"read-back gives the BIOS's control word, with OUT high", "hlt; mov al,0E2h; out 43h,al; in al,40h; xor ah,ah; show ax", "00B6"},
		// OUT is high 66 ms from the start, and low at 200.
		{"a masked tick waits in the IRR", "mov al,0FDh; out 21h,al; mov cx,1; xor dx,dx;" + wait + irr, "0001"},
		{"but only while OUT stays high", "mov al,0FDh; out 21h,al;" + ms200 + irr, "0000"},
		{"a handler finds its IRQ in the ISR", "vector 1Ch,h; hlt; xor ah,ah; mov al,[n]; show ax; exit;" +
			"h: mov al,0Bh; out 20h,al; in al,20h; mov [cs:n],al; iret; n: db 0", "0001"},
		{"a tick interrupts a REP", "vector 1Ch,h; mov ax,5000h; mov es,ax; l: mov cx,0FFFFh; rep stosb; cmp word [n],0; je l; show cx; exit;" +
			"h: mov [cs:n],cx; iret; n: dw 0", "0000"},
		{"the trap flag steps", "vector 1,h; pushf; pushf; pop ax; or ah,1; push ax; popf; nop; nop; nop; popf; show [n]; exit;" +
			"h: inc word [cs:n]; iret; n: dw 0", "0004"},
		{"a hooked divide error points at the DIV", "vector 0,h; xor bx,bx; d: div bx; h: pop ax; sub ax,d; show ax", "0000"},
		{"the motor count runs down", "mov ax,40h; mov es,ax; hlt; mov byte [es:40h],9; hlt; hlt; mov al,[es:40h]; cbw; show ax", "0007"},
		{"the battery clock ignores the tick count", "mov cx,5; mov ah,1; int 1Ah; mov cx,20h;" + wait + "mov ah,2; int 1Ah; show cx,dx", "0000 0200"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			file := program(t, tt.source)
			for _, model := range fastMachines {
				if got := outputOf(t, file, dostest.On(t, model), ""); got != tt.want {
					t.Errorf("on the %s: got %q, want %q", model, got, tt.want)
				}
			}
		})
	}
}

func TestTimerMovesBetweenInstructions(t *testing.T) {
	file := program(t, "cli; mov al,34h; out 43h,al; xor al,al; out 40h,al; out 40h,al;"+
		"call latch0; mov si,ax; call latch0; sub si,ax;"+
		"call latch0; mov di,ax; times 100 nop; call latch0; sub di,ax; sub di,si; show di")
	// In pulses of 838 ns: a NOP takes 3 clocks, 3, 1 and half of one. The 286 loses 1 in 19 to
	// refresh, and the others fetch three lines into their caches, in 32, 48 and 8 clocks each.
	for model, want := range map[string]float64{"286": 47.2, "386": 14.3, "486": 4.4, "pentium": 0.9} {
		var got int16
		if _, err := fmt.Sscanf(outputOf(t, file, dostest.On(t, model), ""), "%X", &got); err != nil || float64(got) < want-2 || float64(got) > want+2 {
			t.Errorf("on the %s 100 NOPs took %d pulses (%v), want %g", model, got, err, want)
		}
	}
}

// A delay is calibrated by counting loops in a tick, and dividing by 55 for a
// millisecond. The quotient overflows from 55 x 65536 = 3,604,480 loops.
func TestCalibrationOverflows(t *testing.T) {
	const divide = "mov cx,55; div cx; show ax"
	overflows := func(source string, settings run.Settings) bool {
		m := dostest.Run(t, run.DOS(program(t, source)), settings, "", patience)
		_, failed := errors.AsType[dos.OverflowError](m.Err())
		if said := strings.Contains(string(m.Status().DOS.Output), "Divide overflow"); said != failed {
			t.Errorf("error %v, but output %q", m.Err(), m.Status().DOS.Output)
		}
		return failed
	}
	if usual := run.Defaults(); overflows("mov dx,54; mov ax,0FFFFh;"+divide, usual) || !overflows("mov dx,55; xor ax,ax;"+divide, usual) {
		t.Error("the limit is not 3,604,480")
	}
	// A lap takes a Pentium 5 clocks (ADD, ADC, a prefix, and 2 for CMP with JE), so the limit is at 328 MHz.
	const count = "mov ax,40h; mov es,ax; hlt; mov bx,[es:6Ch]; xor ax,ax; cwd; l: add ax,1; adc dx,0; cmp bx,[es:6Ch]; je l;"
	for mhz, want := range map[float64]bool{325: false, 331: true} {
		settings := dostest.On(t, "pentium")
		settings.Model, _ = settings.Model.WithMHz(mhz)
		if got := overflows(count+divide, settings); got != want {
			t.Errorf("at %g MHz: overflow %v, want %v", mhz, got, want)
		}
	}
}
