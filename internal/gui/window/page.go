package window

import (
	"context"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/run/config/action"
)

// A Form is a scene with settings that a host.Page can show and change, in place of the config file.
type Form interface {
	// Describe adds all but the buttons.
	Describe(*host.Controls)
	// Set takes the new value of one of its fields.
	Set(name, text string) error
}

// InPage reports whether the window is in a browser, which has no config file and nothing to quit to.
func (v *View) InPage() bool { return v.stack.page != nil }

// Sharing returns a context for long work on another goroutine. In a page, which has one
// thread, the window is drawn and answers each time that the work asks for the context's Err.
func (v *View) Sharing(ctx context.Context) context.Context {
	if !v.InPage() {
		return ctx
	}
	return sharing{ctx, v.stack.page}
}

type sharing struct {
	context.Context //nolint:containedctx // it is one
	page            host.Page
}

func (s sharing) Err() error {
	s.page.Yield()
	return s.Context.Err()
}

// showControls gives the page the scene's actions and settings.
func (v *View) showControls() {
	c := host.Controls{AllKeys: v.needCtrl || v.bare, Bare: v.bare}
	for _, b := range v.bindings {
		if info := b.Action.Info(); b.Action != 0 && b.Action != action.Bar {
			c.Buttons = append(c.Buttons, host.Control{Name: info.Name, Menu: info.Menu, Label: info.Label, Key: v.KeyLabel(b.Action), Repeats: info.Repeats, Held: b.LetGo != nil})
		}
	}
	if form, ok := v.scene.(Form); ok {
		form.Describe(&c)
	}
	v.stack.page.ShowControls(c)
}

// obey takes an event from the page's bar or form. It may be meant for a scene that has just left.
func (v *View) obey(e host.Event) {
	if form, ok := v.scene.(Form); ok && e.Kind == host.Set {
		v.Dismiss()
		if err := form.Set(e.Name, e.Text); err != nil {
			v.Alert(err)
		}
		return
	}
	v.loosen(host.Event{Kind: host.KeyUp}) // one button is held at a time
	for i, b := range v.bindings {
		if b.Action != 0 && b.Action.Info().Name == e.Name && b.Do != nil {
			v.do(&v.bindings[i], e)
			return
		}
	}
}

func (d *stack) clearToasts() {
	if d.toasts.Clear(); d.page != nil {
		d.page.Tell("", false)
		d.page.Tell("", true)
	}
}
