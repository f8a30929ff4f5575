package arcade

import (
	"image"
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/runtime"
)

const (
	initials  = 3
	alphabet  = "-ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	tableSize = 10
)

// A signature is a name being entered, by typing or with the arrows or gamepad.
type signature struct {
	letters [initials]int // places in the alphabet
	cursor  int
	lastWay image.Point
}

// sign asks who made a score, if it is good enough for the table.
func (c *cabinet) sign(name *signature, points int) {
	if table := c.pc.Scores(); points == 0 || len(table) == tableSize && points <= table[tableSize-1].Points {
		return
	}
	for _, stale := c.pc.Typed(); stale; _, stale = c.pc.Typed() {
	}
	var age time.Duration
	for _, age = range c.scene(c.nightSky, func() { c.castSignature(name, points, age) }) {
		name.edit(c.pc)
		// Fire may still be being hammered as the screen comes up.
		done := c.pc.KeyPressed(runtime.PadA) && age > time.Second
		clicked := c.pc.KeyPressed(runtime.MouseLeft) && age > time.Second
		if c.pc.Revision() == "1" { // which recordings hold: a click or half a minute ended it too
			done = done || clicked || age > 30*time.Second
		}
		if pressed(c.pc, runtime.KeyEnter, runtime.KeyEsc, runtime.PadStart) || done {
			return
		}
	}
}

func (n *signature) edit(pc *runtime.PC) {
	for char, ok := pc.Typed(); ok; char, ok = pc.Typed() {
		if char == '\b' && n.cursor > 0 {
			n.cursor--
			n.letters[n.cursor] = 0
		} else if i := strings.IndexRune(alphabet, unicode.ToUpper(char)); i >= 0 && n.cursor < initials {
			n.letters[n.cursor] = i
			n.cursor++
		}
	}
	way := pc.Stick().Div(60)
	if way == n.lastWay {
		way = image.Point{}
	} else {
		n.lastWay = way
	}
	for i, key := range [...]runtime.Key{runtime.KeyUp, runtime.KeyLeft, runtime.KeyDown, runtime.KeyRight} {
		if pc.KeyPressed(key) {
			way = Ways[i]
		}
	}
	if way != (image.Point{}) {
		n.cursor = min(max(n.cursor+way.X, 0), initials-1)
		n.letters[n.cursor] = (n.letters[n.cursor] - way.Y + len(alphabet)) % len(alphabet)
	}
}

func (n *signature) letter(i int) string { return alphabet[n.letters[i]:][:1] }

func (n *signature) String() string { return n.letter(0) + n.letter(1) + n.letter(2) }

func (c *cabinet) castSignature(name *signature, points int, age time.Duration) {
	s := c.stage
	s.Centred(image.Pt(middle+1, 28), c.logo)
	s.Card(image.Rect(56, 66, 264, 170), "A HIGH SCORE!", c.Hue)
	s.Text(image.Pt(104, 88), "Score", Steel.Shade(5))
	s.Number(image.Pt(216, 88), points, White)
	for i := range initials {
		box, edge := image.Rect(0, 0, 18, 18).Add(image.Pt(middle-33+24*i, 106)), Steel.Shade(3)
		if i == name.cursor && Blink(2*age) {
			edge = White
		}
		s.Box(box, edge)
		s.Box(box.Inset(1), Black)
		s.Text(box.Min.Add(image.Pt(5, 5)), name.letter(i), Yellow.Shade(5))
	}
	s.Caption(image.Pt(middle, 138), "Type your initials", Steel.Shade(6))
	s.Caption(image.Pt(middle, 150), "and press Enter", Steel.Shade(6))
}
