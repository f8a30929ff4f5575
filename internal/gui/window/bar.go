package window

import (
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/config/action"
)

// A bar is the control bar: a menu of every action that the scene has. The mouse
// brings it out while the scene runs on. Its key gives it the keyboard, and stops time.
type bar struct {
	until   time.Duration // when it goes, unless it is in use
	focused bool          // it has the keyboard
	hovered bool          // the pointer is on it
	open    int           // the menu that is down, from 1
	chosen  int           // the item that is marked, from 1
}

// A barMenu is a heading and its items, as they were last laid out.
type barMenu struct {
	head, list ui.Rect
	items      []binding
}

const (
	barStay   = 2 * time.Second
	barHeight = 38
	tabHeight = 22
	barRow    = 30
	barPad    = 6
)

// barZoom enlarges the bar in a small window, where it could not be read or hit.
func barZoom(size image.Point) float64 { return max(1, 0.68/ui.Scale(size)) }

// ShareMouse is for a scene that is played with the mouse. Moving it then shows
// only a tab, and the bar waits for the pointer to reach that.
func (v *View) ShareMouse() { v.sharesMouse = true }

func (v *View) barShown() bool {
	return v.bar.focused || v.bar.hovered || v.bar.until > 0 && !v.sharesMouse
}

func (v *View) toggleBar() {
	if v.InPage() {
		v.stack.page.FocusControls()
		return
	}
	if v.bar.focused {
		v.bar = bar{}
		return
	}
	v.bar = bar{focused: true, open: max(v.bar.open, 1), chosen: 1}
	v.scene.Input(host.Event{Kind: host.FocusLost})
}

// barMenus lays the bar out. Its units are those of a canvas zoomed by barZoom.
func (v *View) barMenus() []barMenu {
	menus, x := v.menus[:0], float64(barPad)
	width := float64(v.stack.size.X) / ui.Scale(v.stack.size) / barZoom(v.stack.size)
	gap := min(24, width/36) // a small window must hold every heading
	for rest := v.bindings; len(rest) > 0; {
		title := rest[0].Action.Info().Menu
		n := slices.IndexFunc(rest, func(b binding) bool { return b.Action.Info().Menu != title })
		if n < 0 {
			n = len(rest)
		}
		m := barMenu{items: rest[:n], head: ui.Rect{X: x, W: ui.Body.Width(title) + gap, H: barHeight}}
		if rest = rest[n:]; title == "" {
			continue
		}
		for _, b := range m.items {
			m.list.W = max(m.list.W, ui.Body.Width(b.Action.Info().Label)+60+keyCapsWidth(b.legends))
		}
		m.list.X, m.list.Y, m.list.H = max(min(x, width-m.list.W), 0), barHeight, float64(n)*barRow+2*barPad
		menus, x = append(menus, m), m.head.Right()
	}
	v.menus = menus
	return menus
}

func (m *barMenu) row(i int) ui.Rect {
	return ui.Rect{X: m.list.X + barPad, Y: m.list.Y + barPad + float64(i)*barRow, W: m.list.W - 2*barPad, H: barRow}
}

func barTab(width float64) ui.Rect { return ui.Rect{X: width/2 - 46, Y: -8, W: 92, H: tabHeight + 8} }

// pointAtBar reports whether a mouse event, in the window's pixels, was the bar's.
func (v *View) pointAtBar(e host.Event) bool {
	b, d, menus := &v.bar, v.stack, v.barMenus()
	unit := ui.Scale(d.size) * barZoom(d.size)
	x, y := e.X/unit, e.Y/unit
	inList := b.open > 0 && menus[b.open-1].list.Inset(-barPad).Contains(x, y) && y >= barHeight
	onStrip := y >= 0 && y < barHeight && (v.barShown() || !v.sharesMouse || barTab(float64(d.size.X)/unit).Contains(x, y))
	b.hovered, b.until = !v.dragging && (inList || onStrip), d.clock.Now()+barStay
	switch {
	case !b.hovered && b.focused && e.Kind != host.MouseDown:
		return !v.dragging
	case !b.hovered:
		took := b.focused
		*b = bar{until: b.until}
		return took
	case inList:
		m := &menus[b.open-1]
		b.chosen = 0
		for i := range m.items {
			if m.row(i).Contains(x, y) {
				b.chosen = i + 1
			}
		}
		if e.Kind == host.MouseDown && e.Button == host.LeftButton && b.chosen > 0 {
			v.do(&m.items[b.chosen-1], e)
		}
	default:
		if i := slices.IndexFunc(menus, func(m barMenu) bool { return m.head.Contains(x, y) }); i >= 0 || !b.focused {
			b.open, b.chosen = i+1, 0
		}
	}
	return true
}

