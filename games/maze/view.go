package maze

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
)

func foodBox(cell image.Point) image.Rectangle {
	return image.Rect(0, 0, tileSize, tileSize).Add(cell.Mul(tileSize))
}

func (l *level) Backdrop(area image.Rectangle) {
	l.PC.Draw(image.Point{}, art().walls[(l.Level-1)%len(layouts)]())
	for y := area.Min.Y / tileSize; y*tileSize < area.Max.Y; y++ {
		for x := area.Min.X / tileSize; x*tileSize < min(area.Max.X, width); x++ {
			switch box := foodBox(image.Pt(x, y)); l.pantry[y][x] {
			case crumb:
				l.PC.Fill(box.Inset(3), arcade.Orange.Shade(6))
			case cheese:
				l.PC.Draw(box.Min, art().cheese)
			}
		}
	}
}

func (l *level) Cast() {
	g := art()
	l.Panel(arcade.Violet, g.mouse[0][0])
	if l.mourned == 0 {
		l.Stage.Centred(l.mouse.at, g.mouse[facing(&l.mouse)][(l.mouse.at.X+l.mouse.at.Y)/6%2])
	}
	for i := range l.cats {
		switch c := &l.cats[i]; {
		case c.mood == fleeingHome:
			l.Stage.Centred(c.at, g.eyes[facing(&c.runner)])
		case !l.frightened(c):
			l.Stage.Centred(c.at, g.cats[i][facing(&c.runner)])
		case l.scare < 2*arcade.Second: // they flash as their nerve comes back
			l.Stage.Centred(c.at, g.scared[l.scare/(arcade.Second/4)%2])
		default:
			l.Stage.Centred(c.at, g.scared[0])
		}
	}
	l.sparks.Cast(l.Stage)
	if p := l.prize; p.beats > 0 {
		l.Stage.Number(image.Pt(min(max(p.at.X+12, 24), width), p.at.Y-4), p.points, arcade.White)
	}
	// The right-hand tunnel's mouth hides a runner, as the screen's edge does on the left.
	l.Stage.Box(image.Rect(width+4, -7, width+8, 7).Add(image.Pt(0, centreOf(den).Y)), arcade.Steel.Shade(0))
}

func facing(r *runner) int { return slices.Index(arcade.Ways[:], r.way) }
