package timeline

import (
	"io"
	"time"

	"github.com/retro/retro/internal/files/svg"
)

var svgInks = [Inks]string{
	Ground: "#f2f4f7", Note: "#667085", OnBar: "#fff", TickInk: "#b25e00", WaitInk: "#7a4fd0", HandlerInk: "#18794e",
	FrameInk: "#0b57d0", BeamInk: "#b6bfcd", KeyInk: "#b0267f", BadInk: "#c4231b", CursorInk: "#1f2430",
}

// A picture is a Surface that draws in SVG.
type picture struct{ svg.Canvas }

func (p *picture) Box(x, y, w, h float64, ink Ink) {
	p.Rect(svg.Style("").Fill(svgInks[ink]), x, y, w, h)
}

func (p *picture) Text(x, y float64, ink Ink, text string) { p.styled(x, y, ink, "", text) }

func (p *picture) styled(x, y float64, ink Ink, class, text string) {
	p.Canvas.Text(svg.Class(class).Fill(svgInks[ink]), int(x), int(y)+4, text)
}

const css = `text{font-size:11.5px;white-space:pre}
.title{font-size:17px;font-weight:bold}.heading{font-size:13px;font-weight:bold}.time{text-anchor:end}
.code{font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:11px}`

// WriteSVG draws the events from one time to another, the path's interrupt from close up, and its story.
func WriteSVG(w io.Writer, title string, events []*Event, from, to time.Duration, p *Path) error {
	const width, pad, line = 960, 24, 17
	var s picture
	y := 28.0
	heading := func(text string) {
		s.styled(pad, y+30, CursorInk, "heading", text)
		y += 46
	}
	s.styled(pad, y, CursorInk, "title", title)
	heading("Ticks, frames and the beam, from that tick")
	chart := Chart{X: pad, Y: y, W: width - 2*pad, From: from, To: to, Now: to, Origin: p.Tick.At}
	chart.DrawLanes(&s, events)
	y += ChartHeight
	heading("Its interrupt, from close up")
	chart.X, chart.Y, chart.W, chart.Now = pad+namesWidth, y, chart.W-namesWidth, max(to, events[len(events)-1].At)
	chart.DrawInterrupt(&s, p)
	y += ChartHeight
	heading("Step by step")
	for _, l := range p.Story() {
		ink, class := CursorInk, ""
		if l.Code {
			ink, class = Note, "code"
		}
		s.styled(pad+namesWidth-8, y+4, Note, "time", l.After)
		s.styled(pad+namesWidth+float64(14*l.Depth), y+4, ink, class, l.Text)
		y += line
	}
	_, err := io.WriteString(w, s.Document(title, width, int(y)+pad, css))
	return err
}