// steerBar takes a key while the bar has the keyboard.
func (v *View) steerBar(e host.Event) {
	b, menus := &v.bar, v.barMenus()
	items := menus[b.open-1].items
	round := func(i, n int) int { return (i+n-1)%n + 1 }
	switch key := e.Key | keys.Extended; { // the keypad's twins will do
	case key == keys.Left, e.Key == keys.Tab && e.Mods&host.Shift != 0:
		b.open, b.chosen = round(b.open-1, len(menus)), 1
	case key == keys.Right, e.Key == keys.Tab:
		b.open, b.chosen = round(b.open+1, len(menus)), 1
	case key == keys.Up:
		b.chosen = round(max(b.chosen, 1)-1, len(items))
	case key == keys.Down:
		b.chosen = round(b.chosen+1, len(items))
	case e.Repeat:
	case e.Key == keys.Esc:
		*b = bar{}
	case b.chosen > 0 && (e.Key == keys.Space || key == keys.Enter|keys.Extended):
		item := &items[b.chosen-1]
		if e.Key != keys.Space && item.Action != action.Bar {
			*b = bar{}
		}
		v.do(item, e)
	}
}

// drawBar draws the bar or its tab, if either is out.
func (v *View) drawBar(c *ui.Canvas) {
	c.Zoom(barZoom(v.stack.size))
	strip, b := ui.Rect{W: c.Bounds().W, H: barHeight}, &v.bar
	if !v.barShown() {
		if tab := barTab(strip.W); b.until > 0 {
			c.Panel(tab)
			c.Text(strip.W/2, 10, ui.Small.Aligned(ui.Centre), "Controls")
		}
		return
	}
	c.Fill(strip, ui.Surface)
	c.Fill(ui.Rect{Y: barHeight - 1, W: strip.W, H: 1}, ui.Border)
	menus := v.barMenus()
	for i, m := range menus {
		style := ui.Body.Aligned(ui.Centre)
		if i+1 == b.open {
			c.Round(m.head.Inset(4), 6, ui.Raised)
			style.Color = ui.Accent
		}
		x, y := m.head.Centre()
		c.Text(x, y, style, m.items[0].Action.Info().Menu)
	}
	const hintsWidth = 400
	switch x, key := strip.W-hintsWidth, v.KeyLabel(action.Bar); {
	case x < menus[len(menus)-1].head.Right():
	case b.focused:
		x = c.Hint(x+20, barHeight/2, "Enter", "do it")
		x = c.Hint(x, barHeight/2, "Space", "do it and stay")
		c.Hint(x, barHeight/2, "Esc", "close")
	case key != "":
		const does = "opens this by keyboard"
		c.Hint(strip.W-ui.KeyCapWidth(key)-ui.Small.Width(does)-22, barHeight/2, key, does)
	}
	if b.open > 0 {
		menus[b.open-1].draw(c, b.chosen-1)
	}
}

func (m *barMenu) draw(c *ui.Canvas, chosen int) {
	c.Round(m.list, 8, ui.Surface)
	c.Outline(m.list, 8, 1, ui.Border)
	for i, b := range m.items {
		row, style := m.row(i), ui.Body
		if i == chosen {
			c.Round(row, 6, ui.Accent)
			style.Color = ui.Background
		}
		_, y := row.Centre()
		c.Text(row.X+10, y, style, b.Action.Info().Label)
		drawKeyCaps(c, row.Right()-keyCapsWidth(b.legends), y, b.legends)
	}
}

func drawKeyCaps(c *ui.Canvas, x, y float64, legends []string) {
	for _, key := range legends {
		x += c.KeyCap(x, y, key) + keyGap
	}
}

const keyGap = 4

func keyCapsWidth(legends []string) (width float64) {
	for _, key := range legends {
		width += ui.KeyCapWidth(key) + keyGap
	}
	return width
}
