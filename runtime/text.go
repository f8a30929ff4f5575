package runtime

import (
	"image"
	"strings"

	"github.com/retro/retro/internal/pc/font"
)

// Text writes s in 8x8 letters, with its top left corner at p, and leaves the
// background as it is. It has the characters of code page 437; '\n' starts a new line.
func (pc *PC) Text(p image.Point, s string, c Color) {
	g := pc.guest()
	clip := g.BeginDrawing()
	layOut(s, func(cell image.Rectangle, r rune) {
		if g.Spend(4); cell.Add(p).Overlaps(clip) {
			g.DrawGlyph(cell.Min.Add(p), glyphOf(r), byte(c))
		}
	})
}

// TextSize returns the width and height that [PC.Text] would give s.
func TextSize(s string) image.Point {
	var size image.Point
	layOut(s, func(cell image.Rectangle, _ rune) { size = image.Pt(max(size.X, cell.Max.X), cell.Max.Y) })
	return size
}

// SpriteFromText makes a sprite of what [PC.Text] would write. [Sprite.Scale] makes it larger.
func SpriteFromText(s string, c Color) *Sprite {
	glyphs := map[image.Point][8]byte{}
	layOut(s, func(cell image.Rectangle, r rune) { glyphs[cell.Min] = glyphOf(r) })
	return build(TextSize(s), func(x, y int) (Color, bool) {
		return c, glyphs[image.Pt(x&^7, y&^7)][y&7]<<(x&7) >= 0x80
	})
}

// layOut gives each character of s its cell, from (0, 0).
func layOut(s string, place func(cell image.Rectangle, r rune)) {
	cell := image.Rect(0, 0, 8, 8)
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		if r == '\n' {
			cell = cell.Add(image.Pt(-cell.Min.X, 8))
			continue
		}
		place(cell, r)
		cell = cell.Add(image.Pt(8, 0))
	}
}

func glyphOf(r rune) [8]byte {
	code, ok := font.Code(r)
	if !ok {
		code = '?'
	}
	return font.Small(code)
}
