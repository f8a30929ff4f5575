package menu

import (
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
)

const (
	pad           = 32
	headerHeight  = 92
	footerHeight  = 50
	listWidth     = 250
	rowHeight     = 22
	headingHeight = 27
)

// A layout is where things were last drawn, for the mouse to find.
type layout struct {
	list, screen, button ui.Rect
	rows                 []ui.Rect
	scroll, height       float64
}

// entryAt returns the entry that a point stands for, or none.
func (l *layout) entryAt(x, y float64, chosen int) int {
	for i, row := range l.rows {
		if row.Contains(x, y) && l.list.Contains(x, y) {
			return i
		}
	}
	if l.screen.Contains(x, y) || l.button.Contains(x, y) {
		return chosen
	}
	return none
}

func (m *Menu) Draw(c *ui.Canvas) {
	page := c.Bounds().Centred(ui.MinWidth-2*pad, ui.MinHeight)
	c.Logo(ui.Rect{X: page.X, Y: page.Y + 26, W: 46, H: 46})
	c.Text(page.X+60, page.Y+38, ui.Title, "retro")
	c.Text(page.X+60, page.Y+63, ui.Body.In(ui.Muted), "How DOS PCs kept time: an 8253, IRQ 0 and 18.2 ticks a second")

	body := ui.Rect{X: page.X, Y: page.Y + headerHeight, W: listWidth, H: page.H - headerHeight - footerHeight}
	m.drawList(c, body)
	body.X, body.W = body.Right()+pad, page.W-listWidth-pad
	m.drawChosen(c, body)

	c.Fill(ui.Rect{X: page.X, Y: body.Bottom() + 4, W: page.W, H: 1}, ui.Raised)
	x, y := page.X, page.Bottom()-footerHeight/2+2
	x += c.KeyCap(x, y, "↑") + 4
	x = c.Hint(x, y, "↓", "choose")
	x = c.Hint(x, y, "Enter", "start")
	x = c.Hint(x, y, m.view.KeyLabel(action.Help), "keys")
	leave := "back"
	if m.view.First() {
		leave = "quit"
	}
	if m.canLeave() {
		c.Hint(x, y, "Esc", leave)
	}
	c.Text(page.Right(), y, ui.Small.Aligned(ui.Right), "Drop a .COM, .EXE, ZIP or folder here to run it")
}

// arrange places the rows, scrolled no further than is needed to show the chosen one.
func (m *Menu) arrange(list ui.Rect) {
	l := &m.layout
	l.list, l.rows = list, l.rows[:0]
	y := 0.0
	for i := range m.entries {
		if m.opensSection(i) {
			y += headingHeight
		}
		l.rows = append(l.rows, ui.Rect{X: list.X, Y: y, W: list.W, H: rowHeight})
		y += rowHeight
	}
	l.height = y
	chosen := l.rows[m.chosen]
	l.scroll = min(max(l.scroll, min(chosen.Bottom()+rowHeight, y)-list.H), chosen.Y-headingHeight)
	for i := range l.rows {
		l.rows[i].Y += list.Y - l.scroll
	}
}

func (m *Menu) drawList(c *ui.Canvas, list ui.Rect) {
	m.arrange(list)
	c.Clip(list)
	for i, row := range m.layout.rows {
		if m.opensSection(i) {
			y := row.Y - 11
			width := c.Text(row.X, y, ui.Heading.Sized(12.5).In(ui.Muted), m.entries[i].Section) + 10
			c.Fill(ui.Rect{X: row.X + width, Y: y, W: row.W - width, H: 1}, ui.Raised)
		}
		style := ui.Body
		if i == m.chosen {
			c.Round(row, 6, ui.Accent)
			style = ui.Heading.Sized(15).In(ui.Background)
		}
		c.Text(row.X+14, row.Y+row.H/2-1, style, m.entries[i].Name)
	}
	c.Clip(c.Bounds())
	if l := &m.layout; l.height > list.H {
		share := list.H / l.height
		c.Round(ui.Rect{X: list.Right() + 8, Y: list.Y + l.scroll*share, W: 4, H: list.H * share}, 2, ui.Faint)
	}
}

func (m *Menu) drawChosen(c *ui.Canvas, area ui.Rect) {
	const bezel = 10
	e, l := &m.entries[m.chosen], &m.layout
	l.screen = ui.Rect{X: area.X + bezel, Y: area.Y + 14 + bezel, W: area.W - 2*bezel}
	l.screen.H = l.screen.W * 3 / 4
	c.Round(l.screen.Inset(-bezel), 12, ui.Raised)
	c.Outline(l.screen.Inset(-bezel), 12, 1, ui.Border)
	c.Fill(l.screen, ui.Color{A: 255})
	if m.preview != nil {
		img, serial := m.preview.Picture()
		c.Picture(l.screen, img, serial)
	}

	y := l.screen.Bottom() + bezel + 28
	l.button = ui.Rect{X: area.Right() - 92, Y: y - 15, W: 92, H: 30}
	c.Round(l.button, 15, ui.Accent)
	c.Text(l.button.X+l.button.W/2, y, ui.Heading.Sized(15).In(ui.Background).Aligned(ui.Centre), "Start")
	c.Text(area.X, y, ui.Title.Sized(22), e.Name)
	if !m.view.InPage() {
		c.Text(l.button.X-16, y, ui.Figure.Sized(13).In(ui.Faint).Aligned(ui.Right), e.Command)
	}
	c.Paragraph(ui.Rect{X: area.X, Y: y + 22, W: area.W, H: area.Bottom() - y - 22}, ui.Body.In(ui.Muted), e.About)
}
