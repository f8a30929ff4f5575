package board

import (
	"testing"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/pc/x86"
)

func TestFirstTickIsOneWholePeriodAway(t *testing.T) {
	b := powerOn(t, at486, 0)
	check(t, "IRR", b.In(0x20), 0)
	b.Sleep(standardTick - 1)
	check(t, "just before", b.BIOSTicks(), 0)
	b.Sleep(standardTick)
	check(t, "at the period's end", b.BIOSTicks(), 1)
}

func TestNewCountLetsAMode2PeriodEndOnTime(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.SetTick(60000, RateGenerator)
	b.Sleep(clock.PIT.Time(20000))
	b.outAll(0x40, 0x10, 0x27) // 10000
	for _, pulse := range []int64{60000, 70000} {
		b.Halt()
		checkNear(t, "tick", b.Now(), clock.PIT.Time(pulse), 10*time.Microsecond)
	}
}

func TestMode7TicksLikeMode3(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.Out(0x43, 0x3E)
	b.outAll(0x40, 0x9C, 0x2E) // 11932: 99.998 Hz
	b.Sleep(1005 * time.Millisecond)
	check(t, "interrupts", b.BIOSTicks(), 100)
}

func TestControlWordThatLiftsOutInterruptsButIsNoTick(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.Sleep(standardTick * 3 / 4) // OUT is low
	b.Out(0x43, 0x36)
	ticks, _ := b.Ticks()
	check(t, "interrupts", b.BIOSTicks(), 1)
	check(t, "ticks", ticks, 0)
}

func TestTimerMovesBetweenAnyTwoReads(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.SetTick(65536, RateGenerator)
	latch := func() int64 {
		b.Out(0x43, 0)
		return int64(b.In(0x40)) | int64(b.In(0x40))<<8
	}
	b.Sleep(time.Millisecond)
	first := latch()
	b.Sleep(time.Millisecond + clock.PIT.Time(777))
	checkNear(t, "pulses", first-latch(), 777, 1)
}

func TestRefreshBitFlips663TimesIn10ms(t *testing.T) {
	b := powerOn(t, at486, 0)
	for flips, last := 0, b.In(0x61)&0x10; flips < 663; {
		if bit := b.In(0x61) & 0x10; bit != last {
			flips, last = flips+1, bit
		}
	}
	checkNear(t, "time", b.Now(), 10*time.Millisecond, 16*time.Microsecond)
}

func TestCounter2IsGatedAndRead(t *testing.T) {
	for model, port := range map[int]uint16{xt: 0x62, at486: 0x61} {
		b := powerOn(t, model, 0)
		b.Out(0x43, 0xB0)
		b.outAll(0x42, 0xA9, 0x04) // 1193: a millisecond
		b.Sleep(5 * time.Millisecond)
		check(t, "OUT with the gate low", b.In(port)&0x20, 0)
		b.Out(0x61, 0x01)
		b.Sleep(5900 * time.Microsecond)
		check(t, "OUT before terminal count", b.In(port)&0x20, 0)
		b.Sleep(6100 * time.Microsecond)
		check(t, "OUT after terminal count", b.In(port)&0x20, 0x20)
		check(t, "bits 0 and 1", b.In(0x61)&3, 1)
	}
}

func TestXTPort61IsAPlainLatch(t *testing.T) {
	b := powerOn(t, xt, 0)
	b.Out(0x61, 0x4C)
	for range 20 {
		check(t, "port 61h", b.In(0x61), 0x4C)
	}
}

func TestHandlerWithNoEOIStopsTheClock(t *testing.T) {
	b, calls := powerOn(t, at486, 0), 0
	b.hook(8, func() { calls++ })
	b.Sleep(10*standardTick + time.Millisecond)
	_, lost := b.Ticks()
	check(t, "calls", calls, 1)
	check(t, "lost, with the last still waiting", lost, 8)
	b.Out(0x20, 0x20)
	check(t, "calls after a late EOI", calls, 2)
}

func TestHeldOffTickIsWithdrawnInTheLowHalf(t *testing.T) {
	for quarters, want := range map[time.Duration]bios.Ticks{21: 1, 23: 0} {
		b := powerOn(t, at486, 0)
		b.SetInterrupts(false)
		b.Sleep(standardTick * quarters / 4)
		b.SetInterrupts(true)
		check(t, "interrupts", b.BIOSTicks(), want)
	}
}

func TestInt1CRunsAfterTheCountAndBeforeTheEOI(t *testing.T) {
	b, calls := powerOn(t, at486, 0), bios.Ticks(0)
	b.hook(0x1C, func() {
		calls++
		check(t, "count", b.BIOSTicks(), calls)
		check(t, "in service", b.pic.InService(irqTimer), true)
		b.CPU.Reg[x86.AX], b.CPU.Reg[x86.DX], b.CPU.Seg[x86.DS] = 1, 2, 3
	})
	before := b.Registers()
	b.Sleep(time.Second)
	check(t, "calls", calls, 18)
	check(t, "registers", b.Registers(), before)
}

// edges is a Listener that notes when the speaker moves.
type edges struct {
	Listener
	times []time.Duration
}

func (e *edges) Move(at time.Duration, _ bool) { e.times = append(e.times, at) }

func listenTo(b *Board) *edges {
	e := &edges{Listener: new(mixer.Mixer)}
	b.Listen(e)
	return e
}

func TestSpeakerHearsEachEdgeAtItsPulse(t *testing.T) {
	b := powerOn(t, at486, 0)
	speaker := listenTo(b)
	b.Out(0x43, 0xB6)
	b.outAll(0x42, 0xE8, 0x03) // 1000
	b.Out(0x61, 3)
	b.Sleep(100 * time.Millisecond)
	b.Out(0x61, 0)
	b.Sleep(200 * time.Millisecond)
	heard := speaker.times
	check(t, "edges: on, 238 half periods, off", len(heard), 240)
	for i := 2; i < len(heard)-1; i++ {
		check(t, "half period", clock.PIT.Count(heard[i])-clock.PIT.Count(heard[i-1]), 500)
	}
}
