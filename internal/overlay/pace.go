package overlay

import (
	"strconv"

	"github.com/retro/retro/internal/realtime"
	"github.com/retro/retro/internal/ui"
)

var badgeStyle = ui.Style{Font: ui.Bold, Size: 14}

// Pace says, in the top right corner, when time is not passing as it does outside.
func Pace(c *ui.Canvas, loop *realtime.Loop) {
	var buffer [64]byte
	row := 0
	if loop.Paused() {
		Badge(c, row, append(buffer[:0], "Paused"...), ui.Accent)
		row++
	}
	if speed := loop.Speed(); speed != 0 {
		Badge(c, row, append(speed.Append(buffer[:0]), " speed"...), ui.Info)
		row++
	}
	if factor, short := loop.Achieved(); short {
		text := append(buffer[:0], "This computer manages "...)
		text = strconv.AppendInt(text, int64(factor*100+0.5), 10)
		Badge(c, row, append(text, "% of real time"...), ui.Bad)
	}
}

// Badge draws a few words by the right edge. Rows count from the top, or from -1 at the bottom.
func Badge(c *ui.Canvas, row int, text []byte, col ui.Color) {
	const height, pitch = 30, 36
	r := ui.Rect{Y: margin + float64(row)*pitch, W: badgeStyle.BytesWidth(text) + 42, H: height}
	if r.X = c.Bounds().W - margin - r.W; row < 0 {
		r.Y += c.Bounds().H - 2*margin + pitch - height
	}
	c.Round(r, height/2, ui.Fade(ui.Surface, 0.92))
	c.Outline(r, height/2, 1, ui.Fade(col, 0.6))
	c.Dot(r.X+16, r.Y+height/2, 4, col)
	c.Bytes(r.X+28, r.Y+height/2, badgeStyle.In(col), text)
}
