package caverns

import (
	"image"
	"math"
	"strings"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// newScenery returns a map of all in a plan that stands still. Each kind of
// rock face gets a character and a tile of its own, from Unicode's private range.
func newScenery(c *cave, plan *runtime.TileMap) *runtime.TileMap {
	grid := plan.Bounds().Size().Div(tile)
	art := strings.Repeat(strings.Repeat(string(air), grid.X)+"\n", grid.Y)
	scenery := runtime.Must(runtime.TileMapFromArt(art, image.Pt(tile, tile), nil))
	faces, chars := map[face]*runtime.Sprite{}, map[*runtime.Sprite]rune{nil: air}
	for cell, char := range plan.Cells(plan.Bounds()) {
		sprite := ornament(c, plan, cell.Min, char)
		if char == wall {
			f := faceAt(plan, cell.Min)
			if faces[f] == nil {
				faces[f] = arcade.Picture(tile, tile, f.pixel)
			}
			sprite = faces[f]
		}
		if chars[sprite] == 0 {
			chars[sprite] = 0xE000 + rune(len(chars))
			scenery.SetTile(chars[sprite], sprite)
		}
		scenery.Set(cell.Min, chars[sprite])
	}
	return scenery
}

// ornament returns the picture for a cell that is not rock, if it has one.
func ornament(c *cave, plan *runtime.TileMap, cell image.Point, char rune) *runtime.Sprite {
	a := pictures()
	standing, hanging := a.plants[:], a.vines[:]
	if c.crystals {
		standing, hanging = a.crystals[:], a.dripstones[:]
	}
	pick := arcade.Noise(cell, 8)
	switch {
	case char == plank:
		return a.plank
	case char == cascade, char != wall && splashed(plan, cell):
		return a.cascade
	case char == ferry:
		return a.rail
	case char == hoist:
		return a.chain
	case char != air:
	case plan.At(cell.Add(image.Pt(0, tile))) == wall && pick < len(standing):
		return standing[pick]
	case plan.At(cell.Sub(image.Pt(0, tile))) == wall && pick < len(hanging):
		return hanging[pick]
	}
	return nil
}

// splashed reports whether a cascade comes down through a lift's track, or into a pool, at a cell.
func splashed(plan *runtime.TileMap, cell image.Point) bool {
	above := cell.Sub(image.Pt(0, tile))
	return plan.At(above) == cascade || plan.At(above) == ferry && splashed(plan, above)
}

// A face is all that decides how a cell of rock looks.
type face struct {
	around [3][3]rune  // wall, pool or air, by row and column
	grain  image.Point // its place in the pattern of stones
}

// The pattern repeats every four cells, and has a stone in each square of this side.
const (
	patternSize = 4 * tile
	stoneSize   = patternSize / 6
)

func faceAt(plan *runtime.TileMap, cell image.Point) face {
	f := face{grain: image.Pt(cell.X%patternSize, cell.Y%patternSize)}
	for i := range 9 {
		p := cell.Add(image.Pt(i%3-1, i/3-1).Mul(tile))
		char := plan.At(image.Pt(min(max(p.X, 0), plan.Bounds().Max.X-1), min(max(p.Y, 0), plan.Bounds().Max.Y-1)))
		if char != wall && char != pool {
			char = air
		}
		f.around[i/3][i%3] = char
	}
	return f
}

// depth returns how far a pixel is inside the rock, up to a cell. Outer corners are rounded off.
func (f face) depth(p image.Point) int {
	const rounding = 5
	// The distance to each column and row of neighbours.
	across, down := [3]int{p.X + 1, 0, tile - p.X}, [3]int{p.Y + 1, 0, tile - p.Y}
	depth := tile
	for i := range 9 {
		column, row := i%3, i/3
		if f.around[row][column] != wall {
			depth = min(depth, hypot(across[column], down[row]))
		}
		if x, y := rounding+1-across[column], rounding+1-down[row]; x > 0 && y > 0 && f.around[row][1] == air && f.around[1][column] == air {
			depth = min(depth, rounding+1-hypot(x, y))
		}
	}
	return depth
}

func hypot(x, y int) int { return int(math.Sqrt(float64(x*x + y*y))) }

func (f face) pixel(p image.Point) runtime.Color {
	depth, grain := f.depth(p), p.Add(f.grain)
	moss := 0
	if f.around[0][1] == air {
		moss = 3 + arcade.Noise(image.Pt(grain.X/2, 1), 2) + arcade.Noise(image.Pt(grain.X/3, 2), 3)
	}
	switch {
	case depth <= 0:
		return arcade.Clear
	case p.Y < moss-1:
		return growth.Shade([...]int{6, 4, 4, 3, 3, 3}[p.Y])
	case p.Y < moss:
		return growth.Shade(2)
	case p.Y == moss && moss > 0, depth == 1:
		return rock.Shade(0)
	}
	// Stones stand out at the face, and sink into the dark behind it.
	relief, middle := stone(grain)
	dim := min((f.depth(p.Add(middle.Div(2)))+depth)/10, 2)
	return rock.Shade([...][4]int{{1, 3, 4, 5}, {0, 2, 3, 4}, {0, 1, 1, 2}}[dim][relief])
}

// stone returns 0 for a crack, or 1 to 3 from a stone's shaded side to its lit one, and the way to its middle.
func stone(p image.Point) (relief int, middle image.Point) {
	const stones = patternSize / stoneSize
	nearest, next := math.MaxInt, math.MaxInt
	for i := range 9 {
		square := p.Mul(stones).Div(patternSize).Add(image.Pt(i%3-1, i/3-1))
		seed := image.Pt((square.X+stones)%stones, (square.Y+stones)%stones)
		way := square.Mul(patternSize).Div(stones).Add(image.Pt(1+arcade.Noise(seed, 9), 1+arcade.Noise(seed.Add(image.Pt(9, 9)), 9))).Sub(p)
		if d := hypot(6*way.X, 8*way.Y); d < nearest {
			nearest, next, middle = d, nearest, way
		} else {
			next = min(next, d)
		}
	}
	switch toCrack := next - nearest; {
	case toCrack < 7:
		return 0, middle
	case toCrack < 24 && middle.X+2*middle.Y > 2:
		return 3, middle
	case toCrack < 28 && middle.X+2*middle.Y < -1:
		return 1, middle
	}
	return 2, middle
}
