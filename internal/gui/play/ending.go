package play

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
)

// ending is when the scene leaves, and what it shows until then once the run is over.
type ending struct {
	*stage
	note    string // why the last screen is still showing
	leaveAt time.Duration
}

// reset follows the start, or a jump in time.
func (e *ending) reset() {
	e.note, e.leaveAt = "", e.session.End()
	if e.session.Replaying() && e.leaveAt != e.options.For {
		e.leaveAt = clock.Never // finish sets it
	}
}

// finish leaves, unless there is something on the last screen to read.
func (e *ending) finish(now time.Duration) {
	e.view.Loop().ExpectTicks(clock.Never, 0)
	e.view.SetOwnCursor(false)
	e.view.Toast("") // it would cover the note
	switch status := e.machine().Status(); {
	case e.machine().Err() != nil:
		e.note = "The program has stopped"
		e.view.Loop().SetSpeed(0) // and measure afresh: the wait for a stuck game is not the host's fault
		if !e.view.First() {
			e.view.Leave() // the menu shows why
		}
	case e.session.Replaying():
		e.note, e.leaveAt = "End of the recording", min(e.leaveAt, now+2*time.Second)
		e.view.Loop().SetSpeed(0)
	case status.DOS.Exited && status.DOS.ExitCode != 0:
		e.note = fmt.Sprintf("The program has ended with code %d", status.DOS.ExitCode)
	case e.options.Program.Console && !e.options.Program.Bare:
		e.note = "The program has ended"
	default:
		e.view.Leave()
	}
}

func dismisses(e host.Event) bool {
	if e.Kind == host.PadChange {
		return e.Pad.Buttons&(host.PadA|host.PadStart) != 0
	}
	return e.Kind == host.KeyDown && !e.Repeat && (e.Key == keys.Esc || e.Key.Code() == keys.Enter.Code())
}
