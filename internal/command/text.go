package command

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// Columns returns a writer that lines up cells which end in a tab.
func Columns(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

// Count writes a number with its noun: "1 tick", "2 ticks".
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
