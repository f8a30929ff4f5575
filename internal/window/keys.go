package window

import (
	"strings"

	"github.com/retro/retro/internal/host"
	"github.com/retro/retro/internal/keys"
	"github.com/retro/retro/internal/overlay"
	"github.com/retro/retro/internal/realtime"
)

// A Binding is a key and what it does. Ctrl may always be held with it as well.
type Binding struct {
	Key     string // as keys.Named knows it, after "shift+" if need be: "f5", "shift+f5", "m"
	Help    string // for F1; if empty, the key is listed with the one before
	Repeats bool   // while it is held
	Do      func() // if nil, the key is only listed, under any name, and Input gets it
}

type group struct {
	title    string
	bindings []Binding
}

// Bind gives the scene keys, which F1 lists under the heading.
func (s *Stage) Bind(heading string, bindings ...Binding) {
	for i := range s.groups {
		if g := &s.groups[i]; g.title == heading {
			g.bindings = append(g.bindings, bindings...)
			return
		}
	}
	s.groups = append(s.groups, group{heading, bindings})
}

// NeedCtrl makes bindings work only with Ctrl held, for a program that may want any key.
func (s *Stage) NeedCtrl(on bool) { s.needCtrl = on }

// KeyLabel returns a binding's key as the user has to press it, such as "Ctrl+F1".
func (s *Stage) KeyLabel(key string) string {
	if s.needCtrl {
		key = "ctrl+" + key
	}
	return label(key)
}

var symbols = map[string]string{
	"left": "←", "right": "→", "up": "↑", "down": "↓", "minus": "−", "equals": "=",
	"leftbracket": "[", "rightbracket": "]", "comma": ",", "period": ".", "pageup": "PgUp", "pagedown": "PgDn",
}

func label(key string) string {
	parts := strings.Split(key, "+")
	for i, name := range parts {
		if symbol, ok := symbols[name]; ok {
			parts[i] = symbol
		} else if name != "" && name[0] >= 'a' && name[0] <= 'z' {
			parts[i] = strings.ToUpper(name[:1]) + name[1:]
		}
	}
	return strings.Join(parts, "+")
}

// TimeKeys is the heading under which BindTimeKeys puts its keys.
const TimeKeys = "Time"

// BindTimeKeys binds F7 and F8 to the scene's speed, and F9 and Pause to pausing it.
// The window then says when time is paused, slowed, or too much for the host.
func (s *Stage) BindTimeKeys() {
	s.timed = true
	change := func(by realtime.Speed) func() {
		return func() { s.loop.SetSpeed(s.loop.Speed() + by) }
	}
	s.Bind(TimeKeys,
		Binding{Key: "f7", Help: "slower, faster: 1/16× to 16×", Do: change(-1)},
		Binding{Key: "f8", Do: change(+1)},
		Binding{Key: pauseKey, Help: "pause", Do: func() { s.loop.SetPaused(!s.loop.Paused()) }},
	)
}

const pauseKey = "f9"

// WindowKeys is the heading of the keys that every scene has.
const WindowKeys = "Window"

func (s *Stage) bindWindowKeys() {
	toggle := func(name string, option *bool) func() {
		return func() {
			*option = !*option
			s.Toast(name + map[bool]string{true: " on", false: " off"}[*option])
		}
	}
	s.Bind(WindowKeys,
		Binding{Key: "f11", Help: "CRT look", Do: toggle("CRT look", &s.director.look.CRT)},
		Binding{Key: "shift+f11", Help: "frame blending", Do: toggle("Frame blending", &s.director.look.Blend)},
		Binding{Key: "alt+enter", Help: "full screen"},
		Binding{Key: "f1", Help: "this list", Do: func() { s.setHelping(!s.helping) }},
	)
}

// setHelping stops time while the list covers the scene.
func (s *Stage) setHelping(on bool) {
	s.helping = on
	s.loop.Hold(on || s.director.hidden)
}

// press reports whether a key was the window's.
func (s *Stage) press(e host.Event) bool {
	name := e.Key.String()
	switch {
	case e.Mods&host.Alt != 0:
		enter := e.Key.Code() == keys.Enter.Code()
		if enter && !e.Repeat {
			s.SetFullscreen(!s.director.fullscreen)
		}
		return enter
	case e.Pause:
		name = pauseKey
	case s.needCtrl && e.Mods&host.Ctrl == 0 && !s.helping:
		return false
	case e.Mods&host.Shift != 0 && s.find("shift+"+name) != nil:
		name = "shift+" + name
	}
	b := s.find(name)
	switch {
	case b != nil && (b.Repeats || !e.Repeat):
		if name != "f1" {
			s.setHelping(false)
		}
		b.Do()
	case b == nil && s.helping && !e.Repeat && !isModifier(e.Key):
		s.setHelping(false)
		return true
	}
	return b != nil || e.Pause
}

func isModifier(k keys.Key) bool {
	k &^= keys.Extended
	return k == keys.Ctrl || k == keys.Alt || k == keys.LeftShift || k == keys.RightShift
}

func (s *Stage) find(key string) *Binding {
	for _, g := range s.groups {
		for i, b := range g.bindings {
			if b.Key == key && b.Do != nil {
				return &g.bindings[i]
			}
		}
	}
	return nil
}

func (s *Stage) helpSections() (sections []overlay.Section) {
	for _, g := range s.groups {
		section := overlay.Section{Title: g.title}
		for _, b := range g.bindings {
			if b.Help != "" || section.Rows == nil {
				section.Rows = append(section.Rows, overlay.Row{Does: b.Help})
			}
			row := &section.Rows[len(section.Rows)-1]
			row.Keys = append(row.Keys, label(b.Key))
		}
		sections = append(sections, section)
	}
	return sections
}

func (s *Stage) helpNote() string {
	if s.needCtrl {
		return "Hold Ctrl with the function keys: a DOS program gets the plain ones."
	}
	return ""
}
