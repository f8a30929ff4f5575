package pit8253_test

import (
	"math"
	"testing"

	"github.com/retro/retro/pit8253"
)

// started returns a chip whose counter 0 has just been given a two-byte count.
func started(model pit8253.Model, control byte, count uint16) *pit8253.Chip {
	chip := pit8253.New(model)
	chip.Write(0x43, control)
	writeCount(&chip, count)
	return &chip
}

func writeCount(chip *pit8253.Chip, count uint16) {
	chip.Write(0x40, byte(count))
	chip.Write(0x40, byte(count>>8))
}

func latched(chip *pit8253.Chip) uint16 {
	chip.Write(0x43, 0x00)
	return uint16(chip.Read(0x40)) | uint16(chip.Read(0x40))<<8
}

func wantRiseIn(t *testing.T, chip *pit8253.Chip, want pit8253.Clocks) {
	t.Helper()
	before := chip.Rises(0)
	if got, ok := chip.NextRise(0); !ok || got != want {
		t.Errorf("next rise in %d pulses (%t), want %d", got, ok, want)
	}
	chip.Advance(want - 1)
	early := chip.Rises(0) - before
	chip.Advance(1)
	if early != 0 || chip.Rises(0) != before+1 {
		t.Errorf("OUT did not rise on pulse %d exactly", want)
	}
}

func TestNewCountLetsThePeriodEndOnTime(t *testing.T) {
	chip := started(pit8253.Intel8254, 0x34, 1000)
	chip.Advance(1 + 400)
	writeCount(chip, 50)
	wantRiseIn(t, chip, 600)
	wantRiseIn(t, chip, 50)
}

func TestMode7IsMode3(t *testing.T) {
	chip := started(pit8253.Intel8254, 0x3E, 100)
	if edge, _ := chip.NextEdge(0); edge != 51 {
		t.Errorf("OUT falls after %d pulses, want the load and half a period, 51", edge)
	}
	wantRiseIn(t, chip, 101)
	wantRiseIn(t, chip, 100)
}

func TestMode0CountsThroughZeroAndResumesAfterAPause(t *testing.T) {
	chip := started(pit8253.Intel8254, 0x30, 10)
	chip.Advance(20)
	if got := latched(chip); got != 0xFFF7 {
		t.Errorf("count %04X after 20 pulses, want FFF7", got)
	}
	chip.SetGate(0, false)
	chip.Advance(1000)
	chip.SetGate(0, true)
	chip.Advance(2)
	if got := latched(chip); got != 0xFFF5 {
		t.Errorf("count %04X two pulses after the pause, want FFF5", got)
	}
}

// After the load, 10^15-1 pulses remain. That is 32767 more than a multiple of
// 65536, and one short of a multiple of both 1000 and 10000.
func TestHugeJumps(t *testing.T) {
	const jump = 1_000_000_000_000_000
	for _, tt := range []struct {
		name        string
		control     byte
		count, want uint16
		out         bool
		rises       int64
	}{
		{"mode 0", 0x30, 1000, 65536 + 1000 - 32767, true, 1},
		{"mode 1", 0x32, 1000, 65536 + 1000 - 32767, true, 1},
		{"mode 2", 0x34, 1000, 1, false, jump/1000 - 1},
		{"mode 3", 0x36, 1000, 2, false, jump/1000 - 1},
		{"mode 4", 0x38, 1000, 65536 + 1000 - 32767, true, 1},
		{"mode 5", 0x3A, 1000, 65536 + 1000 - 32767, true, 1},
		{"mode 0 in BCD", 0x31, 0x1000, 0x1001, true, 1},
		{"mode 3 at 18.2 Hz", 0x36, 0, 2, true, jump / 65536},
	} {
		chip := started(pit8253.Intel8254, tt.control, tt.count)
		chip.SetGate(0, false)
		chip.SetGate(0, true)
		before := chip.Rises(0)
		chip.Advance(jump)
		if got, rises := latched(chip), chip.Rises(0)-before; got != tt.want || chip.Out(0) != tt.out || rises != tt.rises {
			t.Errorf("%s: count %d, OUT %t, %d rises; want %d, %t, %d", tt.name, got, chip.Out(0), rises, tt.want, tt.out, tt.rises)
		}
	}
}

func TestLongestJump(t *testing.T) {
	chip := started(pit8253.Intel8253, 0x36, 2)
	chip.Advance(math.MaxInt64)
	if got, want := chip.Rises(0), int64(1+math.MaxInt64/2); got != want {
		t.Errorf("%d rises, want %d with the control word's", got, want)
	}
}

