package window

import (
	"slices"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/config/action"
)

// A Binding is something that a scene does when asked. With an Action, it is on the
// control bar, and has the keys that the config gives it.
type Binding struct {
	Action action.Action
	Key    string      // a key that the config cannot change, as action.ParseChord reads it; may be empty
	Help   string      // lists a Key that has no Action; if empty, it is listed with the one before
	When   func() bool // if set, its keys are the scene's own while this is false
	Do     func()      // if nil, the Key is only listed, and Input gets it
	LetGo  func()      // if set, it follows Do when the key or the mouse button that asked comes up
}

// A binding is a Binding with its keys as the user has to press them.
type binding struct {
	Binding
	chords  []action.Chord
	legends []string
}

// Bind gives the scene actions and keys.
func (v *View) Bind(bindings ...Binding) {
	for _, b := range bindings {
		v.bindings = append(v.bindings, binding{Binding: b})
	}
	slices.SortStableFunc(v.bindings, func(a, b binding) int { return int(a.Action) - int(b.Action) })
	v.resolveKeys()
}

// NeedCtrl leaves a program that may want any key the function keys, and those that
// the config cannot change. The window then takes them only with Ctrl held.
func (v *View) NeedCtrl(on bool) {
	v.needCtrl = on
	v.resolveKeys()
}

// Bare leaves the scene every key but the one for the full screen, and never shows the control bar.
func (v *View) Bare() {
	v.bare = true
	v.bindings = slices.DeleteFunc(v.bindings, func(b binding) bool { return b.Action != action.Fullscreen })
}

func (v *View) resolveKeys() {
	for i := range v.bindings {
		b := &v.bindings[i]
		b.chords, b.legends = nil, nil
		for _, c := range v.stack.Keys[b.Action].List() {
			pressed := c
			pressed.Ctrl = c.Ctrl || v.needCtrl && c.Key.IsFunction() && !c.Alt
			if !v.InPage() || !v.stack.page.Keeps(pressed) {
				b.chords, b.legends = append(b.chords, c), append(b.legends, pressed.Legend())
			}
		}
	}
	for i := range v.bindings {
		b := &v.bindings[i]
		c, err := action.ParseChord(b.Key)
		c.Ctrl = c.Ctrl || v.needCtrl
		if err == nil && !slices.ContainsFunc(v.bindings, func(other binding) bool { return slices.Contains(other.chords, c) }) {
			b.chords, b.legends = append(b.chords, c), slices.Insert(b.legends, 0, c.Legend())
		}
	}
}

// KeyLabel returns an action's key as the user has to press it, such as "Ctrl+F1". It is empty if there is none.
func (v *View) KeyLabel(a action.Action) string {
	for _, b := range v.bindings {
		if b.Action == a && len(b.legends) > 0 {
			return b.legends[0]
		}
	}
	return ""
}

// Do does one of the scene's actions, as its key would.
func (v *View) Do(a action.Action) { v.obey(host.Event{Kind: host.Act, Name: a.Info().Name}) }

// BindTimeKeys lets the user pause the scene and change its speed.
// The window then says when time is paused, slowed, or too much for the host.
func (v *View) BindTimeKeys() {
	v.timed = true
	change := func(by realtime.Speed) func() {
		return func() { v.loop.SetSpeed(v.loop.Speed() + by) }
	}
	v.Bind(
		Binding{Action: action.Slower, Do: change(-1)},
		Binding{Action: action.Faster, Do: change(+1)},
		Binding{Action: action.Pause, Do: func() { v.loop.SetPaused(!v.loop.Paused()) }},
	)
}

func (v *View) bindWindowKeys() {
	toggle := func(a action.Action, option *bool) Binding {
		return Binding{Action: a, Do: func() {
			*option = !*option
			v.Toast(a.Info().Label + map[bool]string{true: " on", false: " off"}[*option])
		}}
	}
	v.Bind(
		toggle(action.CRT, &v.stack.Look.CRT),
		toggle(action.Blend, &v.stack.Look.Blend),
		Binding{Action: action.Fullscreen, Do: func() { v.stack.Fullscreen = !v.stack.Fullscreen }},
		Binding{Action: action.Help, Do: func() { v.helping, v.bar = !v.helping, bar{} }},
		Binding{Action: action.Bar, Do: v.toggleBar},
	)
}

