package window

import (
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/config/action"
)

// everything is a scene like a DOS program's, with every action. Each only notes that it was done.
func everything(done *[]action.Action) *flipbook {
	return &flipbook{start: func(s *View) error {
		s.bindings = nil
		s.NeedCtrl(true)
		for a := range action.All {
			b := Binding{Action: a, Do: func() { *done = append(*done, a) }}
			if a == action.Bar {
				b.Do = s.toggleBar
			}
			s.Bind(b)
		}
		return nil
	}}
}

// on makes a call on the scenes' goroutine, and waits for it.
func (f *flipbook) on(call func()) {
	f.view.Post(call)
	f.look()
}

func allButTheBar() []action.Action {
	return slices.DeleteFunc(slices.Collect(action.All), func(a action.Action) bool { return a == action.Bar })
}

func TestBarReachesEveryActionByKeyboard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var done []action.Action
		scene := everything(&done)
		m := show(t, 0, Window{}, scene)
		steps, menu := "", ""
		for a := range action.All {
			if a.Info().Menu == menu {
				steps += " down"
			} else if menu != "" {
				steps = strings.ReplaceAll(steps, " down", "") + " right"
			}
			menu = a.Info().Menu
			for key := range strings.FieldsSeq("ctrl+backquote" + steps + " enter") {
				m.Press(key)
			}
		}
		got := slices.ContainsFunc(scene.look().inputs, func(e host.Event) bool { return e.Kind == host.KeyDown })
		if !slices.Equal(done, allButTheBar()) || got {
			t.Errorf("the bar did %v; the scene got a key: %v", done, got)
		}
	})
}

func TestBarReachesEveryActionByMouseAtAnySize(t *testing.T) {
	for _, size := range []image.Point{{320, 240}, {960, 720}, {3840, 1600}} {
		synctest.Test(t, func(t *testing.T) {
			var done []action.Action
			var menus []barMenu
			scene := everything(&done)
			m := show(t, 0, Window{}, scene)
			m.Send(host.Event{Kind: host.Resize, Size: size})
			scene.on(func() { menus = slices.Clone(scene.view.barMenus()) })
			at := func(kind host.Kind, r ui.Rect) {
				unit := ui.Scale(size) * barZoom(size)
				if x, y := r.Centre(); r.Right()*unit > float64(size.X) || r.Bottom()*unit > float64(size.Y) || r.H*unit < 20 {
					t.Errorf("at %v, %v is out of sight or too small", size, r)
				} else {
					m.Send(host.Event{Kind: kind, X: x * unit, Y: y * unit})
				}
			}
			for _, menu := range menus {
				for i, item := range menu.items {
					if at(host.MouseMove, menu.head); item.Action != action.Bar {
						at(host.MouseDown, menu.row(i))
					}
				}
			}
			if inputs := scene.look().inputs; !slices.Equal(done, allButTheBar()) || len(inputs) != 1 {
				t.Errorf("at %v the bar did %v, and the scene got %v", size, done, inputs)
			}
		})
	}
}

func TestBarComesWithTheMouseAndGoes(t *testing.T) {
	for _, shares := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			scene := &flipbook{start: func(s *View) error { s.sharesMouse = shares; return nil }}
			m := show(t, 0, Window{}, scene)
			shown := func() (is bool) { scene.on(func() { is = scene.view.barShown() }); return is }
			m.Send(host.Event{Kind: host.MouseMove, X: 100, Y: 200})
			moved := shown()
			pass(barStay)
			rested := shown()
			m.Send(host.Event{Kind: host.MouseDown, X: 20, Y: 5}, host.Event{Kind: host.MouseUp, X: 20, Y: 5})
			clicked := slices.ContainsFunc(scene.look().inputs, func(e host.Event) bool { return e.Kind == host.MouseDown })
			m.Send(host.Event{Kind: host.MouseMove, X: 240, Y: 5})
			pass(time.Minute)
			if moved == shares || rested || clicked != shares || !shown() {
				t.Errorf("mouse shared %v: shown on a move %v, at rest %v, under the pointer %v; the scene got the click %v", shares, moved, rested, shown(), clicked)
			}
		})
	}
}

func TestReboundKeysWorkAndAreListed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var done []action.Action
		scene := everything(&done)
		m := show(t, 0, Window{}, scene)
		keymap := action.Defaults()
		chords, _ := action.ParseKeys("alt+s, scrolllock, f9")
		keymap.Bind(action.Screenshot, chords)
		scene.on(func() { scene.view.SetSettings(Settings{Keys: keymap}) })
		for _, key := range []string{"ctrl+f12", "s", "f9", "alt+s", "scrolllock", "ctrl+f9"} {
			m.Press(key)
		}
		var listed []string
		scene.on(func() { listed = scene.view.helpSections()[6].Rows[0].Keys })
		if !slices.Equal(done, slices.Repeat([]action.Action{action.Screenshot}, 3)) || strings.Join(listed, " ") != "Alt+S Scrolllock Ctrl+F9" {
			t.Errorf("the keys did %v, and are listed as %v", done, listed)
		}
	})
}

func TestLocksChangedElsewhereAreToldOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene := new(flipbook)
		m := show(t, 0, Window{}, scene)
		down := func(k keys.Key, mods host.Mods) host.Event { return host.Event{Kind: host.KeyDown, Key: k, Mods: mods} }
		m.Send(down(keys.Tab, host.NumLock), down(keys.Tab, host.NumLock),
			down(keys.CapsLock, host.NumLock), down(keys.Tab, host.NumLock|host.CapsLock), // the program sees this press itself
			down(keys.Tab, host.NumLock))
		var got []string
		for _, e := range scene.look().inputs {
			got = append(got, map[host.Kind]string{host.FlipLock: "~"}[e.Kind]+e.Key.String())
		}
		if want := "~numlock tab tab capslock tab ~capslock tab"; strings.Join(got, " ") != want {
			t.Errorf("the scene got %v, want %s", got, want)
		}
	})
}
