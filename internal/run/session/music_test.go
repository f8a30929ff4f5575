package session_test

import (
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/soundtest"
)

// The program strikes one note, which fades at a steady rate, and never writes to the card again.
func TestANoteIsAsLoudAfterASeekAsItWasThen(t *testing.T) {
	const source = "org 100h; mov si,note; mov dx,388h; l: outsb; inc dx; outsb; dec dx; cmp si,done; jb l; idle: hlt; jmp idle;" +
		"note: db 23h,1, 63h,0F0h, 83h,3, 0A0h,44h, 0B0h,32h; done:"
	var sound []int16
	o := rewindableProgram(run.DOS(dostest.File(t, "NOTE.COM", dostest.Assemble(t, source))))
	o.Sound = func(samples []int16) { sound = append(sound, samples...) }
	s := start(t, o)
	s.RunUntil(3 * time.Second)
	first := sound
	for _, to := range []time.Duration{1700 * ms, 500 * ms} {
		seek(t, s, to)
		sound = nil
		s.RunUntil(to + 200*ms)
		from := int(to/ms) * 48
		got, want := soundtest.Amplitude(sound, 440), soundtest.Amplitude(first[from:from+len(sound)], 440)
		if math.Abs(got/want-1) > 0.005 || want < 50 || want > 3000 {
			t.Errorf("at %v the note has amplitude %.0f, and had %.0f", to, got, want)
		}
	}
}
