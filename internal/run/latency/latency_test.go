package latency_test

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/latency"
	"github.com/retro/retro/internal/testkit/dostest"
)

// A VGA's line is 800 dots at 25.175 MHz. A frame has 449, and mode 13h shows each row on two.
const (
	line  = 800 * time.Second / 25_175_000
	frame = 449 * 800 * time.Second / 25_175_000
)

const (
	mode13 = "org 100h; mov ax,13h; int 10h; mov ax,0A000h; mov es,ax;"
	anyKey = "xor ax,ax; int 16h;"
	space  = "again: xor ax,ax; int 16h; cmp al,32; jne again;"
	answer = "mov byte [es:100*320],15; jmp $"
	// It runs flat out, so the time that any interrupt takes moves its dot.
	restless = "l: mov byte [es:di],0; inc di; and di,255; mov byte [es:di],15; mov cx,50; loop $;"
)

func starter(t *testing.T, source string) latency.Start {
	program := run.DOS(dostest.File(t, "KEY.COM", dostest.Assemble(t, mode13+source)))
	return func(script keyscript.Script) latency.Machine {
		m, err := run.New(dostest.On(t, "286"), program)
		if err != nil {
			t.Fatal(err)
		}
		m.Schedule(script)
		return m
	}
}

func TestMeasure(t *testing.T) {
	for _, tt := range []struct {
		name, source string
		atLine       time.Duration // of frame 20
		want         time.Duration // 0 for no answer
	}{
		{"ahead of the beam", space + answer, 50, 150 * line},
		{"behind the beam", space + answer, 300, frame - 100*line},
		{"any key will do", anyKey + answer, 50, 150 * line},
		{"a restless dot stops", restless + "mov ah,1; int 16h; jz l; cmp al,32; jne l; jmp $", 300, frame - 300*line},
		{"a restless dot is no answer", restless + "jmp l", 50, 0},
		{"an end is no answer", space + "int 20h", 50, 0},
	} {
		at := 20*frame + tt.atLine*line
		got, ok := latency.Measure(starter(t, tt.source), latency.Press{Key: keys.Space, At: at, Till: at + keyscript.Tap})
		if ok != (tt.want != 0) || (got-tt.want).Abs() > line {
			t.Errorf("%s: %v, %v; want %v", tt.name, got, ok, tt.want)
		}
	}
}

func TestMeanOfAnInstantAnswerIsHalfAFrame(t *testing.T) {
	mean, longest, ok := latency.Mean(starter(t, space+answer), keys.Space, 20*frame+200*line, frame, 8)
	if !ok || (mean-frame/2).Abs() > line || (longest-frame*15/16).Abs() > line {
		t.Errorf("a mean of %v, and %v at most (%v)", mean, longest, ok)
	}
}
