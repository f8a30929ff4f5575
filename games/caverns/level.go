package caverns

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// A level is a cave's map, and all that moves in it.
type level struct {
	*runtime.TileMap
	entry, door image.Point // where feet would be
	gems        int
	creatures   []mover
	lifts       []mover
}

// A mover is a creature or a lift. It keeps to a timetable, so its place follows from the beat alone.
type mover struct {
	kind     rune
	from, to image.Point // the middle of its underside; of a lift, its top
}

const (
	liftWidth = 2 * tile
	leapTime  = 70
	leapEvery = 168
)

// foot returns the middle of a cell's bottom edge.
func foot(cell image.Rectangle) image.Point { return image.Pt(cell.Min.X+tile/2, cell.Max.Y) }

func newLevel(c *cave) *level {
	l := &level{TileMap: readMap(c.file)}
	for cell, char := range l.Cells(l.Bounds()) {
		p, above := foot(cell), l.At(cell.Min.Sub(image.Pt(0, 1)))
		switch char {
		case entry:
			l.entry = p
		case door:
			l.door = p
		case gem:
			l.gems++
		case pool:
			if above == pool || above == depths {
				l.Set(cell.Min, depths)
			}
		case beetle, urchin:
			l.creatures = append(l.creatures, mover{char, l.ledgeEnd(p, -1), l.ledgeEnd(p, 1)})
		case bat:
			l.creatures = append(l.creatures, mover{char, p.Sub(image.Pt(2*tile, 0)), p.Add(image.Pt(2*tile, 0))})
		case leaper:
			l.creatures = append(l.creatures, mover{char, p.Add(image.Pt(0, 20)), p.Sub(image.Pt(0, 4*tile+8))})
		case ferry:
			if l.At(cell.Min.Sub(image.Pt(1, 0))) != ferry {
				l.lifts = append(l.lifts, mover{char, cell.Min.Add(image.Pt(tile, 0)), l.trackEnd(cell.Min, image.Pt(tile, 0))})
			}
		case hoist:
			if top := cell.Min.Add(image.Pt(tile/2, 0)); above != hoist {
				l.lifts = append(l.lifts, mover{char, top, l.trackEnd(top, image.Pt(0, tile))})
			}
		}
	}
	return l
}

// ledgeEnd returns how far a creature can walk one way, up to three cells.
func (l *level) ledgeEnd(p image.Point, way int) image.Point {
	for range 3 {
		next := p.Add(image.Pt(way*tile, 0))
		under, ahead := l.At(next), l.At(next.Sub(image.Pt(0, 1)))
		if under != wall && under != plank || ahead != air && ahead != gem && ahead != cascade {
			break
		}
		p = next
	}
	return p
}

func (l *level) trackEnd(p, step image.Point) image.Point {
	for l.At(p.Add(step)) == l.At(p) {
		p = p.Add(step)
	}
	return p
}

// at returns where the mover is on a beat.
func (m mover) at(beat int) image.Point {
	path := m.to.Sub(m.from)
	length := arcade.Abs(path.X + path.Y)
	beat += 7 * m.from.X // so that neighbours are out of step
	switch m.kind {
	case leaper:
		t := min(beat%leapEvery, leapTime)
		return m.from.Add(path.Mul(4 * t * (leapTime - t)).Div(leapTime * leapTime))
	case bat:
		return m.from.Add(image.Pt(length/2+wave(beat, 280, length/2), wave(beat, 70, 7)))
	case ferry, hoist:
		// It overshoots and is held back, which makes it wait at each end.
		along := min(max(length/2+wave(beat, 3*length+90, length/2+3), 0), length)
		return m.from.Add(path.Mul(along).Div(max(length, 1)))
	}
	along := beat / 2 % max(2*length, 1)
	return m.from.Add(image.Pt(length-arcade.Abs(along-length), 0))
}

// wave is a sine, by Bhaskara's formula.
func wave(t, period, amplitude int) int {
	t = 2 * (t % period)
	if t >= period {
		t, amplitude = t-period, -amplitude
	}
	arch := t * (period - t)
	return int(int64(amplitude) * 16 * int64(arch) / int64(5*period*period-4*arch))
}

// body is the part of a creature that hurts. It is smaller than its picture.
func body(at image.Point) image.Rectangle { return image.Rect(-5, -9, 5, -1).Add(at) }
