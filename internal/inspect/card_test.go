package inspect_test

import (
	"math"
	"testing"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/testkit"
)

const (
	// fmWrite sets register AL to AH, and pauses as drivers do.
	fmWrite = "fm: push dx; mov dx,388h; out dx,al; times 6 in al,dx; inc dx; mov al,ah; out dx,al; dec dx; times 35 in al,dx; pop dx; ret"
	// looped has the card go round 400 samples of 100 µs.
	looped = "mov al,59h; out 0Bh,al; mov al,8Fh; out 3,al; mov al,1; out 3,al; out 0Ah,al;" +
		"mov dx,22Ch; mov al,48h; out dx,al; mov al,8Fh; out dx,al; mov al,1; out dx,al; mov al,1Ch; out dx,al;"
)

func TestPacedByTheSoundCard(t *testing.T) {
	for name, tt := range testkit.Named(map[string]struct {
		source, how string
		fps         float64
	}{
		"its interrupt": {"hook 0Fh,h; in al,21h; and al,7Fh; out 21h,al;" + looped + "l: call counted; call frame; jmp l;" +
			"h: push ax; push dx; mov dx,22Eh; in al,dx; pop dx; pop ax; jmp alone", "IRQ 7", 25},
		"the end of its DMA": {looped + "l: in al,8; test al,2; jz l; call frame; jmp l", "keeps reading", 25},
		"the FM chip's timer": {"mov ax,9C03h; call fm; mov ax,0204h; call fm;" +
			"l: mov dx,388h; in al,dx; test al,80h; jz l; mov ax,8004h; call fm; call frame; jmp l;" + fmWrite, "keeps reading", 49716.0 / 16 / 100},
	}, "its interrupt") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := inspectFor(t, assemble(t, tt.source), inspect.Options{})
			if fps := r.Machines[3].FPS; r.PacedBy != inspect.SoundCard || !r.Sure || fps == nil || math.Abs(*fps/tt.fps-1) > 0.01 {
				t.Errorf("want surely the sound card, at %g a second", tt.fps)
			}
			mustSay(t, r, tt.how, "xt cannot pace it")
		})
	}
}

func TestMusicOnTheTimer(t *testing.T) {
	r := inspectFor(t, assemble(t, "hook 8,h; mov al,36h; out 43h,al; mov ax,1704; out 40h,al; mov al,ah; out 40h,al;"+
		"l: times 20 hlt; call frame; jmp l; h: push ax; mov ax,31B0h; call fm; pop ax; jmp alone;"+fmWrite), inspect.Options{})
	if r.PacedBy != inspect.OwnTimer {
		t.Errorf("paced by %s", r.PacedBy)
	}
	mustSay(t, r, "Its music runs on the timer at 700")
}
