package loader_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/retro/retro/internal/dos/loader"
)

var code = []byte{0xB4, 0x00, 0xCD, 0x21}

func sector() []byte { return append(append(bytes.Clone(code), make([]byte, 506)...), 0x55, 0xAA) }

// exe returns a file of 128 bytes, half of them header, with some of its words replaced.
func exe(words map[int]uint16) []byte {
	data := make([]byte, 128)
	for _, set := range []map[int]uint16{{0: 'M' | 'Z'<<8, 2: 128, 4: 1, 8: 4, 0x18: 0x1C}, words} {
		for at, v := range set {
			binary.LittleEndian.PutUint16(data[at:], v)
		}
	}
	return data
}

func newer(signature string, relocationsAt uint16) []byte {
	return append(exe(map[int]uint16{0x18: relocationsAt, 0x3C: 128}), signature...)
}

func TestKinds(t *testing.T) {
	for _, tt := range []struct {
		name string
		data []byte
		kind loader.Kind
		body int
	}{
		{"a.com", code, loader.COM, 4},
		{"A.Com", sector(), loader.COM, 512},
		{"largest.com", make([]byte, 65278), loader.COM, 65278},
		{"printable.com", []byte("X5O!P"), loader.COM, 5},
		{"as-nasm-names-it", code, loader.COM, 4},
		{"really-a-com.exe", code, loader.COM, 4},
		{"a.EXE", exe(nil), loader.EXE, 64},
		{"really-an-exe.com", exe(nil), loader.EXE, 64},
		{"zm.exe", exe(map[int]uint16{0: 'Z' | 'M'<<8}), loader.EXE, 64},
		{"with-an-overlay.exe", append(exe(nil), make([]byte, 999)...), loader.EXE, 512 - 64},
		{"last-page-understated.exe", exe(map[int]uint16{2: 1}), loader.EXE, 64},
		{"last-page-overstated.exe", exe(map[int]uint16{2: 129}), loader.EXE, 65},
		{"last-page-full.exe", exe(map[int]uint16{2: 0}), loader.EXE, 512 - 64},
		{"511-short.exe", append(exe(map[int]uint16{2: 0, 4: 2}), make([]byte, 513-128)...), loader.EXE, 1024 - 64},
		{"early-linker.exe", exe(map[int]uint16{2: 4}), loader.EXE, 64},
		{"ne-by-chance.exe", newer("NE", 0x1C), loader.EXE, 66},
		{"a.IMG", sector(), loader.Boot, 512},
		{"a.bin", sector(), loader.Boot, 512},
		{"any.name", sector(), loader.Boot, 512},
		{"unsigned.ima", append(bytes.Clone(code), make([]byte, 360<<10-4)...), loader.Boot, 360 << 10},
	} {
		if image, err := loader.Parse(tt.name, tt.data); err != nil || image.Kind != tt.kind || len(image.Body) != tt.body {
			t.Errorf("%s: got a %v of %d bytes (error %v), want a %v of %d", tt.name, image.Kind, len(image.Body), err, tt.kind, tt.body)
		}
	}
}

var refusals = []struct {
	name string
	data []byte
	want string
}{
	{"a.com", nil, "empty"},
	{"a.com", make([]byte, 65279), "too large for a .COM"},
	{"a.exe", []byte("MZ"), "truncated"},
	{"a.exe", append(exe(map[int]uint16{4: 2}), make([]byte, 512-128)...), "has 512 bytes, and its header promises 640"},
	{"a.exe", exe(map[int]uint16{6: 1000}), "1000 relocations"},
	{"a.exe", exe(map[int]uint16{8: 9}), "no room"},
	{"a.exe", exe(map[int]uint16{4: 0}), "no room"},
	{"a.exe", newer("PE\x00\x00", 0), "Windows"},
	{"a.exe", newer("NE", 0x40), "Windows"},
	{"a.exe", newer("LE", 0x40), "protected mode"},
	{"a.exe", append(exe(nil), "BW DOS/16M"+string(make([]byte, 512))...), "DOS/4GW"},
	{"a.exe", append(exe(nil)[:64], "go32stub"...), "DJGPP"},
	{"a.com", []byte("\x7fELF\x02"), "Linux"},
	{"a.zip", []byte("PK\x03\x04"), "unpack"},
	{"a.asm", []byte("org 100h\r\nret\r\n"), "text"},
	{"a.dat", code, "end its name in .com"},
	{"a.img", sector()[:300], "truncated"},
	{"a.bin", sector()[:300], "truncated"},
	{"a.BIN", make([]byte, 512), "55 AA; if it is a .COM"},
	{"a.img", make([]byte, 512), "55 AA"},
	{"a.img", make([]byte, 360<<10), "not bootable"},
	{"a.img", append(sector(), make([]byte, 3<<20)...), "hard disks"},
}

func TestRefusals(t *testing.T) {
	for _, tt := range refusals {
		if _, err := loader.Parse(tt.name, tt.data); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s of %d bytes: got %v, want %q", tt.name, len(tt.data), err, tt.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a.exe", exe(map[int]uint16{6: 2}))
	f.Add("a.img", sector())
	for _, tt := range refusals {
		f.Add(tt.name, tt.data[:min(len(tt.data), 1024)])
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		image, err := loader.Parse(name, data)
		switch {
		case err != nil && strings.Contains(err.Error(), "\n"):
			t.Errorf("the error is more than a line: %v", err)
		case err == nil && (len(image.Body) == 0 || len(image.Body) >= len(data)+512 || 4*len(image.Header.Relocations) > len(data)):
			t.Errorf("%d bytes gave a body of %d with %d relocations", len(data), len(image.Body), len(image.Header.Relocations))
		}
	})
}
