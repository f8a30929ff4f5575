package textfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

var encodings = []struct{ name, raw, want string }{
	{"empty", "", ""},
	{"plain", "µs\n", "µs\n"},
	{"UTF-8 mark", "\xEF\xBB\xBFa\n", "a\n"},
	{"two marked files joined", "\xEF\xBB\xBFa\n\xEF\xBB\xBFb\n", "a\nb\n"},
	{"CR LF and CR", "a\r\nb\rc", "a\nb\nc"},
	{"UTF-16 from Notepad", "\xFF\xFEa\x00\xB5\x00\r\x00\n\x00", "aµ\n"},
	{"UTF-16, big end first", "\xFE\xFF\x00a\x00\n", "a\n"},
	{"UTF-16, no mark", "a\x00b\x00", "ab"},
	{"UTF-16, big end first, no mark", "\x00a\x00b", "ab"},
	{"Latin-1", "# caf\xE9\n", "# café\n"},
	{"Windows-1252", "a = \x93b\x94 \x96 \x91c\x92", "a = “b” – ‘c’"},
	{"Windows-1252 pasted after a UTF-8 mark", "\xEF\xBB\xBFµ\x93", "µ“"},
}

func TestEncodings(t *testing.T) {
	for _, tt := range encodings {
		got, err := Read(strings.NewReader(tt.raw), 100)
		if err != nil || string(got) != tt.want {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
		got, err = io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(tt.raw)), 100))
		if err != nil || string(got) != tt.want {
			t.Errorf("%s, a byte at a time: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}

func TestLimit(t *testing.T) {
	if _, err := Read(strings.NewReader("1234"), 4); err != nil {
		t.Errorf("a file at the limit: %v", err)
	}
	for limit, want := range map[int64]string{4: "4 bytes", 2048: "2 KiB", 1 << 20: "1 MiB"} {
		_, err := Read(rand.Reader, limit) // endless
		if !errors.Is(err, ErrTooLarge) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("limit %d: got %v, want a refusal that names %s", limit, err, want)
		}
	}
}

func TestBinaryIsRefused(t *testing.T) {
	if _, err := Read(strings.NewReader("MZ\x90\x00\x03\x00"), 100); !errors.Is(err, ErrNotText) {
		t.Errorf("got %v, want %v", err, ErrNotText)
	}
}

func FuzzRead(f *testing.F) {
	for _, tt := range encodings {
		f.Add([]byte(tt.raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, err := Read(bytes.NewReader(raw), 1<<10)
		if err == nil && (!utf8.Valid(text) || bytes.ContainsAny(text, "\x00\r")) {
			t.Errorf("%q gave %q, which is not clean UTF-8", raw, text)
		}
	})
}
