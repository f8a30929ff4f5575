package race

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
)

// A card explains a lane's method. The zero value is for a lane that has none.
type card struct {
	sentence string
	code     []string
}

func cardOf(c lab.Case) card {
	m := c.Pacing.Describe()
	k := card{sentence: fmt.Sprintf("%s %s.", m.Name, strings.TrimSuffix(m.About, "."))}
	clocks := pacing.Clocks()
	if i := slices.IndexFunc(clocks, func(clock pacing.Clock) bool { return clock.Name == c.ClockInUse() }); i >= 0 {
		k.sentence += fmt.Sprintf("\nClock: %s. %s.", clocks[i].Name, strings.ToUpper(clocks[i].About[:1])+clocks[i].About[1:])
	}
	if c.Pacing.Naive {
		k.sentence += " In this lane Next waits for a larger reading, which fails when the clock wraps."
	}
	if m.Source != "" {
		k.code = strings.Split(strings.ReplaceAll(m.Source, "\t", "    "), "\n")
	}
	return k
}

// A pointer explains the lane that it is on. A card hides other lanes, so one that
// merely lies there, as it does after a click in the menu, explains nothing.
type pointer struct {
	lane        int     // from 1
	x, y        float64 // where it was first seen
	seen, moved bool
	since       time.Duration // its last move
}

const (
	nudge    = 10              // how far a hand at rest may move the pointer
	cardTime = 8 * time.Second // how long a card outlasts the pointer's last move
)

func (p *pointer) move(x, y float64, now time.Duration) {
	if !p.seen {
		p.x, p.y, p.seen = x, y, true
	}
	p.moved, p.since = p.moved || math.Hypot(x-p.x, y-p.y) > nudge, now
}

// laneAt returns the lane that it explains at a time, or 0.
func (p *pointer) laneAt(now time.Duration) int {
	if !p.moved || now-p.since > cardTime {
		return 0
	}
	return p.lane
}

// explained returns the lane under the pointer, or else the chosen one, if it has a card.
func (r *Race) explained() *lane {
	for _, i := range [...]int{r.pointer.laneAt(r.now), r.chosen} {
		if i > 0 && i <= len(r.lanes) && r.lanes[i-1].card.sentence != "" {
			return r.lanes[i-1]
		}
	}
	return nil
}

// laneAt returns the number, from 1, of the lane whose label is at a point, or 0.
func (r *Race) laneAt(x, y float64) int {
	return 1 + slices.IndexFunc(r.lanes, func(l *lane) bool { return l.label.Contains(x, y) })
}

// choose moves the choice down or up the lanes, and off each end.
func (r *Race) choose(by int) { r.pointer.lane, r.chosen = 0, wrap(r.chosen+by, len(r.lanes)+1) }

// drawCard puts the card above or below its lane, wherever there is more room.
func (l *lane) drawCard(c *ui.Canvas, all ui.Rect) {
	const width, pad, largest, smallest = 700, 16, 13, 9.5
	text, lead := ui.Body.Sized(14), 1.25
	above, below := l.label.Y-8, all.H-l.label.Bottom()-8
	heading := text.Height(l.card.sentence, width-2*pad) + pad + 10
	room, lines := max(above, below)-heading-pad/2, float64(len(l.card.code))
	code := ui.Figure.Sized(min(max(room/lead/max(lines, 1), smallest), largest))
	lines = min(lines, float64(int(room/lead/code.Size+0.01)))

	box := ui.Rect{X: (all.W - width) / 2, Y: l.label.Bottom() + 2, W: width, H: heading + lines*lead*code.Size + pad/2}
	if above > below {
		box.Y = l.label.Y - 2 - box.H
	}
	c.Outline(l.label.Inset(1), 8, 1.5, l.colour)
	c.Round(box, 10, ui.Raised)
	c.Outline(box, 10, 1.5, l.colour)
	c.Clip(box.Inset(pad / 4))
	c.Paragraph(ui.Rect{X: box.X + pad, Y: box.Y + pad - 4, W: width - 2*pad}, text, l.card.sentence)
	for i, line := range l.card.code[:int(lines)] {
		if i == int(lines)-1 && i < len(l.card.code)-1 {
			line = "…"
		}
		y, comment := box.Y+heading+(float64(i)+0.3)*lead*code.Size, strings.Index(line, "//")
		if comment < 0 {
			comment = len(line)
		}
		x := box.X + pad + c.Text(box.X+pad, y, code, line[:comment])
		c.Text(x, y, code.In(ui.Muted), line[comment:])
	}
	c.Clip(all)
}
