package recording_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

// These tests play a sample, whose runtime imports this package.
var must, fixture = recording.Must, recording.Fixture

// The fixtures are never to be rewritten: users have files like them.
func TestVersion1AlwaysLoadsAndPlays(t *testing.T) {
	r, err := recording.Load(atomicfile.OS, "testdata/version1.rec")
	must(t, err)
	want := recording.Header{
		Program: recording.Program{Name: "letter", Revision: "1"},
		Settings: run.Settings{
			Settings: machine.Settings{
				Divisor: 65536, Chip: 8254, Start: time.Date(1992, 1, 1, 12, 0, 0, 0, time.UTC),
				Model: board.Model{
					Name: "486", Hz: 66e6, AT: true, Instruction: 41667, Port: 1e6, VideoByte: 83333, Prices: &x86.PriceList{},
					CPU: x86.I80486, BusBits: 32, WaitStates: 4, Cache: true, Card: board.Models()[3].Card, Devices: "8259 8259-2 timer keyboard port-b video",
				},
			},
			Choices: guest.Choices{BIOSClock: guest.Kept, Seed: 1<<64 - 1, Rate: 200, Uptime: time.Hour, DelayLoops: 5505, Pacing: pacing.Choice{Method: "tick"}},
		},
		Scores: []guest.Score{{Name: "AAA", Points: 4200}},
	}
	if diff := cmp.Diff(want, r.Header); diff != "" || r.Cut || r.Length != 1100*time.Millisecond {
		t.Fatalf("cut %v, length %v, header %s", r.Cut, r.Length, diff)
	}

	game, _ := catalog.Find("letter")
	m, err := run.New(r.Settings, game)
	must(t, err)
	defer m.Close()
	var events []machine.Event
	m.Observe = func(e machine.Event) {
		if events = append(events, e); m.Now() != time.Duration(len(events))*100*time.Millisecond {
			t.Errorf("event %d came at %v", len(events), m.Now())
		}
	}
	for p := r.Play(); p.Next() != clock.Never; p.Step(m) {
		m.RunUntil(p.Next())
	}
	xt := board.Models()[0]
	xt.Devices, xt.Prices = "8259 timer keyboard port-b video", events[6].Model.Prices
	if xt.Prices == nil || len(xt.Prices.Opcodes) != 256 {
		t.Errorf("the XT's prices are %+v", xt.Prices)
	}
	if diff := cmp.Diff([]machine.Event{
		{Kind: machine.SetKey, Key: keys.Space, Down: true},
		{Kind: machine.SetKey, Key: keys.Space},
		{Kind: machine.SetButton, Button: machine.MouseLeft, Down: true},
		{Kind: machine.MoveMouse, X: 10, Y: 20},
		{Kind: machine.MoveStick, X: -100, Y: 5},
		{Kind: machine.SetDivisor, Divisor: 19886},
		{Kind: machine.SetMachine, Model: xt, Chip: 8253},
		{Kind: machine.SetOwn, Own: pacing.Choice{Method: "elapsed", Clock: "pit"}},
		{Kind: machine.SetOwn, Own: guest.Fast},
	}, events); diff != "" {
		t.Error(diff)
	}

	r, err = recording.Load(atomicfile.OS, "testdata/version1-dos.rec")
	must(t, err)
	hash := strings.Repeat("0123456789abcdef", 4)
	if diff := cmp.Diff(recording.Program{"GAME.COM", hash, true, "../games/GAME.COM", "", "", []string{"/fast", "2"}}, r.Program); diff != "" {
		t.Error(diff)
	}
	if said := r.Mismatch(run.Program{Traits: run.Traits{X86: true}, Revision: "ffff"}); !strings.Contains(said, `another GAME.COM (hash "0123456789ab", now "ffff")`) {
		t.Errorf("another program is %q", said)
	}
}

// FuzzParse also plays the start of whatever is accepted, since the settings and events are input too.
func FuzzParse(f *testing.F) {
	f.Add(fixture(f, "version1.rec"))
	f.Add(fixture(f, "version1-dos.rec"))
	game, _ := catalog.Find("letter")
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := recording.Parse("a", data)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("not one line: %q", err)
			}
			return
		}
		m, err := run.New(r.Settings, game)
		must(t, err)
		defer m.Close()
		for p := r.Play(); p.Next() != clock.Never; {
			if p.Next() > 2*time.Second {
				return
			}
			m.RunUntil(p.Next())
			p.Step(m)
		}
		if must(t, m.Err()); !m.Done() && m.Now()-r.Length > 1 {
			t.Fatalf("it played for %v of %v", m.Now(), r.Length)
		}
	})
}
