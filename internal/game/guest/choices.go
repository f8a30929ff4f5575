package guest

import (
	"cmp"
	"fmt"
	"time"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/game/pacing"
)

// Choices are what a user may set of a game, beside its PC. Recordings store them as JSON.
// The first two can change during a run, as a machine.OwnSetting.
type Choices struct {
	BIOSClock BIOSClock     `json:"bios_clock"`
	Pacing    pacing.Choice `json:"pacing"`
	Seed      uint64        `json:"seed"`

	Rate   int           `json:"rate"`                // the accumulator's pixels a second
	Uptime time.Duration `json:"uptime_ns,omitempty"` // what the Windows clocks show at power-on

	DelayLoops int `json:"delay_loops,omitempty"` // see pacing.Params
}

// Defaults returns the choices of a game that makes none.
func Defaults() Choices {
	return Choices{BIOSClock: Kept, Pacing: pacing.Choice{Method: pacing.Tick}, Rate: 200}
}

// Check reports the first choice that no game can run with.
func (c Choices) Check() error {
	if c.Uptime < 0 || c.Uptime > 365*24*time.Hour {
		return fmt.Errorf("an uptime of %v is out of range: use up to a year", c.Uptime)
	}
	return cmp.Or(c.BIOSClock.Check(), c.Pacing.Check())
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
