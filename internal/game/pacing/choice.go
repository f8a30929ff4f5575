package pacing

import (
	"slices"

	"github.com/retro/retro/internal/files/suggest"
)

// A MethodName is a method as --pacing spells it.
type MethodName string

// A ClockName is a clock as --clock spells it.
type ClockName string

// A Choice is a method with the clock that it reads. An empty Clock means the method's own.
type Choice struct {
	Method MethodName `json:"method"`
	Clock  ClockName  `json:"clock,omitempty"`
	// Naive takes only a larger reading for a later one, which fails when the clock wraps.
	Naive bool `json:"-"`
	// Own is the method, if it is not one of ours.
	Own *Method `json:"-"`
}

// Check reports an unknown name, with the nearest right one. Only a checked Choice may be used.
func (c Choice) Check() error {
	if c.Describe() == nil {
		return suggest.Unknown("pacing method", string(c.Method), MethodNames())
	}
	if c.Clock != "" && findClock(c.Clock) == nil {
		return suggest.Unknown("clock", string(c.Clock), ClockNames())
	}
	return nil
}

// ClockInUse names the clock that the method will read, or is empty for a method that takes none.
func (c Choice) ClockInUse() ClockName {
	if own := ClockName(c.Describe().Clock); own == "" || c.Clock == "" {
		return own
	}
	return c.Clock
}

// NeedsMode2 reports whether counter 0 must run as a rate generator. In mode 3
// it counts down twice a tick, so its count does not tell how much has gone.
func (c Choice) NeedsMode2() bool { return c.ClockInUse() == PIT }

// FollowsBIOS reports whether the method waits on the BIOS tick, and so hangs if that stops.
func (c Choice) FollowsBIOS() bool {
	return c.Method == CalibratedDelay || c.ClockInUse() == BIOS || c.ClockInUse() == DOS
}

// Describe returns the method, or nil if there is none of that name.
func (c Choice) Describe() *Method {
	if c.Own != nil {
		return c.Own
	}
	if i := slices.IndexFunc(methods, func(m Method) bool { return m.Name == string(c.Method) }); i >= 0 {
		return &methods[i]
	}
	return nil
}

func findClock(name ClockName) *Clock {
	if i := slices.IndexFunc(clocks, func(c Clock) bool { return c.Name == name }); i >= 0 {
		return &clocks[i]
	}
	return nil
}

// Methods lists the methods, from the crudest.
func Methods() []Method { return slices.Clone(methods) }

// Clocks lists the clocks.
func Clocks() []Clock { return slices.Clone(clocks) }

// MethodNames lists the methods' names.
func MethodNames() (names []string) {
	for _, m := range methods {
		names = append(names, m.Name)
	}
	return names
}

// ClockNames lists the clocks' names.
func ClockNames() (names []string) {
	for _, c := range clocks {
		names = append(names, string(c.Name))
	}
	return names
}
