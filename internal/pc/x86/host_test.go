//go:build linux && amd64

package x86

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit/nasm"
)

// There is no recorded set for the 386, but the host is a real chip. The same
// lines are assembled for it and for us, and run on the same seeded operands.

// A trial's values: EAX, ECX, EDX, EBX, the doubleword that EDI points at, and the flags.
type values [6]uint32

const (
	flagsAt  = 5
	allFlags = FlagCF | FlagPF | FlagAF | FlagZF | FlagSF | FlagOF
)

// A probe is some instructions, with semicolons between, and the flags that they define.
type probe struct {
	text    string
	defined uint32
}

func probes() (all []probe) {
	for _, r := range []*strings.Replacer{
		strings.NewReplacer("$a", "al", "$b", "bh", "$d", "ah", "$m", "byte [edi]", "$i", "0x9C", "$t", "7", "$h", "0x80"),
		strings.NewReplacer("$a", "ax", "$b", "bx", "$d", "dx", "$m", "word [edi]", "$i", "0x9C37", "$t", "15", "$h", "0x8000"),
		strings.NewReplacer("$a", "eax", "$b", "ebx", "$d", "edx", "$m", "dword [edi]", "$i", "0x9C37A501", "$t", "31", "$h", "0x80000000"),
	} {
		add := func(defined uint32, operations string, forms ...string) {
			for _, operation := range strings.Fields(operations) {
				for _, form := range forms {
					all = append(all, probe{r.Replace(strings.ReplaceAll(form, "@", operation)), defined})
				}
			}
		}
		binary := []string{"@ $a,$b", "@ $b,$m", "@ $m,$b", "@ $a,$i", "@ $b,-3", "@ $m,$i"}
		add(allFlags, "add adc sub sbb cmp mov", binary...)
		add(allFlags&^FlagAF, "and or xor test", binary...)
		add(allFlags, "inc dec neg not", "@ $b", "@ $m")
		add(allFlags, "xchg xadd cmpxchg", "@ $b,$d", "@ $m,$b", "@ $b,$b")
		add(FlagCF|FlagOF, "mul imul", "@ $b", "@ $m")
		add(0, "div", "shr $d,1;or $b,$h;@ $b", "mov $d,0;or $m,1;@ $m")
		add(0, "idiv", "sar $d,3;and $m,~$h;or $m,$h/2;@ $m", "sar $d,3;and $b,$h/2-1;or $b,$h;@ $b")
		add(allFlags, "rol ror rcl rcr", "@ $b,1", "@ $m,1")
		add(allFlags&^FlagOF, "rol ror rcl rcr", "@ $b,cl", "@ $m,5")
		add(allFlags&^FlagAF, "shl shr sar", "@ $b,1", "@ $m,1")
		add(allFlags&^(FlagAF|FlagOF), "shl shr sar", "and cl,$t;@ $b,cl", "@ $m,5")
		add(FlagSF|FlagZF|FlagPF, "shl shr sar", "@ $b,cl")
		if r.Replace("$a") == "al" {
			add(allFlags, "o no b ae e ne be a s ns p np l ge le g", "set@ bh", "cmp eax,ebx;set@ $m")
			continue
		}
		add(FlagCF|FlagOF, "imul", "@ $b,$d", "@ $b,$m,$i", "@ $b,$d,-7")
		add(allFlags&^FlagAF, "shld shrd", "@ $b,$d,1")
		add(allFlags&^(FlagAF|FlagOF), "shld shrd", "and cl,$t;@ $b,$d,cl", "@ $m,$d,11")
		add(FlagCF|FlagZF, "bt bts btr btc", "@ $b,$d", "@ $m,45", "and edx,31;@ $m,$d")
		add(FlagZF, "bsf bsr", "@ $b,$d", "@ $b,$m")
		add(allFlags, "movzx movsx", "@ $b,dh", "@ $b,byte [edi]", "@ ebx,dx", "@ ebx,word [edi]")
		add(allFlags, "lea", "@ $b,[eax+edx*8-5]", "@ $b,[ecx*4+0x12345678]", "@ $b,[ebx+ecx]")
	}
	return append(all, probe{"cbw", allFlags}, probe{"cwde", allFlags}, probe{"cwd", allFlags}, probe{"cdq", allFlags}, probe{"bswap ebx", allFlags})
}

