package bricks

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
)

const ballSize = 6

// A ball has its centre in units, and a direction one unit long.
type ball struct{ at, way image.Point }

// bounces gives the way that the ball leaves each eighth of the bat: 15 to 60 degrees off upright.
var bounces = [...]image.Point{
	{-222, -128}, {-181, -181}, {-128, -222}, {-66, -247}, {66, -247}, {128, -222}, {181, -181}, {222, -128},
}

func (b *ball) box() image.Rectangle {
	return image.Rect(-ballSize/2, -ballSize/2, ballSize/2, ballSize/2).Add(b.at.Div(unit))
}

// move takes each axis in turn, so that it is plain which side of a brick was hit.
func (l *level) move(b *ball) {
	step := b.way.Mul(arcade.PerFrame(l.pace)).Div(unit)
	if l.blocked(b, image.Pt(step.X, 0)) {
		b.way.X = -b.way.X
	}
	if l.blocked(b, image.Pt(0, step.Y)) {
		b.way.Y = -b.way.Y
	}
	// The bat reaches a little further than it looks, since at 18 frames a second near misses look like hits.
	if bat := l.batBox().Inset(-2).Add(image.Pt(0, 2)); b.way.Y > 0 && b.box().Overlaps(bat) {
		eighth := (b.at.X/unit - bat.Min.X) * len(bounces) / bat.Dx()
		b.way = bounces[min(max(eighth, 0), len(bounces)-1)]
		l.helpWhenStuck()
		l.rally, l.aim = 0, l.Between(-14, 14)
		l.Sound(batSound)
	}
}

// blocked moves the ball, unless something is in the way.
func (l *level) blocked(b *ball, step image.Point) bool {
	moved := ball{at: b.at.Add(step)}
	box := moved.box()
	if box.Min.X < field.Min.X || box.Max.X > field.Max.X || box.Min.Y < field.Min.Y {
		l.Sound(wallSound)
		return true
	}
	cell, struck := l.wall.struck(box)
	if !struck {
		b.at = moved.at
		return false
	}
	// Gold sometimes turns the ball a little, or it could go round one path for ever.
	if l.wall.bricks[cell.Y][cell.X] == gold && l.Chance(4) {
		turned := bounces[l.Between(4, 7)]
		b.way = image.Pt(turned.X*arcade.Sign(b.way.X), -turned.Y*arcade.Sign(b.way.Y))
	}
	l.hit(cell)
	return true
}

// landing returns the x at which a falling ball will reach the bat, if it meets only the side walls.
func (b *ball) landing() int {
	left, span := field.Min.X+ballSize/2, field.Dx()-ballSize
	x := arcade.Abs((b.at.X+b.way.X*max(batTop*unit-b.at.Y, 0)/b.way.Y)/unit-left) % (2 * span)
	return left + min(x, 2*span-x)
}
