package play

import (
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
)

// isAt checks the scene's time, which may trail by a Moment and a frame or two.
func (f *fake) isAt(t *testing.T, want time.Duration) {
	t.Helper()
	f.on(func(s *Scene) {
		if now := s.session.Now(); (now - want).Abs() > 300*time.Millisecond {
			t.Errorf("the run is at %v, want %v", now, want)
		}
	})
}

func TestRewindGoesAsFarAsItsKeyIsHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		f := show(t, func(d *Desktop) *Scene { return d.Scene(session.Options{Program: letter}) })
		letGo := func(s *Scene) { s.travel.endRewind() }
		hold := func(d time.Duration, letGo func(*Scene)) {
			f.on(func(s *Scene) { s.travel.startRewind() })
			time.Sleep(d)
			f.on(letGo)
			time.Sleep(20 * time.Millisecond)
		}
		time.Sleep(12 * time.Second)
		hold(2*time.Second, letGo) // from 2 to 6 times the speed of play
		f.isAt(t, 4*time.Second)
		hold(0, letGo)
		f.isAt(t, 3*time.Second)
		hold(time.Second, func(s *Scene) {
			s.Input(host.Event{Kind: host.KeyDown, Key: keys.Esc})
			s.travel.endRewind()
		})
		f.isAt(t, 3*time.Second)
		time.Sleep(time.Second)
		f.isAt(t, 4*time.Second)
		hold(time.Minute, letGo)
		f.isAt(t, 0)
	})
}

func TestDraggingTheBarSeeks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		letter, _ := catalog.Find("letter")
		o := session.Options{Program: letter, Settings: letter.Defaults, Files: atomicfile.OS, For: 40 * time.Second}
		o.Record = filepath.Join(t.TempDir(), "a.rec")
		made, err := session.New(o)
		if err != nil {
			t.Fatal(err)
		}
		made.Run(t.Context(), nil)
		_ = made.Close()
		rec, err := recording.Load(atomicfile.OS, o.Record)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(rec.Close)
		f := show(t, func(d *Desktop) *Scene {
			return d.Scene(session.Options{Program: letter, Replay: rec, From: 5 * time.Second})
		})
		time.Sleep(time.Second)
		f.isAt(t, 6*time.Second)
		for _, quarters := range []time.Duration{3, 1, 4, 0} {
			f.on(func(s *Scene) {
				r := s.travel.track
				s.Input(host.Event{Kind: host.MouseDown, Button: host.LeftButton, X: r.X + 5, Y: r.Y + 9})
				s.Input(host.Event{Kind: host.MouseUp, Button: host.LeftButton, X: r.X + r.W*float64(quarters)/4})
			})
			time.Sleep(50 * time.Millisecond)
			f.isAt(t, quarters*10*time.Second)
		}
	})
}
