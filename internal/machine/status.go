package machine

import (
	"crypto/sha256"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/rtc"
	"github.com/retro/retro/pit8253"
)

// Status is the machine's figures at one moment. Taking it allocates nothing.
type Status struct {
	Now  time.Duration
	Idle time.Duration // of that, halted or asleep

	Timer        pit8253.Chip
	RTC          rtc.Chip
	HasRTC       bool
	Divisor      clock.Divisor // the one in counter 0, whoever wrote it
	NextTick     time.Duration
	Ticks, Lost  int64
	BIOSTicks    bios.Ticks // the count at 40:6C
	BIOSAdvance  int64      // how far that has moved, across midnights
	Instructions int64
	Sound        uint64 // a digest of all that has been asked of the speaker
}

// BIOSError returns the time that the BIOS clock has advanced, less the true time.
func (s *Status) BIOSError() time.Duration {
	passed := clock.PIT.Time(max(s.BIOSAdvance, -s.BIOSAdvance) * int64(clock.DefaultDivisor))
	if s.BIOSAdvance < 0 {
		passed = -passed
	}
	return passed - s.Now
}

// Status returns the figures now or, once the program is over, as they were at its end.
func (m *Machine) Status() Status {
	switch {
	case m.stuck:
		return Status{Now: m.reached, Divisor: m.settings.Divisor}
	case m.final != nil:
		return *m.final
	}
	return m.liveStatus()
}

func (m *Machine) liveStatus() Status {
	b := m.board
	s := Status{
		Now: b.Now(), Idle: b.IdleTime(),
		Timer: b.Timer(), Divisor: b.Divisor(), NextTick: b.NextTick(),
		BIOSTicks: b.BIOSTicks(), BIOSAdvance: b.BIOSAdvance(), Instructions: b.CPU.Instructions,
		Sound: b.SoundDigest(),
	}
	s.Ticks, s.Lost = b.Ticks()
	s.RTC, s.HasRTC = b.RTC()
	return s
}

// ScreenSum digests video memory and the palette, at the same moment as Status.
func (m *Machine) ScreenSum() [sha256.Size]byte {
	if m.final != nil {
		return m.finalScreen
	}
	return m.board.VGA.Sum()
}
