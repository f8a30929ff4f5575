package auto

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/session"
)

// Plan follows a headless run before it starts, on a copy, up to a time. So nothing that the run puts
// out has to be taken back, and it can start with another card. It says what it has chosen, and why.
func (c Chooser) Plan(ctx context.Context, o *session.Options, until time.Duration) {
	if !c.Open(o.Program) {
		return
	}
	first := Title(o.Settings.Model)
	if !c.Follows(o.Program) {
		c.Say("auto keeps " + first + ", since a clock or a frame rate has been set")
		return
	}
	const leftAlone = time.Minute // by which a game with no more keys has shown all that it will
	until = min(until, o.Keys.End()+leftAlone)
	a, to := c.scout(ctx, o, until), o.Settings
	switch {
	case a.Unfit:
		c.Say(fmt.Sprintf("auto chose %s: the program stops with an error on %s", Title(a.Model), first))
		o.Settings.Model = a.Model.WithCardsOf(to.Model)
	case a.Sure:
		c.follow(ctx, o, a, until)
	case a.Racing > 0:
		flags := "--machine " + a.Model.Name
		if c.OtherCard(a, to) {
			flags += " --video " + a.Model.Video.String()
		}
		c.Say(fmt.Sprintf("auto keeps %s, but the game may be running %s: if so, use %s", first, a.TooFast(), flags))
	case a.Warning != "":
	case len(o.Keys) == 0:
		c.Say("auto keeps " + first + ": no play was seen to race; to get past a title screen, give --keys")
	default:
		c.Say("auto keeps " + first + ": no play was seen to race")
	}
	if a.Warning != "" {
		c.Say("auto: " + a.Warning)
	}
}

// follow takes some sure advice, and all that comes after it.
func (c Chooser) follow(ctx context.Context, o *session.Options, first Advice, until time.Duration) {
	var taken []Advice
	for a := first; a.Sure; a = c.scout(ctx, o, until) {
		taken = append(taken, a)
		o.Changes = append(o.Changes, session.Change{At: a.Since, Event: a.Change(o.Settings)})
	}
	// A scene that was only passed through is no evidence for a card.
	if len(taken) == 1 && c.OtherCard(first, o.Settings) && playsOn(o, first, min(until, first.Since+span)) {
		o.Settings.Model.Video = first.Model.Video
	}
	to := o.Settings
	for _, a := range taken {
		why := "this scene keeps its own time, and " + Title(to.Model) + " holds it back"
		if !a.HeldBack {
			why = "the game runs " + a.TooFast() + " on " + Title(to.Model)
		}
		to.Model = a.Model.WithCardsOf(to.Model)
		c.Say(fmt.Sprintf("auto chose %s from %s on: %s", c.Describe(to), clock.Span(a.Since.Round(time.Millisecond)), why))
	}
}

// scout plays a run on a machine that saves nothing, and watches from its last change until some advice is to be taken.
// Failing that, it returns the last that saw racing.
func (c Chooser) scout(ctx context.Context, o *session.Options, until time.Duration) (found Advice) {
	m, err := run.New(o.Settings, o.Program)
	if err != nil {
		return found // the run itself will say so
	}
	defer m.Close()
	past, w := history.New(m), Watch(c.Question(o.Program, o.Settings.Model))
	defer w.Close()
	m.Observe = func(e machine.Event) { past.Event(m.Now(), e) }
	m.Watch(clock.Never)
	if len(o.Changes) == 0 {
		w.Look(m, past)
	}
	m.Schedule(o.Keys)
	changed := time.Duration(-1)
	for _, change := range o.Changes {
		m.RunUntil(change.At)
		_ = m.Apply(change.Event) // a copy has run on it
		changed = change.At
		w.Look(m, past)
	}
	for end := false; !end && ctx.Err() == nil; {
		m.RunUntil(min(m.Now()+lookEvery, until))
		end = m.Done() || m.Now() >= until
		w.Look(m, past)
		for q := w.Ask(past, end); q != nil; q = w.Ask(past, end) {
			a, err := c.Advise(ctx, *q)
			a = w.Hear(a)
			warning := cmp.Or(found.Warning, a.Warning)
			if err == nil && (a.Unfit || (a.Racing > 0 || a.HeldBack) && changed < a.Since && a.Since < until) {
				found = a
			}
			found.Warning = warning
			if found.Sure || found.Unfit {
				return found
			}
		}
	}
	return found
}

// playsOn reports whether a run that starts with the card advised comes to CGA graphics without an error, once its machine has been changed.
func playsOn(o *session.Options, a Advice, until time.Duration) (shown bool) {
	settings := o.Settings
	settings.Model.Video = a.Model.Video
	m, err := run.New(settings, o.Program)
	if err != nil {
		return false
	}
	defer m.Close()
	m.Watch(clock.Never)
	m.Schedule(o.Keys)
	m.RunUntil(a.Since)
	_ = m.Apply(a.Change(settings)) // a copy has run on it
	for !m.Done() && m.Now() < until {
		m.RunUntil(m.Now() + lookEvery)
		shown = shown || m.Board().VGA.ShowsCGAGraphics()
	}
	return shown && m.Err() == nil
}
