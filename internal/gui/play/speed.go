package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/remembered"
)

// speed is what a scene keeps for bringing a DOS program to its right speed.
type speed struct {
	greeting   string // why it is on this machine
	remembered *remembered.Choice
	successor  *Scene // that it was restarted as

	// While nobody has chosen a machine, the advisor is asked about the start, and then about where keys lead.
	watchful bool
	asked    int
	askAt    time.Duration
	waiting  *Question
	cancel   context.CancelFunc // set while an answer is awaited

	offer   *Advice
	buttons [3]ui.Rect // as offerChoices lists them
}

const (
	firstQuestion    = 100 * time.Millisecond
	betweenQuestions = 2 * time.Second
	mostQuestions    = 8
)

func (s *Scene) bindSpeedKeys() {
	s.view.Bind(
		window.Binding{Action: action.FewerFrames, Do: func() { s.stepFrameRate(-1) }},
		window.Binding{Action: action.MoreFrames, Do: func() { s.stepFrameRate(+1) }},
	)
	if s.desktop.Advise == nil {
		return
	}
	s.view.Bind(window.Binding{Action: action.Inspect, Do: s.inspect})
	if s.options.Replay == nil {
		s.view.Bind(
			window.Binding{Action: action.RightSpeed, When: func() bool { return s.speed.offer != nil }, Do: func() { s.accept(false) }},
			window.Binding{Action: action.Remember, Do: s.remember},
		)
	}
}

// frameRates are those that the keys step through. Beyond the last there is no limit.
var frameRates = [...]board.FrameRate{2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60, 70}

func (s *Scene) stepFrameRate(by int) {
	now, next := s.machine.Settings().FrameRate, board.FrameRate(0)
	above := slices.IndexFunc(frameRates[:], func(r board.FrameRate) bool { return r*board.FPS > now })
	switch {
	case by > 0 && now > 0 && above >= 0:
		next = frameRates[above] * board.FPS
	case by < 0:
		next = now
		for _, r := range frameRates {
			if r*board.FPS < now || now == 0 {
				next = r * board.FPS
			}
		}
	}
	s.change(machine.Event{Kind: machine.SetFrameRate, FrameRate: next})
}

func (s *Scene) question() *Question {
	from := s.machine.Snapshot(nil)
	if from == nil {
		return nil
	}
	return &Question{Program: s.options.Program, Keys: s.session.KeysSoFar(), From: from}
}

// noteKeyUp keeps the moment after a key press, since a game that races may be over by the time it is asked about.
func (s *Scene) noteKeyUp() {
	if p := &s.speed; p.watchful && p.waiting == nil && p.asked > 0 {
		p.waiting = s.question()
	}
}

// watchSpeed puts the waiting question, in the background.
func (s *Scene) watchSpeed() {
	p, now := &s.speed, s.session.Now()
	if !p.watchful || p.cancel != nil || now < max(p.askAt, firstQuestion) {
		return
	}
	if p.asked == 0 {
		p.waiting = s.question()
	}
	if p.waiting == nil {
		return
	}
	q, advise, view := *p.waiting, s.desktop.Advise, s.view
	ctx, cancel := context.WithCancel(context.Background())
	p.waiting, p.cancel, p.askAt = nil, cancel, now+betweenQuestions
	p.asked++
	go func() {
		advice, err := advise(ctx, q)
		view.Post(func() {
			cancel()
			if p.cancel = nil; err == nil && advice.Racing > 0 && p.watchful {
				s.makeOffer(advice)
			}
			p.watchful = p.watchful && p.asked < mostQuestions
		})
	}()
}

// stopWatching follows a choice of speed, or the end of the scene.
func (p *speed) stopWatching() {
	if p.watchful, p.waiting, p.offer = false, nil, nil; p.cancel != nil {
		p.cancel()
	}
}

func (s *Scene) makeOffer(advice Advice) {
	s.speed.stopWatching()
	s.speed.offer = &advice
	s.desktop.say(fmt.Sprintf("%s runs about %.0f times too fast here; it wants %s", s.options.Program.Name, advice.Racing, advice.Why))
}

// accept starts the program again on the machine that is offered.
func (s *Scene) accept(remember bool) {
	if s.speed.offer == nil { // the control bar always has the action
		s.view.Toast("No speed has been offered: inspect from here first")
		return
	}
	o, d := s.options, s.desktop
	o.Program.Defaults.Model = s.speed.offer.Model
	next := d.newScene(o)
	next.configure()
	next.speed.greeting = "Restarted on " + describeMachine(next.options.Settings.Model)
	if remember {
		choice := remembered.ChoiceOf(next.options.Settings)
		if err := s.store(&choice); err != nil {
			s.view.Alert(err)
			return
		}
		next.speed.remembered, next.speed.greeting = &choice, next.speed.greeting+", which is remembered"
	}
	if s.view.Push(next); next.session != nil {
		s.speed.successor = next
		s.view.Leave()
	}
}

func (s *Scene) store(choice *remembered.Choice) error {
	store, err := s.desktop.memory()
	if err == nil {
		err = store.Set(s.options.Program, choice)
	}
	if err != nil {
		return fmt.Errorf("cannot remember the machine: %w", err)
	}
	return nil
}

// remember keeps the offer, or else the settings in force. If those are kept already, it forgets them.
func (s *Scene) remember() {
	if s.speed.offer != nil {
		s.accept(true)
		return
	}
	choice := new(remembered.ChoiceOf(s.machine.Settings()))
	news := "Remembered for " + s.options.Program.Name + ": " + choice.String()
	if old := s.speed.remembered; old != nil && *old == *choice {
		choice, news = nil, "Forgot the machine for "+s.options.Program.Name
	}
	if err := s.store(choice); err != nil {
		s.view.Alert(err)
		return
	}
	s.speed.remembered = choice
	s.view.Toast(news)
}

func describeMachine(m board.Model) string {
	name := "the " + cmp.Or(map[string]string{"xt": "XT", "pentium": "Pentium"}[m.Name], m.Name)
	if m.Video == video.CGA {
		name += " with a CGA"
	}
	return name
}

// inspect shows the inspector's report on the present moment.
func (s *Scene) inspect() {
	q := s.question()
	if q == nil {
		s.view.Alert(errors.New("the program has ended, so there is nothing to inspect"))
		return
	}
	q.Report = true
	s.view.Push(&reportScene{question: *q, desktop: s.desktop, done: func(advice Advice) {
		if advice.Racing > 0 && s.options.Replay == nil && s.options.Record == "" && !s.desktop.layers.ChoosesMachine() {
			s.makeOffer(advice)
		}
	}})
}

// foundFrames returns the count of a DOS program's frames, or nil for a Go game.
func (s *Scene) foundFrames() *board.Frames {
	if !s.options.Program.X86 {
		return nil
	}
	return s.machine.Board().Frames()
}
