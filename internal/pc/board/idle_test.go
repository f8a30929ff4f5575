// These run on one goroutine at a time, and would take minutes under the race detector.

//go:build !race

package board_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

const allShortcuts = board.Predecode | board.BulkRepeat | board.DirectVideo | board.SkipWaits

const examples, cpuBound = "../../../examples/dos", "../x86/testdata/cpubound.asm"

func startProgram(t testing.TB, code []byte, model board.Model, disabled board.Shortcuts) *run.Machine {
	t.Helper()
	name := "test.com"
	if len(code) == 512 && code[510] == 0x55 {
		name = "test.img"
	}
	file, err := dos.Parse(name, code)
	if err != nil {
		t.Fatal(err)
	}
	settings := run.Defaults().WithTimeOfDay(24*time.Hour - 100*time.Millisecond)
	settings.Model = model
	m, err := run.New(settings, run.DOS(file))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	m.Board().Disable(disabled)
	return m
}

// describe gives all that the machine holds, to the picosecond.
func describe(m *run.Machine) string {
	b, memory := m.Board(), make([]byte, 0xA0000)
	for addr := range memory {
		memory[addr] = b.Memory.Peek(uint32(addr))
	}
	picture, _ := m.Picture()
	return fmt.Sprintf("at %v + %d ps after %d instructions: %+v, memory %x, picture %x, hash %x, %d ticks, timer %v, printed %q, %v",
		b.Now(), b.CPU.Elapsed%1000, b.CPU.Instructions, b.Core.State(), sha256.Sum256(memory), sha256.Sum256(picture.Pix),
		m.Hash(), b.BIOSAdvance(), b.Timer(), m.Status().DOS.Output, m.Err())
}

// compareRuns runs a program with no shortcuts, and beside it with them, paused
// at random. It presses a key now and then, and returns the share of
// instructions that were skipped.
func compareRuns(t *testing.T, code []byte, model board.Model, disabled board.Shortcuts, length time.Duration) float64 {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(len(code)), uint64(model.Hz)))
	plain, quick := startProgram(t, code, model, allShortcuts), startProgram(t, code, model, disabled)
	const looks = 4
	for look := range time.Duration(looks) {
		at := (look+1)*length/looks - time.Duration(random.Int64N(int64(time.Millisecond)))
		plain.Watch(at)
		quick.Watch(at)
		plain.RunUntil(at)
		for quick.Now() < at && !quick.Done() {
			quick.RunUntil(min(at, quick.Now()+1+time.Duration(random.Int64N(1<<random.IntN(28)))))
		}
		if got, want := describe(quick), describe(plain); got != want {
			t.Fatalf("%s with shortcuts %04b off:\n got %s\nwant %s", model.Name, disabled, got, want)
		}
		key := machine.Event{Kind: machine.SetKey, Key: keys.Space, Down: look%2 == 0}
		if err := cmp.Or(plain.Apply(key), quick.Apply(key)); err != nil {
			t.Fatal(err)
		}
	}
	return float64(quick.Board().Skipped()) / float64(quick.Board().CPU.Instructions)
}

func sources(t *testing.T, folder string, least int) []string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(folder, "*.asm")) // the pattern is well formed
	if len(names) < least {
		t.Fatalf("%d programs in %s, want at least %d", len(names), folder, least)
	}
	return names
}

func TestShortcutsChangeNothingInTheExamples(t *testing.T) {
	for _, source := range testkit.Sample(append(sources(t, examples, 6), cpuBound), 4) {
		name := strings.TrimSuffix(filepath.Base(source), ".asm")
		t.Run(name, func(t *testing.T) {
			code := nasm.File(t, source)
			for i, model := range board.Models()[:4] {
				length := 800 * time.Millisecond >> i // faster machines run more instructions in it
				compareRuns(t, code, model, 1<<i, length/2)
				skipped := compareRuns(t, code, model, 0, length)
				waits := name != "unpaced" && name != "delay" && name != "cpubound"
				if model.Name == "386" && waits != (skipped > 0.75) {
					t.Errorf("%.0f%% of the instructions were skipped", 100*skipped)
				}
			}
		})
	}
}

