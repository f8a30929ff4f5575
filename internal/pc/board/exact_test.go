//go:build !race

package board_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
)

func xtAt(t *testing.T, mhz float64) board.Model {
	t.Helper()
	model, err := board.Models()[0].WithMHz(mhz)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// runOnXT runs lines with | between them, and interrupts off, and returns the registers that they leave.
func runOnXT(t *testing.T, mhz float64, length time.Duration, text string) [8]uint16 {
	t.Helper()
	m := startProgram(t, nasm.COM(t, strings.ReplaceAll("cli |"+text+"| hlt", "|", "\n")), xtAt(t, mhz), 0)
	if m.RunUntil(length); !m.Board().CPU.Halted {
		t.Fatalf("%s: it has not ended by %v (error %v)", text, length, m.Err())
	}
	return m.Board().CPU.Reg
}

const (
	startWatch = "mov al,34h | out 43h,al | xor al,al | out 40h,al | out 40h,al |"
	readWatch  = "| mov al,0 | out 43h,al | in al,40h | mov ah,al | in al,40h | xchg al,ah | neg ax" // AX = pulses
)

func refreshCount(n int) string {
	return fmt.Sprintf("mov al,74h | out 43h,al | mov ax,%d | out 41h,al | mov al,ah | out 41h,al |", n)
}

// Code that is bound by fetching takes 8 clocks for a shift, and loses 5 or 6 to each refresh.
func TestRefreshFollowsCounter1AndTheDMAController(t *testing.T) {
	const shifts = 10_000
	for _, tt := range []struct {
		name, setUp string
		mhz         float64
		period      float64 // of the refresh, in pulses; 0 is none
	}{
		{"as the BIOS leaves it", "", 4.77, 18},
		{"a longer count", refreshCount(72), 4.77, 72},
		{"a shorter one", refreshCount(9), 4.77, 9},
		{"a new count with no control word", "mov al,36 | out 41h,al |", 4.77, 36},
		{"a control word stops the counter", "mov al,54h | out 43h,al |", 4.77, 0},
		{"mode 0 rises only once", "mov al,50h | out 43h,al | out 41h,al |", 4.77, 0},
		{"channel 0 masked", "mov al,4 | out 0Ah,al |", 4.77, 0},
		{"and opened again", "mov al,4 | out 0Ah,al | mov al,0 | out 0Ah,al |", 4.77, 18},
		{"its count runs out", "mov al,48h | out 0Bh,al | mov al,5 | out 1,al | mov al,0 | out 1,al |", 4.77, 0},
		{"a Turbo XT has the same timer, and loses as much", "", 9.54, 18},
	} {
		pulses := float64(runOnXT(t, tt.mhz, time.Second, fmt.Sprintf("%s %s times %d shr bx,1 %s", tt.setUp, startWatch, shifts, readWatch))[x86.AX])
		fetching, least, most := 2*shifts*4.77/tt.mhz, 0.0, 0.0
		if tt.period != 0 {
			least, most = pulses/tt.period*5/4, pulses/tt.period*6/4
		}
		const watch = 30 // pulses, at most
		if lost := pulses - fetching; lost < least-watch || lost > most+watch {
			t.Errorf("%s: %.0f pulses were lost to refresh, want %.0f to %.0f", tt.name, lost, least, most)
		}
	}
}

func TestDMAChannel0CountsTheRefreshes(t *testing.T) {
	const read = "| out 0Ch,al | in al,0 | mov ah,al | in al,0 | xchg al,ah |"
	r := runOnXT(t, 4.77, 2*time.Second, read+"mov bx,ax | mov cx,4000 | loop $"+read+"sub ax,bx | mov dx,ax |"+
		"in al,8 | mov bl,al | mov si,5 | again: loop $ | dec si | jnz again | in al,8")
	if moved := r[x86.DX]; moved < 1000 || moved > 1003 { // four LOOPs to a refresh
		t.Errorf("the address moved by %d, want about 1000", moved)
	}
	if before, after := r[x86.BX]&1, r[x86.AX]&1; before != 0 || after != 1 {
		t.Errorf("terminal count was %d at first and %d after 65,536 refreshes", before, after)
	}
}

// A jump to itself takes 18 clocks, and a timer pulse is four. A clock of 4,772,727 Hz would be 55 jumps out in an hour.
func TestTheCPUDoesNotDriftAgainstTheTimer(t *testing.T) {
	m := startProgram(t, nasm.COM(t, "cli\njmp $"), xtAt(t, 4.77), 0)
	ahead := func(at time.Duration) int64 {
		m.RunUntil(at)
		return m.Board().CPU.Instructions - clock.PIT.Count(m.Now())*4/18
	}
	if first, later := ahead(time.Second), ahead(time.Hour); later < first-1 || later > first+1 {
		t.Errorf("the CPU gained %d jumps on the timer in an hour", later-first)
	}
}

func TestAProgramSurvivesChangesOfCore(t *testing.T) {
	const program = `mov bp,300 | again: mov si,100h | mov di,4000h | mov cx,60 | rep movsb | sti | mov ax,ss | mov ss,ax |
		mov si,4000h | mov cx,30 | sum: lodsw | rol bx,1 | add bx,ax | loop sum | push bx | mov ah,0 | int 1Ah | pop bx |
		test bp,63 | jnz on | hlt | on: dec bp | jnz again | cli | hlt`
	code := nasm.COM(t, strings.ReplaceAll(program, "|", "\n"))
	models := []board.Model{xtAt(t, 4.77), board.Models()[1], xtAt(t, 8), xtAt(t, 4.77), board.Models()[2]}
	steady, changed := startProgram(t, code, models[0], 0), startProgram(t, code, models[0], 0)
	steady.RunUntil(time.Second)
	for i := 0; changed.Now() < time.Second; i++ {
		changed.RunUntil(changed.Now() + 171*time.Microsecond)
		before := changed.Now()
		if err := changed.Apply(machine.Event{Kind: machine.SetMachine, Model: models[i%len(models)]}); err != nil || changed.Now() != before {
			t.Fatalf("a change at %v moved the time to %v (error %v)", before, changed.Now(), err)
		}
	}
	got, want := changed.Board().CPU.Reg, steady.Board().CPU.Reg
	if got[x86.BX] != want[x86.BX] || got[x86.BP] != 0 || want[x86.BP] != 0 {
		t.Errorf("the registers are %X, and on one machine %X", got, want)
	}
	if ticks, lost := changed.Board().Ticks(); ticks != 18 {
		t.Errorf("%d ticks in a second, %d of them lost", ticks, lost)
	}
}

func TestWaitsAreSkippedWhateverTheRefreshAndTheClock(t *testing.T) {
	// These calls take an XT over 200 µs, so they can be interrupted, and are run in full.
	longCall := map[string]bool{"a key by IOCTL": true, "CLOCK$": true}
	for i, tt := range []struct {
		setUp string
		mhz   float64
	}{
		{"", 4.77}, {"", 8}, {"", 60}, {refreshCount(19), 4.77}, {refreshCount(2), 4.77}, {refreshCount(5000), 4.77},
		{"mov al,4 | out 0Ah,al", 4.77}, {"mov al,48h | out 0Bh,al | mov al,5 | out 1,al | out 1,al", 4.77},
	} {
		for j, loop := range loops {
			if !loop.waits || (i+j)%4 != 0 || !testkit.Long() && (i+j)%16 != 0 { // some of them, to be quick
				continue
			}
			length := time.Duration(math.Min(1200/tt.mhz, 200)) * time.Millisecond
			if skipped := compareRuns(t, assembleLoop(t, tt.setUp, loop.text), xtAt(t, tt.mhz), 0, length); skipped < 0.5 && !longCall[loop.name] {
				t.Errorf("%s at %g MHz after %q: only %.0f%% of the instructions were skipped", loop.name, tt.mhz, tt.setUp, 100*skipped)
			}
		}
	}
}

// Each of these draws for ever, so the beam passes and the card is changed between two writes.
func TestTheXTsOwnVideoWritesChangeNothing(t *testing.T) {
	const setUp = "mov ax,13h | int 10h | mov ax,0A000h | mov es,ax"
	for _, draw := range []string{
		"inc ax | xor di,di | mov cx,32000 | rep stosw",
		"inc ax | stosb | add di,319 | add [es:di],ax",
		"inc bx | mov [es:bx],bl | mov dx,3C4h | mov ax,604h | out dx,ax | mov [es:bx+320],bx | mov ah,0Eh | out dx,ax",
		"inc bx | mov [es:bx],bl | mov ah,1 | int 16h | mov [es:bx+320],bx",
	} {
		code := assembleLoop(t, setUp, draw)
		compareRuns(t, code, xtAt(t, 4.77), 0, 900*time.Millisecond)
		compareRuns(t, code, xtAt(t, 10), 0, 700*time.Millisecond)
	}
}
