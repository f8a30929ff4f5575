package raster_test

import (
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
