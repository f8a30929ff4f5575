// Package config lays the user's settings over a game's defaults: first the
// config file, then the flags, then any edit saved during the run.
package config

import (
	"math/rand/v2"
	"time"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
)

// Config is everything that the user can set.
type Config struct {
	Machine run.Settings
	Video   Video
	Sound   Sound
	Keys    action.Keymap
}

type Video struct {
	Scale      int // the window opens at this many times 320x240; 0 leaves it to suit the monitor
	Fullscreen bool
	CRT        bool
	Blend      bool
}

type Sound struct {
	Volume int // per cent
	Mute   bool
}

// Defaults returns what a headless run uses if the user sets nothing, given the program's own settings.
func Defaults(program run.Settings) Config {
	return Config{Machine: program, Sound: Sound{Volume: 70}, Keys: action.Defaults()}
}

// WindowDefaults is Defaults for a window. The machine has the date of now, and unless
// the program chose its own, that time of day and a new seed.
func WindowDefaults(program run.Settings, now time.Time) Config {
	start := program.TimeOfDay()
	if start == 0 {
		start = timeOfDay(now)
	}
	program.Start = time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC).Add(start)
	if program.Seed == 0 {
		program.Seed = uint64(rand.Uint32()) // short enough to type back, and exact in any JSON reader
	}
	return Defaults(program)
}

// timeOfDay returns what a clock on the wall shows at t.
func timeOfDay(t time.Time) time.Duration {
	return time.Date(1970, 1, 1, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), time.UTC).Sub(time.Unix(0, 0))
}
