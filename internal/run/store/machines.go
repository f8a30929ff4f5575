package store

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
)

type choiceFile struct {
	Version  int      `json:"version"`
	Programs []chosen `json:"programs"`
}

// A chosen knows its program by content, so that it may be moved, and by arguments, since one BASIC runs many games.
type chosen struct {
	Name string   `json:"name"` // for people
	Hash string   `json:"hash"`
	Args []string `json:"args,omitempty"`
	Choice
}

func (c chosen) isOf(p run.Program) bool { return c.Hash == p.Revision && slices.Equal(c.Args, p.Args) }

var choiceTable = table[choiceFile]{"programs.json", jsonfile.Format[choiceFile]{What: "remembered machines", Version: 1, MaxSize: 1 << 20}}

// A Choice is the settings that set a DOS program's speed, as their flags take them.
type Choice struct {
	Machine string  `json:"machine"`
	MHz     float64 `json:"mhz"`
	Video   string  `json:"video"`
	FPS     float64 `json:"fps,omitempty"`
	Sound   string  `json:"sound,omitempty"` // unless it is the machine's own, since a game may have been set up for it
	Auto    bool    `json:"auto,omitempty"`  // it was made unasked, so the game is still followed
}

// ChoiceOf returns that part of a run's settings.
func ChoiceOf(s run.Settings) Choice {
	c := Choice{Machine: s.Model.Name, MHz: s.Model.Hz.MHz(), Video: s.Model.Video.String(), FPS: s.FrameRate.PerSecond()}
	if own, err := config.Models(board.Models()).Find(c.Machine); err != nil || own.Sound != s.Model.Sound {
		c.Sound = s.Model.Sound.String()
	}
	return c
}

// Over returns settings with the choice in force. It fails if the machine is gone, or the file was edited badly.
func (c Choice) Over(s run.Settings, models config.Models) (_ run.Settings, err error) {
	if s.Model, err = models.Find(c.Machine); err != nil {
		return s, err
	}
	var clockErr, cardErr, soundErr, rateErr error
	s.Model, clockErr = s.Model.WithMHz(c.MHz)
	s.Model.Video, cardErr = config.ParseVideo(c.Video)
	s.Model.Sound, soundErr = config.ParseSound(cmp.Or(c.Sound, s.Model.Sound.String()))
	s.FrameRate, rateErr = board.NewFrameRate(c.FPS)
	return s, cmp.Or(clockErr, cardErr, soundErr, rateErr)
}

func (c Choice) String() string {
	text := fmt.Sprintf("--machine %s --mhz %g --video %s", c.Machine, c.MHz, c.Video)
	if c.Sound != "" {
		text += " --sound " + c.Sound
	}
	if c.FPS > 0 {
		text += fmt.Sprintf(" --fps %g", c.FPS)
	}
	return text
}

// ChoiceFile returns the path of the remembered machines, for people.
func (s *Store) ChoiceFile() string { return choiceTable.place(s).Path }

// Choice returns the machine that the user has settled on for a DOS program, or nil.
func (s *Store) Choice(p run.Program) (*Choice, error) {
	f, err := choiceTable.load(s)
	if i := slices.IndexFunc(f.Programs, func(c chosen) bool { return c.isOf(p) }); i >= 0 {
		return &f.Programs[i].Choice, err
	}
	return nil, err
}

// SetChoice remembers a choice for a program or, given nil, forgets it.
func (s *Store) SetChoice(p run.Program, choice *Choice) error {
	return choiceTable.update(s, func(f *choiceFile) {
		f.Version, f.Programs = choiceTable.Version, slices.DeleteFunc(f.Programs, func(c chosen) bool { return c.isOf(p) })
		if choice != nil {
			f.Programs = append(f.Programs, chosen{p.Name, p.Revision, p.Args, *choice})
		}
	})
}
