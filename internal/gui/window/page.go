package window

import (
	"context"
	"fmt"
	"maps"
	"slices"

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
	v.describe(&c)
	for _, below := range v.stack.views {
		var other host.Controls
		if below != v {
			below.describe(&other)
		}
		c.Unsaved = c.Unsaved || other.Unsaved
	}
	if speed := v.loop.Speed(); speed != v.ownSpeed && len(c.Command) > 0 {
		c.Command = slices.Insert(c.Command, endOfFlags(c.Command), fmt.Sprintf("--speed=%g", speed.Factor()))
	}
	c.Lasting = map[string]string{"crt": host.Toggle(v.stack.Look.CRT), "blend": host.Toggle(v.stack.Look.Blend)}
	if v.stack.Lasting != nil {
		maps.Copy(c.Lasting, v.stack.Lasting())
	}
	v.stack.page.ShowControls(c)
}

func (v *View) describe(c *host.Controls) {
	if form, ok := v.scene.(Form); ok {
		form.Describe(c)
	}
}

// endOfFlags returns where a DOS program's own arguments would begin.
func endOfFlags(command []string) int {
	if i := slices.Index(command, "--"); i >= 0 {
		return i
	}
	return len(command)
}

// obey takes an event from the page's bar or form. It may be meant for a scene that has just left.
func (v *View) obey(e host.Event) {
	switch e.Kind {
	case host.Cover, host.Uncover:
		v.stack.covered = e.Kind == host.Cover
	case host.Home:
		for _, above := range v.stack.views[1:] {
			above.Leave()
		}
	case host.Set:
		v.set(e.Name, e.Text)
	case host.Act:
		v.act(e)
	}
}

func (v *View) set(name, text string) {
	form, ok := v.scene.(Form)
	if !ok {
		return
	}
	v.Dismiss()
	if err := form.Set(name, text); err != nil {
		v.Alert(err)
	}
}

func (v *View) act(e host.Event) {
	v.loosen(host.Event{Kind: host.KeyUp}) // one button is held at a time
	for i, b := range v.bindings {
		if b.Action != 0 && b.Action.Info().Name == e.Name && b.Do != nil {
			v.do(&v.bindings[i], e)
			return
		}
	}
}

// Reword returns a message as this window's user should read it: in a page, with no flags.
func (v *View) Reword(message string) string {
	if v.InPage() {
		return host.InPageWords(message)
	}
	return message
}

func (d *stack) clearToasts() {
	if d.toasts.Clear(); d.page != nil {
		d.page.Tell("", false)
		d.page.Tell("", true)
	}
}
