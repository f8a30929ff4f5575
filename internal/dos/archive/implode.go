package archive

import "bufio"

// An implosion is one of the variants of imploding: matches in a sliding window, under Shannon-Fano codes.
type implosion struct {
	largeWindow   bool // 8 KB, and not 4
	codedLiterals bool
	longerMatches bool // the shortest is 3 bytes, and not 2
}

// A tree holds the symbols that have a code of each length, from 1 bit up.
type tree [16][]byte

// readTree reads the lengths of a tree's codes, which come in runs.
func readTree(in *bits, symbols int) (t tree) {
	symbol := 0
	for range in.read(8) + 1 {
		length := in.read(4)
		for range in.read(4) + 1 {
			t[length] = append(t[length], byte(symbol))
			symbol++
		}
	}
	if symbol != symbols {
		in.err = errDamaged
	}
	return t
}

// decode reads one symbol. The codes are those of a canonical Huffman tree with every bit inverted.
func (t *tree) decode(in *bits) int {
	place := 0 // among the codes of this length, and the prefixes of longer ones after them
	for i := range t {
		place = place<<1 | (in.read(1) ^ 1)
		if place < len(t[i]) {
			return int(t[i][place])
		}
		place -= len(t[i])
	}
	in.err = errDamaged
	return 0
}

func (m implosion) explode(packed *bufio.Reader, out []byte) error {
	const symbols = 64 // for a length, and for a distance's high bits
	in, lowBits, shortest := &bits{from: packed}, 6, 2
	if m.largeWindow {
		lowBits++
	}
	if m.longerMatches {
		shortest++
	}
	literal := func() int { return in.read(8) }
	if m.codedLiterals {
		literals := readTree(in, 256)
		literal = func() int { return literals.decode(in) }
	}
	lengths := readTree(in, symbols)
	distances := readTree(in, symbols)
	for at := 0; at < len(out) && in.err == nil; {
		if in.read(1) == 1 {
			out[at] = byte(literal())
			at++
			continue
		}
		distance := in.read(lowBits)
		distance |= distances.decode(in) << lowBits
		length := lengths.decode(in)
		if length == symbols-1 {
			length += in.read(8)
		}
		at = repeat(out, at, distance+1, length+shortest)
	}
	return in.err
}
