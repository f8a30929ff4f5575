package arcade

import (
	"image"
	"slices"

	"github.com/retro/retro/runtime"
)

// A Stage redraws only what has changed. Each frame a game lists all that stands
// in front of its backdrop; the stage compares that with the last frame's list,
// paints the differences in the back buffer, and shows them. No pixel on the
// screen is ever erased first, so nothing flickers.
type Stage struct {
	pc          *runtime.PC
	backdrop    func(area image.Rectangle)
	cast, shown []prop
	dirty       []image.Rectangle
}

// A prop is a sprite, some text, or else a box of one colour.
type prop struct {
	box    image.Rectangle
	sprite *runtime.Sprite
	text   string
	color  runtime.Color
}

// NewStage takes over the drawing on pc.
func NewStage(pc *runtime.PC) *Stage {
	pc.BackBuffer(true)
	return &Stage{pc: pc}
}

// Open starts a new scene. backdrop must paint all of the area that it is given.
func (s *Stage) Open(backdrop func(area image.Rectangle)) {
	s.backdrop = backdrop
	s.dirty = append(s.dirty[:0], runtime.Screen())
}

// Sprite lists a sprite by its top left corner.
func (s *Stage) Sprite(at image.Point, sprite *runtime.Sprite) {
	s.cast = append(s.cast, prop{box: sprite.Bounds().Add(at), sprite: sprite})
}

// Centred lists a sprite by its centre.
func (s *Stage) Centred(at image.Point, sprite *runtime.Sprite) {
	s.Sprite(at.Sub(sprite.Bounds().Max.Div(2)), sprite)
}

// Box lists a filled rectangle.
func (s *Stage) Box(r image.Rectangle, c runtime.Color) {
	s.cast = append(s.cast, prop{box: r, color: c})
}

// Text lists one line of ASCII text.
func (s *Stage) Text(at image.Point, text string, c runtime.Color) {
	s.cast = append(s.cast, prop{box: image.Rect(0, 0, 8*len(text), 8).Add(at), text: text, color: c})
}

// Caption lists text by the middle of its top edge.
func (s *Stage) Caption(at image.Point, text string, c runtime.Color) {
	s.Text(at.Sub(image.Pt(4*len(text), 0)), text, c)
}

// Number lists a number, digit by digit, leftwards from its top right corner.
func (s *Stage) Number(right image.Point, n int, c runtime.Color) {
	for more := true; more; more = n > 0 {
		right.X -= 8
		s.Text(right, "0123456789"[n%10:][:1], c)
		n /= 10
	}
}

// Touch says that part of the backdrop has changed.
func (s *Stage) Touch(r image.Rectangle) {
	if r = r.Intersect(runtime.Screen()); r.Empty() {
		return
	}
	for i, other := range s.dirty {
		if both := r.Union(other); area(both) <= area(r)+area(other) {
			s.dirty = slices.Delete(s.dirty, i, i+1)
			s.Touch(both)
			return
		}
	}
	s.dirty = append(s.dirty, r)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Present puts what has been listed on the screen, and starts a new list.
func (s *Stage) Present() {
	s.touchMissing(s.shown, s.cast)
	s.touchMissing(s.cast, s.shown)
	s.shown, s.cast = s.cast, s.shown[:0]
	s.pc.Spend(8 * len(s.shown))
	for _, r := range s.dirty {
		s.Paint(r)
		s.pc.Show(r)
	}
	s.dirty = s.dirty[:0]
}

func (s *Stage) touchMissing(these, from []prop) {
	for i, p := range these {
		if (i >= len(from) || from[i] != p) && !slices.Contains(from, p) {
			s.Touch(p.box)
		}
	}
}

// Paint composes part of the scene, as last presented, in the back buffer.
func (s *Stage) Paint(r image.Rectangle) {
	s.pc.Clip(r)
	s.pc.Spend(len(s.shown))
	s.backdrop(r)
	for _, p := range s.shown {
		switch {
		case !p.box.Overlaps(r):
		case p.sprite != nil:
			s.pc.Draw(p.box.Min, p.sprite)
		case p.text != "":
			s.pc.Text(p.box.Min, p.text, p.color)
		default:
			s.pc.Fill(p.box, p.color)
		}
	}
}
