package board

import (
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit"
)

func TestCountStartsAtTheTimeOfDay(t *testing.T) {
	// 43,200 s at 18.2065 Hz.
	checkNear(t, "ticks at noon", int64(powerOn(t, at486, 12*time.Hour).BIOSTicks()), 786_520, 1)
}

func TestADayFromJustBeforeMidnight(t *testing.T) {
	b := powerOn(t, at486, 24*time.Hour-2*time.Second)
	start := int64(b.BIOSTicks())
	b.Sleep(3 * time.Second)
	first, second := b.call(0x1A, 0, 0, 0), b.call(0x1A, 0, 0, 0)
	check(t, "flag, high and low word", first, [3]uint16{1, 0, uint16(start + 54 - 0x1800B0)})
	check(t, "flag once read", second[0], 0)

	if !testkit.Long() {
		return
	}
	b.Sleep(24 * time.Hour)
	check(t, "ticks in a true day", b.BIOSAdvance(), 1_573_042)
	check(t, "count", int64(b.BIOSTicks()), start+2)
}

func TestCountSetPastMidnightNeverWraps(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.call(0x1A, 0x0100, 0x0018, 0x00B0)
	b.Halt()
	check(t, "flag and count", b.call(0x1A, 0, 0, 0), [3]uint16{0, 0x0018, 0x00B1})
}

func TestBatteryClock(t *testing.T) {
	b := powerOn(t, at486, 24*time.Hour-2*time.Second)
	check(t, "time", b.call(0x1A, 0x0200, 0, 0), [3]uint16{0x0200, 0x2359, 0x5800})
	b.Sleep(2 * time.Second)
	check(t, "date", b.call(0x1A, 0x0400, 0, 0), [3]uint16{0x0400, 0x2000, 0x0101})

	b.call(0x1A, 0x0500, 0x1996, 0x0228)
	b.call(0x1A, 0x0300, 0x2359, 0x3000)
	b.Sleep(b.Now() + 45*time.Second)
	check(t, "time set", b.call(0x1A, 0x0200, 0, 0), [3]uint16{0x0200, 0x0000, 0x1500})
	check(t, "date set, in a leap year", b.call(0x1A, 0x0400, 0, 0), [3]uint16{0x0400, 0x1996, 0x0229})

	b = powerOn(t, xt, 0)
	b.call(0x1A, 0x0200, 0, 0)
	check(t, "carry on an XT", b.flag(x86.FlagCF), true)
}

func TestTimedWaitIgnoresTheTick(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.call(0x15, 0x8600, 1_000_000>>16, 1_000_000&0xFFFF)
	check(t, "carry", b.flag(x86.FlagCF), false)
	checkNear(t, "time", b.Now(), time.Second+500*time.Microsecond, 500*time.Microsecond)
	check(t, "ticks", b.BIOSTicks(), 18)
}

func TestTicksGoOnDuringALongService(t *testing.T) {
	b := powerOn(t, xt, 0)
	b.call(0x10, 0x0013, 0, 0) // clearing 64,000 bytes takes 400 ms
	checkNear(t, "time", b.Now(), 410*time.Millisecond, 10*time.Millisecond)
	check(t, "ticks", b.BIOSTicks(), 7)
}

// strike presses the named keys in order, and lets them go.
func (b *Board) strike(names ...string) {
	for _, down := range []bool{true, false} {
		for _, name := range names {
			key, _ := keys.Named(name)
			b.SetKey(key, down)
		}
	}
	b.Sleep(b.Now() + 20*time.Millisecond)
}

func (b *Board) drainKeys() (got []uint16) {
	for b.call(0x16, 0x0100, 0, 0); !b.flag(x86.FlagZF); b.call(0x16, 0x0100, 0, 0) {
		got = append(got, b.call(0x16, 0, 0, 0)[0])
	}
	return got
}

func TestKeysReachInt16(t *testing.T) {
	b := powerOn(t, xt, 0)
	for _, tt := range []struct {
		chord []string
		want  []uint16
	}{
		{[]string{"a"}, []uint16{0x1E61}},
		{[]string{"shift", "a"}, []uint16{0x1E41}},
		{[]string{"rightshift", "1"}, []uint16{0x0221}},
		{[]string{"ctrl", "c"}, []uint16{0x2E03}},
		{[]string{"alt", "x"}, []uint16{0x2D00}},
		{[]string{"alt", "1"}, []uint16{0x7800}},
		{[]string{"esc", "enter", "space"}, []uint16{0x011B, 0x1C0D, 0x3920}},
		{[]string{"f1", "shift", "f10"}, []uint16{0x3B00, 0x5D00}},
		{[]string{"left", "kp4", "ctrl", "right"}, []uint16{0x4B00, 0x4B00, 0x7400}},
		{[]string{"intlbackslash"}, []uint16{0x565C}},
		{[]string{"shift", "iso"}, []uint16{0x567C}},
		{[]string{"numlock", "left", "kp4"}, []uint16{0x4B00, 0x4B34}},
		{[]string{"capslock", "a", "1", "shift", "b"}, []uint16{0x1E41, 0x0231, 0x3062}},
	} {
		b.strike(tt.chord...)
		if got := b.drainKeys(); !slices.Equal(got, tt.want) {
			t.Errorf("%v gave %04X, want %04X", tt.chord, got, tt.want)
		}
	}
	check(t, "shift state: Caps and Num", b.call(0x16, 0x0200, 0, 0)[0]&0xFF, 0x60)
}

func TestKeyRingHolds15(t *testing.T) {
	b := powerOn(t, at486, 0)
	for range 20 {
		b.strike("a")
	}
	check(t, "keys", len(b.drainKeys()), 15)
}

func TestHeldKeyRepeatsAndInt16Waits(t *testing.T) {
	b := powerOn(t, at486, 0)
	b.SetKey(keys.Space, true)
	for _, want := range []time.Duration{0, 500 * time.Millisecond, 592 * time.Millisecond} {
		check(t, "key", b.call(0x16, 0, 0, 0)[0], 0x3920)
		checkNear(t, "time", b.Now(), want, time.Millisecond)
	}
}

func TestUnknownPortsAndFunctionsAreListedOnce(t *testing.T) {
	b := powerOn(t, at486, 0)
	check(t, "an empty port", b.In(0x331), 0xFF)
	b.Out(0x331, 1)
	b.call(0x16, 0x7700, 0, 0)
	check(t, "a call to the printer", b.call(0x17, 0x0241, 1, 2), [3]uint16{0x0241, 1, 2})
	if got, want := b.Ignored(), []string{"port 331h", "INT 16h function 77h", "INT 17h function 02h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
