package play

import (
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/store"
)

// recall gives the program the machine that is remembered for it.
func (p *speed) recall() {
	chooser, program := p.desktop.chooser(), &p.options.Program
	p.remembered, program.Defaults = chooser.Recall(*program)
	p.automatic = (p.remembered == nil || p.remembered.Auto) && chooser.Follows(*program)
	if p.remembered != nil {
		p.greeting = "Running on " + chooser.Describe(program.Defaults) + ", as remembered"
	}
}

// canUndo reports whether the machine is another than the program's own because of advice, now or in an earlier run.
func (p *speed) canUndo() bool {
	if p.change.Kind != "" {
		return p.change.Model.Name != p.own.Model.Name
	}
	return p.remembered != nil && p.remembered.Machine != p.own.Model.Name && p.remembered.Machine == p.machine().Settings().Model.Name
}

// undo goes back to the program's own machine, and remembers that, so that auto leaves it alone.
func (p *speed) undo() {
	if !p.canUndo() {
		p.view.Toast("The speed has not been changed for you")
		return
	}
	p.settle()
	p.restoreOwn()
	if p.keep(new(store.ChoiceOf(p.own))) {
		p.view.Toast("Back on " + auto.Title(p.own.Model) + ", and that is remembered")
	}
}

// toggleRemembered keeps the settings in force. If those are kept already, it forgets them.
func (p *speed) toggleRemembered() {
	name, choice := p.options.Program.Name, new(store.ChoiceOf(p.machine().Settings()))
	news := "Remembered for " + name + ": " + auto.Chooser{}.Describe(p.machine().Settings())
	if p.remembered != nil && (*p.remembered == *choice || p.change.Kind != "" || p.automatic) {
		choice, news = nil, "Forgot the machine for "+name
	} else {
		p.settle()
	}
	if !p.keep(choice) {
		return
	}
	if choice == nil && !p.automatic && p.desktop.chooser().Follows(p.options.Program) {
		p.followAfresh()
	}
	p.view.Toast(news)
}

// remember keeps the machine and the card that have been advised.
func (p *speed) remember(a auto.Advice) {
	chosen := p.own
	chosen.Model = a.Model.WithCardsOf(p.own.Model) // and not those of this run's flags
	if !p.desktop.layers.Sets("video") {
		chosen.Model.Video = a.Model.Video
	}
	choice := store.ChoiceOf(chosen)
	choice.Auto = p.automatic
	p.keep(&choice)
}

func (p *speed) keep(choice *store.Choice) bool {
	if err := p.desktop.chooser().Remember(p.options.Program, choice); err != nil {
		p.view.Alert(err)
		return false
	}
	p.remembered = choice
	return true
}
