package command

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A terminal passes on a DOS program's text, its line ends and its colours. It drops every other
// control code, which could retitle or clear the user's terminal. It decodes code page 437,
// whose letters from 80h to 9Fh a terminal would take for control codes too.
type terminal struct {
	to       io.Writer
	sequence []byte // an escape sequence so far
	coloured bool
}

const (
	escape, rubOut  = 0x1B, 0x7F
	longestSequence = 256 // one that never ends must not swallow the rest
)

func (t *terminal) Write(p []byte) (int, error) {
	var shown []byte
	for _, c := range p {
		switch {
		case c == escape:
			t.sequence = append(t.sequence[:0], c)
		case len(t.sequence) > 0 && len(t.sequence) < longestSequence && c >= ' ':
			t.sequence = append(t.sequence, c)
			shown = t.interpret(shown)
		default:
			t.sequence = t.sequence[:0]
			if c >= ' ' && c != rubOut || c == '\t' || c == '\n' || c == '\r' || c == '\b' {
				shown = utf8.AppendRune(shown, charmap.CodePage437.DecodeByte(c))
			}
		}
	}
	_, err := t.to.Write(shown)
	return len(p), err
}

// interpret ends the sequence if it is whole, and adds it to shown if it sets colours.
func (t *terminal) interpret(shown []byte) []byte {
	kind, last := t.sequence[1], t.sequence[len(t.sequence)-1]
	switch kind {
	case ']', 'P', 'X', '^', '_': // a string, such as a title, runs to the next control code
		return shown
	case '[':
		if len(t.sequence) == 2 || last < '@' {
			return shown
		}
		if last == 'm' && len(bytes.Trim(t.sequence[2:], "0123456789;")) == 1 {
			shown, t.coloured = append(shown, t.sequence...), true
		}
	default:
		if last < '0' {
			return shown
		}
	}
	t.sequence = t.sequence[:0]
	return shown
}

// reset leaves the terminal in its own colours.
func (t *terminal) reset() {
	if t.coloured {
		_, _ = io.WriteString(t.to, "\x1b[0m") // Main reports a failed write
	}
}
