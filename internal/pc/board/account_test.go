package board_test

import (
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
)

func accounted(t *testing.T, model, source string) *run.Machine {
	t.Helper()
	m, err := run.New(dostest.On(t, model), run.DOS(dostest.File(t, "a.com", dostest.Assemble(t, "org 100h;"+source))))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

// work takes the 486 5 ms: a LOOP is 7 clocks at 66 MHz.
const work = "mov cx,47143; loop $;"

func TestAccountOfWaits(t *testing.T) {
	const tick, beam = 54.925, 14.268 // ms
	for _, tt := range []struct {
		name, wait string
		cause      board.Cause
		period     float64
	}{
		{"HLT", "hlt", board.ForInterrupt, tick},
		{"the count in memory", "xor ax,ax; mov ds,ax; mov ax,[46Ch]; w: cmp ax,[46Ch]; je w", board.ForInterrupt, tick},
		{"the time, while it stirs a seed", "w: inc bp; mov ah,0; int 1Ah; cmp dx,si; je w; mov si,dx", board.ForTime, tick},
		{"the retrace", "mov dx,3DAh; w: in al,dx; test al,8; jz w", board.ForRetrace, beam},
		{"the BIOS's wait", "mov ah,86h; xor cx,cx; mov dx,45000; int 15h", board.ForTimedWait, 50.5},
	} {
		m, heard := accounted(t, "486", "l:"+work+tt.wait+"; jmp l"), time.Duration(0)
		stop := m.Board().Observe(board.Observer{Exact: true, Wait: func(w board.Wait) {
			if w.For == tt.cause && w.At.Segment == 0x800 {
				heard += w.Length()
			}
		}})
		m.RunUntil(time.Second)
		total := m.Board().Account().Waited[tt.cause]
		stop()
		if want := 1 - 5/tt.period; math.Abs(total.Seconds()-want) > 0.02 || heard != total {
			t.Errorf("%s: waited %v, of which %v was heard in the program's own code; want %.3f s", tt.name, total, heard, want)
		}
	}
}

func TestWorkAndSnowAreNoWaitForAClock(t *testing.T) {
	const snow = "mov ax,0B800h; mov es,ax; mov dx,3DAh; l: in al,dx; test al,1; jnz l; w: in al,dx; test al,1; jz w; stosb; and di,255; jmp l"
	for source, lines := range map[string]bool{"l:" + work + "jmp l": false, snow: true} {
		m := accounted(t, "486", source)
		m.Board().Observe(board.Observer{Exact: true})
		m.RunUntil(time.Second / 10)
		if a := m.Board().Account(); a.Waiting() != a.Waited[board.ForLine] || a.Waiting() > time.Second/20 != lines {
			t.Errorf("%s: waited %v", source, a.Waited)
		}
	}
}

// The handler works for 5 ms, and passes every second tick on. The timer runs at 36.4 Hz.
const hooked = "mov ax,3508h; int 21h; mov [old],bx; mov [old+2],es; mov dx,h; mov ax,2508h; int 21h;" +
	"mov al,34h; out 43h,al; mov al,0; out 40h,al; mov al,80h; out 40h,al; l: mov cx,999; rep lodsb; hlt; jmp l;" +
	"h: push cx;" + work + "pop cx; not byte [cs:odd]; cmp byte [cs:odd],0; je c; push ax; mov al,20h; out 20h,al; pop ax; iret;" +
	"c: jmp far [cs:old]; old: dd 0; odd: db 0"

func TestAccountOfHandlersAndTheTimer(t *testing.T) {
	m, chained := accounted(t, "486", hooked), 0
	var runs []board.Handling
	var writes []board.TimerWrite
	m.Board().Observe(board.Observer{Leave: func(h board.Handling) { runs = append(runs, h) }})
	m.Board().Observe(board.Observer{Timer: func(w board.TimerWrite) { writes = append(writes, w) }})
	m.RunUntil(time.Second)
	for _, h := range runs {
		if h.Chained {
			chained++
		}
		if length := h.To - h.From; !h.Returned || h.IRQ != 0 || h.Entry.Segment != 0x800 || (length-5*time.Millisecond).Abs() > 50*time.Microsecond {
			t.Errorf("got %+v", h)
		}
	}
	if len(runs) != 36 || chained != 18 || len(writes) != 1 || writes[0].Divisor != 32768 || writes[0].Mode != 2 {
		t.Errorf("%d runs, %d chained, and writes %+v", len(runs), chained, writes)
	}
}

func TestAccountChangesNothing(t *testing.T) {
	for _, model := range []string{"xt", "286", "386", "486", "pentium"} {
		plain, kept := accounted(t, model, hooked), accounted(t, model, hooked)
		kept.Board().Observe(board.Observer{Exact: true, Draw: func(board.Stroke) {}})
		plain.RunUntil(time.Second / 4)
		kept.RunUntil(time.Second / 4)
		if plain.Hash() != kept.Hash() || plain.Board().Now() != kept.Board().Now() {
			t.Errorf("the %s's run has changed", model)
		}
	}
}
