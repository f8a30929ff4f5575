// Package textfile reads text as people's editors really save it, and makes any
// text safe to show.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The reasons for which a file is refused. Callers add its name and advice.
var (
	ErrTooLarge = errors.New("too large")
	ErrNotText  = errors.New("not a text file")
)

// Read returns all of r as NewReader gives it.
func Read(r io.Reader, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(&limited{r: r, limit: limit})
	if err != nil {
		return nil, err
	}
	return io.ReadAll(NewReader(bytes.NewReader(raw), limit))
}

// NewReader returns r as UTF-8 with no byte order mark, and with every line ending
// (CR LF or a lone CR) as LF. It takes UTF-8 and both orders of UTF-16, with a mark
// or without. A byte that is not UTF-8 is taken as Windows-1252, whose letters are
// Latin-1's. It fails as soon as r passes limit bytes.
func NewReader(r io.Reader, limit int64) io.Reader {
	raw := bufio.NewReader(&limited{r: r, limit: limit})
	start, _ := raw.Peek(2) // the next read meets the error again
	return transform.NewReader(raw, transform.Chain(unicode.BOMOverride(unmarked(start)), new(normalizer)))
}

// unmarked picks the decoder for a file with no byte order mark. Our formats all
// start with an ASCII character, which in UTF-16 has a zero byte.
func unmarked(start []byte) transform.Transformer {
	if len(start) == 2 {
		switch {
		case start[0] != 0 && start[1] == 0:
			return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
		case start[0] == 0 && start[1] != 0:
			return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
		}
	}
	return transform.Nop
}

// A normalizer does all of NewReader's work but UTF-16.
type normalizer struct{ previous rune }

func (n *normalizer) Reset() { n.previous = 0 }

func (n *normalizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		r, width := utf8.DecodeRune(src[read:])
		if r == utf8.RuneError && width == 1 {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			r = charmap.Windows1252.DecodeByte(src[read])
		}
		switch {
		case r == 0:
			return written, read, ErrNotText
		case len(dst)-written < utf8.UTFMax:
			return written, read, transform.ErrShortDst
		case r == '\uFEFF', r == '\n' && n.previous == '\r': // joining files leaves marks inside
		case r == '\r':
			written += utf8.EncodeRune(dst[written:], '\n')
		default:
			written += utf8.EncodeRune(dst[written:], r)
		}
		n.previous, read = r, read+width
	}
	return written, read, nil
}

// A limited is a reader that fails past a limit, and keeps its first error.
type limited struct {
	r           io.Reader
	read, limit int64
	err         error
}

func (l *limited) Read(p []byte) (n int, _ error) {
	if l.err == nil {
		n, l.err = l.r.Read(p)
	}
	if l.read += int64(n); l.read > l.limit {
		n, l.err = 0, fmt.Errorf("%w: the limit is %s", ErrTooLarge, size(l.limit))
	}
	return n, l.err
}

func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
