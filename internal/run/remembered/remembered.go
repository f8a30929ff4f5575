// Package remembered keeps the machine that the user has settled on for each DOS program, in their config folder.
package remembered

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
)

const (
	fileName = "programs.json"
	version  = 1
)

type file struct {
	Version  int     `json:"version"`
	Programs []entry `json:"programs"`
}

// An entry knows its program by content, so that it may be moved, and by arguments, since one BASIC runs many games.
type entry struct {
	Name string   `json:"name"` // for people
	Hash string   `json:"hash"`
	Args []string `json:"args,omitempty"`
	Choice
}

func (e entry) isOf(p run.Program) bool { return e.Hash == p.Revision && slices.Equal(e.Args, p.Args) }

var format = jsonfile.Format[file]{What: "remembered machines", Version: version, MaxSize: 1 << 20, Sound: func(file) bool { return true }}

// A Choice is the settings that set a DOS program's speed, as their flags take them.
type Choice struct {
	Machine string  `json:"machine"`
	MHz     float64 `json:"mhz"`
	Video   string  `json:"video"`
	FPS     float64 `json:"fps,omitempty"`
}

// ChoiceOf returns that part of a run's settings.
func ChoiceOf(s run.Settings) Choice {
	return Choice{s.Model.Name, s.Model.Hz.MHz(), s.Model.Video.String(), s.FrameRate.PerSecond()}
}

// Over returns settings with the choice in force. It fails if the machine is gone, or the file was edited badly.
func (c Choice) Over(s run.Settings, models config.Models) (_ run.Settings, err error) {
	if s.Model, err = models.Find(c.Machine); err != nil {
		return s, err
	}
	var clockErr, cardErr, rateErr error
	s.Model, clockErr = s.Model.WithMHz(c.MHz)
	s.Model.Video, cardErr = config.ParseVideo(c.Video)
	s.FrameRate, rateErr = board.NewFrameRate(c.FPS)
	return s, cmp.Or(clockErr, cardErr, rateErr)
}

func (c Choice) String() string {
	text := fmt.Sprintf("--machine %s --mhz %g --video %s", c.Machine, c.MHz, c.Video)
	if c.FPS > 0 {
		text += fmt.Sprintf(" --fps %g", c.FPS)
	}
	return text
}

// A Store is the user's file.
type Store jsonfile.Place

// Open returns the store, which need not exist yet. It calls notify if a damaged file is put aside.
func Open(host files.System, notify func(string)) (Store, error) {
	path, err := host.UserFile(fileName)
	return Store{Files: host, Path: path, Notify: notify}, err
}

// Find returns what is remembered for a program, or nil.
func (s Store) Find(p run.Program) (*Choice, error) {
	f, err := format.Load(jsonfile.Place(s))
	if i := slices.IndexFunc(f.Programs, func(e entry) bool { return e.isOf(p) }); i >= 0 {
		return &f.Programs[i].Choice, err
	}
	return nil, err
}

// Set remembers a choice for a program or, given nil, forgets it.
func (s Store) Set(p run.Program, c *Choice) error {
	return format.Update(jsonfile.Place(s), func(f *file) {
		f.Version, f.Programs = version, slices.DeleteFunc(f.Programs, func(e entry) bool { return e.isOf(p) })
		if c != nil {
			f.Programs = append(f.Programs, entry{p.Name, p.Revision, p.Args, *c})
		}
	})
}
