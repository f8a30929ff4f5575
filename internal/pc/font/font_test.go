package font

import (
	"math/bits"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

var sizes = map[string]func(code byte) []byte{
	"small": func(code byte) []byte { g := Small(code); return g[:] },
	"tall":  func(code byte) []byte { g := Tall(code); return g[:] },
}

func TestSheetsAreWellFormed(t *testing.T) {
	form := regexp.MustCompile(`^(@ [0-9A-F][08] [01][0-9]  .*|([#.]{8} ){7}[#.]{8}|)\r?$`)
	for _, sheet := range []string{smallSheet, tallSheet} {
		for line := range strings.SplitSeq(sheet, "\n") {
			if !form.MatchString(line) {
				t.Errorf("bad line %q", line)
			}
		}
	}
	for code, g := range small() {
		if [8]byte(g[8:]) != [8]byte{} {
			t.Errorf("small glyph %02X is over 8 rows high", code)
		}
	}
}

// The BIOS reads a character off a graphics screen by its shape.
func TestGlyphsDiffer(t *testing.T) {
	for name, rows := range sizes {
		seen := map[string]int{}
		for code := range 256 {
			shape := string(rows(byte(code)))
			blank := strings.Trim(shape, "\x00") == ""
			if want := code == 0 || code == ' ' || code == 0xFF; blank != want {
				t.Errorf("%s %02X: blank is %v", name, code, blank)
			}
			if other, ok := seen[shape]; ok && !blank {
				t.Errorf("%s %02X looks like %02X", name, code, other)
			}
			seen[shape] = code
		}
	}
}

func TestLinesJoin(t *testing.T) {
	// For each side: the characters that meet it with one line, and with two.
	sides := map[string][2]string{
		"top":    {"│┤╡╛└┴├┼╞╧╘╪┘", "║╢╣╝╜╟╚╩╠╬╨╙╫"},
		"bottom": {"│┤╡╕┐┬├┼╞╤╒╪┌", "║╢╖╣╗╟╔╦╠╬╥╓╫"},
		"left":   {"─┤╢╖╜┐┴┬┼╨╥╫┘", "═╡╕╣╗╝╛╩╦╬╧╤╪"},
		"right":  {"─└┴┬├┼╟╨╥╙╓╫┌", "═╞╚╔╩╦╠╬╧╤╘╒╪"},
	}
	for name, rows := range sizes {
		edge := func(r rune, side string) (dots uint) {
			code, _ := Code(r)
			g := rows(code)
			left, right := uint(0), uint(0)
			for _, row := range g {
				left, right = left<<1|uint(row>>7), right<<1|uint(row&1)
			}
			return map[string]uint{"top": uint(g[0]), "bottom": uint(g[len(g)-1]), "left": left, "right": right}[side]
		}
		for side, sets := range sides {
			for code := byte(firstLine); code < firstBlock; code++ {
				r, want, lines := charmap.CodePage437.DecodeByte(code), uint(0), 0
				for i, set := range sets {
					if strings.ContainsRune(set, r) {
						want, lines = edge([]rune(set)[0], side), i+1
					}
				}
				got := edge(r, side)
				if got != want || bits.OnesCount(got&^(got<<1)) != lines {
					t.Errorf("%s %c: %s edge is %b, want %d lines at %b", name, r, side, got, lines, want)
				}
			}
		}
	}
}

func TestShadesAndBlocksCoverTheirShare(t *testing.T) {
	for name, rows := range sizes {
		for r, quarters := range map[rune]int{'░': 1, '▒': 2, '▓': 3, '█': 4, '▄': 2, '▀': 2, '▌': 2, '▐': 2} {
			code, _ := Code(r)
			g, dots := rows(code), 0
			for _, row := range g {
				dots += bits.OnesCount8(row)
			}
			if want := 2 * len(g) * quarters; dots != want {
				t.Errorf("%s %c: %d dots, want %d", name, r, dots, want)
			}
		}
	}
}

func TestCode(t *testing.T) {
	for r, want := range map[rune]byte{'A': 0x41, '\n': 0x0A, '☺': 1, '♥': 3, '▼': 0x1F, '⌂': 0x7F, 'é': 0x82, '╬': 0xCE, '■': 0xFE} {
		if got, ok := Code(r); got != want || !ok {
			t.Errorf("Code(%q) = %02X, %v; want %02X", r, got, ok, want)
		}
	}
	if _, ok := Code('€'); ok {
		t.Error("code page 437 has no euro sign")
	}
}
