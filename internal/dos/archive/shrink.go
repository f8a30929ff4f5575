package archive

import (
	"bufio"
	"slices"
)

// Shrinking is LZW. The stream says when its codes widen, and when the table is to lose its leaves.
const (
	narrowestCode, widestCode = 9, 13

	controlCode           = 256
	widenCodes, clearLeaf = 1, 2

	codeCount = 1 << widestCode
	unused    = -1
)

// A dictionary gives each code above controlCode a string: that of another code, and one byte more.
type dictionary struct {
	prefix [codeCount]int16
	suffix [codeCount]byte
	next   int // the lowest unused code, or codeCount
}

func (d *dictionary) findNext(from int) {
	d.next = from
	for d.next < codeCount && d.prefix[d.next] != unused {
		d.next++
	}
}

// clearLeaves frees every code that no other extends.
func (d *dictionary) clearLeaves() {
	var extended [codeCount]bool
	for _, prefix := range d.prefix[controlCode+1:] {
		if prefix != unused {
			extended[prefix] = true
		}
	}
	for code := controlCode + 1; code < codeCount; code++ {
		if !extended[code] {
			d.prefix[code] = unused
		}
	}
	d.findNext(controlCode + 1)
}

// chain appends a code, its prefix, and so on down to a plain byte. It reports false for a chain that breaks or loops.
func (d *dictionary) chain(codes []int, code int) ([]int, bool) {
	for code > controlCode && len(codes) < codeCount {
		codes, code = append(codes, code), int(d.prefix[code])
	}
	return append(codes, code), code != unused && code < controlCode
}

func unshrink(packed *bufio.Reader, out []byte) error {
	in, d := bits{from: packed}, &dictionary{next: controlCode + 1}
	for code := range codeCount {
		d.prefix[code], d.suffix[code] = unused, byte(code)
	}
	// A clearing costs far more than the two codes that ask for it. PKZIP clears only a full table, which takes many bytes to fill.
	clearings := 16 + len(out)/64
	width, previous, codes := narrowestCode, unused, []int(nil)
	for at := 0; at < len(out) && in.err == nil; {
		code := in.read(width)
		if code == controlCode {
			switch order := in.read(width); {
			case order == widenCodes && width < widestCode:
				width++
			case order == clearLeaf && clearings > 0:
				clearings--
				d.clearLeaves()
			default:
				return errDamaged
			}
			continue
		}
		// The packer has added the previous string and this one's first byte, and this one may build on that.
		adds, ok := previous != unused && d.next < codeCount, false
		if adds {
			d.prefix[d.next] = int16(previous)
		}
		codes, ok = d.chain(codes[:0], code)
		if !ok {
			return errDamaged
		}
		slices.Reverse(codes)
		if adds {
			d.suffix[d.next] = byte(codes[0])
			d.findNext(d.next + 1)
		}
		for _, link := range codes[:min(len(codes), len(out)-at)] {
			out[at] = d.suffix[link]
			at++
		}
		previous = code
	}
	return in.err
}
