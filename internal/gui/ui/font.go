package ui

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A typeface is a parsed font, and the widths of its commonest characters in ems.
type typeface struct {
	*opentype.Font
	latin [256]float64
}

// typefaces are parsed at first use, so that headless runs do not pay for them.
var typefaces = sync.OnceValue(func() *[3]typeface {
	all := new([3]typeface)
	for i, ttf := range [...][]byte{Regular: goregular.TTF, Bold: gobold.TTF, Mono: gomono.TTF} {
		all[i].Font = must(opentype.Parse(ttf))
		for r := range all[i].latin {
			all[i].latin[r] = all[i].measure(rune(r))
		}
	}
	return all
})

// must is for errors that only a damaged built-in font could cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (t *typeface) measure(r rune) float64 {
	const em = 2048
	return float64(must(t.GlyphAdvance(nil, must(t.GlyphIndex(nil, r)), em, font.HintingNone))) / em
}

type character struct {
	font Font
	r    rune
}

var rare = struct {
	sync.Mutex
	widths map[character]float64
}{widths: make(map[character]float64)}

// advance returns a character's width in ems.
func advance(f Font, r rune) float64 {
	t := &typefaces()[f]
	if int(r) < len(t.latin) {
		return t.latin[r]
	}
	rare.Lock()
	defer rare.Unlock()
	width, ok := rare.widths[character{f, r}]
	if !ok {
		width = t.measure(r)
		rare.widths[character{f, r}] = width
	}
	return width
}

// phases is how many places within a pixel a glyph can start at.
const phases = 4

type glyphKey struct {
	character
	size  float32
	phase int
}

// glyphs keeps rendered glyphs, each placed relative to its origin.
type glyphs map[glyphKey]*image.Alpha

func (g glyphs) get(key glyphKey) *image.Alpha {
	if mask, ok := g[key]; ok {
		return mask
	}
	if len(g) > 8192 { // dragging a window's corner passes through many sizes
		clear(g)
	}
	face := must(opentype.NewFace(typefaces()[key.font].Font, &opentype.FaceOptions{Size: float64(key.size), DPI: 72}))
	bounds, src, at, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(key.phase * 64 / phases)}, key.r)
	mask := image.NewAlpha(bounds)
	if src != nil {
		draw.Draw(mask, bounds, src, at, draw.Src)
	}
	for i, a := range mask.Pix { // light on dark looks thin if coverage is taken as brightness
		mask.Pix[i] = byte(math.Pow(float64(a)/255, 0.8)*255 + 0.5)
	}
	g[key] = mask
	return mask
}
