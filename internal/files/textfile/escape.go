package textfile

import (
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// Escape spells out whatever a terminal or a title bar would obey and not show:
// control characters other than tab and newline, marks that reorder text, and bytes
// that are not UTF-8. JSON keeps its meaning, because what an encoder leaves raw in
// a string is spelt as \u009b.
func Escape(text string) string { return string(appendEscaped(nil, []byte(text))) }

func appendEscaped(safe, text []byte) []byte {
	for len(text) > 0 {
		r, width := utf8.DecodeRune(text)
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
			safe = append(safe, text[0])
		case r < ' ', r == utf8.RuneError && width == 1:
			safe = fmt.Appendf(safe, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			safe = fmt.Appendf(safe, `\u%04x`, r)
		default:
			safe = append(safe, text[:width]...)
		}
		text = text[width:]
	}
	return safe
}

// An Escaper passes text on to a writer as Escape gives it. Text that ends in a
// newline has all been passed on.
type Escaper struct {
	To   io.Writer
	held []byte // the start of a character that the next write will finish
}

func (e *Escaper) Write(p []byte) (int, error) {
	text := append(e.held, p...)
	whole := len(text)
	for i := max(0, whole-utf8.UTFMax+1); i < whole; i++ {
		if !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	if len(e.held) > 0 || whole < len(text) { // messages from several goroutines are whole, and so share nothing
		e.held = append([]byte(nil), text[whole:]...)
	}
	if _, err := e.To.Write(appendEscaped(make([]byte, 0, whole), text[:whole])); err != nil {
		return 0, err
	}
	return len(p), nil
}
