package race

import (
	"github.com/retro/retro/internal/gui/ui"
)

// captionHeight is the room under a pane's screen for its name and figures.
const captionHeight = 50

// arrange returns the columns that give n screens the most room, and the size of each card.
func arrange(n int, room ui.Rect) (columns int, card ui.Rect) {
	for across := 1; across <= n; across++ {
		down := (n + across - 1) / across
		screen := ui.Rect{W: (room.W+gap)/float64(across) - gap, H: room.H/float64(down) - gap - captionHeight}.Monitor()
		if screen.W > card.W {
			columns, card = across, ui.Rect{W: screen.W, H: screen.H + captionHeight}
		}
	}
	return columns, card
}

func (r *Race) drawPanes(c *ui.Canvas, room ui.Rect) {
	columns, card := arrange(len(r.lanes), room)
	rows := (len(r.lanes) + columns - 1) / columns
	block := room.Centred(float64(columns)*(card.W+gap)-gap, float64(rows)*(card.H+gap))
	for i, l := range r.lanes {
		card.X, card.Y = block.X+float64(i%columns)*(card.W+gap), block.Y+float64(i/columns)*(card.H+gap)
		l.screen = ui.Rect{X: card.X, Y: card.Y, W: card.W, H: card.H - captionHeight}
		c.Round(card.Inset(-2), 5, ui.Surface)
		if l.fault != "" {
			style, inside := ui.Body.Sized(14).In(ui.Bad).Aligned(ui.Centre), l.screen.Inset(gap)
			c.Fill(l.screen, ui.Background)
			c.Paragraph(inside.Centred(inside.W, min(style.Height(l.fault, inside.W), inside.H)), style, l.fault)
		} else if l.picture != nil {
			c.Picture(l.screen, l.picture, l.serial)
		}
		l.label = ui.Rect{X: card.X, Y: l.screen.Bottom(), W: card.W / 2, H: captionHeight} // small, as the mouse may be playing
		r.drawCaption(c, l, ui.Rect{X: card.X + 8, Y: l.screen.Bottom(), W: card.W - 16, H: captionHeight})
	}
}

func (r *Race) drawCaption(c *ui.Canvas, l *lane, box ui.Rect) {
	_, y := box.Centre()
	w, right := &r.words, box.Right()
	note, colour := r.note(l)
	switch {
	case l.fault != "":
	case l.ended:
		c.Text(right, y, ui.Small.Aligned(ui.Right), "ended")
	case !r.plan.Framed():
		if len(note) == 0 {
			note = w.Fixed(l.status.Divisor.Hz(), 1).Add(" Hz tick, ").Fixed(100*l.figures.Busy, 0).Add("% busy").Take()
		}
		c.Bytes(right, y+11, noteStyle.In(colour).Aligned(ui.Right), note)
		c.Bytes(right, y-8, figureStyle, figure(w, l.mips).Add(" MIPS").Take())
	default:
		strip := ui.Rect{Y: y - 17, W: min(box.W/5, stripWidth), H: 34}
		strip.X = right - strip.W
		l.strip.draw(c, strip, l.status.Now)
		right = strip.X - 8
		fps, speed, ok := l.figures.FPS, l.figures.Speed, l.figures.FPS > 0
		if len(note) == 0 && ok {
			note = figure(w, fps).Add(" fps").Take()
		}
		c.Bytes(right, y+11, noteStyle.In(colour).Aligned(ui.Right), note)
		if ok {
			c.Bytes(right, y-8, figureStyle.In(speedColour(speed)), figure(w, speed).Add("×").Take())
		}
	}
	l.drawName(c, ui.Rect{X: box.X, Y: box.Y, W: box.W / 2, H: box.H})
}
