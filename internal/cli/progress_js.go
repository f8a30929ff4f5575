package cli

import (
	"io"
	"time"
)

// A page has no terminal, and the bar's library would add net/http to its download.
func progressBar(io.Writer, time.Duration) (add func(time.Duration), done func()) {
	return func(time.Duration) {}, func() {}
}
