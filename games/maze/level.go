package maze

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
)

const (
	mousePace  = 30 // tenths of a pixel a design frame
	mostLives  = 6
	bonusEvery = 10_000 // points for another life
)

type level struct {
	*arcade.Match
	pantry
	food          int // crumbs and cheeses left
	toDen, toDoor chart

	mouse  runner
	wanted image.Point // the turn that the player has asked for
	cats   [cats]cat
	sparks arcade.Sparks

	beat    int // since this life began
	scare   int // beats for which the cats stay frightened
	chased  int // cats caught on this cheese
	prize   prize
	mourned int // beats until the next life
}

// A prize is the points for a cat, shown for a moment where it was caught.
type prize struct {
	at            image.Point
	points, beats int
}

func newLevel(m *arcade.Match) arcade.Level {
	l := &level{Match: m, pantry: newPantry(layouts[(m.Level-1)%len(layouts)])}
	for _, t := range l.cells {
		if t == crumb || t == cheese {
			l.food++
		}
	}
	l.toDen, l.toDoor = l.chartTo(den), l.chartTo(doorstep)
	m.PC.Spend(2 * chartCost)
	l.takePlaces()
	return l
}

// chartCost is the instructions to search the maze.
const chartCost = 3000

func (l *level) takePlaces() {
	l.mouse, l.wanted = runner{at: centreOf(mouseHole), way: left}, left
	l.beat, l.scare = 0, 0
	for i := range l.cats {
		l.cats[i] = newCat(i, (1+3*i)*arcade.Second/2+l.Between(0, arcade.Second))
	}
}

func (l *level) Update(c arcade.Controls) (cleared bool) {
	l.PC.Spend(90)
	l.sparks.Update(l.Match, image.Rect(0, 0, width-2, rows*tileSize))
	l.prize.beats--
	if l.mourned > 0 {
		if l.mourned--; l.mourned == 0 {
			if l.Lives--; l.Lives > 0 {
				l.takePlaces()
			}
		}
		return false
	}
	l.beat++
	l.scare = max(l.scare-1, 0)
	l.moveMouse(c.Move)
	for i := range l.cats {
		l.moveCat(&l.cats[i])
		l.meet(&l.cats[i])
	}
	return l.food == 0
}

// moveMouse remembers a turn until it can be made, so it may be asked for early.
func (l *level) moveMouse(move image.Point) {
	m := &l.mouse
	switch {
	case move.X != 0 && move.Y != 0 && m.way.X != 0: // of two keys, take the one that turns
		l.wanted = image.Pt(0, move.Y)
	case move.X != 0:
		l.wanted = image.Pt(move.X, 0)
	case move.Y != 0:
		l.wanted = move
	}
	if !m.due(mousePace) {
		return
	}
	// A turn asked for just too late is still made: at 18 frames a second a corner passes quickly.
	past := m.at.Sub(centreOf(m.cell()))
	if l.wanted != m.way && l.wanted != m.back() && l.open(m.cell(), l.wanted) && squared(past) <= 9 {
		m.at, m.way = centreOf(m.cell()), l.wanted
	} else if l.wanted == m.back() && (!m.centred() || l.open(m.cell(), l.wanted)) {
		m.way = l.wanted
	}
	if !m.centred() || l.open(m.cell(), m.way) {
		m.step()
	}
	l.eat(m.cell())
}

func (l *level) eat(cell image.Point) {
	switch l.at(cell) {
	case crumb:
		l.award(10)
		if l.prize.beats <= 0 && l.scare < l.scareTime()-arcade.Second/2 {
			l.Sound(crumbSounds[l.food%2])
		}
	case cheese:
		l.award(50)
		l.Sound(cheeseSound)
		l.frighten()
	default:
		return
	}
	l.pantry[cell.Y][cell.X] = floor
	l.food--
	l.Stage.Touch(foodBox(cell))
}

func (l *level) award(points int) {
	if (l.Score+points)/bonusEvery > l.Score/bonusEvery {
		l.Lives = min(l.Lives+1, mostLives)
		l.Sound(bonusSound)
	}
	l.Award(points)
}

func (l *level) meet(c *cat) {
	if c.mood == fleeingHome || l.mourned > 0 || squared(c.at.Sub(l.mouse.at)) > 6*6 {
		return
	}
	if !l.frightened(c) {
		l.mourned = 3 * arcade.Second / 2
		l.sparks.Burst(l.Match, l.mouse.at, arcade.Pink, 8)
		l.Sound(caughtSound)
		return
	}
	l.chased++
	c.mood, c.afraid = fleeingHome, false
	l.prize = prize{c.at, 200 * l.chased, arcade.Second}
	l.Sound(chasedSound)
	l.award(l.prize.points)
}
