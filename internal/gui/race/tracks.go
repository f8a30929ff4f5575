package race

import (
	"math"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
)

// The widths of a lane's columns. The road has the rest.
const (
	nameWidth   = 150
	figureWidth = 66
	stripWidth  = barPitch * slots
	gap         = 12
)

// pixelShape is a mode 13h pixel's height over its width.
const pixelShape = 1.2

var roadColour = ui.Color{R: 0x20, G: 0x28, B: 0x38, A: 0xFF}

func (r *Race) drawTracks(c *ui.Canvas, room ui.Rect) {
	const headingHeight, tallestLane = 26, 76
	pitch := min((room.H-headingHeight-4)/float64(len(r.lanes)), tallestLane)
	strip := ui.Rect{X: room.Right() - gap - stripWidth, W: stripWidth, H: min(pitch-14, 44)}
	fpsRight := strip.X - gap
	speedRight := fpsRight - figureWidth
	road := ui.Rect{X: room.X + nameWidth, H: strip.H + 4}
	road.W = speedRight - figureWidth - road.X
	middle, _ := road.Centre()

	y := room.Y + headingHeight/2
	c.Text(middle, y, noteStyle.In(ui.Ink).Aligned(ui.Centre), "on time")
	c.Text(middle-secondWidth, y, noteStyle.Aligned(ui.Centre), "1 s behind")
	c.Text(middle+secondWidth, y, noteStyle.Aligned(ui.Centre), "1 s ahead")
	c.Text(speedRight, y, noteStyle.Aligned(ui.Right), "speed")
	c.Text(fpsRight, y, noteStyle.Aligned(ui.Right), "fps")
	c.Text(strip.X, y, noteStyle, "frame time")

	for i, l := range r.lanes {
		card := ui.Rect{X: room.X, Y: room.Y + headingHeight + float64(i)*pitch, W: room.W, H: pitch - 4}
		_, y = card.Centre()
		l.label = card.Inset(-2)
		c.Round(card, 7, ui.Surface)
		l.drawName(c, ui.Rect{X: card.X + gap, Y: card.Y, W: nameWidth - gap - 8, H: card.H})
		if l.fault != "" {
			style, width := noteStyle.Sized(13).In(ui.Bad), card.Right()-gap-road.X
			height := min(style.Height(l.fault, width), card.H)
			c.Paragraph(ui.Rect{X: road.X, Y: y - height/2, W: width, H: height}, style, l.fault)
			continue
		}
		road.Y, strip.Y = y-road.H/2, y-strip.H/2
		l.drawRoad(c, road, pitch)
		r.drawCar(c, l, road)
		note, colour := r.note(l)
		if len(note) > 0 {
			c.Bytes(fpsRight, y+10, noteStyle.In(colour).Aligned(ui.Right), note)
			y -= 8
		}
		if f := &l.figures; f.FPS > 0 {
			c.Bytes(speedRight, y, figureStyle.In(speedColour(f.Speed)), figure(&r.words, f.Speed).Add("×").Take())
			c.Bytes(fpsRight, y, figureStyle, figure(&r.words, f.FPS).Take())
		}
		l.strip.draw(c, strip, l.status.Now)
	}
}

// drawRoad draws the line, and a kerb that goes by as the lane's own game sees it: smoothly, in jerks, or not at all.
func (l *lane) drawRoad(c *ui.Canvas, road ui.Rect, pitch float64) {
	const dash, spacing = 14, 75
	middle, y := road.Centre()
	c.Round(road, 3, roadColour)
	for x := road.X - math.Mod(l.car.Played*secondWidth, spacing); x < road.Right(); x += spacing {
		from, to := max(x, road.X), min(x+dash, road.Right())
		c.Fill(ui.Rect{X: from, Y: road.Y, W: to - from, H: 1.5}, ui.Faint)
	}
	for _, side := range [...]float64{-secondWidth, secondWidth} {
		c.Fill(ui.Rect{X: middle + side - 0.5, Y: road.Y, W: 1, H: road.H}, ui.Border)
	}
	c.Fill(ui.Rect{X: middle - 0.75, Y: y - pitch/2, W: 1.5, H: pitch}, ui.Fade(ui.Ink, 0.8))
}

// ink returns the colour of one of the car's three parts.
func (l *lane) ink(n byte) ui.Color { return [...]ui.Color{1: l.colour, 2: ui.Ink, 3: ui.Faint}[n] }

func (r *Race) drawCar(c *ui.Canvas, l *lane, road ui.Rect) {
	const row = carPixel * pixelShape
	middle, y := road.Centre()
	offset, pinned := l.car.offset(road.W)
	tail, top := middle+offset-carLength/2, y-row*float64(len(lab.Car))/2
	for _, played := range l.car.marks[:min(l.car.count, trailLength)] {
		if back := (l.car.Played - played) * secondWidth; back > 0 && back < trailLength && tail-back > road.X {
			c.Fill(ui.Rect{X: tail - back, Y: y + 6, W: 2, H: 2}, l.colour)
		}
	}
	for run := range carRuns {
		c.Fill(ui.Rect{X: tail + float64(run.x)*carPixel, Y: top + float64(run.y)*row, W: float64(run.length) * carPixel, H: row}, l.ink(run.ink))
	}
	if math.Abs(l.car.Lead) < onTime {
		return
	}
	// The words go at the car's end of the road, or inside it once it is there itself.
	side, style := math.Copysign(1, l.car.Lead), noteStyle.Sized(13).In(l.colour)
	x := middle + side*(road.W/2-8)
	if steady := offset - l.car.sway(); steady > max(road.W/2-115, 0) {
		x = middle + steady - carLength/2 - trailLength - 6
	} else if steady < min(140-road.W/2, 0) {
		x = middle + steady + carLength/2 + 16
	}
	if side > 0 {
		style.Align = ui.Right
	}
	c.Bytes(x, y-2, style, offBy(&r.words, l.car.Lead, "ahead", "behind"))
	for i := 0.0; i < 2 && pinned; i++ {
		tip := middle + side*(road.W/2-7-8*i)
		c.Line(tip, y-2, tip-side*5, y-7, 2, l.colour)
		c.Line(tip, y-2, tip-side*5, y+3, 2, l.colour)
	}
}

func (l *lane) drawName(c *ui.Canvas, r ui.Rect) {
	_, y := r.Centre()
	if l.detail != "" {
		c.Text(r.X, y+10, fitted(noteStyle, l.detail, r.W), l.detail)
		y -= 8
	}
	c.Text(r.X, y, fitted(nameStyle, l.name, r.W).In(l.colour), l.name)
}
