// Package overlay draws what the window lays over a scene: toasts, the list of
// keys, the state of time, and the timer's figures. None of it touches emulated memory.
package overlay

import (
	"cmp"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
)

// margin keeps things off the window's edge.
const margin = 14

// A Kind is a kind of toast. One of each can show at a time.
type Kind int

// The kinds of toast, from the edge of the window inwards.
const (
	News Kind = iota
	Trouble
)

// Toasts are messages that go away by themselves. The zero value has none.
type Toasts [Trouble + 1]struct {
	text  string
	until time.Duration
}

// Show replaces the toast of that kind. Longer texts stay longer.
func (t *Toasts) Show(kind Kind, text string, now time.Duration) {
	stay := 1500*time.Millisecond + time.Duration(len(text))*35*time.Millisecond
	if kind == Trouble {
		stay *= 3
	}
	t[kind].text, t[kind].until = text, now+stay
}

// Clear removes every toast.
func (t *Toasts) Clear() { *t = Toasts{} }

// Expire removes toasts whose time is up, and reports whether there were any.
func (t *Toasts) Expire(now time.Duration) (gone bool) {
	for i := range t {
		if t[i].text != "" && now >= t[i].until {
			t[i].text, gone = "", true
		}
	}
	return gone
}

// NextExpiry returns when a toast next goes, or clock.Never.
func (t *Toasts) NextExpiry() time.Duration {
	next := clock.Never
	for _, toast := range t {
		if toast.text != "" {
			next = min(next, toast.until)
		}
	}
	return next
}

// A Place is where toasts go. The zero value is the bottom of the window.
type Place struct {
	Room ui.Rect
	Top  bool
}

// Draw draws the toasts, one beyond the other from the edge.
func (t *Toasts) Draw(c *ui.Canvas, at Place) {
	room, offset := cmp.Or(at.Room, c.Bounds()), float64(margin)
	if at.Top {
		offset = 4 // clear of a title screen's lettering
	}
	for kind, toast := range t {
		if toast.text == "" {
			continue
		}
		r := noteIn(room, toast.text)
		if r.Y = room.Bottom() - offset - r.H; at.Top {
			r.Y = room.Y + offset
		}
		note(c, r, toast.text, [...]ui.Color{News: ui.Accent, Trouble: ui.Bad}[kind])
		offset += r.H + 8
	}
}

// Banner draws a lasting warning in the middle of a part of the window.
func Banner(c *ui.Canvas, room ui.Rect, text string) { note(c, noteIn(room, text), text, ui.Bad) }

const (
	noteLeft, noteRight, noteTop = 34, 18, 9
	noteLines                    = 6
)

// noteIn returns a note's box, in the middle of room.
func noteIn(room ui.Rect, text string) ui.Rect {
	width := min(ui.Body.Width(text)+1, 580, room.W-2*margin-noteLeft-noteRight)
	height := min(ui.Body.Height(text, width), noteLines*ui.Body.LineHeight())
	return room.Centred(noteLeft+width+noteRight, height+2*noteTop)
}

func note(c *ui.Canvas, r ui.Rect, text string, mark ui.Color) {
	c.Panel(r)
	c.Dot(r.X+19, r.Y+noteTop+ui.Body.LineHeight()/2, 4, mark)
	c.Paragraph(ui.Rect{X: r.X + noteLeft, Y: r.Y + noteTop, W: r.W - noteLeft - noteRight + 0.01, H: r.H - 2*noteTop}, ui.Body, text)
}
