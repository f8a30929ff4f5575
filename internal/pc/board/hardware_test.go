package board_test

import (
	"math"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

func clocksInPass(m board.Model, loop board.Loop) float64 {
	return float64(m.PassTime(loop)) * float64(m.Hz) / 1e12
}

// The XT's and the 286's are measured, with refresh; the rest are Intel's.
func TestAnEmptyLoopTakesItsRealClocks(t *testing.T) {
	for i, want := range []float64{18, 12.5, 12, 7, 5} {
		if m := board.Models()[i]; math.Abs(clocksInPass(m, board.EmptyLoop)/want-1) > 0.015 {
			t.Errorf("on the %s a pass takes %.2f clocks, want %g", m.Name, clocksInPass(m, board.EmptyLoop), want)
		}
	}
}

func TestChangedHardwareChangesBothKindsOfCost(t *testing.T) {
	must := func(m board.Model, err error) board.Model {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	xt, at, dx := board.Models()[0], board.Models()[1], board.Models()[2]
	plain := must(dx.WithCache(false))
	for name, pair := range map[string][2]board.Model{ // the slower first
		"an 8086 for an 8088": {xt, must(xt.WithCPU(x86.I8086))},
		"an XT's wait state":  {must(xt.WithWaitStates(1)), xt},
		"no wait state":       {at, must(at.WithWaitStates(0))},
		"a 386 in an AT":      {at, must(at.WithCPU(x86.I80386))},
		"a 386SX":             {must(plain.WithBusBits(16)), plain},
		"no cache":            {plain, dx},
	} {
		if slow, quick := pair[0], pair[1]; slow.PassTime(board.TickLoop) <= quick.PassTime(board.TickLoop) || slow.Instruction <= quick.Instruction {
			t.Errorf("%s: x86 code takes %d and %d, and a Go game's instruction %d and %d", name,
				slow.PassTime(board.TickLoop), quick.PassTime(board.TickLoop), slow.Instruction, quick.Instruction)
		}
	}
}

func TestImpossibleHardwareGetsTheAllowedRange(t *testing.T) {
	why := func(_ board.Model, err error) error { return err }
	xt, dx := board.Models()[0], board.Models()[2]
	for want, err := range map[string]error{
		"use 8088 or 8086":       why(xt.WithCPU(x86.Pentium)),
		"start from the xt":      why(dx.WithCPU(x86.I8088)),
		"use 16 or 32":           why(dx.WithBusBits(8)),
		"use 0 to 15":            why(dx.WithWaitStates(-1)),
		"for the 8088 use false": why(xt.WithCache(true)),
		"use 8, 16 or 32":        why(dx.WithCard(x86.Card{Read: clock.Nanosecond * 99})),
		"use 10 to 10000 ns":     why(dx.WithCard(x86.Card{Bits: 8})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
