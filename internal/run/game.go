package run

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
)

// Game returns a Go game as a Program. One written on runtime.PC comes through guest.Bind.
func Game(name string, config GameConfig, play func(*guest.Guest) error) (Program, error) {
	program, err := config.Over(Program{Name: name, Revision: config.Revision, Traits: Traits{Framed: true, KeepsScores: true, NeedsVGA: true}})
	design := program.Defaults.Divisor
	program.load = func(m *machine.Machine, c guest.Choices, p Program) machine.Process {
		g := guest.Load(m, c, design.Period(), play)
		g.Revision = p.Revision
		return g
	}
	return program, err
}

// Untitled is the name of a game that a test or another engine runs.
const Untitled = "the game"

// GameConfig is runtime.Config, which documents it and converts to it.
type GameConfig struct {
	Divisor      int
	Pacing       string
	Clock        string
	Machine      string
	MHz          float64
	BIOSClock    string
	Start        time.Duration
	Seed         uint64
	Revision     string
	Video        string
	Sound        string
	Locked, Bare bool
	Rewindable   bool
}

// Over returns a program with the config's choices as its own.
func (c GameConfig) Over(p Program) (_ Program, err error) {
	p.Locked, p.Bare, p.Rewindable = c.Locked, c.Bare, c.Rewindable
	if p.Defaults, err = c.settings(); err == nil && p.NeedsVGA && p.Defaults.Model.Video != video.VGA {
		err = errors.New("the CGA is for DOS programs, and Go games need the VGA: leave Video empty")
	}
	return p, err
}

// settings returns the defaults with the game's own choices laid over them.
func (c GameConfig) settings() (Settings, error) {
	s := Defaults()
	var err error
	if s.Divisor, err = clock.NewDivisor(int64(c.Divisor)); err != nil {
		return s, err
	}
	if s.Model, err = machine.FindModel(cmp.Or(c.Machine, s.Model.Name)); err != nil {
		return s, err
	}
	if s.Model, err = s.Model.WithMHz(cmp.Or(c.MHz, s.Model.Hz.MHz())); err != nil {
		return s, err
	}
	if s.Model.Video, err = video.ParseKind(cmp.Or(c.Video, s.Model.Video.String())); err != nil {
		return s, err
	}
	if s.Model.Sound, err = board.ParseSoundCard(cmp.Or(c.Sound, s.Model.Sound.String())); err != nil {
		return s, err
	}
	if c.Start < 0 || c.Start >= 24*time.Hour {
		return s, fmt.Errorf("start %v is not a time of day: use 0 up to 24 hours", c.Start)
	}
	s.Pacing = pacing.Choice{Method: cmp.Or(pacing.MethodName(c.Pacing), s.Pacing.Method), Clock: pacing.ClockName(c.Clock)}
	s.BIOSClock = cmp.Or(guest.BIOSClock(c.BIOSClock), s.BIOSClock)
	s.Seed = c.Seed
	return s.WithTimeOfDay(c.Start), s.Check()
}
