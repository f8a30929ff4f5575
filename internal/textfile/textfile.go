// Package textfile reads text as people's editors really save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The reasons for which Read refuses a file. Callers add its name and advice.
var (
	ErrTooLarge = errors.New("too large")
	ErrNotText  = errors.New("not a text file")
)

// Read returns all of r as UTF-8 with no byte order mark, and with every line
// ending (CR LF or a lone CR) as LF. It takes UTF-8 and both orders of UTF-16,
// with a mark or without. Bytes of an older code page become U+FFFD, so they are
// harmless in a comment. It stops reading as soon as r passes limit bytes.
func Read(r io.Reader, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(raw)) > limit {
		return nil, fmt.Errorf("%w: the limit is %s", ErrTooLarge, size(limit))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked(raw)), raw)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, ErrNotText
	}
	text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	text = bytes.ReplaceAll(text, []byte("\uFEFF"), nil) // joining files leaves marks inside
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// unmarked picks the decoder for a file with no byte order mark. Our formats all
// start with an ASCII character, which in UTF-16 has a zero byte.
func unmarked(raw []byte) transform.Transformer {
	if len(raw) >= 2 && len(raw)%2 == 0 {
		switch {
		case raw[0] != 0 && raw[1] == 0:
			return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
		case raw[0] == 0 && raw[1] != 0:
			return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
		}
	}
	return transform.Nop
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
