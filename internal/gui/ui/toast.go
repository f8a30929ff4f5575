package ui

import (
	"cmp"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// Margin keeps things off the window's edge.
const Margin = 14

// A ToastKind is a kind of toast. One of each can show at a time.
type ToastKind int

// The kinds of toast, from the edge of the window inwards.
const (
	News ToastKind = iota
	Trouble
)

// Toasts are messages that go away by themselves. The zero value has none.
type Toasts [Trouble + 1]struct {
	text  string
	until time.Duration
}

// Show replaces the toast of that kind. Longer texts stay longer.
func (t *Toasts) Show(kind ToastKind, text string, now time.Duration) {
	stay := 1500*time.Millisecond + time.Duration(len(text))*35*time.Millisecond
	if kind == Trouble {
		stay *= 3
	}
	t[kind].text, t[kind].until = text, now+stay
}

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
	Room Rect
	Top  bool
}

// Draw draws the toasts, one beyond the other from the edge.
func (t *Toasts) Draw(c *Canvas, at Place) {
	room, offset := cmp.Or(at.Room, c.Bounds()), float64(Margin)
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
		note(c, r, toast.text, [...]Color{News: Accent, Trouble: Bad}[kind])
		offset += r.H + 8
	}
}

// Banner draws a lasting warning in the middle of a part of the window.
func (c *Canvas) Banner(room Rect, text string) { note(c, noteIn(room, text), text, Bad) }

const (
	noteLeft, noteRight, noteTop = 34, 18, 9
	noteLines                    = 6
)

// noteIn returns a note's box, in the middle of room.
func noteIn(room Rect, text string) Rect {
	width := min(Body.Width(text)+1, 580, room.W-2*Margin-noteLeft-noteRight)
	height := min(Body.Height(text, width), noteLines*Body.LineHeight())
	return room.Centred(noteLeft+width+noteRight, height+2*noteTop)
}

func note(c *Canvas, r Rect, text string, mark Color) {
	c.Panel(r)
	c.Dot(r.X+19, r.Y+noteTop+Body.LineHeight()/2, 4, mark)
	c.Paragraph(Rect{X: r.X + noteLeft, Y: r.Y + noteTop, W: r.W - noteLeft - noteRight + 0.01, H: r.H - 2*noteTop}, Body, text)
}

const BadgeHeight = 30

var badgeStyle = Style{Font: Bold, Size: 14}

// Badge draws a few words by the right edge.
func (c *Canvas) Badge(y float64, text []byte, col Color) {
	r := Rect{Y: y, W: badgeStyle.BytesWidth(text) + 42, H: BadgeHeight}
	r.X = c.Bounds().W - Margin - r.W
	c.Round(r, r.H/2, Fade(Surface, 0.92))
	c.Outline(r, r.H/2, 1, Fade(col, 0.6))
	c.Dot(r.X+16, r.Y+r.H/2, 4, col)
	c.Bytes(r.X+28, r.Y+r.H/2, badgeStyle.In(col), text)
}