// hostProgram is a whole Linux executable, which runs each probe on each trial and prints the values after.
const hostProgram = `bits 64
org 0x400000
start: db 0x7F,"ELF",2,1,1,0,0,0,0,0,0,0,0,0
	dw 2,62,1,0
	dq main,64,0
	dw 0,0,64,56,1,0,0,0
	dd 1,7
	dq 0,start,start,results-start,results-start+SIZE,4096
trials: dd TRIALS
main: mov r8d,results
%macro probe 1+
	mov esi,trials
%%next: mov eax,[rsi+16]
	lea edi,[r8+16]
	mov [rdi],eax
	mov eax,[rsi+20]
	push rax
	popfq
	mov eax,[rsi]
	mov ecx,[rsi+4]
	mov edx,[rsi+8]
	mov ebx,[rsi+12]
	%1
	pushfq
	mov [r8],eax
	mov [r8+4],ecx
	mov [r8+8],edx
	mov [r8+12],ebx
	pop rax
	mov [r8+20],eax
	add r8,24
	add esi,24
	cmp esi,main
	jb %%next
%endmacro
PROBES
	mov eax,1 ; write
	mov edi,1
	mov esi,results
	mov edx,SIZE
	syscall
	mov eax,60 ; exit
	xor edi,edi
	syscall
	align 4096
results:
`

func assemble(t *testing.T, text string) []byte {
	t.Helper()
	source := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(source, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return nasm.File(t, source)
}

func runOnHost(t *testing.T, probes []probe, trials []values) []values {
	t.Helper()
	var calls strings.Builder
	for i, p := range probes {
		fmt.Fprintf(&calls, "%%macro body%d 0\n%s\n%%endmacro\nprobe body%[1]d\n", i, strings.ReplaceAll(p.text, ";", "\n"))
	}
	results := make([]values, len(probes)*len(trials))
	numbers := strings.Join(strings.FieldsFunc(fmt.Sprint(trials), func(r rune) bool { return r < '0' || r > '9' }), ",")
	text := strings.NewReplacer("TRIALS", numbers, "PROBES", calls.String(), "SIZE", fmt.Sprint(binary.Size(results))).Replace(hostProgram)
	program := filepath.Join(t.TempDir(), "program")
	if err := os.WriteFile(program, assemble(t, text), 0o700); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), program).Output()
	if err == nil {
		_, err = binary.Decode(out, binary.LittleEndian, results)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// operand is noise, with many of the values at which carries and signs change.
func operand(random *rand.Rand) uint32 {
	edges := []uint32{0, 1, 0x7F, 0x80, 0xFF, 0x7F00, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF}
	if random.IntN(3) == 0 {
		return edges[random.IntN(len(edges))]
	}
	return random.Uint32() >> random.IntN(2) >> (random.IntN(4) / 3 * random.IntN(32))
}

func TestResultsAgreeWithTheHostsCPU(t *testing.T) {
	const slot, cell = 32, dataAt + 0x200
	random, trials := rand.New(rand.NewPCG(386, 486)), make([]values, 300)
	for i := range trials {
		trials[i] = values{operand(random), operand(random), operand(random), operand(random), operand(random), random.Uint32() & allFlags}
	}
	all := probes()
	want := runOnHost(t, all, trials)
	t.Logf("%d forms, %d cases", len(all), len(want))

	// The common forms run in line, but in the last pass by their handlers.
	for pass, pointer := range []string{"[di]", "[edi]", "[edi]"} {
		var text strings.Builder
		for _, p := range all {
			fmt.Fprintf(&text, "%s\nhlt\nalign %d\n", strings.NewReplacer(";", "\n", "[edi]", pointer).Replace(p.text), slot)
		}
		c := boot(I80486, assemble(t, text.String())...)
		c.Deadline, c.Disabled = 1<<60, Shortcuts(pass/2)*Predecode
		for i, p := range all {
			for j, given := range trials {
				for n, v := range given[:4] {
					c.setRegister(uint8(n), v, dwordWide)
				}
				c.IP, c.Reg[DI], c.Halted = uint16(i*slot), cell-dataAt, false
				c.setDwordAt(cell, given[4])
				c.SetFlags(uint16(given[flagsAt]))
				c.Run()
				got := values{c.dword(AX), c.dword(CX), c.dword(DX), c.dword(BX), c.dwordAt(cell), c.eflags() & p.defined}
				want := want[i*len(trials)+j]
				if want[flagsAt] &= p.defined; got != want {
					t.Errorf("%s with %s, from %X:\n got %X\nwant %X", p.text, pointer, given, got, want)
					break
				}
			}
		}
	}
}
