package archive

import (
	"archive/zip"
	"bufio"
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// stream packs pairs of a width and a value, low bits first.
func stream(fields ...int) (data []byte) {
	count := 0
	for i := 0; i < len(fields); i += 2 {
		for bit := range fields[i] {
			if count%8 == 0 {
				data = append(data, 0)
			}
			data[count/8] |= byte(fields[i+1]>>bit&1) << (count % 8)
			count++
		}
	}
	return data
}

func each(width int, values ...int) (fields []int) {
	for _, v := range values {
		fields = append(fields, width, v)
	}
	return fields
}

func join(parts ...[]int) []byte {
	var fields []int
	for _, part := range parts {
		fields = append(fields, part...)
	}
	return stream(fields...)
}

type sample struct {
	name          string
	method, flags uint16
	packed        []byte
	want          string
}

// samples are worked by hand from the format's description.
func samples() []sample {
	noFollowers := func(n int) []int { return each(6, make([]int, n)...) }
	// In a tree whose 64 codes have 6 bits each, a symbol is sent inverted, its high bit first: 0 as 111111, 1 as 111110.
	flat := each(8, 3, 0xF5, 0xF5, 0xF5, 0xF5)
	const code0, code1, code63 = 0b111111, 0b011111, 0
	return []sample{
		{"shrink", shrunk, 0, join(each(9, 'a', 'b', 257, 258)), "ababba"},
		{"shrink, a code used as it is made", shrunk, 0, join(each(9, 'a', 257, 258)), "aaaaaa"},
		{"shrink, wider codes", shrunk, 0, join(each(9, 'a', 'b', 256, 1), each(10, 257)), "abab"},
		// 257 is ab, 258 ba and 259 abc. Only 257 is extended, so it stays, and 258 is made anew as cd.
		{"shrink, a partial clearing", shrunk, 0, join(each(9, 'a', 'b', 257, 'c', 256, 2, 'd', 257, 258)), "ababcdabcd"},
		{"reduce, an escaped escape and a match", reduced4, 0, join(noFollowers(256), each(8, 'a', 144, 0, 144, 2, 1)), "a\x90a\x90a\x90a"},
		{"reduce, a long match of the zeros before the start", reduced1, 0, join(noFollowers(256), each(8, 144, 0xFF, 5, 9)), strings.Repeat("\x00", 127+5+3)},
		// After 0 come x, y or z, named by two bits.
		{"reduce, followers", reduced1, 0, join(noFollowers(255), []int{6, 3}, each(8, 'x', 'y', 'z'), []int{1, 0, 2, 2, 8, 0, 1, 1, 8, 'q'}), "z\x00q"},
		{"implode", imploded, 0, join(flat, flat, []int{1, 1, 8, 'a', 1, 1, 8, 'b', 1, 0, 6, 1, 6, code0, 6, code1}), "ababa"},
		{"implode, a long match", imploded, 0, join(flat, flat, []int{1, 1, 8, 'a', 1, 0, 6, 0, 6, code0, 6, code63, 8, 7}), strings.Repeat("a", 1+63+7+2)},
		{"implode, by PKZIP 1.01", imploded, largeWindow, join(flat, flat, []int{1, 1, 8, 'a', 1, 0, 7, 0, 6, code0, 6, code0, 1, 1, 8, 'b'}), "aaaab"},
	}
}

func TestOldMethods(t *testing.T) {
	for _, s := range samples() {
		header := func(h *zip.FileHeader) {
			h.Method, h.Flags, h.CRC32, h.UncompressedSize64 = s.method, s.flags, crc32.ChecksumIEEE([]byte(s.want)), uint64(len(s.want))
		}
		if got := contentOf(t, zipOf(t, member{"a", string(s.packed), header}), "a"); got != s.want {
			t.Errorf("%s: got %q, want %q", s.name, got, s.want)
		}
		if got := contentOf(t, zipOf(t, member{"a", string(s.packed[:len(s.packed)-1]), header}), "a"); got != errDamaged.Error() {
			t.Errorf("%s, cut short: got %q", s.name, got)
		}
	}
}

// Info-ZIP accepts this one. Its members have both windows, with and without coded literals.
func TestImplodedZIP(t *testing.T) {
	data, err := os.ReadFile("testdata/oldzip.zip")
	if err != nil {
		t.Fatal(err)
	}
	for name, size := range map[string]int{"WORDS.COM": 156, "WORDS.DAT": 20000} {
		if got := contentOf(t, data, name); len(got) != size {
			t.Errorf("%s: got %.80q", name, got)
		}
	}
}

// stayInside gives a decoder any bytes. It may refuse them, but must end, and write only what the member states.
func stayInside(t *testing.T, method, flags uint8, size uint16, packed []byte) {
	memory := bytes.Repeat([]byte{0xA5}, int(size)+16)
	for _, decode := range decodersOf(&zip.FileHeader{Method: 1 + uint16(method)%imploded, Flags: uint16(flags)}) {
		_ = decode(bufio.NewReader(bytes.NewReader(packed)), memory[:size])
		if bytes.Count(memory[size:], []byte{0xA5}) != 16 {
			t.Fatal("it wrote past the stated size")
		}
	}
}

func FuzzOldMethods(f *testing.F) {
	for _, s := range samples() {
		f.Add(uint8(s.method-1), uint8(s.flags), uint16(len(s.want)), s.packed)
	}
	f.Fuzz(stayInside)
}

func TestSpoiltStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range samples() {
		for range 100 {
			packed := bytes.Clone(s.packed)
			for range random.IntN(200) {
				packed = append(packed, byte(random.Uint32()))
			}
			packed[random.IntN(len(packed))] ^= 1 << random.IntN(8)
			stayInside(t, uint8(s.method-1), uint8(random.Uint32()), uint16(random.IntN(600)), packed)
		}
	}
}
