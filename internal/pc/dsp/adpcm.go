package dsp

import "math"

// A packing is one of Creative's three kinds of ADPCM. A code is a sign and a size, and moves the
// level by that many steps and a half. A large size doubles the step, and a size of 0 halves it.
type packing struct {
	samples       uint8 // in a byte
	bits          uint8 // in a code
	large         int
	mostDoublings uint8
}

var packings = [...]packing{adpcm4: {2, 4, 5, 3}, adpcm3: {3, 3, 3, 4}, adpcm2: {4, 2, 1, 5}}

func samplesInByte(f format) int64 {
	if f >= adpcm4 && f <= adpcm2 {
		return int64(packings[f].samples)
	}
	return 1
}

// A decoder unpacks ADPCM. Its step carries over to a block that has no reference byte.
type decoder struct {
	codes     byte // the next is at the top; the last of three lacks its low bit
	left      uint8
	doublings uint8
}

func (d *decoder) load(f format, v byte) { d.codes, d.left = v, packings[f].samples }

func (d *decoder) next(f format, level int8) int8 {
	k := packings[f]
	size, down := int(d.codes&0x7F>>(8-k.bits)), d.codes&0x80 != 0
	d.codes, d.left = d.codes<<k.bits, d.left-1
	move := (2*size + 1) << d.doublings >> 1
	if down {
		move = -move
	}
	switch {
	case size >= k.large:
		d.doublings = min(d.doublings+1, k.mostDoublings)
	case size == 0 && d.doublings > 0:
		d.doublings--
	}
	return int8(min(max(int(level)+move, math.MinInt8), math.MaxInt8))
}
