package runtime

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"
)

// A TileMap is a grid of cells, each holding a character that stands for a tile.
// Its methods take pixels, counted from its top left corner. It can be changed,
// so each run of a game should make its own. The zero value has no cells.
type TileMap struct {
	cells   []rune
	grid    image.Point // columns and rows
	cell    image.Point
	tiles   [256][]tile // by the low byte of the character, which is quicker than a map
	largest image.Point // of the tiles, which may reach past their cells
}

type tile struct {
	char   rune
	sprite *Sprite
}

// emptyCell needs no tile, and is what lies off the edge.
const emptyCell = '.'

// TileMapFromArt makes a map from text, one character to a cell of the given size.
// White space separates the rows, and '.' is an empty cell. Any other character must be
// in tiles; give it a nil sprite if it only marks a place, such as where the player starts.
func TileMapFromArt(art string, cell image.Point, tiles map[rune]*Sprite) (*TileMap, error) {
	if min(cell.X, cell.Y) < 1 || max(cell.X, cell.Y) > largestSprite {
		return nil, fmt.Errorf("a map's cells cannot be %dx%d pixels: use 1 to %d on a side", cell.X, cell.Y, largestSprite)
	}
	m := &TileMap{cell: cell, largest: cell}
	for char, sprite := range tiles {
		m.SetTile(char, sprite)
	}
	for text := range strings.FieldsSeq(art) {
		row := []rune(text)
		if m.grid.Y++; m.grid.Y == 1 {
			m.grid.X = len(row)
		}
		if len(row) != m.grid.X {
			return nil, fmt.Errorf("row %d of the map has %d cells, and row 1 has %d: make them equal, with '.' and not a space for an empty cell", m.grid.Y, len(row), m.grid.X)
		}
		for x, char := range row {
			if _, known := tiles[char]; !known && char != emptyCell {
				return nil, fmt.Errorf("row %d, column %d of the map: %q has no tile: add one, or use '.' for an empty cell", m.grid.Y, x+1, char)
			}
		}
		m.cells = append(m.cells, row...)
	}
	if len(m.cells) == 0 {
		return nil, errors.New("the map has no rows: give it a character for each cell")
	}
	return m, nil
}

// Bounds returns the map's rectangle, which starts at (0, 0).
func (m *TileMap) Bounds() image.Rectangle { return image.Rectangle{Max: m.corner(m.grid.X, m.grid.Y)} }

func (m *TileMap) corner(column, row int) image.Point { return image.Pt(column*m.cell.X, row*m.cell.Y) }

func (m *TileMap) index(p image.Point) int { return p.Y/m.cell.Y*m.grid.X + p.X/m.cell.X }

// At returns the character of the cell that p lies in. It is '.' off the edge.
func (m *TileMap) At(p image.Point) rune {
	if !p.In(m.Bounds()) {
		return emptyCell
	}
	return m.cells[m.index(p)]
}

// Set changes the cell that p lies in. Off the edge it does nothing.
func (m *TileMap) Set(p image.Point, char rune) {
	if p.In(m.Bounds()) {
		m.cells[m.index(p)] = char
	}
}

// SetTile changes the sprite of every cell that holds char, which is how tiles are animated.
func (m *TileMap) SetTile(char rune, s *Sprite) {
	alike := &m.tiles[byte(char)]
	*alike = append(slices.DeleteFunc(*alike, func(t tile) bool { return t.char == char }), tile{char, s})
	if s != nil {
		m.largest = image.Pt(max(m.largest.X, s.Bounds().Dx()), max(m.largest.Y, s.Bounds().Dy()))
	}
}

func (m *TileMap) sprite(char rune) *Sprite {
	for _, t := range m.tiles[byte(char)] {
		if t.char == char {
			return t.sprite
		}
	}
	return nil
}

// Cells yields the rectangle and character of each cell that overlaps r, row by row.
// It tells what a player touches, or with [TileMap.Bounds] finds things in the whole map.
func (m *TileMap) Cells(r image.Rectangle) iter.Seq2[image.Rectangle, rune] {
	return func(yield func(image.Rectangle, rune) bool) { m.visit(r, yield) }
}

func (m *TileMap) visit(r image.Rectangle, yield func(image.Rectangle, rune) bool) {
	r = m.overlapped(r)
	for row := r.Min.Y; row < r.Max.Y; row++ {
		for column := r.Min.X; column < r.Max.X; column++ {
			if !yield(image.Rectangle{m.corner(column, row), m.corner(column+1, row+1)}, m.cells[row*m.grid.X+column]) {
				return
			}
		}
	}
}

// overlapped returns the columns and rows of the cells that overlap r.
func (m *TileMap) overlapped(r image.Rectangle) image.Rectangle {
	if r = r.Intersect(m.Bounds()); r.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(r.Min.X/m.cell.X, r.Min.Y/m.cell.Y, (r.Max.X-1)/m.cell.X+1, (r.Max.Y-1)/m.cell.Y+1)
}

// DrawMap draws a map with its top left corner at p. Only the cells that can be seen cost anything.
func (pc *PC) DrawMap(p image.Point, m *TileMap) {
	const cellCost = 3 // instructions to look a cell up
	g := pc.guest()
	seen := g.BeginDrawing().Sub(p)
	seen.Min = seen.Min.Sub(m.largest.Sub(m.cell))
	seen = m.overlapped(seen)
	for row := seen.Min.Y; row < seen.Max.Y; row++ {
		for i, char := range m.cells[row*m.grid.X:][seen.Min.X:seen.Max.X] {
			g.Spend(cellCost)
			if s := m.sprite(char); s != nil {
				g.DrawShape(m.corner(seen.Min.X+i, row).Add(p), &s.shape)
			}
		}
	}
}
