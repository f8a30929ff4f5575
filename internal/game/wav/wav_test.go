package wav

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
)

var every48Pulses = clock.Rate{Pulses: clock.PIT.Pulses, Per: 48 * clock.PIT.Per}

// file has a "fmt " chunk at byte 12, a chunk of odd length, and the data at byte 46.
func file(f format, data ...byte) []byte {
	b := little.AppendUint16(little.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00"), uint16(f.encoding)), uint16(f.channels))
	b = little.AppendUint16(append(little.AppendUint32(b, uint32(f.hz)), 0, 0, 0, 0, 0, 0), uint16(f.bits))
	return append(little.AppendUint32(append(b, "LIST\x01\x00\x00\x00x\x00data"...), uint32(len(data))), data...)
}

func TestDepthsAndChannels(t *testing.T) {
	piped := file(format{integers, 1, 8000, 8}, 0xC0)
	little.PutUint32(piped[50:], math.MaxUint32)
	wide := file(format{integers, 1, 8000, 20}, 0, 0x50, 0x34, 0x12)
	wide[32] = 4 // bytes in a frame
	none := file(format{integers, 1, 8000, 8})
	for name, tt := range map[string]struct {
		file []byte
		want []int16
	}{
		"8 bits":                     {file(format{integers, 1, 8000, 8}, 0, 0x80, 0xC0), []int16{-32768, 0, 16384}},
		"16 bits stereo":             {file(format{integers, 2, 8000, 16}, 100, 0, 0xCE, 0xFF, 9), []int16{25}},
		"24 bits":                    {file(format{integers, 1, 8000, 24}, 0x56, 0x34, 0x12), []int16{0x1234}},
		"12 bits":                    {file(format{integers, 1, 8000, 12}, 0x30, 0x12, 0xF0, 0xFF), []int16{0x1230, -16}},
		"20 bits":                    {file(format{integers, 1, 8000, 20}, 0x50, 0x34, 0x12), []int16{0x1234}},
		"20 bits in 32":              {wide, []int16{0x1234}},
		"a length left at 0":         {slices.Concat(none, []byte{0xC0, 0x40}), []int16{16384, -16384}},
		"no sound, and then a chunk": {slices.Concat(none, []byte("LIST\x02\x00\x00\x00xy")), nil},
		"floats":                     {file(format{floats, 1, 8000, 32}, 0, 0, 0, 0xBF, 0, 0, 0, 0x40), []int16{-16383, 32767}},
		"from a pipe":                {piped, []int16{16384}},
	} {
		if s, err := Decode(tt.file); err != nil || s.Hz != 8000 || !slices.Equal(s.Values, tt.want) {
			t.Errorf("%s: got %v, %v", name, s, err)
		}
	}
}

func TestFaultsNameTheByte(t *testing.T) {
	good := file(format{integers, 1, 8000, 8}, 1, 2, 3, 4)
	for want, bad := range map[string][]byte{
		"byte 0 of the WAV file: it does not start":           []byte("ID3 and so on"),
		"byte 20 of the WAV file: encoding 2":                 file(format{2, 1, 8000, 4}),
		"byte 22 of the WAV file: it has no channels":         file(format{integers, 0, 8000, 8}),
		"byte 24 of the WAV file: a rate of 1 Hz":             file(format{integers, 1, 1, 8}),
		"byte 34 of the WAV file: values of 40 bits":          file(format{integers, 1, 8000, 40}),
		`byte 46 of the WAV file: the "data" chunk is cut`:    good[:56],
		`byte 46 of the WAV file: it ends with no "data"`:     good[:46],
		"byte 12 of the WAV file: the sound comes before its": slices.Concat(good[:12], good[46:]),
	} {
		if _, err := Decode(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for i := range good {
		for _, v := range []byte{0, 0xFF} {
			spoiled := slices.Clone(good)
			spoiled[i] = v
			if s, err := Decode(spoiled); err == nil && len(s.Resample(every48Pulses)) > 100 {
				t.Errorf("byte %d as %d makes 4 bytes into %d values", i, v, len(s.Resample(every48Pulses)))
			}
		}
	}
}

func TestResamplingKeepsLengthAndLevel(t *testing.T) {
	for _, hz := range []int{slowest, 11025, 48000, fastest} {
		got := Sound{hz, slices.Repeat([]int16{1234}, hz)}.Resample(every48Pulses)
		// 1,193,182 / 48 is 24,858.
		if math.Abs(float64(len(got)-24858)) > 10 || slices.Min(got) != 1234 || slices.Max(got) != 1234 {
			t.Errorf("from %d Hz: %d values, from %d to %d", hz, len(got), slices.Min(got), slices.Max(got))
		}
	}
}
