package skyguard

import (
	"image"
	"math"
	"testing"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/games/internal/arcadetest"
)

func TestCabinet(t *testing.T) { arcadetest.Run(t, cabinet) }

func TestHeadingsAreThreeDegreesApart(t *testing.T) {
	for notch := -notches; notch <= notches; notch++ {
		sin, cos := math.Sincos(float64(notch) * math.Pi / 60)
		if got, want := heading(notch), image.Pt(int(math.Round(unit*sin)), -int(math.Round(unit*cos))); got != want {
			t.Errorf("notch %d heads %v, want %v", notch, got, want)
		}
		if got := notchFor(pivot.Add(heading(notch))); got != notch {
			t.Errorf("aiming along notch %d gives %d", notch, got)
		}
	}
}

func TestOnlyAFallingTrooperStopsOneWhoHasLanded(t *testing.T) {
	for shoot, wantShield := range map[bool]int{true: 4, false: 2} {
		arcadetest.WithMatch(t, 1, func(m *arcade.Match) {
			w := newWave(m).(*wave) // which repairs the shield to 4
			w.raid = raid{}
			for _, y := range []int{standing, 150} {
				w.troopers = append(w.troopers, trooper{body{image.Pt(40, y).Mul(unit), image.Pt(0, 20)}, drifting, 0})
			}
			if shoot && !w.shootTrooper(image.Pt(40, 140)) {
				t.Error("the shell missed the canopy")
			}
			for !w.Update(arcade.Controls{}) {
			}
			if m.Lives != wantShield {
				t.Errorf("canopy shot: %v; the shield is %d, want %d", shoot, m.Lives, wantShield)
			}
		})
	}
}
