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
			status := s.machine().Status()
			lags[i], errors[i] = s.marker.lag(s.session.Now()), status.BIOSError()
		})
	}
	return 1 - float64(lags[1]-lags[0])/float64(span), float64(errors[1]-errors[0]) / float64(span)
}

// Each step must do what its words say. 65536/19886 is 3.296.
func TestTourKeepsItsWord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Tour(letter, 0, config.Layers{}) })
		const next, machine, slower = action.NextLesson, action.NextMachine, action.SlowerTick
		for i, tt := range []struct {
			press                 []action.Action
			least, most, biosGain float64
		}{
			{[]action.Action{next}, 0.98, 1.02, 0}, {[]action.Action{machine}, 2, 9, 0},
			{[]action.Action{next}, 0.97, 1.03, 0}, {[]action.Action{machine}, 0.97, 1.03, 0},
			{[]action.Action{next}, 3.25, 3.35, 0}, {[]action.Action{slower, slower, slower}, 0.97, 1.03, 0},
			{[]action.Action{next}, 0.98, 1.02, 2.296}, {[]action.Action{slower, slower, slower}, 0.97, 1.03, 0},
			{[]action.Action{next, next}, 0.99, 1.01, 0}, {[]action.Action{machine, action.FasterTick}, 0.99, 1.01, 0},
		} {
			for _, a := range tt.press {
				f.on(func(s *Scene) {
					if a != next && !slices.Contains(s.tour.lesson().buttons, a) {
						t.Errorf("line %d: %s is not a button", i+1, a.Info().Name)
					}
					s.view.Do(a)
				})
			}
			if speed, gain := f.measure(); speed < tt.least || speed > tt.most || math.Abs(gain-tt.biosGain) > 0.04 {
				t.Errorf("line %d: speed %.3f, and the BIOS clock gains %.2f s a second", i+1, speed, gain)
			}
		}
		f.on(func(s *Scene) { s.view.Do(action.Stall) })
		time.Sleep(2 * time.Second)
		f.on(func(s *Scene) {
			if lag := s.marker.lag(s.session.Now()); (lag - 750*time.Millisecond).Abs() > 50*time.Millisecond {
				t.Errorf("a second's stall left the letter %v behind, want three quarters", lag)
			}
		})
	})
}

func TestTourSaysWhatAWordMeansAsItFirstUsesIt(t *testing.T) {
	for word, meaning := range map[string]string{
		"8253": "timer chip, the 8253", "divisor": "a number called the divisor", "XT": "XT, a slow PC", "frame": "pictures, or frames",
		"BIOS": "BIOS, the PC's built-in", "EOI": "EOI, or end of interrupt", "beam": "monitor's beam paints", "8259": "chip, the 8259",
	} {
		i := slices.IndexFunc(lessons[:], func(l lesson) bool { return strings.Contains(l.title+l.watch+l.try, word) })
		if i < 0 || !strings.Contains(lessons[i].watch, meaning) {
			t.Errorf("step %d is the first to use %q, and does not say %q", i+1, word, meaning)
		}
	}
}

func TestALessonsLinkKeepsItsDivisor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		linked, _ := config.Layers{}.With("divisor", "1193")
		f := show(t, func(d *Desktop) *Scene { return d.Tour(letter, 2, linked) })
		for _, want := range []string{"--lesson=3 --divisor=1193", "--lesson=4"} {
			f.on(func(s *Scene) {
				var c host.Controls
				if s.Describe(&c); strings.Join(c.Command, " ") != want || len(c.Shortcuts) == 0 {
					t.Errorf("the command is %q, with the buttons %q; want %s", c.Command, c.Shortcuts, want)
				}
				s.view.Do(action.NextLesson)
			})
		}
	})
}

func TestAdvancingATickFillsTheCloseUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Tour(letter, 5, config.Layers{}) })
		time.Sleep(time.Second) // 18 ticks
		for tick := int64(19); tick < 22; tick++ {
			f.on(func(s *Scene) { s.view.Do(action.StepTick) })
			time.Sleep(time.Second)
			f.on(func(s *Scene) {
				var last []timeline.Kind
				for _, e := range s.tracing.follow() {
					if e.Kind == timeline.Zero {
						last = nil
					}
					last = append(last, e.Kind)
				}
				if got := s.machine().Status().Ticks; got != tick || !slices.Contains(last, timeline.Handler) || s.tracing.recorder.InHandler() {
					t.Errorf("at tick %d, want %d, the events since it are %v", got, tick, last)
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
			box := guide.Box.Add(image.Pt(int((s.machine().Status().Game.Recent[19].Start-s.marker.offset)/guide.PixelTime), 0))
			var drawn image.Rectangle
			for i := 80 * 320; i < 106*320; i++ {
				if s.machine().Board().VGA.Read(0xA0000+uint32(i)) != 0 {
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
				s.tracing.step(+1)
				e := s.tracing.cursor
				if past := s.session.Now() - e.At; past > 21*time.Microsecond || !s.view.Loop().Paused() {
					t.Errorf("the machine is %v past %s", past, e.Name())
				}
				if e.Kind < timeline.Retrace {
					got, clocks = append(got, e.Name()), append(clocks, s.machine().Status().Game.Clock)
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
			s.tracing.step(-1)
			before := s.tracing.cursor
			if s.tracing.step(+1); before == was || s.tracing.cursor != was || s.session.Now() != now {
				t.Errorf("back from %s is %s, and on again is %s", was.Name(), before.Name(), s.tracing.cursor.Name())
			}
		})
	})
}
