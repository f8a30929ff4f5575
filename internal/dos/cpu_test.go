package dos_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

// Their expected text is what QEMU and Bochs print.
func TestCPUProbes(t *testing.T) { dostest.Probes(t, "testdata/cpu", 4) }

func TestTheClassicTestNamesEachCPU(t *testing.T) {
	file := dostest.File(t, "whatcpu.com", nasm.File(t, "testdata/cpu/whatcpu.asm"))
	for model, want := range map[string]string{"xt": "8086", "286": "286", "386": "386", "486": "486", "pentium": "586"} {
		if got := outputOf(t, file, dostest.On(t, model), ""); !strings.HasSuffix(strings.TrimSpace(got), "cpu: "+want) {
			t.Errorf("on the %s it printed\n%s", model, got)
		}
	}
}

func TestAProgramThatHandlesINT6GetsIt(t *testing.T) {
	file := program(t, "cpu 586; mov ax,2506h; mov dx,h; int 21h; mov cx,1; bswap ebx; back: show cx; jmp over; h: add sp,6; inc cx; jmp back; over:")
	for model, want := range map[string]string{"286": "0002", "386": "0002", "486": "0001"} {
		if got := strings.TrimSpace(outputOf(t, file, dostest.On(t, model), "")); got != want {
			t.Errorf("on the %s it printed %s, want %s", model, got, want)
		}
	}
}

func TestTheTimeStampCountsClocks(t *testing.T) {
	file := program(t, "cpu 586; hlt; rdtsc; mov ebx,eax; hlt; rdtsc; sub eax,ebx; shr eax,8; show ax")
	const want = 100_000_000 * 65536 * 88 / 105_000_000 >> 8 // a tick at 100 MHz
	var got int
	if _, err := fmt.Sscanf(outputOf(t, file, dostest.On(t, "pentium"), ""), "%X", &got); err != nil || got < want-2 || got > want+2 {
		t.Errorf("got %d (%v), want %d", got, err, want)
	}
}

func TestWarningsNameTheInstruction(t *testing.T) {
	for _, tt := range []struct{ model, source, want string }{
		{"xt", "mov eax,1; times 9 nop; ret", "at 0800:0100 as something else: use --machine 386"},
		// 0F is POP CS, so these run the interrupt table as code, which writes over them.
		{"xt", "movzx ax,bl; ret", "at 0800:0100 as something else: use --machine 386"},
		{"xt", "cpu 586; cpuid; ret", "at 0800:0100 as something else: use --machine pentium"},
		{"xt", "cpu 686; cmovz ax,bx; ret", "at 0800:0100 as something else: no machine here has it"},
		{"xt", "mov fs,ax; ret", "at 0800:0100 as something else: use --machine 386"},
		{"486", "fld1; fld1; ret", "the coprocessor instruction at 0800:0100 did nothing"},
		{"286", "mov ax,[0FFFFh]; ret", "at 0800:0100 ran over the end of a segment"},
	} {
		m := dostest.Run(t, run.DOS(dostest.File(t, "a.com", dostest.Assemble(t, tt.source))), dostest.On(t, tt.model), "", patience/100)
		if got := m.Summary().Warning; got == nil || !strings.Contains(*got, tt.want) {
			t.Errorf("%s on the %s: got no warning that says %q", tt.source, tt.model, tt.want)
		}
	}
}
