package video

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

func TestFramePeriods(t *testing.T) {
	period := func(dots, lines, hz time.Duration) time.Duration { return dots * lines * time.Second / hz }
	for m, lines := range map[Mode]time.Duration{1: 449, 3: 449, 4: 449, 7: 449, 0x0D: 449, 0x10: 449, 0x11: 525, 0x12: 525, 0x13: 449} {
		check(t, fmt.Sprint("mode ", m), newBench(t, New(VGA), m).FramePeriod(), period(800, lines, 25_175_000))
	}
	for m := range Mode07h {
		b := newBench(t, New(CGA), m)
		first := b.NextRetrace(0)
		check(t, "a CGA's first retrace, in timer clocks", clock.PIT.Count(first), 224*76)
		check(t, "and one a day later", clock.PIT.Count(b.NextRetrace(clock.PIT.Time(5_000_000*19912))), 5_000_000*19912+224*76)
		check(t, "its length", clock.PIT.Count(b.NextStatusChange(first, statusRetrace)), 240*76)
	}

	b := newBench(t, New(VGA), Mode13h) // 360x480 on the faster clock
	b.Out(0, portMisc, 0xE7)
	b.set(portCRTCIndex, crtcRetraceEnd, 0x2C)
	b.set(portCRTCIndex, 0, 0x6B, 0x59, 0x5A, 0x8E, 0x5E, 0x8A, 0x0D, 0x3E, 0, 0x40)
	b.set(portCRTCIndex, crtcRetraceStart, 0xEA, 0xAC, 0xDF)
	check(t, "360x480", b.FramePeriod(), period(896, 527, 28_321_875))
	check(t, "its size", b.size(), image.Pt(360, 480))
}

func TestTheBeamKeepsItsLine(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.SetMode(dot(5, 300, 16), Mode12h, false)
	check(t, "a longer frame", b.NextRetrace(dot(5, 300, 16)), dot(5, 490, 0))
	b.SetMode(dot(5, 500, 0), Mode13h, false)
	check(t, "a frame too short for the line", b.NextRetrace(dot(5, 500, 0)), dot(5, 500+412, 0))
	b.now = dot(7, 0, 0)
	b.set(portCRTCIndex, crtcRetraceStart, 0xFF)
	check(t, "a retrace beyond the frame", b.NextRetrace(b.now), clock.Never)
}

func TestRetraceInterruptComesAsThePictureEnds(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.now = dot(2, 405, 0)
	b.set(portCRTCIndex, crtcRetraceEnd, 0xBE)
	for _, tt := range []struct {
		at   time.Duration
		want byte
	}{{b.now, 0}, {dot(3, 400, 0) - 1, 0}, {dot(3, 400, 0), 0x80}, {dot(9, 1, 0), 0x80}} {
		b.now = tt.at
		b.set(portCRTCIndex, crtcRetraceEnd, 0xBE)
		check(t, fmt.Sprint("at ", tt.at), b.in(portMisc)&0x80, tt.want)
	}
}

func TestCGAWaitStates(t *testing.T) {
	const cpuClock = 209_524 * clock.Picos(1)
	var count [9]int
	for n := range int64(16) {
		count[(CGAWait(cgaClock.Time(3*n)-1)+cpuClock-1)/cpuClock]++
	}
	check(t, "how often each number comes, for a mean of 5.8", count, [9]int{3: 1, 3, 3, 3, 3, 3})
}
