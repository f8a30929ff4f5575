package main

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func slide(pc *runtime.PC) error {
	clock := 0
	defer pc.OnTick(func() { clock++ })() // the handler counts and gets out
	for x := 0; !pc.KeyDown(runtime.KeyEsc); x = (x + 1) % runtime.Width {
		old := clock
		pc.Plot(image.Pt(x, 100), 14)
		pc.Spend(200) // what the logic would have cost
		for clock == old {
			pc.Halt()
		}
	}
	return nil
}

func TestSlideMovesAPixelATick(t *testing.T) {
	m, err := runtime.NewMachine(runtime.Config{}, slide)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(10 * time.Second); err != nil {
		t.Fatal(err)
	}
	if m.At(image.Pt(182, 100)) != 14 || m.At(image.Pt(183, 100)) != 0 {
		t.Error("the line does not end at the 182nd tick")
	}
}

func TestACatchScores(t *testing.T) {
	m, err := runtime.NewMachine(runtime.Config{}, catch)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(40 * runtime.DefaultTick); err != nil || m.Done() {
		t.Fatalf("the first drop falls into the cup, but the game ended: %v", err)
	}
	for i := range 64 {
		if m.At(image.Pt(4+i%8, 4+i/8)) == 15 {
			return
		}
	}
	t.Error("no score is shown")
}
