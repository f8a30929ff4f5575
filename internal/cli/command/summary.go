package command

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
)

// printSummary prints for people what --json prints for programs.
func printSummary(out io.Writer, m *run.Machine, o session.Options) {
	s, settings := m.Summary(), m.Settings()
	w := Columns(out)
	row := func(label, format string, args ...any) { fmt.Fprintf(w, label+"\t"+format+"\n", args...) }

	row("Ran", "%s for %s on the %s at %g MHz", m.Program().Name, clock.Span(m.Now()), s.Machine, settings.Model.Hz.MHz())
	if replay := o.Replay; o.Resume {
		row("Replay", "matches up to %s, where the run was resumed", clock.Span(o.From))
	} else if replay != nil && m.Now() < replay.Length {
		row("Replay", "matches so far, of %s recorded", clock.Span(replay.Length))
	} else if replay != nil {
		row("Replay", "matches the recording")
	}
	row("Timer", "divisor %d, %.4f Hz: %s, %d lost", s.Divisor, s.TickHz, Count(s.Ticks, "tick"), s.TicksLost)
	if s.GameClock != nil {
		row("Game clock", "%d", *s.GameClock)
	}
	row("BIOS clock", "%s, %s", Count(s.BIOSTicks, "tick"), clockError(s.BIOSClockError))
	if s.Frames != nil {
		late := ""
		if s.LateFrames != nil {
			late = fmt.Sprintf(", %d late", *s.LateFrames)
		}
		method := string(settings.Pacing.Method)
		if !m.Status().Game.Paced {
			method = "the game's own"
		}
		row("Frames", "%d under %s pacing%s", *s.Frames, method, late)
		row("Speed", "%.2f times the designed speed", *s.Speed)
	}
	if dos := s.DOSSummary; dos != nil {
		end := "was still running when the run was stopped (see --for)"
		if dos.ExitCode != nil {
			end = fmt.Sprintf("exited with code %d", *dos.ExitCode)
		}
		row("Program", "%s, after %s", end, Count(dos.Instructions, "instruction"))
		if len(dos.Ignored) > 0 {
			row("Passed over", "%s", strings.Join(dos.Ignored, ", "))
		}
	}
	row("Screen", "SHA-256 %s", s.ScreenSHA256)
	_ = w.Flush() // Main reports a failed write
}

// clockError words the BIOS clock's error, which cannot be less than its own step.
func clockError(seconds float64) string {
	switch {
	case math.Abs(seconds) < clock.DefaultDivisor.Period().Seconds():
		return "right to within a tick"
	case seconds > 0:
		return fmt.Sprintf("%.2f s ahead", seconds)
	}
	return fmt.Sprintf("%.2f s behind", -seconds)
}
