package font

// Codes B0h to DFh are shades, lines and blocks. They must join up, so they are
// made by rule.
const (
	firstShade = 0xB0
	firstLine  = 0xB3
	firstBlock = 0xDB
)

// lineArms gives, from firstLine on, the number of lines that leave each glyph
// up, down, left and right.
var lineArms = [...]string{
	"1100", "1110", "1120", "2210", "0210", "0120", "2220", "2200", // │ ┤ ╡ ╢ ╖ ╕ ╣ ║
	"0220", "2020", "2010", "1020", "0110", "1001", "1011", "0111", // ╗ ╝ ╜ ╛ ┐ └ ┴ ┬
	"1101", "0011", "1111", "1102", "2201", "2002", "0202", "2022", // ├ ─ ┼ ╞ ╟ ╚ ╔ ╩
	"0222", "2202", "0022", "2222", "1022", "2011", "0122", "0211", // ╦ ╠ ═ ╬ ╧ ╨ ╤ ╥
	"2001", "1002", "0102", "0201", "2211", "1122", "1010", "0101", // ╙ ╘ ╒ ╓ ╫ ╪ ┘ ┌
}

// A span is the dots from lo up to hi along one axis.
type span struct{ lo, hi int }

// An axis says where lines cross it. A double line is a band with a gap down its middle.
type axis struct {
	size              int
	single, band, gap span
}

var (
	columns   = axis{size: 8, single: span{3, 5}, band: span{1, 7}, gap: span{3, 5}}
	smallRows = columns
	tallRows  = axis{size: 16, single: span{7, 8}, band: span{6, 10}, gap: span{7, 9}}
)

func (f *face) withBoxes(rows axis) *face {
	for y := range rows.size {
		light := byte(0x88) >> (y % 2 * 2)
		f[firstShade][y], f[firstShade+1][y], f[firstShade+2][y] = light, 0xAA>>(y%2), ^light
	}
	for i, arms := range lineArms {
		f[firstLine+i].drawLines(arms, rows)
	}
	wide, high := span{0, columns.size}, span{0, rows.size}
	for i, block := range [][2]span{
		{wide, high}, {wide, {high.hi / 2, high.hi}}, {{0, 4}, high}, {{4, 8}, high}, {wide, {0, high.hi / 2}},
	} {
		f[firstBlock+i].fill(block[0], block[1], true)
	}
	return f
}

// drawLines draws the bands of the double arms, cuts their gaps, and lays the
// single arms on top.
func (g *glyph) drawLines(arms string, rows axis) {
	const bands, gaps, singles = 0, 1, 2
	for pass := range singles + 1 {
		for arm, lines := range arms {
			along, across, sides := rows, columns, arms[2:]
			if arm >= 2 {
				along, across, sides = columns, rows, arms[:2]
			}
			double := sides[0] == '2' || sides[1] == '2'
			centre, width := along.single, across.single // an arm runs from its edge through centre
			if double {
				centre = along.band
			}
			switch {
			case pass == bands && lines == '2':
				width = across.band
			case pass == gaps && lines == '2':
				width = across.gap
				if double {
					centre = along.gap
				}
			case pass == singles && lines == '1':
				if sides == "22" && arms[arm^1] == '0' {
					centre = span{along.gap.hi, along.gap.lo} // it stops at the nearer line
				}
			default:
				continue
			}
			length := [2]span{{0, centre.hi}, {centre.lo, along.size}}[arm%2]
			if arm >= 2 {
				width, length = length, width
			}
			g.fill(width, length, pass != gaps)
		}
	}
}

func (g *glyph) fill(x, y span, on bool) {
	dots := byte(0xFF>>x.lo) &^ byte(0xFF>>x.hi)
	for row := y.lo; row < y.hi; row++ {
		g[row] &^= dots
		if on {
			g[row] |= dots
		}
	}
}
