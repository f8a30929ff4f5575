package play

import (
	"context"
	"runtime"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/remembered"
)

// An Advisor inspects a DOS program. The window is handed one, so that a Go game links no inspector.
type Advisor func(context.Context, Question) (Advice, error)

// A Question is what an Advisor is asked.
type Question struct {
	Program run.Program
	Keys    keyscript.Script
	From    *run.Snapshot // the moment to judge, which the keys led to; nil for the last key
	Report  bool          // the whole inspection is wanted
}

// Advice is its answer.
type Advice struct {
	Model  board.Model
	Why    string  // one line, which names the machine
	Racing float64 // how many times too fast the program plainly is, or 0
	Report string
}

// Auto returns a program whose own machine is the advisor's choice, if the user's settings ask for that.
// It says what was chosen. A program that no machine runs is left to fail in the usual way.
func (a Advisor) Auto(ctx context.Context, layers config.Layers, program run.Program, keys keyscript.Script, say func(string)) run.Program {
	if a == nil || !program.X86 || !layers.Auto() {
		return program
	}
	if advice, err := a(ctx, Question{Program: program, Keys: keys}); err == nil {
		program.Defaults.Model = advice.Model
		say("auto chose " + advice.Why)
	}
	return program
}

func (d *Desktop) memory() (remembered.Store, error) { return remembered.Open(d.host.Files(), d.say) }

// settle gives a DOS program the machine that is remembered for it, or else the advisor's if that is asked for.
func (s *Scene) settle() {
	d, program := s.desktop, &s.options.Program
	if d.Advise == nil || !program.X86 || s.options.Replay != nil || d.layers.ChoosesMachine() && !d.layers.Auto() {
		return
	}
	tell := func(line string) {
		s.speed.greeting = line
		d.say(line)
	}
	if store, err := d.memory(); err == nil {
		choice, err := store.Find(*program)
		if choice != nil {
			var settings run.Settings
			if settings, err = choice.Over(program.Defaults, d.layers.Models()); err == nil {
				program.Defaults, s.speed.remembered = settings, choice
				tell("Running with " + choice.String() + ", as remembered")
				return
			}
		}
		if err != nil {
			d.say("the machine remembered in " + store.Path + " is passed over: " + err.Error())
		}
	}
	*program = d.Advise.Auto(context.Background(), d.layers, *program, s.options.Keys, tell)
	// A browser has one thread, on which the game would stand still while it was judged.
	s.speed.watchful = runtime.GOOS != "js" && !d.layers.ChoosesMachine() && !program.Locked && s.options.Record == "" && s.options.RecordTo == nil
}
