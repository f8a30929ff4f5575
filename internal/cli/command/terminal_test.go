package command

import (
	"strings"
	"testing"
)

func TestATerminalIsGivenOnlyTextAndColours(t *testing.T) {
	for _, tt := range []struct{ name, printed, want string }{
		{"text and line ends", "a\tb\b\r\n", "a\tb\b\r\n"},
		{"colours, which are reset at the end", "\x1b[1;31mred\x1b[m", "\x1b[1;31mred\x1b[m\x1b[0m"},
		{"clearing and moving", "a\x1b[2J\x1b[1;1H\x1bc\x0cb", "ab"},
		{"titles, with either ending", "\x1b]0;one\aa\x1b]2;two\x1b\\b", "ab"},
		{"a title with no ending", "\x1b]0;one\r\na", "\r\na"},
		{"private modes that end as colours do", "\x1b[>4;2m\x1b[?25la", "a"},
		{"other character sets, and questions", "\x1b(0\x0e\x05\x1b[6n\x1bP$qm\x1b\\a", "a"},
		{"a sequence inside another", "\x1b\x1b[\x1b[2Ja", "a"},
		{"code page 437, where 9Bh is no control code", "\x9b2J\xc2\x9b\xc9", "¢2J┬¢╔"},
		{"an endless sequence", "\x1b[" + strings.Repeat("1", longestSequence-2) + "a", "a"},
	} {
		for _, pieces := range [][]string{{tt.printed}, strings.Split(tt.printed, "")} {
			var got strings.Builder
			screen := terminal{to: &got}
			for _, piece := range pieces {
				_, _ = screen.Write([]byte(piece))
			}
			if screen.reset(); got.String() != tt.want {
				t.Errorf("%s: %d writes gave %q, want %q", tt.name, len(pieces), &got, tt.want)
			}
		}
	}
}
