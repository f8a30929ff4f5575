package raster_test

import (
	"errors"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/retro/retro/games/raster"
	"github.com/retro/retro/runtime"
)

func TestBarsComeFromThePaletteAlone(t *testing.T) {
	for _, machine := range []string{"xt", "286", "386", "486", "pentium"} {
		config := raster.Config()
		config.Machine = machine
		m, err := runtime.NewMachine(config, raster.Play)
		if err != nil {
			t.Fatal(err)
		}
		defer m.Close()
		coloursAfter := func(d time.Duration) int {
			if err := m.Run(d); err != nil {
				t.Fatal(err)
			}
			colours := map[color.RGBA]bool{}
			for y := 44; y < 168; y++ {
				colours[m.Picture().RGBAAt(300, y)] = true
				if c := m.At(image.Pt(300, y)); c != 0 {
					t.Fatalf("%s: row %d holds colour %d", machine, y, c)
				}
			}
			return len(colours)
		}
		if n := coloursAfter(4 * time.Second); n < 15 {
			t.Errorf("%s: only %d colours down the screen", machine, n)
		}
		before := m.Stats()
		m.Press(runtime.KeySpace)
		if n := coloursAfter(time.Second); n != 1 {
			t.Errorf("%s: %d colours with the bars off", machine, n)
		}
		if frames := m.Stats().Frames - before.Frames; frames < 69 {
			t.Errorf("%s: %d frames in a second, want 70", machine, frames)
		}
	}
}

func TestASlowTickExplainsItselfAndDoesNotFlash(t *testing.T) {
	m, err := runtime.NewMachine(raster.Config(), raster.Play)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for _, tt := range []struct {
		divisor int
		bars    bool
	}{{19886, false}, {1193, true}, {65536, false}, {4096, false}, {152, true}} {
		if err := errors.Join(m.SetDivisor(tt.divisor), m.Run(time.Second)); err != nil {
			t.Fatal(err)
		}
		lit, written := false, false
		for y := 44; y < 168; y++ { // a row for each frame of two seconds
			if err := m.Run(15 * time.Millisecond); err != nil {
				t.Fatal(err)
			}
			lit = lit || m.Picture().RGBAAt(0, y) != color.RGBA{A: 255}
			written = written || m.At(image.Pt(runtime.Width/2+2, y)) != 0
		}
		if lit != tt.bars || written == tt.bars {
			t.Errorf("divisor %d: bars %v, notice %v", tt.divisor, lit, written)
		}
	}
}