func TestShortcutsChangeNothingInTheProbes(t *testing.T) {
	for _, source := range testkit.Sample(sources(t, "../../dos/testdata/probes", 15), 8) {
		t.Run(filepath.Base(source), func(t *testing.T) {
			code := nasm.File(t, source)
			compareRuns(t, code, board.Models()[1], 0, 4*time.Second)
			compareRuns(t, code, board.Models()[3], 0, 60*time.Millisecond)
		})
	}
}

// Each loop has | between its lines, and is repeated for ever. Those that do
// not wait are made to look as much like waiting as they can.
var loops = []struct {
	name  string
	waits bool
	text  string
}{
	{"on the spot", true, ""},
	{"with interrupts off", true, "cli"},
	{"the count at 40:6C", true, "push ds | xor ax,ax | mov ds,ax | mov ax,[46Ch] | pop ds"},
	{"DOS time and date", true, "mov ah,2Ch | int 21h | mov ah,2Ah | int 21h"},
	{"a key from DOS", true, "mov ah,0Bh | int 21h | mov ah,6 | mov dl,0FFh | int 21h"},
	{"a key by IOCTL", true, "mov ax,4406h | xor bx,bx | int 21h"},
	{"CLOCK$", true, "jmp .o | .n: db 'CLOCK$',0 | .o: mov ax,3D00h | mov dx,.n | int 21h | mov bx,ax | .r: mov ah,3Fh | mov cx,6 | mov dx,200h | int 21h | jmp .r"},
	{"the mouse", true, "mov ax,3 | int 33h"},
	{"the mouse, through a library", true, "times 45 push ax | mov ax,3 | int 33h | times 100 nop | times 45 pop ax"},
	{"its clicks and motion", true, "mov ax,5 | xor bx,bx | int 33h | mov ax,0Bh | int 33h"},
	{"the stick's buttons", true, "mov dx,201h | in al,dx"},
	{"the keyboard's ports", true, "cli | in al,64h | mov ah,al | in al,60h"},
	{"a change that is undone", true, "inc word [200h] | dec word [200h]"},
	{"a short REP", true, "mov di,200h | mov cx,9 | rep stosb"},
	{"retrace by AND", true, "mov dx,3DAh | .a: in al,dx | and al,8 | jz .a | inc bx"},
	{"retrace or a key", true, "mov ah,1 | int 16h | mov ax,0 | mov dx,3DAh | in al,dx | and al,8 | add bl,al"},

	{"counting polls", false, "mov dx,3DAh | in al,dx | inc bx"},
	{"counting in memory", false, "add word [200h],1 | xor ax,ax"},
	{"counting blank polls", false, "mov dx,3DAh | in al,dx | and ax,1 | add [200h],ax | xor ax,ax"},
	{"longer when blank", false, "mov dx,3DAh | in al,dx | test al,1 | jz .a | nop | .a: xor al,al"},
	{"keeping the last poll", false, "mov dx,3DAh | in al,dx | mov bl,al"},
	{"two polls", false, "mov dx,3DAh | in al,dx | mov bl,al | in al,dx | xor bl,al | add cl,bl | xor bl,bl"},
	{"a word poll", false, "mov dx,3D9h | in ax,dx | and ah,8 | add bl,ah"},
	{"counting lines", false, "mov dx,3DAh | .a: in al,dx | shr al,1 | jc .a | .b: in al,dx | shr al,1 | jnc .b | inc bx"},
	{"the timer", false, "in al,40h | cmp al,2 | adc bx,0 | xor ax,ax"},
	{"the refresh bit", false, "in al,61h | and al,10h | or [200h],al | xor al,al"},
	{"the battery clock", false, "mov ah,2 | int 1Ah"},
	{"the palette", false, "mov dx,3C9h | mov al,63 | out dx,al"},
	{"flickering", false, "mov ax,0B800h | mov es,ax | not word [es:0] | not word [es:0]"},
	{"printing", false, "mov ah,6 | mov dl,13 | int 21h"},
	{"turning the date over", false, "xor ax,ax | mov ds,ax | mov byte [470h],1 | mov ah,2Ah | int 21h | cmp cx,1999 | adc bx,0 | xor cx,cx | xor dx,dx"},
	{"many midnights", false, "xor sp,sp | mov ds,sp | mov word [70h],again | mov [72h],cs | mov byte [440h],0 | mov word [46Ch],0AFh | mov word [46Eh],18h | int 8"},
}

