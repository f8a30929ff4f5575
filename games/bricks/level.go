package bricks

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const (
	unit = arcade.Unit

	batTop, batHeight  = 187, 6
	narrowBat, wideBat = 40, 60
	mostLives          = 6
	serveWait          = 3 * arcade.Second
)

var field = image.Rect(8, 8, 248, runtime.Height)

type level struct {
	*arcade.Match
	wall     wall
	balls    []ball
	capsules []capsule
	sparks   arcade.Sparks

	bat, batWidth int // its centre in units, and its width in pixels
	pushed        int // beats for which the bat has been moving
	pace          int // the balls' speed, in tenths of a pixel a design frame
	rally         int // bricks hit since the bat
	misses        int // returns in a row that broke nothing
	hits          int
	serving       int // beats until the ball leaves the bat by itself
	mourning      int // beats until the next ball
	aim           int // where on the bat the autopilot takes the ball
}

func newLevel(m *arcade.Match) arcade.Level {
	l := &level{Match: m, wall: newWall(m.Level), bat: (field.Min.X + field.Dx()/2) * unit}
	l.newBall()
	return l
}

// At its fastest the ball moves under a pixel a beat, and takes over a second to fall from the wall to the bat.
func (l *level) slowestPace() int { return min(44+3*l.Level, 64) }
func (l *level) fastestPace() int { return min(l.slowestPace()+20, 78) }

func (l *level) newBall() {
	l.balls, l.capsules = append(l.balls[:0], ball{}), l.capsules[:0]
	l.batWidth, l.pace, l.serving = narrowBat, l.slowestPace(), serveWait
	l.holdBall()
}

func (l *level) holdBall() {
	l.balls[0] = ball{at: image.Pt(l.bat+4*unit, (batTop-ballSize/2)*unit), way: bounces[4]}
}

func (l *level) batBox() image.Rectangle {
	return image.Rect(-l.batWidth/2, batTop, l.batWidth/2, batTop+batHeight).Add(image.Pt(l.bat/unit, 0))
}

func (l *level) Update(c arcade.Controls) (cleared bool) {
	l.PC.Spend(20 + 50*len(l.balls) + 10*len(l.capsules))
	l.moveBat(c)
	l.sparks.Update(l.Match, field.Inset(2))
	switch {
	case l.mourning > 0:
		if l.mourning--; l.mourning == 0 {
			if l.Lives--; l.Lives > 0 {
				l.newBall()
			}
		}
	case l.serving > 0:
		l.holdBall()
		if l.serving--; c.Fire {
			l.serving = 0
		}
	default:
		l.moveBalls()
		l.moveCapsules()
	}
	return l.wall.breakable == 0
}

// moveBat starts slowly, so that one tap places the bat finely, and then outruns any ball.
func (l *level) moveBat(c arcade.Controls) {
	if l.pushed++; c.Move.X == 0 {
		l.pushed = 0
	}
	l.bat += c.Move.X * arcade.PerFrame(min(40+4*l.pushed, 105))
	if c.Pointed {
		most := arcade.PerFrame(320)
		l.bat += min(max(c.Pointer.X*unit-l.bat, -most), most)
	}
	l.bat = min(max(l.bat, (field.Min.X+l.batWidth/2)*unit), (field.Max.X-l.batWidth/2)*unit)
}

func (l *level) moveBalls() {
	for i := range l.balls {
		l.move(&l.balls[i])
	}
	l.balls = slices.DeleteFunc(l.balls, func(b ball) bool { return b.box().Min.Y >= field.Max.Y })
	if len(l.balls) == 0 {
		l.mourning, l.capsules = arcade.Second, l.capsules[:0]
		l.Sound(lostSound)
	}
}

// hit is a ball striking a brick.
func (l *level) hit(cell image.Point) {
	b := &l.wall.bricks[cell.Y][cell.X]
	box := cellBox(cell)
	switch *b {
	case gold:
		l.Sound(clangSound)
		return
	case steel:
		*b = cracked
		l.Sound(clangSound)
	default:
		centre := box.Min.Add(brickSize.Div(2))
		l.sparks.Burst(l.Match, centre, brickHues[*b], 4)
		l.dropCapsule(centre)
		step := min(l.rally, len(rallyScale)-1)
		l.Sound(rallyScale[step : step+1])
		l.Award(10 * (1 + step))
		*b = gap
		l.rally++
		l.wall.breakable--
	}
	l.Stage.Touch(box.Union(box.Add(shadowOffset)))
	if l.hits++; l.hits%4 == 0 {
		l.pace = min(l.pace+1, l.fastestPace())
	}
}

// Autopilot goes to where the lowest falling ball will come down.
func (l *level) Autopilot() arcade.Controls {
	target, lowest := l.bat/unit, -1
	for _, b := range l.balls {
		if b.way.Y > 0 && b.at.Y > lowest {
			target, lowest = b.landing()-l.aim, b.at.Y
		}
	}
	if lowest < 0 && len(l.capsules) > 0 {
		target = l.capsules[0].at.X / unit
	}
	return arcade.Controls{Move: image.Pt(arcade.Sign((target-l.bat/unit)/3), 0), Fire: l.serving < serveWait-arcade.Second/2}
}
