package clock

import (
	"strings"
	"time"
)

// Span writes a length of time as one would type it: 1h, not 1h0m0s.
func Span(d time.Duration) string {
	if d >= time.Second {
		d = d.Round(time.Millisecond)
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Round(time.Microsecond).String())
}
