package bricks

import (
	"image"
	"strings"
)

const columns, rows = 12, 11

// A brick is its letter in a layout: a colour's initial, or one of these.
type brick byte

const (
	gap     brick = '.'
	steel   brick = 'S' // takes two hits
	cracked brick = 's'
	gold    brick = 'X' // never breaks
)

var layouts = [...]string{
	`............ rrrrrrrrrrrr oooooooooooo yyyyyyyyyyyy gggggggggggg bbbbbbbbbbbb`,
	`.....yy..... ....oyyo.... ...roSSor... ..proooorp.. .vprrrrrrpv. bvppppppppvb SS..SSSS..SS`,
	`..pp....pp.. .prrp..prrp. .prrrpprrrp. .prrrSSrrrp. ..prrSSrrp.. ...prrrrp... ....prrp.... .....pp.....`,
	`t.t.t..t.t.t ttttt..ttttt bbSbb..bbSbb bbbbbyybbbbb vvvvvyyvvvvv vv.vvSSvv.vv XX........XX`,
	`....gggg.... ..gggyyggg.. .gggyooyggg. SSSSSSSSSSSS .t.t.tt.t.t. t..t....t..t ............ ..X......X..`,
	`r.y.t..t.y.r .o.g.bb.g.o. r.y.tSSt.y.r .o.g.bb.g.o. r.y.tSSt.y.r .o.g.bb.g.o. S.S.S..S.S.S`,
	`vvvvvvvvvvvv v..........v v.SSSSSSSS.v v.SyyyyyyS.v v.SorrrroS.v v.SSSSSSSS.v v..........v XXbbbXXbbbXX`,
	`SrSoSyySoSrS rSoSyggySoSr SoSySttSySoS ............ .XX..XX..XX. bbbbbbbbbbbb vvvvvvvvvvvv pppppppppppp`,
}

var (
	brickSize = image.Pt(20, 9)
	wallBox   = image.Rect(0, 0, columns*brickSize.X, rows*brickSize.Y).Add(field.Min.Add(image.Pt(0, 2*brickSize.Y)))
)

// A wall is the bricks that are left.
type wall struct {
	bricks    [rows][columns]brick
	breakable int
}

func newWall(level int) (w wall) {
	layout := strings.Fields(layouts[(level-1)%len(layouts)])
	for y := range w.bricks {
		for x := range w.bricks[y] {
			if w.bricks[y][x] = gap; y < len(layout) {
				w.bricks[y][x] = brick(layout[y][x])
			}
			if b := w.bricks[y][x]; b != gap && b != gold {
				w.breakable++
			}
		}
	}
	return w
}

// cellsUnder returns the columns and rows that a box touches.
func cellsUnder(box image.Rectangle) image.Rectangle {
	if box = box.Intersect(wallBox); box.Empty() {
		return box
	}
	box = box.Sub(wallBox.Min)
	return image.Rect(box.Min.X/brickSize.X, box.Min.Y/brickSize.Y, (box.Max.X-1)/brickSize.X+1, (box.Max.Y-1)/brickSize.Y+1)
}

func cellBox(cell image.Point) image.Rectangle {
	return image.Rectangle{Max: brickSize}.Add(wallBox.Min).Add(image.Pt(cell.X*brickSize.X, cell.Y*brickSize.Y))
}

// struck returns the brick that a box overlaps most.
func (w *wall) struck(box image.Rectangle) (cell image.Point, ok bool) {
	cells, most := cellsUnder(box), 0
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			overlap := cellBox(image.Pt(x, y)).Intersect(box)
			if size := overlap.Dx() * overlap.Dy(); w.bricks[y][x] != gap && size > most {
				cell, most = image.Pt(x, y), size
			}
		}
	}
	return cell, most > 0
}
