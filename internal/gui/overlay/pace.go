package overlay

import (
	"strconv"

	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
)

const badgeHeight, badgePitch = 30, 36

var badgeStyle = ui.Style{Font: ui.Bold, Size: 14}

// Pace says, in the top right corner, when time is not passing as it does outside.
func Pace(c *ui.Canvas, top float64, loop *realtime.Loop) {
	var buffer [64]byte
	y := top + margin
	if loop.Paused() {
		badge(c, y, append(buffer[:0], "Paused"...), ui.Accent)
		y += badgePitch
	}
	if speed := loop.Speed(); speed != 0 {
		badge(c, y, append(speed.Append(buffer[:0]), " speed"...), ui.Info)
		y += badgePitch
	}
	if factor, short := loop.Achieved(); short {
		text := append(buffer[:0], "This computer manages "...)
		text = strconv.AppendInt(text, int64(factor*100+0.5), 10)
		badge(c, y, append(text, "% of real time"...), ui.Bad)
	}
}

// Filming shows, in the bottom right corner of room, that a GIF is being made.
func Filming(c *ui.Canvas, room ui.Rect) {
	badge(c, room.Bottom()-margin-badgeHeight, []byte("GIF"), ui.Bad)
}

// badge draws a few words by the right edge.
func badge(c *ui.Canvas, y float64, text []byte, col ui.Color) {
	r := ui.Rect{Y: y, W: badgeStyle.BytesWidth(text) + 42, H: badgeHeight}
	r.X = c.Bounds().W - margin - r.W
	c.Round(r, r.H/2, ui.Fade(ui.Surface, 0.92))
	c.Outline(r, r.H/2, 1, ui.Fade(col, 0.6))
	c.Dot(r.X+16, r.Y+r.H/2, 4, col)
	c.Bytes(r.X+28, r.Y+r.H/2, badgeStyle.In(col), text)
}
