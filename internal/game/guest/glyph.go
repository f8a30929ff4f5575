package guest

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// DrawGlyph draws a letter of 8x8 dots, whose rows each have bit 7 leftmost. It follows BeginDrawing,
// and is FillRun for each run of dots. If nothing could tell one run from the next, they are done together.
func (g *Guest) DrawGlyph(p image.Point, rows [8]byte, colour byte) {
	const everyByte = 0x0101010101010101
	c, dots := &g.canvas, binary.LittleEndian.Uint64(rows[:])
	starts := dots &^ (dots >> 1 & (0x7F * everyByte))
	cost := g.bufferCost(bits.OnesCount64(starts), bits.OnesCount64(dots))
	if cost >= g.undisturbed() || !image.Rect(0, 0, 8, 8).Add(p).In(c.view) {
		g.fillGlyph(p, rows, colour)
		return
	}
	p = p.Sub(c.camera)
	back, marking := c.back[p.Y*width+p.X:][:7*width+8], !c.presenter.allDrawn()
	for y, row := range rows {
		old := binary.LittleEndian.Uint64(back[y*width:])
		binary.LittleEndian.PutUint64(back[y*width:], old^(old^uint64(colour)*everyByte)&dotMasks[row])
		if marking && row != 0 {
			c.presenter.drawn[p.Y+y].cover(p.X+bits.LeadingZeros8(row), p.X+8-bits.TrailingZeros8(row))
		}
	}
	g.board.CPU.Elapsed += cost
}

// dotMasks has a full byte for each dot in a row.
var dotMasks = func() (masks [256]uint64) {
	for row := range masks {
		for x := range 8 {
			masks[row] |= uint64(row>>(7-x)&1*0xFF) << (8 * x)
		}
	}
	return masks
}()

func (g *Guest) fillGlyph(p image.Point, rows [8]byte, colour byte) {
	for y, row := range rows {
		for x := p.X; row != 0; {
			gap := bits.LeadingZeros8(row)
			run := bits.LeadingZeros8(^(row << gap))
			g.FillRun(x+gap, x+gap+run, p.Y+y, colour)
			x, row = x+gap+run, row<<(gap+run)
		}
	}
}
