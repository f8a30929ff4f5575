package archive

import (
	"bufio"
	mathbits "math/bits"
)

// A reduction is how many bits of a match's first byte belong to its distance, from 1 to 4. The rest are its length.
type reduction int

// followers undoes reducing's outer layer, in which a byte is named by its place among those that often follow the last.
type followers struct {
	bits
	sets [256][]byte
	last byte
}

func (f *followers) next() int {
	set := f.sets[f.last]
	if len(set) == 0 || f.read(1) == 1 {
		f.last = byte(f.read(8))
		return int(f.last)
	}
	place := f.read(max(1, mathbits.Len(uint(len(set)-1))))
	if place >= len(set) {
		f.err = errDamaged
		return 0
	}
	f.last = set[place]
	return int(f.last)
}

func (r reduction) expand(packed *bufio.Reader, out []byte) error {
	const escape, shortest = 144, 3
	in := &followers{bits: bits{from: packed}}
	for c := 255; c >= 0; c-- {
		for range in.read(6) {
			in.sets[c] = append(in.sets[c], byte(in.read(8)))
		}
	}
	for at := 0; at < len(out) && in.err == nil; {
		c, match := in.next(), 0
		if c == escape {
			match = in.next() // 0 stands for the escape itself
		}
		if match == 0 {
			out[at] = byte(c)
			at++
			continue
		}
		longest := 0xFF >> r
		length := match & longest
		if length == longest {
			length += in.next()
		}
		at = repeat(out, at, match>>(8-r)<<8+in.next()+1, length+shortest)
	}
	return in.err
}