func TestIllegalCounts(t *testing.T) {
	for _, tt := range []struct {
		name    string
		control byte
		count   uint16
		period  pit8253.Clocks
	}{
		{"1 in mode 2 acts as 2", 0x34, 1, 2},
		{"1 in mode 3 acts as 65536", 0x36, 1, 65536},
		{"1 in mode 3 acts as 10000 in BCD", 0x37, 1, 10000},
		{"FFFF in BCD lasts 15 times 1111", 0x31, 0xFFFF, 16665},
	} {
		t.Run(tt.name, func(t *testing.T) {
			chip := started(pit8253.Intel8254, tt.control, tt.count)
			if got := chip.State(0).Period; got != tt.period {
				t.Errorf("period %d, want %d", got, tt.period)
			}
			wantRiseIn(t, chip, 1+tt.period)
		})
	}
}

func TestZeroValueIsAnIdle8254(t *testing.T) {
	var chip pit8253.Chip
	writeCount(&chip, 5)
	chip.Advance(100)
	if chip != pit8253.New(pit8253.Intel8254) || chip.State(0) != (pit8253.State{Gate: true}) {
		t.Errorf("an unprogrammed chip changed to %+v", chip)
	}
	if _, ok := chip.NextEdge(0); ok || chip.Read(0x40) != 0 || chip.Read(0x43) != 0xFF {
		t.Error("want no edge due, a count of 0, and FF from the command port")
	}
}

func TestAdvanceNeverGoesBack(t *testing.T) {
	chip := started(pit8253.Intel8254, 0x34, 10)
	before := *chip
	chip.Advance(0)
	chip.Advance(-5)
	if *chip != before {
		t.Errorf("the chip changed to %+v", *chip)
	}
}

func TestSetModelMovesNoEdge(t *testing.T) {
	for _, model := range []pit8253.Model{pit8253.Intel8253, pit8253.Intel8254} {
		for at := range pit8253.Clocks(7) {
			chip := started(model, 0x36, 7)
			chip.Advance(1 + at)
			chip.SetModel(1 - model)
			wantRiseIn(t, chip, 7-at)
			wantRiseIn(t, chip, 7)
		}
	}
}

func TestStateFollowsTheProgram(t *testing.T) {
	chip := started(pit8253.Intel8254, 0x35, 0x0250)
	chip.Advance(2)
	chip.Write(0x43, 0x00)
	chip.Read(0x40)
	chip.Write(0x40, 0x99)
	want := pit8253.State{
		Mode: pit8253.RateGenerator, Access: pit8253.LowThenHigh, BCD: true, Gate: true, Out: true,
		Count: 0x0249, Period: 250, Counting: true, HalfWritten: true, HalfRead: true, CountLatched: true,
	}
	if got := chip.State(0); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if chip.SetGate(0, false); chip.State(0).Counting {
		t.Error("still counting with GATE low")
	}
}

func TestNothingAllocates(t *testing.T) {
	var chip pit8253.Chip
	allocations := testing.AllocsPerRun(10, func() {
		for command := range 256 {
			chip.Write(0x43, byte(command))
			writeCount(&chip, 77)
			chip.SetGate(0, command%3 != 0)
			chip.NextRise(0)
			chip.Advance(1000)
			chip.Read(0x40)
			chip.State(0)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

// pcTimer is set up as a PC's is while the speaker plays 1 kHz.
func pcTimer() *pit8253.Chip {
	chip := started(pit8253.Intel8254, 0x36, 0)
	chip.Write(0x43, 0x54)
	chip.Write(0x41, 18)
	chip.Write(0x43, 0xB6)
	chip.Write(0x42, 0xA9)
	chip.Write(0x42, 0x04)
	return chip
}

func BenchmarkAdvance(b *testing.B) {
	for _, span := range []struct {
		name   string
		pulses pit8253.Clocks
	}{{"pulse", 1}, {"tick", 65536}, {"day", 86400 * 105_000_000 / 88}} {
		b.Run(span.name, func(b *testing.B) {
			chip := pcTimer()
			for b.Loop() {
				chip.Advance(span.pulses)
			}
		})
	}
}

func BenchmarkNextRise(b *testing.B) {
	chip := pcTimer()
	chip.Advance(100)
	for b.Loop() {
		chip.NextRise(0)
	}
}
