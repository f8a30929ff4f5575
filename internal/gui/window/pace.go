package window

import (
	"strconv"

	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
)

const badgePitch = ui.BadgeHeight + 6

// drawPace says, in the top right corner, when time is not passing as it does outside.
func drawPace(c *ui.Canvas, top float64, loop *realtime.Loop, covered bool) {
	var buffer [64]byte
	y := top + ui.Margin
	if loop.Paused() {
		c.Badge(y, append(buffer[:0], "Paused"...), ui.Accent)
		y += badgePitch
	} else if covered {
		c.Badge(y, append(buffer[:0], "Paused for the controls"...), ui.Accent)
		y += badgePitch
	}
	if speed := loop.Speed(); speed != 0 {
		c.Badge(y, append(speed.Append(buffer[:0]), " speed"...), ui.Info)
		y += badgePitch
	}
	if factor, short := loop.Achieved(); short {
		of := "% of real time"
		if speed := loop.Speed(); speed != 0 {
			factor, of = factor/speed.Factor(), "% of that speed"
		}
		text := append(buffer[:0], "This computer manages "...)
		text = strconv.AppendInt(text, int64(factor*100+0.5), 10)
		c.Badge(y, append(text, of...), ui.Bad)
	}
}
