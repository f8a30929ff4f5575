package svg

import "fmt"

// A Pen tells one series from the others by colour, dash and mark alike, since lines often coincide.
type Pen int

const (
	// Guide is the broad grey line of what was intended.
	Guide Pen = -1
	// Pens is how many others there are, from 0 up.
	Pens = len(inks)
)

var inks = [...]string{"#1F6FD0", "#E07B00", "#1E9A52", "#C93C93", "#7650D6", "#0E9CA0", "#D4333B", "#8A8A00", "#96552B", "#4A5568",
	"#111111", "#5FA8E8", "#7A1F5C", "#66B32E"}

func (p Pen) line() Style {
	if p == Guide {
		return ` stroke="#ccc" stroke-width="7" fill="none"`
	}
	dashes := [...]string{"none", "9 4", "2 3", "5 6"}
	return Style(` stroke-width="1.8" fill="none"`).Stroke(inks[int(p)%Pens]) + attribute("stroke-dasharray", dashes[int(p)%len(dashes)])
}

func (p Pen) fill() Style { return Style("").Fill(inks[int(p)%Pens]) }

func (p Pen) mark(c *Canvas, x, y float64) {
	shapes := [...]string{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l4.5 8h-9z"}
	if p != Guide {
		c.Path(p.fill(), fmt.Sprintf("M%.1f %.1f%s", x, y, shapes[int(p)%len(shapes)]))
	}
}

// A Key is an entry in a legend.
type Key struct {
	Name string
	Pen  Pen
	Bar  bool // it stands for blocks, and not for a line
}

// A Sheet is charts of one kind, in rows under one legend.
type Sheet struct {
	Legend []Key
	Charts []Chart
}

// The widths at which a sheet is read, in pixels.
const (
	PhoneWidth = 340
	DeskWidth  = 940
)

// SVG lays the sheet out for a width, with as many charts to a row as are legible.
func (s Sheet) SVG(title string, width int) string {
	const leastWidth, keyLength, keyPitch = 300, 26, 19
	var c Canvas
	x, y := 4, 12
	for _, k := range s.Legend {
		room := keyLength + 18 + widthOf(k.Name)
		if x+room > width {
			x, y = 4, y+keyPitch
		}
		if k.Bar {
			c.Rect(k.Pen.fill(), float64(x+keyLength/2), float64(y-6), keyLength/2, 12)
		} else {
			c.Path(k.Pen.line(), fmt.Sprintf("M%d %dh%d", x, y, keyLength))
			k.Pen.mark(&c, float64(x+keyLength/2), float64(y))
		}
		c.Text("", x+keyLength+5, y+4, k.Name)
		x += room
	}
	columns := max(min(len(s.Charts), width/leastWidth), 1)
	if len(s.Charts) == 4 {
		columns = min(columns, 2)
	}
	bottom := y + keyPitch
	for i, chart := range s.Charts {
		if i%columns == 0 {
			y = bottom
		}
		across := width / columns
		bottom = max(bottom, chart.draw(&c, i%columns*across, y, across, min(across*3/5, 300)))
	}
	return c.Document(title, width, bottom, "")
}
