package race

import (
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
)

// The widths of a lane's columns. The track has the rest.
const (
	nameWidth   = 158
	figureWidth = 68
	stripWidth  = barPitch * slots
	gap         = 12
)

// pixelShape is a mode 13h pixel's height over its width.
const pixelShape = 1.2

func (r *Race) drawTracks(c *ui.Canvas, room ui.Rect) {
	const headingHeight, tallestLane = 26, 84
	pitch := min((room.H-headingHeight-6)/float64(len(r.lanes)), tallestLane)
	strip := ui.Rect{X: room.Right() - gap - stripWidth, W: stripWidth, H: min(pitch-20, 44)}
	fpsRight := strip.X - gap
	speedRight := fpsRight - figureWidth
	track := ui.Rect{X: room.X + nameWidth}
	track.W = speedRight - figureWidth - track.X
	pixel := track.W / float64(lab.Track.Dx())
	track.H = min(float64(lab.Track.Dy())*pixel*pixelShape, pitch-8)

	y := room.Y + headingHeight/2
	c.Text(speedRight, y, noteStyle.Aligned(ui.Right), "speed")
	c.Text(fpsRight, y, noteStyle.Aligned(ui.Right), "fps")
	c.Text(strip.X, y, noteStyle, "frame time")

	for i, l := range r.lanes {
		card := ui.Rect{X: room.X, Y: room.Y + headingHeight + float64(i)*pitch, W: room.W, H: pitch - 5}
		_, y = card.Centre()
		c.Round(card, 7, ui.Surface)
		l.drawName(c, ui.Rect{X: card.X + gap, Y: card.Y, W: nameWidth - gap - 8, H: card.H})
		if l.fault != "" {
			style, width := noteStyle.Sized(13).In(ui.Bad), card.Right()-gap-track.X
			height := min(style.Height(l.fault, width), card.H)
			c.Paragraph(ui.Rect{X: track.X, Y: y - height/2, W: width, H: height}, style, l.fault)
			continue
		}
		track.Y, strip.Y = y-track.H/2, y-strip.H/2
		c.PicturePart(track, l.picture, lab.Track, l.serial)
		if fps, speed, ok := l.gauge.figures(l.status.Now); ok {
			c.Bytes(speedRight, y-8, figureStyle.In(speedColour(speed)), figure(&r.words, speed).Add("×").Take())
			c.Bytes(fpsRight, y-8, figureStyle, figure(&r.words, fps).Take())
		}
		note, colour := r.note(l)
		c.Bytes(fpsRight, y+11, noteStyle.In(colour).Aligned(ui.Right), note)
		l.drawStrip(c, strip)
	}
	r.drawMarker(c, track, room.Y+headingHeight, pitch)
}

func (l *lane) drawName(c *ui.Canvas, r ui.Rect) {
	_, y := r.Centre()
	if l.detail != "" {
		c.Text(r.X, y+11, fitted(noteStyle, l.detail, r.W), l.detail)
		y -= 8
	}
	c.Text(r.X, y, fitted(nameStyle, l.name, r.W).In(l.colour), l.name)
}

// drawMarker draws a line through the lanes, which a car at the intended speed stays on.
func (r *Race) drawMarker(c *ui.Canvas, track ui.Rect, top, pitch float64) {
	const label = "intended speed"
	x := track.X + float64(r.markerPlace())*track.W/float64(lab.Track.Dx())
	for i, l := range r.lanes {
		if l.fault == "" {
			c.Fill(ui.Rect{X: x - 0.5, Y: top + float64(i)*pitch - 5, W: 1.5, H: pitch}, ui.Fade(ui.Ink, 0.7))
		}
	}
	c.Dot(x, top-7, 3.5, ui.Ink)
	if x+8+noteStyle.Width(label) < track.Right() {
		c.Text(x+8, top-13, noteStyle.In(ui.Ink), label)
	} else {
		c.Text(x-8, top-13, noteStyle.In(ui.Ink).Aligned(ui.Right), label)
	}
}

// markerPlace is near the tail, since a car on the screen is where it was at its last frame.
func (r *Race) markerPlace() int {
	return (lab.PlaceOf(r.now-r.began, r.plan.Rate) + lab.CarWidth/4) % lab.Track.Dx()
}
