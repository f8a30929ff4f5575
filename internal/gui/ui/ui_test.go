package ui

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	standard = image.Pt(MinWidth, MinHeight)
	white    = Color{R: 255, G: 255, B: 255, A: 255}
)

func painted(c *Canvas) *image.RGBA {
	var p Painter
	p.Paint(c)
	return p.Layer
}

func TestShapesCoverTheirArea(t *testing.T) {
	r := Rect{X: 100, Y: 100, W: 200, H: 100}
	for _, tt := range []struct {
		name string
		draw func(*Canvas)
		area float64
	}{
		{"fill", func(c *Canvas) { c.Fill(r, white) }, 20000},
		{"round", func(c *Canvas) { c.Round(r, 40, white) }, 20000 - (4-math.Pi)*1600},
		{"outline", func(c *Canvas) { c.Outline(r, 0, 2, white) }, 20000 - 196*96},
		{"dot", func(c *Canvas) { c.Dot(50.3, 50.7, 20, white) }, math.Pi * 400},
		{"line", func(c *Canvas) { c.Line(10, 10, 310, 410, 4, white) }, 500*4 + math.Pi*4},
		{"clipped", func(c *Canvas) { c.Clip(Rect{W: 150, H: 150}); c.Fill(r, white) }, 2500},
		{"half faded", func(c *Canvas) { c.Fill(r, Fade(white, 0.5)) }, 10000},
	} {
		for _, scale := range []int{1, 2} {
			c := NewCanvas(standard.Mul(scale))
			tt.draw(c)
			got, layer := 0.0, painted(c)
			for i := 3; i < len(layer.Pix); i += 4 {
				got += float64(layer.Pix[i]) / 255 / float64(scale*scale)
			}
			if math.Abs(got/tt.area-1) > 0.01 {
				t.Errorf("%s at scale %d covers %.0f, want %.0f", tt.name, scale, got, tt.area)
			}
		}
	}
}

func scatter(c *Canvas, seed uint64, picture *image.RGBA) {
	random := rand.New(rand.NewPCG(seed, 1))
	r := Rect{random.Float64()*1100 - 100, random.Float64()*800 - 50, random.Float64() * 400, random.Float64() * 300}
	col := Fade(Series[random.IntN(len(Series))], random.Float64())
	switch seed % 5 {
	case 0:
		c.Round(r, 12, col)
	case 1:
		c.Outline(r, 9, 2, col)
	case 2:
		c.Line(r.X, r.Y, r.Right(), r.Bottom(), 3, col)
	case 3:
		c.Text(r.X, r.Y, Title.In(col), fmt.Sprint("Åjgy → ", seed))
	case 4:
		c.Picture(r, picture, 0)
	}
}

func TestRepaintingChangesEqualsPaintingAfresh(t *testing.T) {
	var p Painter
	picture, random := image.NewRGBA(image.Rect(0, 0, 4, 4)), rand.New(rand.NewPCG(1, 2))
	seeds, c := make([]uint64, 12), new(Canvas)
	for round := range 60 {
		seeds[random.IntN(len(seeds))] = random.Uint64()
		c.Reset(image.Pt(400+round/30*17, 320))
		for _, seed := range seeds {
			scatter(c, seed, picture)
		}
		p.Paint(c)
		var used Painter
		used.Layer, used.glyphs = image.NewRGBA(p.Layer.Rect), make(glyphs)
		for _, o := range c.ops { // with no tiles at all
			used.paint(&o.figure, c.text[o.from:o.to], o.bounds)
		}
		if !bytes.Equal(p.Layer.Pix, used.Layer.Pix) {
			t.Fatalf("round %d: the layer differs from one painted afresh", round)
		}
		for _, part := range p.Used {
			used.erase(part)
		}
		if bytes.Count(used.Layer.Pix, []byte{0}) != len(used.Layer.Pix) {
			t.Fatalf("round %d: there is paint outside Used", round)
		}
		if p.Paint(c); len(p.Changed) != 0 {
			t.Fatalf("round %d: the same canvas changed %v", round, p.Changed)
		}
	}
}

func TestPicturesAreCopiedOnlyWhenTheirSerialChanges(t *testing.T) {
	img, red := image.NewRGBA(image.Rect(0, 0, 2, 1)), color.RGBA{R: 255, A: 255}
	c := new(Canvas)
	show := func(serial uint64) color.RGBA {
		c.Reset(standard)
		c.Fill(c.Bounds(), white) // the picture is later, so it shows through this
		c.Picture(Rect{W: 200, H: 100}, img, serial)
		return Snapshot(c).RGBAAt(98, 50)
	}
	img.SetRGBA(0, 0, red)
	show(1)
	img.SetRGBA(0, 0, color.RGBA{G: 255, A: 255})
	if same, next := show(1), show(2); same != red || next.G != 255 {
		t.Errorf("got %v then %v, want red then green", same, next)
	}
}

func TestWrap(t *testing.T) {
	width := Figure.Width("0123456789") + 0.1
	for text, want := range map[string]string{
		"one two three four": "one two|three four",
		"abcdefghijklm":      "abcdefghij|klm",
		"a\nb":               "a|b",
	} {
		var lines []string
		for line, rest := "", text; rest != ""; lines = append(lines, line) {
			line, rest = Figure.Wrap(rest, width)
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
	c := NewCanvas(standard)
	c.Paragraph(Rect{W: width, H: Figure.LineHeight()}, Figure, "one two three four")
	if string(c.text) != "one two…" {
		t.Errorf("a paragraph with room for one line shows %q", c.text)
	}
}

func TestSteadyDrawingAllocatesNothing(t *testing.T) {
	var p Painter
	c, img, serial := new(Canvas), image.NewRGBA(image.Rect(0, 0, 320, 200)), uint64(0)
	frame := func() {
		serial++
		c.Reset(standard)
		c.Picture(c.Bounds(), img, serial)
		c.Panel(Rect{X: float64(serial % 2), W: 200, H: 80})
		c.Hint(20, 20, "←", "back")
		p.Paint(c)
	}
	frame()
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
