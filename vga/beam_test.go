package vga_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/retro/retro/vga"
)

func TestStatusFollowsTheBeam(t *testing.T) {
	a := vga.New()
	for _, frame := range []int64{0, 70 * 86400 * 30} {
		for _, tt := range []struct {
			line, dot     int64
			before, after byte
		}{
			{0, 640, 0, 1}, {1, 0, 1, 0}, {399, 640, 0, 1}, {400, 0, 1, 1},
			{412, 0, 1, 9}, {413, 0, 9, 9}, {414, 0, 9, 1}, {449, 0, 1, 0},
		} {
			// 1007 frames last a whole number of nanoseconds, which keeps the sums small.
			at := time.Duration(frame/1007*frameDots*40_000) + beam(frame%1007, tt.line, tt.dot)
			before, _ := a.In(at-1, 0x3DA)
			after, _ := a.In(at, 0x3DA)
			check(t, fmt.Sprint("frame ", frame, tt), [2]byte{before, after}, [2]byte{tt.before, tt.after})
		}
	}
}

func TestRetracesInAnHour(t *testing.T) {
	a, n := vga.New(), 0
	for now := a.NextRetrace(0); now <= time.Hour; now = a.NextRetrace(now) {
		n++
	}
	check(t, "retraces", n, (25_175_000*3600-412*lineDots)/frameDots+1)
}

func TestNextStatusChangeMissesNothing(t *testing.T) {
	a := vga.New()
	for mask, want := range map[byte]int{1: 800, 8: 2, 9: 802, 0xFF: 802} {
		changes, next := 0, a.NextStatusChange(0, mask)
		last, _ := a.In(0, 0x3DA)
		for dot := int64(1); dot <= frameDots; dot++ {
			now := beam(0, 0, dot)
			v, _ := a.In(now, 0x3DA)
			if changed := (v^last)&mask != 0; changed != (now == next) {
				t.Fatalf("mask %X, dot %d: changed is %v, but the change was due at %v", mask, dot, changed, next)
			} else if changed {
				changes++
			}
			last, next = v, a.NextStatusChange(now, mask)
		}
		check(t, fmt.Sprint("changes under mask ", mask), changes, want)
	}
	check(t, "steady bits", a.NextStatusChange(0, 0xF6), never)
}
