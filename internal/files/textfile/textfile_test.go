package textfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"strings"
	"testing"
)

var encodings = []struct{ name, raw, want string }{
	{"empty", "", ""},
	{"plain", "µs\n", "µs\n"},
	{"UTF-8 mark", "\xEF\xBB\xBFa\n", "a\n"},
	{"two marked files joined", "\xEF\xBB\xBFa\n\xEF\xBB\xBFb\n", "a\nb\n"},
	{"CR LF and CR", "a\r\nb\rc", "a\nb\nc"},
	{"UTF-16 from Notepad", "\xFF\xFEa\x00\xB5\x00\r\x00\n\x00", "aµ\n"},
	{"UTF-16, big end first", "\xFE\xFF\x00a\x00\n", "a\n"},
	{"a byte that is not UTF-8", "# caf\xE9\n", "# caf\uFFFD\n"},
}

func TestEncodings(t *testing.T) {
	for _, tt := range encodings {
		got, err := Read(strings.NewReader(tt.raw), 100)
		if err != nil || string(got) != tt.want {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}

func TestLimit(t *testing.T) {
	if _, err := Read(strings.NewReader("1234"), 4); err != nil {
		t.Errorf("a file at the limit: %v", err)
	}
	for limit, want := range map[int64]string{1 << 19: "0.5 MiB", 1 << 20: "1 MiB"} {
		_, err := Read(rand.Reader, limit) // endless
		if !errors.Is(err, ErrTooLarge) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("limit %d: got %v, want a refusal that names %s", limit, err, want)
		}
	}
}

func TestBinaryAndUnmarkedUTF16AreRefused(t *testing.T) {
	for _, raw := range []string{"MZ\x90\x00\x03\x00", "a\x00b\x00", "\x00a\x00b"} {
		if _, err := Read(strings.NewReader(raw), 100); !errors.Is(err, ErrNotText) {
			t.Errorf("%q: got %v, want %v", raw, err, ErrNotText)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, tt := range encodings {
		f.Add([]byte(tt.raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, err := Read(bytes.NewReader(raw), 1<<10)
		if err == nil && bytes.ContainsAny(text, "\x00\r") {
			t.Errorf("%q gave %q, which is not clean text", raw, text)
		}
	})
}
