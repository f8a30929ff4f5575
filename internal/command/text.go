package command

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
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

// Span writes a length of time as one would type it: 1h, not 1h0m0s.
func Span(d time.Duration) string {
	if d >= time.Second {
		d = d.Round(time.Millisecond)
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Round(time.Microsecond).String())
}
