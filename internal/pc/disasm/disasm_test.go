package disasm

import (
	"testing"

	"github.com/retro/retro/internal/pc/board"
)

func TestDecode(t *testing.T) {
	for _, tt := range []struct {
		code, want string
		length     uint16
	}{
		{"\xB8\x13\x00", "mov ax, 0x13", 3},
		{"\xB8\x00\xA0", "mov ax, 0xa000", 3},
		{"\x74\xFE", "jz 0x0100", 2},
		{"\xE8\xFA\xFE", "call 0xfffd", 3},
		{"\xD6", "db 0xd6", 1},
	} {
		if got := Decode([]byte(tt.code), board.Address{Segment: 0x800, Offset: 0x100}); got.Text != tt.want || got.Length != tt.length {
			t.Errorf("% X is %q in %d bytes, want %q in %d", tt.code, got.Text, got.Length, tt.want, tt.length)
		}
	}
}
