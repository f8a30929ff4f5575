package timeline

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"strings"
	"time"
)

// The page is white whatever is behind it, so that it reads in a dark viewer too.
var svgInks = [Inks]string{
	Ground: "#f2f4f7", Note: "#667085", OnBar: "#fff", TickInk: "#b25e00", WaitInk: "#7a4fd0", HandlerInk: "#18794e",
	FrameInk: "#0b57d0", BeamInk: "#b6bfcd", KeyInk: "#b0267f", BadInk: "#c4231b", CursorInk: "#1f2430",
}

type svg struct{ bytes.Buffer }

func (s *svg) Box(x, y, w, h float64, ink Ink) {
	fmt.Fprintf(s, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n", x, y, w, h, svgInks[ink])
}

func (s *svg) Text(x, y float64, ink Ink, text string) { s.styled(x, y, ink, "", text) }

func (s *svg) styled(x, y float64, ink Ink, class, text string) {
	text = strings.Map(func(r rune) rune { // XML cannot hold these, even escaped
		if r < ' ' || r == 0xFFFE || r == 0xFFFF {
			return '?'
		}
		return r
	}, text)
	if text != "" {
		fmt.Fprintf(s, "<text x=\"%.1f\" y=\"%.1f\" fill=\"%s\" class=\"%s\">%s</text>\n", x, y+4, svgInks[ink], class, html.EscapeString(text))
	}
}

// WriteSVG draws the events from one time to another, the path's interrupt from close up, and its story.
func WriteSVG(w io.Writer, title string, events []*Event, from, to time.Duration, p *Path) error {
	const width, pad, line = 960, 24, 17
	var s svg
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
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%.0f" viewBox="0 0 %[1]d %.0[2]f">
<style>text{font-family:Helvetica,Arial,'Liberation Sans',sans-serif;font-size:11.5px;white-space:pre}
.title{font-size:17px;font-weight:bold}.heading{font-size:13px;font-weight:bold}.time{text-anchor:end}
.code{font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:11px}</style>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, y+pad, &s.Buffer)
	return err
}
