// Package textfile reads text as people's editors really save it, and makes any
// text safe to show.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/retro/retro/internal/files"
)

// The reasons for which a file is refused. Callers add its name and advice.
var (
	ErrTooLarge = errors.New("too large")
	ErrNotText  = errors.New("not a text file, or UTF-16 with no byte order mark (save that as UTF-8)")
)

// tidy also drops the byte order marks that joining files leaves inside.
var tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "")

// Read returns all of r as UTF-8, with every line ending as LF. It takes UTF-8, and
// UTF-16 with a byte order mark. A byte that is not UTF-8 reads as U+FFFD.
func Read(r io.Reader, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(raw)) > limit {
		return nil, fmt.Errorf("%w: the limit is %g MiB", ErrTooLarge, float64(limit)/(1<<20))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil || bytes.Contains(text, []byte{0}) {
		return nil, ErrNotText
	}
	return []byte(tidy.Replace(string(text))), nil
}

// Load is Read for a file. Its errors do not name that.
func Load(tree fs.FS, path string, limit int64) (text []byte, err error) {
	f, err := tree.Open(path)
	if err == nil {
		text, err = Read(f, limit)
		_ = f.Close() // only read
	}
	return text, files.Cause(err)
}
