package run

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
)

// Most of a game's behaviour is tested through its public face, package runtime.

func start(t *testing.T, config GameConfig, game func(*guest.Guest) error) *Machine {
	t.Helper()
	program, err := Game("test", config, game)
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(program.Defaults, program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func idle(g *guest.Guest) error {
	g.Frames(func(time.Duration) bool { return true })
	return nil
}

func TestEndOfGameRestoresVectorDivisorAndTime(t *testing.T) {
	m := start(t, GameConfig{Divisor: 1193, BIOSClock: "stopped", Start: 24*time.Hour - 4*time.Second}, func(g *guest.Guest) error {
		g.Hook(0x1C, func(func()) {})
		g.Sleep(10 * time.Second)
		return nil
	})
	b := m.Board()
	hooked, userTick := b.Vector(8), b.Vector(0x1C)
	m.RunUntil(time.Minute)
	if s := m.Summary(); s.Divisor != 1193 || s.BIOSTicks != 0 || s.Seconds != 10 {
		t.Errorf("the summary was not taken before restoring: %+v", s)
	}
	if b.Vector(8) == hooked || b.Vector(0x1C) != userTick || b.Divisor() != clock.DefaultDivisor {
		t.Errorf("INT 8 at %v, INT 1Ch at %v, divisor %d", b.Vector(8), b.Vector(0x1C), b.Divisor())
	}
	if got := b.BIOSTicks().TimeOfDay(); (got-6*time.Second).Abs() > 110*time.Millisecond || b.Memory.Peek(0x470) != 1 {
		t.Errorf("the time is %v with midnight flag %d, want 6 s past midnight", got, b.Memory.Peek(0x470))
	}
}

func TestStarvedGameIsReportedAndTheRunEnds(t *testing.T) {
	for _, tt := range []struct {
		machine string
		divisor int
		starved bool
	}{{"xt", 2, true}, {"xt", 50, true}, {"486", 2, true}, {"pentium", 2, true}, {"xt", 1193, false}, {"486", 20, false}} {
		m := start(t, GameConfig{Machine: tt.machine, Divisor: tt.divisor}, idle)
		m.RunUntil(200 * time.Millisecond)
		s := m.Summary()
		if starved := s.Warning != nil && strings.Contains(*s.Warning, "starves"); starved != tt.starved || s.Seconds != 0.2 || m.Err() != nil {
			t.Errorf("%+v: starved is %v after %g s, with error %v", tt, starved, s.Seconds, m.Err())
		}
	}
}

func TestMachineAndPacingChangeLive(t *testing.T) {
	m := start(t, GameConfig{}, func(g *guest.Guest) error {
		g.Frames(func(time.Duration) bool { g.Spend(24_000); return true }) // 1 ms on a 486, 100 on an XT
		return nil
	})
	for _, tt := range []struct {
		machine string
		method  pacing.MethodName
		frames  int64
	}{{"486", pacing.Tick, 182}, {"486", pacing.Retrace, 701}, {"xt", pacing.Uncapped, 100}} {
		to := m.Settings()
		to.Model, _ = machine.FindModel(tt.machine)
		to.Pacing.Method = tt.method
		for _, e := range Changes(m.Settings(), to) {
			if err := m.Apply(e); err != nil {
				t.Fatal(err)
			}
		}
		m.RunUntil(m.Now() + time.Second)
		before := m.Status().Game.Frames
		m.RunUntil(m.Now() + 10*time.Second)
		if got := m.Status().Game.Frames - before; got < tt.frames-1 || got > tt.frames+1 {
			t.Errorf("%+v: %d frames in 10 s", tt, got)
		}
	}
}

func TestBadEventChangesNothing(t *testing.T) {
	m := start(t, GameConfig{}, idle)
	before := m.Settings()
	for _, e := range []machine.Event{
		{Kind: "warp"}, {Kind: machine.SetDivisor, Divisor: 1}, {Kind: machine.SetDivisor}, {Kind: machine.SetMachine},
		{Kind: machine.SetOwn}, {Kind: machine.SetOwn, Own: pacing.Choice{}}, {Kind: machine.SetKey}, {Kind: machine.SetButton, Button: 99}, {Kind: machine.SetOwn, Own: guest.BIOSClock("")},
	} {
		if m.Apply(e) == nil || m.Settings() != before {
			t.Errorf("%+v was taken", e)
		}
	}
}

func TestHashHearsAChangeOfPitch(t *testing.T) {
	hash := func(hz int) [32]byte {
		m := start(t, GameConfig{}, func(g *guest.Guest) error {
			g.Effect().Add(guest.Note{Hz: hz, Length: 100 * time.Millisecond})
			return idle(g)
		})
		m.RunUntil(time.Second)
		return m.Hash()
	}
	if first := hash(440); first != hash(440) || first == hash(441) {
		t.Error("the hash does not follow the pitch")
	}
}

func TestAChoiceOfPacingIsNotIgnoredInSilence(t *testing.T) {
	byHand := func(g *guest.Guest) error {
		for {
			g.Halt()
			g.MarkFrame(time.Second / 10)()
		}
	}
	program, _ := Game("by hand", GameConfig{}, byHand)
	for method, warns := range map[pacing.MethodName]bool{pacing.Tick: false, pacing.Elapsed: true} {
		settings := program.Defaults
		settings.Pacing.Method = method
		m, err := New(settings, program)
		if err != nil {
			t.Fatal(err)
		}
		m.RunUntil(time.Second)
		s := m.Summary()
		if m.Close(); (s.Warning != nil) != warns || *s.Frames != 18 || math.Abs(*s.Speed-1.82) > 0.001 || s.LateFrames != nil {
			t.Errorf("under %s: %d frames at speed %v, and the warning %v", method, *s.Frames, *s.Speed, s.Warning)
		}
	}
}