// press reports whether a key was the window's.
func (v *View) press(e host.Event) bool {
	b := v.find(e)
	if v.bar.focused && (b == nil || b.Action == 0 || e.Key == keys.Esc) {
		v.steerBar(e)
		return true
	}
	switch {
	case b != nil && (!e.Repeat || b.Action == 0 || b.Action.Info().Repeats):
		v.do(b, e)
	case b == nil && v.helping && !e.Repeat && !e.Key.IsModifier():
		v.helping = false
		return true
	}
	return b != nil || e.Key == keys.Menu
}

// A grip is a Binding that has a LetGo, and the event that will call that.
type grip struct {
	letGo func()
	until host.Event
}

// loosen ends the grip, if this event does.
func (v *View) loosen(e host.Event) {
	g := v.grip
	if g.letGo != nil && (e.Kind == host.FocusLost || e.Kind == host.Minimise || e.Kind == g.until.Kind && e.Key == g.until.Key) {
		v.grip = grip{}
		g.letGo()
	}
}

// do is given the press of a key or a mouse button that asked.
func (v *View) do(b *binding, press host.Event) {
	if b.LetGo != nil {
		if v.grip = (grip{b.LetGo, host.Event{Kind: host.KeyUp, Key: press.Key}}); press.Kind == host.MouseDown {
			v.grip.until.Kind = host.MouseUp
		}
	}
	v.helping = v.helping && (b.Action == action.Help || b.Action == action.Fullscreen)
	b.Do()
}

// find returns the binding whose chord accounts for most of the modifiers held. A player
// may be holding Ctrl or Shift for the game, but with Alt a key is a different one.
func (v *View) find(e host.Event) (found *binding) {
	ctrl, alt, shift := e.Mods&host.Ctrl != 0, e.Mods&host.Alt != 0, e.Mods&host.Shift != 0
	if alt && e.Key.Code() == keys.Enter.Code() {
		e.Key = keys.Enter
	}
	if v.needCtrl && !ctrl && !alt && e.Key.IsFunction() && !v.helping && !v.bar.focused {
		return nil
	}
	if v.needCtrl && ctrl && e.Key == keys.Pause {
		return nil // Ctrl+Break is the DOS program's
	}
	best := -1
	for i, b := range v.bindings {
		for _, c := range b.chords {
			if b.Do == nil || c.Key != e.Key || c.Ctrl && !ctrl || c.Shift && !shift || c.Alt && !alt || alt && !c.Alt && c.Key != keys.Menu {
				continue
			}
			if b.When != nil && !b.When() {
				continue
			}
			if held := count(c.Ctrl, c.Alt, c.Shift); held > best {
				found, best = &v.bindings[i], held
			}
		}
	}
	return found
}

func count(flags ...bool) (n int) {
	for _, set := range flags {
		if set {
			n++
		}
	}
	return n
}

func (v *View) helpSections() (sections []helpSection) {
	for _, b := range v.bindings {
		title, does := "Here", b.Help
		if b.Action != 0 {
			title, does = b.Action.Info().Menu, b.Action.Info().Label
		}
		if sections == nil || sections[len(sections)-1].Title != title {
			sections = append(sections, helpSection{Title: title})
		}
		section := &sections[len(sections)-1]
		if does != "" {
			section.Rows = append(section.Rows, helpRow{Does: does})
		}
		row := &section.Rows[len(section.Rows)-1]
		row.Keys = append(row.Keys, b.legends...)
	}
	return sections
}

// locks pairs each lock key with its lamp.
var locks = [...]struct {
	key  keys.Key
	lamp host.Mods
}{{keys.NumLock, host.NumLock}, {keys.CapsLock, host.CapsLock}}

// ResetLocks is for a scene whose machines have just been switched on, with both locks off.
// It is sent a FlipLock for each that is on at the host.
func (v *View) ResetLocks() {
	v.locks = 0
	v.followLocks()
}

// followLocks tells the scene of locks that changed while another window had the keyboard.
func (v *View) followLocks() {
	for _, lock := range locks {
		if (v.locks^v.stack.locks)&lock.lamp != 0 {
			v.locks ^= lock.lamp
			v.scene.Input(host.Event{Kind: host.FlipLock, Key: lock.key})
		}
	}
}

// noteLocks sees each key on its way to the scene. Hosts differ on whether a lock
// key's own event has the old lamp or the new one, so only other keys are believed.
func (v *View) noteLocks(e host.Event) {
	for _, lock := range locks {
		if e.Key == lock.key {
			if !e.Repeat {
				v.locks ^= lock.lamp
				v.stack.locks ^= lock.lamp
			}
			return
		}
	}
	v.stack.locks = e.Mods
	v.followLocks()
}
