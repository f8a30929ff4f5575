package maze

import (
	"image"
	"strings"

	"github.com/retro/retro/games/internal/arcade"
)

const columns, rows, tileSize = 29, 25, 8

// A tile is its character in a layout.
type tile byte

const (
	wall   tile = '#'
	crumb  tile = '.'
	cheese tile = 'o'
	floor  tile = '_'
	basket tile = '=' // the cats' den, and its flap
)

// Each layout is the left half of a maze, with the middle column. Row 12 runs off both sides.
var layouts = [...]string{`
	###############
	#.......##.....
	#.##.##.##.####
	#o##.##.##.####
	#..............
	####.#####.###.
	####.#####.###.
	#.......##.....
	#.#####.######.
	#.#####.######.
	#........._____
	####.#####_###=
	____.#####_#===
	####.#####_####
	#........._____
	#.#####.##.####
	#.#####.##.####
	#....##......._
	####.##.######.
	####.##.######.
	#.......##.....
	#o#####.##.####
	#.#####.##.####
	#..............
	###############`, `
	###############
	#o.........####
	#.##.#####.####
	#.##.#####.....
	#.##....##.###.
	#.#####.##.###.
	#.#####.##.###.
	#..............
	####.#####.####
	####.#####.####
	####....##_____
	#######.##_###=
	_______..._#===
	#######.##_####
	#.......##_____
	#.##.#####.###.
	#.##.#####.###.
	#.##.........._
	#.#####.##.####
	#.#####.##.####
	#....##.##.....
	#.##.##.######.
	#o##.##.######.
	#..............
	###############`, `
	###############
	#....##........
	#.##.##.######.
	#.##.##.######.
	#o.........###.
	#.#####.##.###.
	#.#####.##.....
	#....##.##.####
	####.##.##.####
	####.##.##.####
	####......_____
	####.#####_###=
	____.#####_#===
	####.#####_####
	#.......##_____
	#.#####.######.
	#.#####.######.
	#....##......._
	#.##.#####.####
	#.##.#####.####
	#o.........####
	####.#####.####
	####.#####.####
	####...........
	###############`,
}

var (
	den       = image.Pt(columns/2, 12)
	doorstep  = image.Pt(columns/2, 10)
	mouseHole = image.Pt(columns/2, 17)
)

// A pantry is the maze, with what is left in it.
type pantry [rows][columns]tile

func newPantry(layout string) (p pantry) {
	for y, half := range strings.Fields(layout) {
		for x := range half {
			p[y][x], p[y][columns-1-x] = tile(half[x]), tile(half[x])
		}
	}
	return p
}

// beside returns the next cell in a direction. The sides of the maze join.
func beside(cell, way image.Point) image.Point {
	return image.Pt((cell.X+way.X+columns)%columns, cell.Y+way.Y)
}

func centreOf(cell image.Point) image.Point {
	return cell.Mul(tileSize).Add(image.Pt(tileSize/2, tileSize/2))
}

func (p *pantry) at(cell image.Point) tile { return p[cell.Y][cell.X] }

// open reports whether a runner may go that way from a cell.
func (p *pantry) open(cell, way image.Point) bool {
	next := p.at(beside(cell, way))
	return next != wall && next != basket
}

func (p *pantry) cells(yield func(image.Point, tile) bool) {
	for y := range p {
		for x, t := range p[y] {
			if !yield(image.Pt(x, y), t) {
				return
			}
		}
	}
}

// A chart gives each cell's distance from the nearest goal, plus one. It is 0 where there is no way.
type chart [rows][columns]int16

func (p *pantry) chart(goal, barred func(image.Point) bool) (c chart) {
	queue := make([]image.Point, 0, rows*columns)
	for cell, t := range p.cells {
		if t != wall && goal(cell) && !barred(cell) {
			c[cell.Y][cell.X], queue = 1, append(queue, cell)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, way := range arcade.Ways {
			if next := beside(queue[i], way); p.at(next) != wall && c.at(next) == 0 && !barred(next) {
				c[next.Y][next.X], queue = c.at(queue[i])+1, append(queue, next)
			}
		}
	}
	return c
}

func (p *pantry) chartTo(goal image.Point) chart {
	return p.chart(goal.Eq, func(image.Point) bool { return false })
}

func (c *chart) at(cell image.Point) int16 { return c[cell.Y][cell.X] }

// downhill returns the way from a cell towards the nearest goal, or no way if there is none.
func (c *chart) downhill(cell image.Point) (best image.Point) {
	var least int16
	for _, way := range arcade.Ways {
		if d := c.at(beside(cell, way)); d > 0 && (least == 0 || d < least) {
			best, least = way, d
		}
	}
	return best
}
