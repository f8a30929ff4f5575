package machine

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// Settings is every choice that shapes a run. Recordings store it as JSON.
type Settings struct {
	Divisor   clock.Divisor `json:"divisor"`
	Chip      Chip          `json:"chip,omitempty"`
	BIOSClock BIOSClock     `json:"bios_clock"`
	Model     board.Model   `json:"machine"`
	Start     time.Time     `json:"start"` // the date and time of day at power-on, in UTC whatever the host's zone
	Pacing    pacing.Choice `json:"pacing"`
	Seed      uint64        `json:"seed"`

	Rate   int           `json:"rate"`                // the accumulator's pixels a second
	Uptime time.Duration `json:"uptime_ns,omitempty"` // what the Windows clocks show at power-on
}

// Defaults returns the settings of a run that asks for nothing: a 486 started at midnight.
func Defaults() Settings {
	model, _ := FindModel("486")
	return Settings{
		Divisor:   clock.DefaultDivisor,
		BIOSClock: Kept,
		Model:     model,
		Start:     time.Date(1992, time.January, 1, 0, 0, 0, 0, time.UTC),
		Pacing:    pacing.Choice{Method: pacing.Tick},
		Rate:      200,
	}
}

// TimeOfDay returns the time of day at power-on.
func (s Settings) TimeOfDay() time.Duration { return s.Start.Sub(s.Start.Truncate(24 * time.Hour)) }

// WithTimeOfDay returns the settings with power-on moved within its day.
func (s Settings) WithTimeOfDay(t time.Duration) Settings {
	s.Start = s.Start.Add(t - s.TimeOfDay())
	return s
}

// Check reports the first setting that no machine can run with.
func (s Settings) Check() error {
	if s.Uptime < 0 || s.Uptime > 365*24*time.Hour {
		return fmt.Errorf("an uptime of %v is out of range: use up to a year", s.Uptime)
	}
	return cmp.Or(checkDivisor(s.Divisor), s.Chip.Check(), s.BIOSClock.Check(), s.Model.Check(), s.Pacing.Check())
}

func checkDivisor(d clock.Divisor) error {
	if d == 0 {
		return fmt.Errorf("no divisor is given: use %d to %d", clock.MinDivisor, clock.DefaultDivisor)
	}
	_, err := clock.NewDivisor(int64(d))
	return err
}

// ModelNames lists the machines, slowest first.
func ModelNames() (names []string) {
	for _, m := range board.Models() {
		names = append(names, m.Name)
	}
	return names
}

// FindModel finds a machine by its name, in any letter case.
func FindModel(name string) (board.Model, error) {
	for _, m := range board.Models() {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
	}
	return board.Model{}, suggest.Unknown("machine", name, ModelNames())
}

// A Chip is a timer's part number. Zero means the one that the machine was built with.
type Chip int

// Check refuses any other part.
func (c Chip) Check() error {
	if c != 0 && c != 8253 && c != 8254 {
		return fmt.Errorf("there is no timer chip %d: use 8253 or 8254", c)
	}
	return nil
}

func (s Settings) timerChip() pit8253.Model {
	switch s.Chip {
	case 8253:
		return pit8253.Intel8253
	case 8254:
		return pit8253.Intel8254
	}
	return s.Model.Chip()
}

// A BIOSClock is how a Go game's tick handler treats the BIOS's.
type BIOSClock string

// The right way, and the two classic mistakes.
const (
	Kept    BIOSClock = "kept"    // one interrupt is passed on for every 65536 timer pulses
	Fast    BIOSClock = "fast"    // every interrupt is passed on
	Stopped BIOSClock = "stopped" // none is
)

// Check refuses any other name.
func (c BIOSClock) Check() error {
	if c != Kept && c != Fast && c != Stopped {
		return suggest.Unknown("BIOS clock", string(c), []string{string(Kept), string(Fast), string(Stopped)})
	}
	return nil
}
