// Package menu is the window's first scene: a list of things to start, beside a
// live preview of the one that is chosen.
package menu

import (
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
)

// An Entry is one thing to start. Entries of one Section must be next to each other.
type Entry struct {
	Section string
	Name    string
	About   string
	Command string // that starts it without the menu
	Open    func() (window.Scene, error)
	Preview func() (Preview, error) // may be nil
}

// A Preview is a silent picture of an entry, which may move.
type Preview interface {
	// RunUntil is as for a window.Scene.
	RunUntil(t time.Duration) (redraw time.Duration)
	Picture() (img *image.RGBA, serial uint64)
	Close()
}

// A Menu is a window.Scene.
type Menu struct {
	// Reload, if set, gives the entries afresh when the menu comes back to the front.
	Reload func() []Entry
	stale  bool
	// Settings, if set, are what a page's form changes while the menu is on show.
	Settings window.Form
	// Command starts this menu, unless it is retro's own.
	Command []string

	entries []Entry
	view    *window.View
	chosen  int
	pressed int // the entry under the pointer when its button went down
	pad     host.PadButtons
	wheel   float64
	layout  layout

	preview      Preview
	previewStart time.Duration
	previewDue   bool // the chosen entry's has yet to be made
}

const none = -1

// settle is how long an entry must stay chosen to get a preview, so that
// running down the list does not start every machine on the way.
const settle = 60 * time.Millisecond

func New(entries []Entry) *Menu { return &Menu{entries: entries, pressed: none, previewDue: true} }

func (m *Menu) Start(s *window.View) error {
	m.view = s
	s.ShareMouse()
	s.Bind(
		window.Binding{Key: "up", Help: "Choose", Do: func() { m.move(-1) }},
		window.Binding{Key: "down", Do: func() { m.move(+1) }},
		window.Binding{Key: "left", Help: "Previous, next section", Do: func() { m.jump(-1) }},
		window.Binding{Key: "right", Do: func() { m.jump(+1) }},
		window.Binding{Key: "enter", Help: "Start"},
	)
	if m.canLeave() {
		s.Bind(window.Binding{Key: "esc", Help: "Quit"})
	}
	return nil
}

func (m *Menu) canLeave() bool { return m.Command != nil || !m.view.InPage() }

func (m *Menu) choose(i int) {
	if i != m.chosen && i != none {
		m.chosen = i
		m.dropPreview()
	}
}

func (m *Menu) dropPreview() {
	if m.preview != nil {
		m.preview.Close()
	}
	m.preview, m.previewDue, m.previewStart = nil, true, m.view.Loop().Now()+settle
}

func (m *Menu) after(i, by int) int { return (i + by + len(m.entries)) % len(m.entries) }

func (m *Menu) move(by int) { m.choose(m.after(m.chosen, by)) }

func (m *Menu) opensSection(i int) bool {
	return i == 0 || m.entries[i].Section != m.entries[i-1].Section
}

// jump goes to the nearest head of a section in that direction.
func (m *Menu) jump(by int) {
	i := m.after(m.chosen, by)
	for !m.opensSection(i) {
		i = m.after(i, by)
	}
	m.choose(i)
}

func (m *Menu) open() {
	scene, err := m.entries[m.chosen].Open()
	if err != nil {
		m.view.Alert(err)
		return
	}
	m.dropPreview() // the next will show any new score
	m.view.Push(scene)
}

// reload keeps the choice on the same entry, wherever that has gone.
func (m *Menu) reload() {
	was := m.entries[m.chosen]
	m.entries, m.stale, m.layout.rows = m.Reload(), false, nil
	if m.chosen = slices.IndexFunc(m.entries, func(e Entry) bool { return e.Name == was.Name && e.About == was.About }); m.chosen == none {
		m.choose(0)
	}
	m.view.Redraw()
}

func (m *Menu) RunUntil(t time.Duration) time.Duration {
	if m.stale {
		m.reload()
	}
	if start := m.entries[m.chosen].Preview; m.previewDue && start != nil {
		if t < m.previewStart {
			return m.previewStart
		}
		// One that fails is left out here; starting the entry will say why.
		if preview, err := start(); err == nil {
			m.preview = preview
		}
		m.previewDue = false
		m.view.Redraw()
	}
	if m.preview == nil {
		return clock.Never
	}
	return m.previewStart + min(m.preview.RunUntil(t-m.previewStart), clock.Never-m.previewStart)
}

func (m *Menu) Input(e host.Event) {
	switch e.Kind {
	case host.KeyDown:
		m.key(e)
	case host.MouseMove:
		m.choose(m.layout.entryAt(e.X, e.Y, m.chosen))
	case host.MouseDown:
		m.pressed = m.layout.entryAt(e.X, e.Y, m.chosen)
		m.choose(m.pressed)
	case host.MouseUp:
		if e.Button == host.LeftButton && m.pressed == m.chosen && m.layout.entryAt(e.X, e.Y, m.chosen) == m.chosen {
			m.open()
		}
		m.pressed = none
	case host.Scroll:
		var notches float64
		notches, m.wheel = math.Modf(m.wheel + e.Wheel)
		m.choose(min(max(m.chosen-int(notches), 0), len(m.entries)-1))
	case host.PadChange:
		m.steer(e.Pad)
	case host.FocusLost:
		m.pad, m.stale = 0, m.Reload != nil
	}
}

func (m *Menu) key(e host.Event) {
	if e.Repeat { // the Esc that ended a game may still be down
		return
	}
	switch name := e.Key.String(); name {
	case "enter", "kpenter", "space":
		m.open()
	case "home":
		m.choose(0)
	case "end":
		m.choose(len(m.entries) - 1)
	case keys.Esc.String():
		if m.canLeave() {
			m.view.Leave()
		}
	default:
		for n := range m.entries { // a letter goes to the next name that starts with it
			if i := m.after(m.chosen, n+1); strings.EqualFold(m.entries[i].Name[:1], name) {
				m.choose(i)
				break
			}
		}
	}
}

func (m *Menu) steer(pad host.Pad) {
	const halfway = math.MaxInt8 / 2
	if pad.Y < -halfway {
		pad.Buttons |= host.PadUp
	} else if pad.Y > halfway {
		pad.Buttons |= host.PadDown
	}
	pressed := pad.Buttons &^ m.pad
	m.pad = pad.Buttons
	switch {
	case pressed&host.PadUp != 0:
		m.move(-1)
	case pressed&host.PadDown != 0:
		m.move(+1)
	case pressed&(host.PadA|host.PadStart) != 0:
		m.open()
	}
}

func (m *Menu) Close() error {
	m.dropPreview()
	return nil
}
