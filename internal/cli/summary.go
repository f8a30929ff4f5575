package cli

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/retro/retro/internal/clock"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/recording"
)

// printSummary prints for people what --json prints for programs. The replay may be nil.
func printSummary(out io.Writer, m *machine.Machine, replay *recording.Recording) {
	s, settings := m.Summary(), m.Settings()
	w := columns(out)
	row := func(label, format string, args ...any) { fmt.Fprintf(w, label+"\t"+format+"\n", args...) }

	row("Ran", "%s for %s on the %s at %g MHz", m.Program().Name, span(m.Now()), s.Machine, settings.Model.Hz.MHz())
	if replay != nil {
		row("Replay", "matches the recording")
	}
	row("Timer", "divisor %d, %.4f Hz: %s, %d lost", s.Divisor, s.TickHz, count(s.Ticks, "tick"), s.TicksLost)
	if s.GameClock != nil {
		row("Game clock", "%d", *s.GameClock)
	}
	row("BIOS clock", "%s, %s", count(s.BIOSTicks, "tick"), clockError(s.BIOSClockError))
	if s.Frames != nil {
		late := ""
		if s.LateFrames != nil {
			late = fmt.Sprintf(", %d late", *s.LateFrames)
		}
		row("Frames", "%d under %s pacing%s", *s.Frames, settings.Pacing.Method, late)
		row("Speed", "%.2f times the designed speed", *s.Speed)
	}
	if dos := s.DOSSummary; dos != nil {
		end := "was still running when the run was stopped (see --for)"
		if dos.ExitCode != nil {
			end = fmt.Sprintf("exited with code %d", *dos.ExitCode)
		}
		row("Program", "%s, after %s", end, count(dos.Instructions, "instruction"))
		if len(dos.Ignored) > 0 {
			row("Passed over", "%s", strings.Join(dos.Ignored, ", "))
		}
	}
	row("Screen", "SHA-256 %s", s.ScreenSHA256)
	_ = w.Flush() // Main reports a failed write
}

// columns returns a writer that lines up cells which end in a tab.
func columns(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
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

// span writes a length of time as one would type it: 1h, not 1h0m0s.
func span(d time.Duration) string {
	if d >= time.Second {
		d = d.Round(time.Millisecond)
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Round(time.Microsecond).String())
}
