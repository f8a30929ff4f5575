//go:build !js

package cli

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/retro/retro/internal/cli/command"
)

// progressBar shows, if standard error is a terminal, how much of the emulated time is done, once the wait is noticeable.
func progressBar(to io.Writer, total time.Duration) (add func(time.Duration), done func()) {
	if to = command.Raw(to); !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(time.Duration) {}, func() {}
	}
	const noticeable = 500 * time.Millisecond
	bar := progressbar.NewOptions64(int64(total), progressbar.OptionSetWriter(to),
		progressbar.OptionSetDescription("running"), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	var waiting atomic.Int64
	began := time.Now()
	// A bar that cannot be drawn is no reason to stop.
	return func(d time.Duration) {
			if waiting.Add(int64(d)); time.Since(began) > noticeable {
				_ = bar.Add64(waiting.Swap(0))
			}
		}, func() {
			_ = bar.Clear()
		}
}
