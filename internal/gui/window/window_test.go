package window

import (
	"errors"
	"image"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/config/action"
)

func TestSpeedDoesNotFollowTheMonitor(t *testing.T) {
	for _, hz := range []time.Duration{24, 60, 144} {
		synctest.Test(t, func(t *testing.T) {
			scene := new(flipbook)
			m := show(t, time.Second/hz, Window{}, scene)
			pass(10 * time.Second)
			_, draws := m.counts()
			if frames, shown := scene.look().frames, 10*min(int(hz), 70); frames != 700 || draws < shown-1 || draws > shown+1 {
				t.Errorf("at %d Hz, %d frames ran and %d were shown; want 700 and %d", hz, frames, draws, shown)
			}
		})
	}
}

func TestLoopSleepsThoughTheSwapDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene := &flipbook{changeEvery: 7}
		m := show(t, 0, Window{}, scene)
		m.counts()
		pass(10 * time.Second) // fake time moves only while everything sleeps
		if waits, draws := m.counts(); draws != 100 || waits != 100 {
			t.Errorf("100 new pictures took %d draws and %d wake-ups", draws, waits)
		}
	})
}

func TestStillWindowDoesNoWork(t *testing.T) {
	for name, toggle := range map[string]func(m *monitor, on bool){
		"paused":     func(m *monitor, _ bool) { m.Press("f9") },
		"in the bar": func(m *monitor, _ bool) { m.Press("menu") },
		"in help":    func(m *monitor, _ bool) { m.Press("f1") },
		"minimised": func(m *monitor, on bool) {
			m.Send(host.Event{Kind: map[bool]host.Kind{true: host.Minimise, false: host.Restore}[on]})
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			scene := new(flipbook)
			m := show(t, 0, Window{}, scene)
			toggle(m, true)
			before := scene.look()
			m.counts()
			pass(50 * time.Second)
			if waits, draws := m.counts(); waits+draws > 0 || scene.look().runs != before.runs {
				t.Errorf("%s: %d wake-ups, %d draws, %d runs", name, waits, draws, scene.look().runs-before.runs)
			}
			toggle(m, false)
			pass(990 * time.Millisecond)
			if frames := scene.look().frames; frames != 70 {
				t.Errorf("%s: %d frames in the second after, want 70", name, frames)
			}
		})
	}
}

func TestKeysGoToTheWindowOrTheScene(t *testing.T) {
	for _, tt := range []struct {
		needCtrl bool
		key      string
		want     string
	}{
		{false, "f5", "plain"}, {false, "ctrl+f5", "plain"}, {false, "shift+f5", "shifted"}, {false, "alt+f5", "scene"},
		{true, "f5", "scene"}, {true, "shift+f5", "scene"}, {true, "ctrl+f5", "plain"}, {true, "ctrl+shift+f5", "shifted"},
		{false, "shift+f4", "other"}, {false, "esc", "scene"}, {true, "ctrl+c", "scene"}, {true, "alt+enter", "full screen"},
	} {
		synctest.Test(t, func(t *testing.T) {
			scene := new(flipbook)
			scene.start = func(s *View) error {
				bind := func(a action.Action, name string) Binding {
					return Binding{Action: a, Do: func() { scene.name = name }}
				}
				s.NeedCtrl(tt.needCtrl)
				s.Bind(bind(action.NextMachine, "plain"), bind(action.PreviousMachine, "shifted"), bind(action.FasterTick, "other"))
				return nil
			}
			m := show(t, 0, Window{}, scene)
			m.Press(tt.key)
			seen := scene.look()
			if len(seen.inputs) > 0 {
				seen.name += "scene"
			}
			if m.Lock(); m.fullscreen {
				seen.name += "full screen"
			}
			if m.Unlock(); seen.name != tt.want {
				t.Errorf("%s (Ctrl needed: %v) went to %q, want %q", tt.key, tt.needCtrl, seen.name, tt.want)
			}
		})
	}
}

func TestPointerIsInCanvasUnits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene := new(flipbook)
		m := show(t, 0, Window{}, scene)
		m.Send(host.Event{Kind: host.Resize, Size: image.Pt(2560, 1440)}, host.Event{Kind: host.MouseMove, X: 1280, Y: 720})
		if e := scene.look().inputs[1]; e.X != 640 || e.Y != 360 {
			t.Errorf("the middle of 2560x1440 is %v, %v, want 640, 360", e.X, e.Y)
		}
	})
}

func TestScenesFollowEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, last := &flipbook{name: "first"}, errors.New("the last one failed")
		files := map[string]*flipbook{
			"a": {name: "a", failure: errors.New("a failed")}, "b": {name: "b\x1b\u202e\n\xe9"}, "c": {name: "c", failure: last},
			"broken": {start: func(*View) error { return errors.New("it cannot start") }},
		}
		m := show(t, 0, Window{Open: func(path string) (Scene, error) {
			if files[path] == nil {
				return nil, errors.New("no such file")
			}
			return files[path], nil
		}}, first)
		drop := func(path, want string) {
			t.Helper()
			m.Send(host.Event{Kind: host.Drop, Path: path})
			if m.Lock(); m.title != want {
				t.Errorf("after dropping %s, %q is on show, want %q", path, m.title, want)
			}
			m.Unlock()
		}
		drop("a", "a")
		drop("missing", "a")
		drop("broken", "a")
		drop("b", `b\x1b\u202e \xe9`) // in place of a, and with no control codes
		pass(time.Second)
		if first.look(); files["a"].closed != 1 {
			t.Error("the scene that was replaced is still open")
		}
		if seen := first.look(); seen.frames != 0 || seen.inputs[0].Kind != host.FocusLost {
			t.Errorf("underneath, the first scene ran %d frames and got %v", seen.frames, seen.inputs)
		}
		first.view.Post(files["b"].view.Leave)
		drop("missing", "first")
		drop("c", "c")
		m.Send(host.Event{Kind: host.KeyUp, Key: keys.Esc}, host.Event{Kind: host.CloseAsked})
		if err := <-m.done; !errors.Is(err, last) {
			t.Errorf("Run returned %v, want %v", err, last)
		}
		for name, want := range map[string]int{"a": 1, "b": 1, "c": 1, "broken": 0} {
			if files[name].closed != want || first.closed != 1 {
				t.Errorf("%s was closed %d times, and the first scene %d", name, files[name].closed, first.closed)
			}
		}
	})
}
