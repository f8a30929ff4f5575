package window_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/games/letter"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
)

// playing returns a silent scene of a game that reads none of the user's files.
func playing(t *testing.T, limit time.Duration, game func(*runtime.PC) error) *play.Scene {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	d := play.NewDesktop(new(window.FakeHost), config.Layers{}, func(message string) { t.Log(message) })
	program, _ := run.Game("test", run.GameConfig{}, guest.Bind(game))
	return d.Scene(session.Options{Program: program, For: limit})
}

func TestADOSProgramGetsTheMouseAndTheGamepad(t *testing.T) {
	// It prints the game port and the mouse's buttons at each key.
	file := dostest.File(t, "a.com", nasm.COM(t, strings.ReplaceAll("mov ax,1; int 33h; l: xor ah,ah; int 16h; mov dx,201h; in al,dx;"+
		"mov dl,al; mov ah,2; int 21h; mov ax,3; int 33h; mov dl,bl; mov ah,2; int 21h; jmp l", ";", "\n")))
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		d := play.NewDesktop(new(window.FakeHost), config.Layers{}, func(message string) { t.Log(message) })
		scene := d.Scene(session.Options{Program: run.DOS(file), For: time.Second})
		m := window.ShowOnFake(t, 0, scene)
		for _, e := range []host.Event{
			{Kind: host.PadChange},
			{Kind: host.PadChange, Pad: host.Pad{Plugged: true}},
			{Kind: host.PadChange, Pad: host.Pad{Plugged: true, X: 9, Buttons: host.PadA}},
			{Kind: host.MouseDown, X: 200, Y: 200, Button: host.RightButton},
			{Kind: host.PadChange},
		} {
			for _, e := range []host.Event{e, {Kind: host.KeyDown, Key: keys.Space}, {Kind: host.KeyUp, Key: keys.Space}} {
				time.Sleep(40 * time.Millisecond)
				m.Send(e)
			}
		}
		m.Finish(t)
		if got := string(scene.Machine().Status().DOS.Output); got != "\xFF\x00\xFC\x00\xEC\x00\xEC\x02\xFF\x02" {
			t.Errorf("it printed % X", got)
		}
	})
}

func TestGameRunsTheSameOnAnyMonitor(t *testing.T) {
	for _, hz := range []time.Duration{60, 144} {
		synctest.Test(t, func(t *testing.T) {
			scene, began := playing(t, 10*time.Second, letter.Play), time.Now()
			window.ShowOnFake(t, time.Second/hz, scene).Finish(t)
			// A frame for each of 10 s x 18.2065 ticks.
			if took, frames := time.Since(began), *scene.Machine().Summary().Frames; frames != 182 || (took-10*time.Second).Abs() > time.Second/hz {
				t.Errorf("at %d Hz, %d frames took %v; want 182 in 10 s", hz, frames, took)
			}
		})
	}
}

func TestShortTapIsReportedOnce(t *testing.T) {
	for start := 100 * time.Millisecond; start < 160*time.Millisecond; start += 7 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			var pressed, held int
			m := window.ShowOnFake(t, 0, playing(t, time.Second/2, func(pc *runtime.PC) error {
				for range pc.Frames() {
					if pc.KeyPressed(runtime.KeySpace) {
						pressed++
					}
					if pc.KeyDown(runtime.KeySpace) {
						held++
					}
				}
				return nil
			}))
			time.Sleep(start)
			m.Send(host.Event{Kind: host.KeyDown, Key: keys.Space}) // which takes 10 ms
			m.Send(host.Event{Kind: host.KeyUp, Key: keys.Space})
			if m.Finish(t); pressed != 1 || held != 1 {
				t.Errorf("a tap at %v was pressed in %d frames and held in %d", start, pressed, held)
			}
		})
	}
}

func TestGamepadReachesTheGame(t *testing.T) {
	type state struct {
		stick       image.Point
		a, leftward bool
	}
	synctest.Test(t, func(t *testing.T) {
		var seen []state
		m := window.ShowOnFake(t, 0, playing(t, time.Second, func(pc *runtime.PC) error {
			for range pc.Frames() {
				seen = append(seen, state{pc.Stick(), pc.KeyDown(runtime.PadA), pc.KeyDown(runtime.KeyLeft)})
			}
			return nil
		}))
		time.Sleep(time.Second / 4)
		m.Send(host.Event{Kind: host.PadChange, Pad: host.Pad{X: 127, Y: -64, Buttons: host.PadA | host.PadLeft}})
		time.Sleep(time.Second / 2)
		m.Send(host.Event{Kind: host.FocusLost})
		m.Finish(t)
		seen = slices.Compact(seen)
		if want := []state{{}, {image.Pt(100, -50), true, true}, {}}; !slices.Equal(seen, want) {
			t.Errorf("the game saw %v, want %v", seen, want)
		}
	})
}
