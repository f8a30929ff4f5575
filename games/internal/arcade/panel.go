package arcade

import (
	"image"

	"github.com/retro/retro/runtime"
)

// Panel lists the score, best, level and spare lives down the right of the screen.
func (m *Match) Panel(hue Hue, life *runtime.Sprite) {
	const right = runtime.Width - 7
	s := m.Stage
	for i, row := range [...]struct {
		label string
		value int
	}{{"SCORE", m.Score}, {"BEST", m.Best}, {"LEVEL", m.Level}} {
		s.Text(image.Pt(right-8*len(row.label), 12+32*i), row.label, hue.Shade(5))
		s.Number(image.Pt(right, 23+32*i), row.value, White)
	}
	s.Text(image.Pt(right-40, 108), "LIVES", hue.Shade(5))
	cell := life.Bounds().Max.Add(image.Pt(3, 3))
	for i := range m.Lives {
		s.Sprite(image.Pt(right+2-cell.X*(i%3+1), 120+cell.Y*(i/3)), life)
	}
}
