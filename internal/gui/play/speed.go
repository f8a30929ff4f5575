package play

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/store"
)

// speed brings a DOS program to its right speed. It acts on the follower's advice or offers it, and remembers what is settled on.
type speed struct {
	*stage
	input  *input
	travel *travel

	own        run.Settings // the program's, with nothing remembered
	remembered *store.Choice
	greeting   string
	successor  *Scene // that it was restarted as

	automatic bool          // the machine is auto's, changed or not
	follower  *follower     // while it is
	change    machine.Event // that was made on advice, and is in force
	offer     func()        // what action.RightSpeed does
	told      auto.Advice   // the last offers, which are not made twice running
}

func (p *speed) bind() {
	if p.desktop.Advise == nil {
		return
	}
	p.view.Bind(window.Binding{Action: action.Inspect, Do: p.inspect})
	if p.options.Replay == nil {
		p.view.Bind(
			window.Binding{Action: action.RightSpeed, When: func() bool { return p.offer != nil }, Do: p.accept},
			window.Binding{Action: action.UndoSpeed, When: p.canUndo, Do: p.undo},
			window.Binding{Action: action.Remember, Do: p.toggleRemembered},
		)
	}
}

// start comes once there is a session.
func (p *speed) start() {
	if p.automatic {
		p.follower = newFollower(p.stage, p.own.Model, p.heed)
	}
}

// greet returns what there is to say of the machine that the scene starts on, and says it on the terminal.
func (p *speed) greet() string {
	if p.greeting == "" {
		return ""
	}
	news := p.greeting + cmp.Or(p.wayBack(p.options.Settings.Model), ". "+p.keyFor(action.Remember)+" forgets that")
	p.desktop.say(news)
	return news
}

// settle follows the user's own choice of speed, or the end of the scene.
func (p *speed) settle() {
	p.follower.stop()
	p.automatic, p.follower, p.change, p.offer = false, nil, machine.Event{}, nil
}

// handOver gives the machine back to auto.
func (p *speed) handOver() {
	p.settle()
	if p.remembered != nil {
		p.keep(nil)
	}
	p.restoreOwn()
	p.followAfresh()
	p.view.Toast("Machine: " + auto.Title(p.own.Model) + ", until the game is seen to race")
}

func (p *speed) followAfresh() {
	p.automatic, p.told = true, auto.Advice{}
	p.start()
}

func (p *speed) restoreOwn() {
	from := p.machine().Settings()
	to := from
	to.Model, to.FrameRate = p.own.Model, p.own.FrameRate
	for _, e := range run.Changes(from, to) {
		p.input.apply(e)
	}
}

// wayBack ends a notice about a machine with the key that undoes it.
func (p *speed) wayBack(from board.Model) string {
	if from.Name == p.own.Model.Name {
		return ""
	}
	return ". " + p.keyFor(action.UndoSpeed) + " goes back to " + auto.Title(p.own.Model)
}

func (p *speed) say(news string) {
	p.view.Toast(news)
	p.desktop.say(news)
}

// keyFor names an action's key or, if it has none, its place on the control bar.
func (p *speed) keyFor(a action.Action) string {
	if key := p.view.KeyLabel(a); key != "" {
		return key
	}
	return fmt.Sprintf("%q in the %s menu", a.Info().Label, a.Info().Menu)
}

// heed acts on advice that is sure, if the run can go back to where the racing began. Otherwise it offers it.
func (p *speed) heed(a auto.Advice) {
	_, refusal := p.session.Past()
	switch {
	case a.Unfit:
		p.rescue(a)
	case a.HeldBack:
		p.goBack(a)
	case a.Sure && refusal == nil && p.travel.phase == playing:
		p.slowDown(a)
	case a.Racing > 0 && a.Model.Name != p.told.Model.Name:
		p.told.Model = a.Model
		p.offer = func() { p.take(a) }
		p.say(fmt.Sprintf("This may be running %s. %s slows it to %s", a.TooFast(), p.keyFor(action.RightSpeed), auto.Title(a.Model)))
	case a.Warning != "" && p.told.Warning == "":
		p.told.Warning = a.Warning
		p.offer = p.restoreTick
		p.say(p.view.Reword(a.Warning) + " " + p.keyFor(action.RightSpeed) + " does so for this run")
	}
}

