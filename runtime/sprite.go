package runtime

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"sort"
	"strings"

	"github.com/retro/retro/vga"
)

// A Sprite is a picture with see-through parts. It never changes, so games may share one.
type Sprite struct {
	size  image.Point
	spans []span // of solid pixels, top to bottom
}

type span struct {
	at     image.Point
	pixels []byte
}

// NewSprite makes a sprite from rows of width pixels. Those of the key colour are see-through.
func NewSprite(width int, pixels []Color, key Color) *Sprite {
	if width <= 0 {
		return new(Sprite)
	}
	return build(image.Pt(width, (len(pixels)+width-1)/width), func(x, y int) (Color, bool) {
		if i := y*width + x; i < len(pixels) {
			return pixels[i], pixels[i] != key
		}
		return 0, false
	})
}

// SpriteFromArt makes a sprite from text, one character a pixel. White space
// separates the rows, and a character that has no colour, such as '.', is see-through.
func SpriteFromArt(art string, colors map[rune]Color) *Sprite {
	var rows [][]rune
	width := 0
	for _, text := range strings.Fields(art) {
		row := []rune(text)
		rows, width = append(rows, row), max(width, len(row))
	}
	return build(image.Pt(width, len(rows)), func(x, y int) (Color, bool) {
		if x >= len(rows[y]) {
			return 0, false
		}
		c, solid := colors[rows[y][x]]
		return c, solid
	})
}

// largestSprite is the most pixels that a PNG may have on a side.
const largestSprite = 4096

// SpriteFromPNG makes a sprite from the bytes of a PNG file, up to 4096 pixels on a side.
// Each pixel takes the nearest colour in palette, or in the default palette if
// that is nil. Pixels that are less than half opaque are see-through.
func SpriteFromPNG(file []byte, palette color.Palette) (*Sprite, error) {
	if header, err := png.DecodeConfig(bytes.NewReader(file)); err == nil && max(header.Width, header.Height) > largestSprite {
		return nil, fmt.Errorf("a sprite of %dx%d pixels is too large: use at most %d on a side", header.Width, header.Height, largestSprite)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the sprite is not a whole PNG file: %w", err)
	}
	if len(palette) == 0 {
		palette = vga.DefaultPalette()
	}
	palette = palette[:min(len(palette), 256)]
	nearest := map[color.NRGBA]Color{}
	return build(picture.Bounds().Size(), func(x, y int) (Color, bool) {
		c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
		solid := c.A >= 0x80
		c.A = 0xFF
		if _, known := nearest[c]; !known {
			nearest[c] = Color(palette.Index(c))
		}
		return nearest[c], solid
	}), nil
}

func build(size image.Point, pixel func(x, y int) (c Color, solid bool)) *Sprite {
	s := &Sprite{size: size}
	for y := range size.Y {
		inRun := false
		for x := range size.X {
			c, solid := pixel(x, y)
			if solid && !inRun {
				s.spans = append(s.spans, span{at: image.Pt(x, y)})
			}
			if inRun = solid; solid {
				last := &s.spans[len(s.spans)-1]
				last.pixels = append(last.pixels, byte(c))
			}
		}
	}
	return s
}

// Bounds returns the sprite's rectangle, which starts at (0, 0).
func (s *Sprite) Bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

// Sub returns the part of the sprite within r, such as one picture from a sheet.
func (s *Sprite) Sub(r image.Rectangle) *Sprite {
	r = r.Intersect(s.Bounds())
	part := &Sprite{size: r.Size()}
	for _, old := range s.spans {
		kept := image.Rectangle{old.at, old.at.Add(image.Pt(len(old.pixels), 1))}.Intersect(r)
		if !kept.Empty() {
			part.spans = append(part.spans, span{kept.Min.Sub(r.Min), old.pixels[kept.Min.X-old.at.X : kept.Max.X-old.at.X]})
		}
	}
	return part
}

// Draw draws a sprite with its top left corner at p.
func (pc *PC) Draw(p image.Point, s *Sprite) {
	g := pc.guest()
	clip := g.BeginDrawing()
	if !s.Bounds().Add(p).Overlaps(clip) {
		return
	}
	first := sort.Search(len(s.spans), func(i int) bool { return p.Y+s.spans[i].at.Y >= clip.Min.Y })
	for _, r := range s.spans[first:] {
		if p.Y+r.at.Y >= clip.Max.Y {
			break
		}
		g.CopyRun(p.X+r.at.X, p.Y+r.at.Y, r.pixels)
	}
}
