package bricks

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
)

// A power is what a capsule gives.
type power int

const (
	widen power = iota
	slow
	split
	extraLife
)

var powers = [...]struct {
	letter, name string
	hue          arcade.Hue
}{
	widen:     {"W", "wide", arcade.Blue},
	slow:      {"S", "slow", arcade.Green},
	split:     {"3", "split", arcade.Violet},
	extraLife: {"+", "life", arcade.Red},
}

var capsuleSize = image.Pt(18, 11)

type capsule struct {
	at    image.Point // its centre, in units
	power power
}

func (l *level) dropCapsule(at image.Point) {
	if len(l.capsules) < 2 && l.Chance(6) {
		odds := [...]power{widen, widen, widen, slow, slow, split, split, split, split, extraLife}
		l.capsules = append(l.capsules, capsule{at.Mul(unit), odds[l.Between(0, len(odds)-1)]})
	}
}

// helpWhenStuck sends more balls after three returns that break nothing, since hunting the last bricks is dull.
func (l *level) helpWhenStuck() {
	if l.misses++; l.rally > 0 {
		l.misses = 0
	}
	if l.misses >= 3 && len(l.balls) == 1 && len(l.capsules) == 0 {
		l.capsules, l.misses = append(l.capsules, capsule{image.Pt(l.bat, (field.Min.Y+capsuleSize.Y)*unit), split}), 0
	}
}

func (l *level) moveCapsules() {
	for i := range l.capsules {
		l.capsules[i].at.Y += arcade.PerFrame(25)
	}
	l.capsules = slices.DeleteFunc(l.capsules, func(c capsule) bool {
		box := image.Rectangle{Max: capsuleSize}.Add(c.at.Div(unit).Sub(capsuleSize.Div(2)))
		caught := box.Overlaps(l.batBox())
		if caught {
			l.grant(c.power)
		}
		return caught || box.Min.Y > field.Max.Y
	})
}

func (l *level) grant(p power) {
	l.Award(50)
	l.Sound(capsuleSound)
	switch p {
	case widen:
		l.batWidth = wideBat
	case slow:
		l.pace = l.slowestPace() - 8
	case split:
		for first := l.balls[0]; len(l.balls) < 3; {
			l.balls = append(l.balls, ball{first.at, bounces[len(l.balls)*5-4]})
		}
	case extraLife:
		l.Lives = min(l.Lives+1, mostLives)
	}
}
