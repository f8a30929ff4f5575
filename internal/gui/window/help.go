package window

import "github.com/retro/retro/internal/gui/ui"

// A helpSection is a heading in the list of keys, with its rows.
type helpSection struct {
	Title string
	Rows  []helpRow
}

// A helpRow is one or more keys and what they do.
type helpRow struct {
	Keys []string
	Does string
}

const (
	helpPad     = 28
	helpColumn  = 420
	rowHeight   = 29
	helpHeading = 42
)

func (s helpSection) height() float64 { return helpHeading + float64(len(s.Rows))*rowHeight }

// NoConfig says that the scene reads no config file, so the list of keys must not point to one.
func (v *View) NoConfig() { v.noConfig = true }

// helpNote returns the remark at the top of the list of keys.
func (v *View) helpNote(inPage bool) string {
	switch {
	case inPage:
		return "F5, F11 and F12 are the browser's. All these are on the control bar too"
	case v.noConfig:
		return ""
	}
	return "To change one, see [keys] in the config file"
}

// drawHelp lists keys in two columns.
func drawHelp(c *ui.Canvas, sections []helpSection, note string) {
	// The sections keep their order, and break where the columns are most even.
	split, height := 0, 0.0
	for i := range sections {
		if h := max(total(sections[:i+1]), total(sections[i+1:])); i == 0 || h <= height {
			split, height = i+1, h
		}
	}
	c.Fill(c.Bounds(), ui.Fade(ui.Background, 0.6))
	shrink := min(1, c.Bounds().H/(height+130)) // a long list must still fit
	c.Zoom(shrink)
	defer c.Zoom(1 / shrink)
	r := c.Bounds().Centred(2*helpColumn+2*helpPad, height+122)
	c.Round(r, 10, ui.Surface)
	c.Outline(r, 10, 1, ui.Border)
	c.Text(r.X+helpPad, r.Y+38, ui.Title, "Keys")
	c.Text(r.Right()-helpPad, r.Y+40, ui.Small.Aligned(ui.Right), note)
	column(c, r.X+helpPad, r.Y+58, sections[:split])
	column(c, r.X+helpPad+helpColumn, r.Y+58, sections[split:])
	c.Fill(ui.Rect{X: r.X + helpPad, Y: r.Bottom() - 48, W: r.W - 2*helpPad, H: 1}, ui.Border)
	c.Text(r.X+helpPad, r.Bottom()-24, ui.Small, "Time stands still while this list is open. Any key closes it.")
}

func total(sections []helpSection) (height float64) {
	for _, s := range sections {
		height += s.height()
	}
	return height
}

func column(c *ui.Canvas, x, y float64, sections []helpSection) {
	keysWidth := 0.0
	for _, s := range sections {
		for _, row := range s.Rows {
			keysWidth = max(keysWidth, keyCapsWidth(row.Keys))
		}
	}
	for _, s := range sections {
		c.Text(x, y+helpHeading-16, ui.Heading.Sized(15).In(ui.Accent), s.Title)
		y += helpHeading
		for _, row := range s.Rows {
			drawKeyCaps(c, x, y+rowHeight/2, row.Keys)
			c.Text(x+keysWidth+10, y+rowHeight/2-1, ui.Body, row.Does)
			y += rowHeight
		}
	}
}
