package play

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/audio"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/workbench/timeline"
)

// A fake is a silent host for a synctest bubble, whose window shows nothing.
type fake struct {
	host.Window
	post func(func(*window.View))
}

func (f *fake) OpenWindow(image.Point, bool) (host.Window, error) { return f, nil }
func (*fake) OpenSound() (*audio.Player, error)                   { return nil, nil }
func (*fake) Files() files.System                                 { return atomicfile.OS }
func (*fake) Size() image.Point                                   { return image.Pt(320, 240) }
func (*fake) Locks() host.Mods                                    { return 0 }
func (*fake) HasPad() bool                                        { return false }
func (*fake) Wake()                                               {}
func (*fake) Close()                                              {}
func (*fake) Serve(func()) error                                  { return nil }

// show runs a scene until the test ends. With no one to present them, its drawings cost little.
func show(t *testing.T, scene func(*Desktop) *Scene) *fake {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	f, posts := new(fake), make(chan func(func(*window.View)))
	first := scene(NewDesktop(f, config.Layers{}, func(message string) { t.Log(message) }))
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(func() { stop(); time.Sleep(time.Second) })
	go func() {
		w := window.Window{Host: f, Settings: window.Settings{Keys: action.Defaults()}, Background: func(post func(func(*window.View))) { posts <- post }}
		if err := w.Run(ctx, first); err != nil {
			t.Error(err)
		}
	}()
	f.post = <-posts
	return f
}

// on makes a call with the scene that is on show, on its own goroutine.
func (f *fake) on(call func(*Scene)) {
	f.post(func(v *window.View) { call(v.Scene().(*Scene)) })
	synctest.Wait()
}

// measure lets time pass, and returns the letter's speed by its marker, and what the BIOS clock gains in a second.
func (f *fake) measure() (speed, gain float64) {
	const span = 2 * time.Second
	var lags, errors [2]time.Duration
	for i, wait := range []time.Duration{time.Second, span} {
		time.Sleep(wait)
		f.on(func(s *Scene) {
			status := s.machine.Status()
			lags[i], errors[i] = s.marker.lag(s.session.Now()), status.BIOSError()
		})
	}
	return 1 - float64(lags[1]-lags[0])/float64(span), float64(errors[1]-errors[0]) / float64(span)
}

// Each step must do what its words say. 65536/19886 is 3.296.
func TestTourKeepsItsWord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Tour(letter, 0) })
		next, machine := func(s *Scene) { s.turnPage(+1) }, func(s *Scene) { s.stepMachine(+1) }
		for i, tt := range []struct {
			do                    func(*Scene)
			least, most, biosGain float64
		}{
			{func(*Scene) {}, 0.8, 1.2, 0}, {machine, 2, 9, 0},
			{next, 0.96, 1.04, 0}, {machine, 0.96, 1.04, 0},
			{next, 3.25, 3.35, 0},
			{next, 0.98, 1.02, 2.296}, {func(s *Scene) { s.stepDivisor(1); s.stepDivisor(1); s.stepDivisor(1) }, 0.96, 1.04, 0},
			{next, 0.99, 1.01, 0}, {func(s *Scene) { machine(s); s.stepDivisor(-1) }, 0.99, 1.01, 0},
		} {
			f.on(tt.do)
			if speed, gain := f.measure(); speed < tt.least || speed > tt.most || math.Abs(gain-tt.biosGain) > 0.04 {
				t.Errorf("line %d: speed %.2f, and the BIOS clock gains %.2f s a second", i+1, speed, gain)
			}
			f.on(func(s *Scene) {
				if words := withKeys(lessons[s.tour.step].try, s.view); strings.ContainsAny(words, `{"`) {
					t.Errorf("an action has no key in %q", words)
				}
			})
		}
	})
}

func TestMarkerIsWhereTheLetterIsAtEachFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Scene(session.Options{Program: letter}) })
		time.Sleep(1100 * time.Millisecond) // just after the 20th tick's frame
		f.on(func(s *Scene) {
			guide := letter.Guide
			box := guide.Box.Add(image.Pt(int((s.machine.Status().Game.Recent[19].Start-s.marker.offset)/guide.PixelTime), 0))
			var drawn image.Rectangle
			for i := 80 * 320; i < 106*320; i++ {
				if s.machine.Board().VGA.Read(0xA0000+uint32(i)) != 0 {
					drawn = drawn.Union(image.Rect(i%320, i/320, i%320+1, i/320+1))
				}
			}
			if s.session.Now() < time.Second || drawn.Size() != box.Size() || !drawn.In(box.Inset(-1)) {
				t.Errorf("the letter covers %v, and its marker %v", drawn, box)
			}
		})
	})
}

func TestSteppingStopsTheMachineAtEachEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Scene(session.Options{Program: letter}) })
		time.Sleep(108 * time.Millisecond)
		var got []string
		var clocks []int64
		for range 24 {
			f.on(func(s *Scene) {
				s.stepEvent(+1)
				e := s.tracing.cursor
				if past := s.session.Now() - e.At; past > 21*time.Microsecond || !s.view.Loop().Paused() {
					t.Errorf("the machine is %v past %s", past, e.Name())
				}
				if e.Kind < timeline.Retrace {
					got, clocks = append(got, e.Name()), append(clocks, s.machine.Status().Game.Clock)
				}
			})
			time.Sleep(50 * time.Millisecond)
		}
		from := slices.Index(got, "counter 0")
		want := "counter 0|IRQ 0|8259 passes it on|INT 08h|game clock|chain to F000:"
		if all := strings.Join(got[max(from, 0):], "|"); !strings.HasPrefix(all, want) || !strings.Contains(all, "BIOS count|INT 1Ch|EOI|frame|") || clocks[from+4] != clocks[from]+1 {
			t.Errorf("stepped through %v, with the game clock at %v", got, clocks)
		}
		f.on(func(s *Scene) {
			was, now := s.tracing.cursor, s.session.Now()
			s.stepEvent(-1)
			before := s.tracing.cursor
			if s.stepEvent(+1); before == was || s.tracing.cursor != was || s.session.Now() != now {
				t.Errorf("back from %s is %s, and on again is %s", was.Name(), before.Name(), s.tracing.cursor.Name())
			}
		})
	})
}
