package session

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A reporter is how the parts of a session reach the user.
type reporter struct {
	notice   func(message string) // Options.Notify
	alarm    func(error)          // Options.Alert, until the run is closed
	mended   func()               // Options.Mended
	failures []error
}

func (r *reporter) notify(format string, values ...any) {
	if r.notice != nil {
		r.notice(fmt.Sprintf(format, values...))
	}
}

func (r *reporter) alert(err error) {
	if err != nil && r.alarm != nil {
		r.alarm(err)
	}
}

// saving is told by the store that it has failed, or with nil that it has made up for that.
func (r *reporter) saving(err error) {
	if err == nil && r.mended != nil {
		r.mended()
	}
	r.alert(err)
}

// fail keeps an output's error, if there is one, for Close.
func (r *reporter) fail(err error) {
	if err != nil {
		r.failures = append(r.failures, err)
		r.alert(err)
	}
}

// atLimit reports, to the user too, that a file must end although the run goes on.
func (r *reporter) atLimit(path string, length, limit time.Duration) bool {
	if length >= limit {
		r.notify("%s has reached the limit of %s, and ends here", path, clock.Span(limit))
	}
	return length >= limit
}
