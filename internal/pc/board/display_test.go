// These run on one goroutine at a time, and would take minutes under the race detector.

//go:build !race

package board_test

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/testkit/nasm"
)

func TestShortcutsChangeNothingOnAnyScreen(t *testing.T) {
	const (
		retrace = ".a: in al,dx | test al,8 | jnz .a | .b: in al,dx | test al,8 | jz .b | inc bx"
		keep    = "| int 10h | mov ax,0A000h | mov es,ax | mov ds,ax"
	)
	for _, tt := range []struct {
		name        string
		card        video.Kind
		waits       bool
		first, loop string
	}{
		{"a CGA's retrace", video.CGA, true, "mov dx,3DAh", retrace},
		{"480 lines", video.VGA, true, "mov ax,92h | int 10h | mov dx,3DAh", retrace},
		{"the monochrome port", video.VGA, true, "mov ax,87h | int 10h | mov dx,3BAh", retrace},
		{"the retrace interrupt", video.VGA, true, "", "mov dx,3D4h | mov ax,0AE11h | out dx,ax | mov ah,0BEh | out dx,ax | mov dl,0C2h | .a: in al,dx | test al,80h | jz .a | inc bx"},
		{"a CGA's memory", video.CGA, false, "mov ax,0B800h | mov es,ax", "mov cx,99 | rep stosw | and di,3FFFh | inc ax | .a: cmp [es:0],cl | loopnz .a"},
		{"leaving flat memory", video.VGA, false, "mov ax,93h" + keep + "| mov dx,3CEh", "mov cx,999 | inc ax | rep stosb | mov bl,[di-9] | cmp al,9 | jb again | xchg al,ah | mov al,8 | out dx,ax | mov al,ah"},
		{"copying by the latches", video.VGA, false, "mov ax,8Dh" + keep + "| mov dx,3CEh | mov word [0],1234h | mov ax,105h | out dx,ax | mov di,3 | xor si,si", "mov cx,999 | rep movsb"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			code := assembleLoop(t, tt.first, tt.loop)
			for _, model := range []board.Model{board.Models()[0], board.Models()[2]} {
				model.Video = tt.card
				if skipped := compareRuns(t, code, model, 0, 150*time.Millisecond); model.AT && tt.waits && skipped < 0.75 {
					t.Errorf("only %.0f%% of the instructions were skipped", 100*skipped)
				}
			}
		})
	}
}

// A word of REP STOSW takes 42 dots, and of REP MOVSW 75. Each of its bytes waits at
// least 9 more, and ends on a multiple of 16. Refresh now and then costs another turn.
func TestAnXTFallsIntoStepWithTheCGA(t *testing.T) {
	for instruction, dots := range map[string]float64{"stosw": 64, "movsw": 96} {
		model := board.Models()[0]
		model.Video = video.CGA
		code := nasm.COM(t, "mov ax,0B800h\nmov es,ax\nxor di,di\nmov cx,30000\nrep "+instruction+"\nret")
		m := startProgram(t, code, model, 0)
		m.RunUntil(time.Second)
		if got := m.Now().Seconds() * 315e6 / 22 / 30_000; got < dots || got > dots*1.04 {
			t.Errorf("REP %s takes %.1f dots a word, want %.0f", instruction, got, dots)
		}
	}
}
