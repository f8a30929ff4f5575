package auto

import (
	"fmt"
	"strings"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/store"
)

// A Chooser weighs the user's settings, what is remembered, and the Advisor.
type Chooser struct {
	Advise Advisor // with none, a program runs as it is told to
	Layers config.Layers
	Files  files.System // where choices are remembered; a headless run, which must repeat, uses none
	Say    func(string)
}

// Open reports whether a program's machine is left to be chosen: nobody has named one.
func (c Chooser) Open(program run.Program) bool {
	return c.Advise != nil && program.X86 && !program.Locked && (c.Layers.Auto() || !c.Layers.Sets("machine"))
}

// Follows reports whether the game is to be followed, unless the user's choice is remembered: nobody has set its speed in any way.
func (c Chooser) Follows(program run.Program) bool { return c.Open(program) && !c.Layers.SetsSpeed() }

// Recall returns the choice that is remembered for a program, or nil, and the program's defaults with it in
// force. The user's settings go over those, so that each replaces only its own part of the choice.
func (c Chooser) Recall(program run.Program) (*store.Choice, run.Settings) {
	if !c.Open(program) {
		return nil, program.Defaults
	}
	kept, settings := store.Open(c.Files, c.Say), program.Defaults
	choice, err := kept.Choice(program)
	if choice != nil {
		settings, err = choice.Over(settings, c.Layers.Models())
	}
	if err != nil {
		c.Say("the machine remembered in " + kept.ChoiceFile() + " is passed over: " + err.Error())
		return nil, program.Defaults
	}
	return choice, settings
}

// Remember keeps a choice for a program or, given nil, forgets it.
func (c Chooser) Remember(program run.Program, choice *store.Choice) error {
	if err := store.Open(c.Files, c.Say).SetChoice(program, choice); err != nil {
		return fmt.Errorf("cannot remember the machine: %w", err)
	}
	return nil
}

// Describe puts in words the parts of a choice that the user's settings leave in force, and that are not the machine's own.
func (c Chooser) Describe(s run.Settings) string {
	words := Title(s.Model)
	if own, err := c.Layers.Models().Find(s.Model.Name); (err != nil || own.Hz != s.Model.Hz) && !c.Layers.Sets("mhz") {
		words += fmt.Sprintf(" at %g MHz", s.Model.Hz.MHz())
	}
	if s.Model.Video != video.VGA && !c.Layers.Sets("video") {
		words += " with a " + strings.ToUpper(s.Model.Video.String())
	}
	if s.FrameRate > 0 && !c.Layers.Sets("fps") {
		words += fmt.Sprintf(", held to %g frames a second", s.FrameRate.PerSecond())
	}
	return words
}

// Question returns what all those about a program have in common.
func (c Chooser) Question(program run.Program, home board.Model) Question {
	return Question{Program: program, Home: home, DivisorFrom: c.Layers.DivisorSource()}
}

// OtherCard reports whether advice is for a video card that a run has not got, and may be given.
func (c Chooser) OtherCard(a Advice, s run.Settings) bool {
	return a.Model.Video != s.Model.Video && !c.Layers.Sets("video")
}