func TestOnlyLoopsThatWaitAreSkipped(t *testing.T) {
	for _, loop := range testkit.Sample(loops, 5) {
		t.Run(loop.name, func(t *testing.T) {
			code := assembleLoop(t, "", loop.text)
			compareRuns(t, code, board.Models()[0], 0, 300*time.Millisecond)
			skipped := compareRuns(t, code, board.Models()[2], 0, 150*time.Millisecond)
			if loop.waits && skipped < 0.75 {
				t.Errorf("only %.0f%% of the instructions were skipped", 100*skipped)
			}
		})
	}
}

func TestShortcutsChangeNothingInThePlanes(t *testing.T) {
	const mode0Dh = "mov ax,0Dh | int 10h | mov ax,0A000h | mov es,ax | mov ds,ax | mov dx,3CEh"
	for name, registers := range map[string]string{
		"plain":          "mov dl,0C4h | mov ax,bp | mov al,2 | out dx,ax",
		"latches":        "mov ax,bp | and ax,100h | mov al,5 | out dx,ax",
		"any logic":      "mov ax,bp | and ax,0FF0Bh | cmp al,8 | ja .a | out dx,ax | .a:",
		"write and read": "mov ax,bp | and ax,0B00h | mov al,5 | out dx,ax | mov ax,bp | mov al,4 | out dx,ax",
	} {
		t.Run(name, func(t *testing.T) {
			code := assembleLoop(t, mode0Dh, "imul bp,bp,25173 | add bp,13849 |"+registers+`| mov ax,bp | mov di,bp | shr di,3 |
				mov cx,9 | rep stosw | lea si,[di-20] | mov cl,30 | rep movsb | mov bl,[si] | mov [di],ah | stosb |
				std | mov cl,7 | rep movsw | cld | mov si,100h | mov cl,21 | cs rep movsb | add bp,bx`)
			for _, model := range board.Models()[1:4] {
				compareRuns(t, code, model, 0, 200*time.Millisecond)
			}
		})
	}
}

func assembleLoop(t *testing.T, first, body string) []byte {
	t.Helper()
	return nasm.COM(t, strings.ReplaceAll(first+"| again: |"+body+"| jmp again", "|", "\n"))
}

// FuzzMixedLoops joins those loops' bodies, at any tick rate.
func FuzzMixedLoops(f *testing.F) {
	f.Add([]byte{3, 9}, uint16(1193), byte(2))
	f.Add([]byte{10, 2, 8}, uint16(0), byte(0))
	f.Add([]byte{1, 6, 14}, uint16(74), byte(1))
	f.Fuzz(func(t *testing.T, picks []byte, divisor uint16, model byte) {
		setDivisor, text := fmt.Sprintf("mov ax,%d | out 40h,al | mov al,ah | out 40h,al", divisor), ""
		for i, pick := range picks[:min(len(picks), 4)] {
			text += fmt.Sprintf("part%d: %s\n", i, loops[int(pick)%len(loops)].text)
		}
		compareRuns(t, assembleLoop(t, setDivisor, text), board.Models()[model%3], 0, 150*time.Millisecond)
	})
}
