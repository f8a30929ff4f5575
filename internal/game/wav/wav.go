// Package wav reads uncompressed WAV files, for a game to play.
package wav

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A Sound is one channel of 16-bit values.
type Sound struct {
	Hz     int
	Values []int16
}

const (
	slowest, fastest = 1000, 384_000

	integers, floats, extensible = 1, 3, 0xFFFE

	// unknownLength and up is what a program that writes to a pipe leaves in the header.
	unknownLength = 0x7FFF0000
)

var little = binary.LittleEndian

// A format is a file's "fmt " chunk.
type format struct{ encoding, channels, hz, bits int }

// Decode reads a file and mixes its channels. An error gives the byte at fault.
func Decode(file []byte) (Sound, error) {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return Sound{}, faultAt(0, "it does not start with RIFF and WAVE")
	}
	var f format
	for at := 12; at+8 <= len(file); {
		name, size, body := string(file[at:at+4]), int64(little.Uint32(file[at+4:])), file[at+8:]
		if name == "data" && size == 0 && !isChunk(body) {
			size = unknownLength // its writer never came back to fill that in
		}
		if size <= int64(len(body)) {
			body = body[:size]
		} else if name != "data" || size < unknownLength {
			return Sound{}, faultAt(at, "the %q chunk is cut short, with %d of its %d bytes", name, len(body), size)
		}
		switch {
		case name == "fmt ":
			var err error
			if f, err = readFormat(body, at+8); err != nil {
				return Sound{}, err
			}
		case name == "data" && f.hz == 0:
			return Sound{}, faultAt(at, `the sound comes before its "fmt " chunk`)
		case name == "data":
			return Sound{f.hz, f.mix(body)}, nil
		}
		at += 8 + len(body) + len(body)%2
	}
	return Sound{}, faultAt(len(file), `it ends with no "data" chunk`)
}

// isChunk reports whether some bytes start with a name and a length that fits them.
func isChunk(b []byte) bool {
	return len(b) >= 8 && int64(little.Uint32(b[4:])) <= int64(len(b)-8) &&
		!slices.ContainsFunc(b[:4], func(c byte) bool { return c < ' ' || c > '~' })
}

func faultAt(at int, what string, values ...any) error {
	return fmt.Errorf("byte %d of the WAV file: %s: save the sound again as a PCM WAV", at, fmt.Sprintf(what, values...))
}

func readFormat(chunk []byte, at int) (format, error) {
	if len(chunk) < 16 {
		return format{}, faultAt(at, `the "fmt " chunk has %d bytes, not 16 or more`, len(chunk))
	}
	f := format{int(little.Uint16(chunk)), int(little.Uint16(chunk[2:])), int(little.Uint32(chunk[4:])), int(little.Uint16(chunk[14:]))}
	if f.encoding == extensible && len(chunk) >= 26 {
		f.encoding = int(little.Uint16(chunk[24:]))
	}
	switch {
	case f.encoding != integers && f.encoding != floats:
		return f, faultAt(at, "encoding %d is a compressed one", f.encoding)
	case f.channels == 0:
		return f, faultAt(at+2, "it has no channels")
	case f.hz < slowest || f.hz > fastest:
		return f, faultAt(at+4, "a rate of %d Hz is not from %d to %d", f.hz, slowest, fastest)
	case f.encoding == integers && (f.bits == 0 || f.bits > 32), f.encoding == floats && f.bits != 32 && f.bits != 64:
		return f, faultAt(at+14, "values of %d bits cannot be read", f.bits)
	}
	// Values of 12 or 20 bits lie at the top of whole bytes, and the size of a frame says how many.
	f.bits = (f.bits + 7) &^ 7
	if stored := 8 * (int(little.Uint16(chunk[12:])) / f.channels); f.encoding == integers && f.bits > 8 && stored <= 32 {
		f.bits = max(f.bits, stored)
	}
	return f, nil
}

func (f format) mix(data []byte) []int16 {
	size := f.bits / 8
	values := make([]int16, len(data)/(size*f.channels))
	for i := range values {
		sum := 0
		for range f.channels {
			sum, data = sum+f.value(data[:size]), data[size:]
		}
		values[i] = int16(sum / f.channels)
	}
	return values
}

func (f format) value(b []byte) int {
	switch {
	case f.encoding == floats && len(b) == 4:
		return fromFloat(float64(math.Float32frombits(little.Uint32(b))))
	case f.encoding == floats:
		return fromFloat(math.Float64frombits(little.Uint64(b)))
	case len(b) == 1: // the one depth that has no sign
		return (int(b[0]) - 0x80) << 8
	}
	return int(int16(little.Uint16(b[len(b)-2:])))
}

func fromFloat(v float64) int {
	if math.IsNaN(v) {
		return 0
	}
	return int(min(max(v, -1), 1) * math.MaxInt16)
}

// Resample returns the sound with one value for each pulse of a clock.
// Each is a mean of its neighbours, weighted by a triangle one period of the
// slower rate to each side: that joins the dots of a slow sound, and dulls what
// would alias in a fast one.
func (s Sound) Resample(to clock.Rate) []int16 {
	const one = 1 << 16 // a step of the source, in fixed point
	step := int64(to.Per) * int64(s.Hz) * one / (to.Pulses * int64(time.Second))
	reach, length := max(step, one), int64(len(s.Values))
	out := make([]int16, length*one/step)
	for i := range out {
		at := int64(i) * step
		var sum, weights int64
		for j := max(at-reach+one, 0) / one; j < length && j*one < at+reach; j++ {
			weight := reach - max(j*one-at, at-j*one)
			sum, weights = sum+weight*int64(s.Values[j]), weights+weight
		}
		out[i] = int16(sum / weights)
	}
	return out
}
