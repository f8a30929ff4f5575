package dos

import (
	"strconv"
	"strings"
)

// ansi is ANSI.SYS, which turns what is printed into calls of INT 10h.
type ansi struct {
	sequence  string // begun and not yet ended, from its escape on
	attribute byte
	coloured  bool // until then, text takes the colours that are on the screen
	saved     uint16
	calls     []videoCall // still to be made; only ever replaced or shortened
}

type videoCall struct{ ax, bx, cx, dx uint16 }

const grey = 7

func teletype(c, colour byte) videoCall { return videoCall{ax: pair(0x0E, c), bx: uint16(colour)} }

// interpret returns the calls that a printed character leads to.
func (k *kernel) interpret(c byte) []videoCall {
	const longest = 128
	s := k.sequence + string([]byte{c})
	switch k.sequence = ""; {
	case s[0] != escape:
		return k.draw(c)
	case len(s) == 2 && c != '[':
		return append(k.draw(escape), k.interpret(c)...)
	case len(s) <= 2 || len(s) < longest && (c < '@' || strings.Count(s, `"`)%2 == 1):
		k.sequence = s
		return nil
	}
	calls, ok := k.obey(s[2:len(s)-1], c)
	if !ok {
		k.board.PassOver("ANSI sequence ESC" + strings.Map(printable, s[1:min(len(s), 13)]))
	}
	return calls
}

func printable(r rune) rune {
	if r < ' ' || r > '~' {
		return '?'
	}
	return r
}

func (k *kernel) draw(c byte) []videoCall {
	if !k.coloured || strings.IndexByte("\a\b\n\r", c) >= 0 {
		return []videoCall{teletype(c, grey)}
	}
	return []videoCall{k.fill(c, 1), teletype(c, k.attribute&0x0F)}
}

// Where the BIOS describes the screen, in segment 40h.
const videoMode, videoColumns, videoCursors, videoPage, videoLastRow = 0x49, 0x4A, 0x50, 0x62, 0x84

func (k *kernel) page() byte { return k.byte(at(biosData, videoPage)) & 7 }

// colours returns the attribute for new text, and for the cells that are cleared.
func (k *kernel) colours() (text, blank byte) {
	if text = k.attribute; !k.coloured {
		text = grey
	}
	if mode := k.byte(at(biosData, videoMode)); mode > 3 && mode != 7 {
		return text & 0x0F, 0
	}
	return text, text
}

// fill writes a character from the cursor on, and leaves the cursor.
func (k *kernel) fill(c byte, count int) videoCall {
	text, _ := k.colours()
	return videoCall{ax: pair(0x09, c), bx: pair(k.page(), text), cx: uint16(count)}
}

// obey carries out a sequence, and reports whether it knew all of it.
func (k *kernel) obey(parameters string, command byte) (calls []videoCall, ok bool) {
	var n []int
	for text := range strings.SplitSeq(strings.TrimLeft(parameters, "=?"), ";") {
		number, _ := strconv.ParseUint(text, 10, 8) // a missing one is 0
		n = append(n, int(number))
	}
	cursor := k.word(at(biosData, videoCursors+2*uint16(k.page())))
	row, column, steps := int(high(cursor)), int(byte(cursor)), max(n[0], 1)
	lastRow, lastColumn := int(max(k.byte(at(biosData, videoLastRow)), 24)), int(k.byte(at(biosData, videoColumns))-1)
	switch command {
	case 'A':
		row -= steps
	case 'B':
		row += steps
	case 'C':
		column += steps
	case 'D':
		column -= steps
	case 'H', 'f':
		row, column = n[0]-1, append(n, 0)[1]-1
	case 'J': // whatever its number
		_, blank := k.colours()
		calls, row, column = []videoCall{{0x0600, pair(blank, 0), 0, pair(byte(lastRow), byte(lastColumn))}}, 0, 0
	case 'K':
		return []videoCall{k.fill(' ', max(lastColumn+1-column, 1))}, true
	case 's':
		k.saved = cursor
	case 'u':
		row, column = int(high(k.saved)), int(byte(k.saved))
	case 'm':
		return nil, k.setColours(n)
	case 'h', 'l':
		const wrap = 7 // which is always on
		if n[0] < wrap || n[0] >= 0x0D && n[0] <= 0x13 {
			return []videoCall{{ax: uint16(n[0])}}, true
		}
		return nil, n[0] == wrap && command == 'h'
	default:
		return nil, false
	}
	to := pair(byte(min(max(row, 0), lastRow)), byte(min(max(column, 0), lastColumn)))
	return append(calls, videoCall{ax: 0x0200, bx: pair(k.page(), 0), dx: to}), true
}

func (a *ansi) setColours(codes []int) (known bool) {
	const bright, blink, order = 0x08, 0x80, "\x00\x04\x02\x06\x01\x05\x03\x07" // ANSI counts red first, and the PC blue
	if known = true; !a.coloured {
		a.coloured, a.attribute = true, grey
	}
	for _, code := range codes {
		switch {
		case code == 0:
			a.attribute = grey
		case code == 1:
			a.attribute |= bright
		case code == 4: // a monochrome screen underlines blue
			a.attribute = a.attribute&^0x07 | 1
		case code == 5:
			a.attribute |= blink
		case code == 7:
			a.attribute = a.attribute&(bright|blink) | 0x70
		case code == 8:
			a.attribute = 0
		case code >= 30 && code <= 37:
			a.attribute = a.attribute&^0x07 | order[code-30]
		case code >= 40 && code <= 47:
			a.attribute = a.attribute&^0x70 | order[code-40]<<4
		default:
			known = false
		}
	}
	return known
}
