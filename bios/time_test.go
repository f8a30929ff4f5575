package bios_test

import (
	"testing"
	"time"

	"github.com/retro/retro/bios"
)

// The services are tested on a whole machine, in internal/pc/board.

func TestTimeOfDayRoundsDownAsDOSDoes(t *testing.T) {
	for ticks, hundredths := range map[bios.Ticks]time.Duration{
		0: 0, 1: 5, 2: 10, 3: 16, 4: 21, 5: 27, 6: 32, 7: 38,
		0x10000:              59*6000 + 59*100 + 59,
		bios.TicksPerDay - 1: 23*360000 + 59*6000 + 59*100 + 94,
	} {
		if got, want := ticks.TimeOfDay(), hundredths*10*time.Millisecond; got != want {
			t.Errorf("%d ticks read as %v, want %v", ticks, got, want)
		}
	}
}

func TestLastMomentOfTheDayIsBeforeMidnight(t *testing.T) {
	if got := bios.TicksAt(24*time.Hour - 1); got != bios.TicksPerDay-1 {
		t.Errorf("got %X", got)
	}
}
