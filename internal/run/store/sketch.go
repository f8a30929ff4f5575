package store

import (
	"encoding/binary"
	"math"
)

// A sketch tells an edited file from a different one. It is a MinHash: each run of four bytes hashes to a bin, which keeps
// a byte of its least hash, or 0 if it has none. Two files agree in about the same share of their bins as of such runs.
type sketch []byte

func sketchOf(data []byte) sketch {
	const binBits, golden = 6, 0x9E3779B97F4A7C15
	var least [1 << binBits]uint64
	for bin := range least {
		least[bin] = math.MaxUint64
	}
	for ; len(data) >= 4; data = data[1:] {
		hash := uint64(binary.LittleEndian.Uint32(data)) * golden
		hash = (hash ^ hash>>32) * golden
		bin := hash >> (64 - binBits)
		least[bin] = min(least[bin], hash)
	}
	s := make(sketch, len(least))
	for bin, hash := range least {
		s[bin] = byte(hash % 255) // which is 0 for an empty bin
	}
	return s
}

// resembles asks for three eighths. Our examples keep 41% or more when all their addresses shift, and
// over 99% of pairs of 83 real programs from different games have less. The rest have one compiler's library.
func (s sketch) resembles(other sketch) bool {
	same, used := 0, 0
	for bin := range min(len(s), len(other)) {
		if s[bin] != 0 || other[bin] != 0 {
			used++
		}
		if s[bin] != 0 && s[bin] == other[bin] {
			same++
		}
	}
	return 8*same > 3*used
}
