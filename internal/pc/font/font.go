// Package font holds the 256 characters of code page 437 in two sizes, drawn
// for this project. A glyph is a byte a row, top first, with bit 7 leftmost.
package font

import (
	_ "embed"
	"sync"

	"golang.org/x/text/encoding/charmap"
)

var (
	//go:embed small.txt
	smallSheet string
	//go:embed tall.txt
	tallSheet string

	small = sync.OnceValue(func() *face { return readSheet(smallSheet).withBoxes(smallRows) })
	tall  = sync.OnceValue(func() *face { return readSheet(tallSheet).withBoxes(tallRows) })
)

// Small returns a character's 8x8 glyph. Capitals fill the top left 7x7 dots.
func Small(code byte) [8]byte { return [8]byte(small()[code][:]) }

// Tall returns a character's 8x16 glyph. Capitals stand on rows 2 to 11.
func Tall(code byte) [16]byte { return tall()[code] }

// pictures are what the screen shows for the control codes from 1 up.
const pictures = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"

// Code returns the code of the character that shows r, if there is one. Control
// characters keep their own codes.
func Code(r rune) (byte, bool) {
	if code, ok := charmap.CodePage437.EncodeRune(r); ok {
		return code, true
	}
	if r == '⌂' {
		return 0x7F, true
	}
	code := byte(1)
	for _, picture := range pictures {
		if picture == r {
			return code, true
		}
		code++
	}
	return 0, false
}

// Rune returns the character that a code shows. It is a space for 0.
func Rune(code byte) rune {
	switch {
	case code == 0:
		return ' '
	case code < ' ':
		return []rune(pictures)[code-1]
	case code == 0x7F:
		return '⌂'
	}
	return charmap.CodePage437.DecodeByte(code)
}
