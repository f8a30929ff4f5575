package maze

import (
	"image"
	"math"

	"github.com/retro/retro/games/internal/arcade"
)

// A character is what makes one cat differ from the others.
type character struct {
	habit string
	hue   arcade.Hue
	// aim gives the cell that the cat makes for, and what it adds to the level's pace.
	aim func(*level, *cat) (target image.Point, haste int)
}

const cats = 4

var characters = [cats]character{
	{"hunts", arcade.Red, hunt},
	{"cuts in", arcade.Orange, cutIn},
	{"guards", arcade.Green, guard},
	{"pounces", arcade.Teal, pounce},
}

// hunt follows the mouse, and speeds up as the food runs out.
func hunt(l *level, _ *cat) (image.Point, int) { return l.mouse.cell(), max(3-l.food/25, 0) }

// cutIn makes for the next junction that the mouse will come to.
func cutIn(l *level, c *cat) (image.Point, int) {
	cell, across := l.mouse.cell(), image.Pt(l.mouse.way.Y, l.mouse.way.X)
	for steps := 0; l.open(cell, l.mouse.way) && squared(c.cell().Sub(l.mouse.cell())) > 9; steps++ {
		if steps >= 3 && (l.open(cell, across) || l.open(cell, across.Mul(-1))) {
			break
		}
		cell = beside(cell, l.mouse.way)
	}
	return cell, 0
}

// guard circles the cheese that is nearest the mouse, and gives chase only when there is none.
func guard(l *level, _ *cat) (image.Point, int) {
	post, found := l.mouse.cell(), false
	for cell, t := range l.cells {
		if t == cheese && (!found || squared(cell.Sub(l.mouse.cell())) < squared(post.Sub(l.mouse.cell()))) {
			post, found = cell, true
		}
	}
	return post, -2
}

// pounce ambles about at random until it sees the mouse down a corridor, and then outruns it.
func pounce(l *level, c *cat) (image.Point, int) {
	for _, way := range arcade.Ways {
		for cell := c.cell(); l.open(cell, way); {
			if cell = beside(cell, way); cell == l.mouse.cell() {
				return cell, 11
			}
		}
	}
	return image.Pt(l.Between(0, columns), l.Between(0, rows)), -6
}

type cat struct {
	runner
	kind   int // its place in characters
	mood   mood
	haste  int
	rest   int // beats left in the den
	afraid bool
}

type mood int

const (
	leavingDen mood = iota
	prowling
	fleeingHome
)

func newCat(kind, rest int) cat {
	start := [...]image.Point{doorstep, den, den.Add(left.Mul(2)), den.Sub(left.Mul(2))}[kind]
	return cat{runner: runner{at: centreOf(start), way: left}, kind: kind, rest: rest}
}

func (l *level) scareTime() int { return max(9-l.Level, 2) * arcade.Second }

func (l *level) frightened(c *cat) bool { return c.afraid && l.scare > 0 }

func (l *level) frighten() {
	l.scare, l.chased = l.scareTime(), 0
	for i := range l.cats {
		l.cats[i].afraid = l.cats[i].mood != fleeingHome
	}
}

func (l *level) pace(c *cat) int {
	switch {
	case c.mood == fleeingHome:
		return 60
	case l.frightened(c) || c.mood == leavingDen:
		return 16
	}
	return min(21+2*l.Level, mousePace+1) + c.haste
}

func (l *level) moveCat(c *cat) {
	if c.rest--; c.rest > 0 || !c.due(l.pace(c)) {
		return
	}
	if c.centred() {
		l.PC.Spend(120)
		switch cell := c.cell(); {
		case c.mood == fleeingHome && cell == den:
			c.mood, c.rest = leavingDen, 2*arcade.Second
			return
		case c.mood == fleeingHome:
			c.way = l.toDen.downhill(cell)
		case c.mood == leavingDen && cell != doorstep:
			c.way = l.toDoor.downhill(cell)
		default:
			c.mood, c.way = prowling, l.choose(c)
		}
	}
	c.step()
}

// choose picks the way on that leads most directly to the cat's target. It never turns back.
func (l *level) choose(c *cat) (best image.Point) {
	target, haste := characters[c.kind].aim(l, c)
	c.haste = haste
	sign := 1
	// For a few seconds in every twenty they lose interest, which gives the mouse a breather.
	if bored := l.beat%(20*arcade.Second) < max(6-l.Level, 2)*arcade.Second; l.frightened(c) {
		target, sign = l.mouse.cell(), -1
	} else if bored {
		target = image.Pt(c.kind%2*columns, c.kind/2*rows)
	}
	least := math.MaxInt
	for _, way := range arcade.Ways {
		if d := sign * squared(beside(c.cell(), way).Sub(target)); way != c.back() && l.open(c.cell(), way) && d < least {
			best, least = way, d
		}
	}
	return best
}
