package command

import (
	"io"
	"text/tabwriter"

	"github.com/retro/retro/internal/files/textfile"
)

// Raw returns the stream under one of a command's, for bytes that must not be escaped:
// a DOS program's own output, or a progress bar.
func Raw(stream io.Writer) io.Writer {
	if e, ok := stream.(*textfile.Escaper); ok {
		return e.To
	}
	return stream
}

// An escapedError is safe for a caller to print.
type escapedError struct{ error }

func (e escapedError) Error() string { return textfile.Escape(e.error.Error()) }
func (e escapedError) Unwrap() error { return e.error }

// A Table lines up cells which end in a tab. It escapes them first, so that it
// measures what is shown.
type Table struct {
	textfile.Escaper
	cells *tabwriter.Writer
}

func Columns(out io.Writer) *Table {
	cells := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	return &Table{textfile.Escaper{To: cells}, cells}
}

func (t *Table) Flush() error { return t.cells.Flush() }
