package font

import (
	"strconv"
	"strings"
)

// A glyph is a character's rows. A small one uses the first eight.
type glyph [16]byte

// A face is a glyph for each code.
type face [256]glyph

// readSheet reads glyphs drawn side by side in strips. A strip's heading is "@",
// the first glyph's code in hex, the row at which the drawing starts, and a
// comment. Each glyph is eight columns of '#' and '.', and a space.
//
// The sheets are part of the program, and a test checks their form.
func readSheet(sheet string) *face {
	var f face
	var first, y uint64
	for line := range strings.Lines(sheet) {
		switch line[0] {
		case '@':
			first, _ = strconv.ParseUint(line[2:4], 16, 8)
			y, _ = strconv.ParseUint(line[5:7], 10, 8)
		case '#', '.':
			for x := range len(line) {
				if line[x] == '#' {
					f[int(first)+x/9][y] |= 0x80 >> (x % 9)
				}
			}
			y++
		}
	}
	return &f
}
