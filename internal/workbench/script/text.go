package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/retro/retro/internal/files/textfile"
)

// MaxSize is the size of the largest script, in bytes.
const MaxSize = 16 << 20

// readText returns a script's lines without their comments.
func readText(file string, r io.Reader) (string, error) {
	all, err := textfile.Read(r, MaxSize)
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return "", fmt.Errorf("%s: %w; split it into several scripts", file, err)
	case errors.Is(err, textfile.ErrNotText):
		return "", fmt.Errorf(`%s: %w; a script has lines such as "write 43 36"`, file, err)
	case err != nil:
		return "", err
	}
	var text strings.Builder
	text.Grow(len(all) + 1)
	number := 0
	for line := range bytes.SplitSeq(all, []byte("\n")) {
		number++
		code, err := uncomment(line)
		if err != nil {
			return "", fmt.Errorf("%s:%d: %w", file, number, err)
		}
		text.Write(code)
		text.WriteByte('\n')
	}
	return strings.TrimRight(text.String(), "\x1A\n"), nil // DOS ends a file with Ctrl+Z
}

// uncomment cuts a line at a #, or at an assembler's ;.
func uncomment(line []byte) ([]byte, error) {
	line, _, _ = bytes.Cut(line, []byte("#"))
	code, comment, found := bytes.Cut(line, []byte(";"))
	if !found || len(bytes.TrimSpace(code)) == 0 {
		return code, nil
	}
	if _, ok := cutCase(string(code)); ok { // a name may hold one, though not after a space
		if i := bytes.Index(bytes.ReplaceAll(line, []byte("\t"), []byte(" ")), []byte(" ;")); i >= 0 {
			return line[:i], nil
		}
		return line, nil
	}
	// In "clock 5; out 0 = 1", to drop the check would be to pass it.
	next, _, _ := strings.Cut(string(comment), ";")
	if name, _ := cutWord(next); findForm(name) != nil {
		if _, err := parseCommand(0, next); err == nil {
			return nil, fmt.Errorf("%q after the ; could be a command or a comment: give it a line of its own, or put # before it",
				clip(strings.TrimSpace(next)))
		}
	}
	return code, nil
}
