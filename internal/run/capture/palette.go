package capture

type rgb [3]byte

// rgbAt returns pixel i of RGBA bytes.
func rgbAt(pix []byte, i int) rgb { return rgb(pix[4*i : 4*i+3]) }

// A palette collects up to 256 colours as they are met.
type palette struct {
	entries   []rgb
	known     map[rgb]byte
	tolerance byte
	last      rgb // pixels come in runs, so remember the latest answer
	lastIndex int
}

// tolerances are tried in turn on a picture that has too many colours, as it
// may if the program changed the DAC in mid-frame. The last leaves 6x6x6.
var tolerances = []byte{1, 6, 8, 12, 16, 24, 32, 43}

// reset empties the palette. From now on, colours share an entry if their
// channels divided by tolerance are equal.
func (p *palette) reset(tolerance byte) {
	if p.known == nil {
		p.known = map[rgb]byte{}
	}
	clear(p.known)
	p.entries, p.tolerance, p.lastIndex = p.entries[:0], tolerance, -1
}

// index returns a colour's entry, or false if it is new and there is no room.
func (p *palette) index(c rgb) (byte, bool) {
	if c == p.last && p.lastIndex >= 0 {
		return byte(p.lastIndex), true
	}
	key := rgb{c[0] / p.tolerance, c[1] / p.tolerance, c[2] / p.tolerance}
	i, ok := p.known[key]
	if !ok {
		if i, ok = p.add(c); !ok {
			return 0, false
		}
		p.known[key] = i
	}
	p.last, p.lastIndex = c, int(i)
	return i, true
}

func (p *palette) add(c rgb) (byte, bool) {
	if len(p.entries) == 256 {
		return 0, false
	}
	p.entries = append(p.entries, c)
	return byte(len(p.entries) - 1), true
}
