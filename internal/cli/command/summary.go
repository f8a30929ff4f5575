package command

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
)

// printSummary prints for people what --json prints for programs.
func printSummary(out io.Writer, m *run.Machine, s run.Summary, o session.Options) {
	settings := m.Settings()
	w := Columns(out)
	row := func(label, format string, args ...any) { fmt.Fprintf(w, label+"\t"+format+"\n", args...) }

	row("Ran", "%s for %s on the %s at %g MHz", m.Program().Name, clock.Span(m.Now()), s.Machine, settings.Model.Hz.MHz())
	if replay := o.Replay; replay != nil && replay.Migrated {
		row("Replay", "not checked against the recording, since an earlier release made it")
	} else if o.Resume {
		row("Replay", "matches up to %s, where the run was resumed", clock.Span(o.From))
	} else if replay != nil && m.Now() < replay.Length {
		row("Replay", "matches so far, of %s recorded", clock.Span(replay.Length))
	} else if replay != nil {
		row("Replay", "matches the recording")
	}
	row("Timer", "divisor %d, %.4f Hz: %s, %d lost", s.Divisor, s.TickHz, typed.Count(s.Ticks, "tick"), s.TicksLost)
	if s.GameClock != nil {
		row("Game clock", "%d", *s.GameClock)
	}
	row("BIOS clock", "%s, %s", typed.Count(s.BIOSTicks, "tick"), clockError(s.BIOSClockError))
	late := ""
	if s.LateFrames != nil {
		late = fmt.Sprintf(", %d late", *s.LateFrames)
		if *s.LateFrames > *s.Frames/10 {
			late += `: the command "profile" shows where their time goes`
		}
	}
	if s.Frames != nil && s.DOSSummary != nil {
		row("Frames", "%d%s", *s.Frames, late)
	} else if s.Frames != nil {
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
		row("Program", "%s, after %s", end, typed.Count(dos.Instructions, "instruction"))
		if dos.Stuck != nil {
			printStall(row, dos.Stuck)
		}
		if dos.SavedIn != nil {
			row("Saved in", "%s", *dos.SavedIn)
		}
		if len(dos.Ignored) > 0 {
			row("Passed over", "%s", strings.Join(dos.Ignored, ", "))
		}
	}
	row("Screen", "SHA-256 %s", s.ScreenSHA256)
	_ = w.Flush() // Main reports a failed write
}

func printStall(row func(label, format string, args ...any), s *run.Stall) {
	const mostLines = 12
	label, place := "Stuck", s.Address
	if s.ForInput {
		label = "Waiting"
	}
	if s.Symbol != nil {
		place = fmt.Sprintf("%s (%s)", *s.Symbol, s.Address)
	}
	row(label, "at %s: it waits for %s", place, s.WaitsFor)
	at := slices.IndexFunc(s.Loop, func(line string) bool { return strings.HasPrefix(line, s.Address) })
	shown := s.Loop[max(min(at-mostLines/2, len(s.Loop)-mostLines), 0):]
	for _, line := range shown[:min(len(shown), mostLines)] {
		row("", "  %s", line)
	}
	if len(s.Loop) > mostLines {
		row("", "  and %s of the loop", typed.Count(len(s.Loop)-mostLines, "more instruction"))
	}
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