func (p *speed) restoreTick() {
	e := machine.Event{Kind: machine.SetDivisor, Divisor: clock.DefaultDivisor}
	if p.input.apply(e) {
		p.view.Toast(describe(e))
	}
}

func (p *speed) slowDown(a auto.Advice) {
	lead := "It ran " + a.TooFast() + ", so it "
	if a.TooLate && p.machine().Done() {
		p.putOff(a, lead)
		return
	}
	if a.Since < p.session.Now() && !a.TooLate {
		p.travel.redo(a.Since)
	}
	p.changeTo(a, lead+"is now on")
}

// putOff keeps advice for the next run.
func (p *speed) putOff(a auto.Advice, lead string) {
	p.remember(a)
	p.say(lead + "will start on " + auto.Title(a.Model) + " next time")
}

// rescue starts a program again on a machine that can run it. A recording cannot, so then that waits for the next run.
func (p *speed) rescue(a auto.Advice) {
	lead := "It stops with an error on " + auto.Title(p.own.Model) + ", so it "
	if p.isRecording() {
		p.putOff(a, lead)
		return
	}
	p.remember(a)
	p.restart(a.Model, lead+"is now on")
}

func (p *speed) isRecording() bool { return p.options.Record != "" || p.options.RecordTo != nil }

// goBack takes back auto's own change. Nothing has been lost to the slower machine, so time goes on.
func (p *speed) goBack(a auto.Advice) {
	if p.travel.phase != playing { // the scene is being left
		return
	}
	from := p.machine().Settings()
	if p.remembered != nil {
		p.keep(nil)
	}
	p.change, p.offer, p.told.Model = a.Change(from), nil, from.Model
	p.input.apply(p.change)
	p.say("This part keeps its own time, so it is back on " + auto.Title(a.Model))
}

// take is for advice that the user has accepted, which makes it their own choice.
func (p *speed) take(a auto.Advice) {
	p.settle()
	p.changeTo(a, "Now on")
}

// changeTo takes advice, and remembers it. The card needs a restart, which is offered if the player has anything to lose.
func (p *speed) changeTo(a auto.Advice, lead string) {
	now := p.machine().Settings()
	otherCard := p.desktop.chooser().OtherCard(a, now)
	p.remember(a)
	p.change, p.offer, p.told.Model = a.Change(now), nil, a.Model
	p.input.apply(p.change)
	p.travel.then(func() {
		canRestart := otherCard && !p.isRecording()
		if canRestart && p.session.Log().Presses == 0 && p.view.OnShow() {
			p.restart(a.Model, lead)
			return
		}
		news := lead + " " + auto.Title(a.Model)
		if !canRestart {
			p.say(news + p.wayBack(a.Model))
			return
		}
		p.offer = func() { p.restart(a.Model, "Restarted on") }
		p.say(fmt.Sprintf("%s. %s undoes that, and %s restarts it with a %s", news, p.keyFor(action.UndoSpeed), p.keyFor(action.RightSpeed), strings.ToUpper(a.Model.Video.String())))
	})
}

// keepChange follows a rewind, which may have gone back to before the change.
func (p *speed) keepChange() {
	if p.change.Kind != "" && p.machine().Settings().Model.Name != p.change.Model.Name {
		p.input.apply(p.change)
		p.view.Toast("") // which says that the settings have gone back too
	}
}

// restart starts the program again, on another machine.
func (p *speed) restart(model board.Model, lead string) {
	next := p.desktop.newScene(p.options)
	next.configure()
	next.options.Settings.Model = model
	next.speed.own, next.speed.remembered, next.speed.automatic = p.own, p.remembered, p.automatic
	next.speed.greeting = lead + " " + p.desktop.chooser().Describe(next.options.Settings)
	p.view.Push(next)
	if next.session != nil {
		p.successor = next
		p.view.Leave()
	}
}

func (p *speed) accept() {
	offer := p.offer
	p.offer = nil
	if offer == nil { // the control bar always has the action
		p.view.Toast("No change of speed has been offered")
		return
	}
	offer()
}
