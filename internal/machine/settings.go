package machine

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// Settings are the choices that make a PC. Recordings store them as JSON.
type Settings struct {
	Divisor clock.Divisor `json:"divisor"`
	Chip    Chip          `json:"chip,omitempty"`
	Model   board.Model   `json:"machine"`
	Start   time.Time     `json:"start"` // the date and time of day at power-on, in UTC whatever the host's zone

	// FrameRate holds x86 code back, once an event has said where its frame ends.
	FrameRate board.FrameRate `json:"frames_per_1000s,omitzero"`
}

// Defaults returns a 486 started at midnight.
func Defaults() Settings {
	model, _ := FindModel("486")
	return Settings{Divisor: clock.DefaultDivisor, Model: model, Start: time.Date(1992, time.January, 1, 0, 0, 0, 0, time.UTC)}
}

// TimeOfDay returns the time of day at power-on.
func (s Settings) TimeOfDay() time.Duration { return s.Start.Sub(s.Start.Truncate(24 * time.Hour)) }

// Check reports the first setting that no machine can run with.
func (s Settings) Check() error {
	return cmp.Or(checkDivisor(s.Divisor), s.Chip.Check(), s.Model.Check(), s.FrameRate.Check())
}

func checkDivisor(d clock.Divisor) error {
	if d == 0 {
		return fmt.Errorf("no divisor is given: use %d to %d", clock.MinDivisor, clock.DefaultDivisor)
	}
	_, err := clock.NewDivisor(int64(d))
	return err
}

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
