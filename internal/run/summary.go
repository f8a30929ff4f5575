package run

import (
	"encoding/hex"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Summary is the result of a run, as --json prints it. A field that does not apply is null.
type Summary struct {
	Seconds        float64  `json:"seconds"`
	Machine        string   `json:"machine"`
	Video          string   `json:"video"`
	Sound          string   `json:"sound"`
	Divisor        int      `json:"divisor"`
	TickHz         float64  `json:"tick_hz"`
	Ticks          int64    `json:"ticks"`
	TicksLost      int64    `json:"ticks_lost"`
	GameClock      *int64   `json:"game_clock"`
	BIOSTicks      int64    `json:"bios_ticks"`
	BIOSClockError float64  `json:"bios_clock_error_seconds"`
	Frames         *int64   `json:"frames"`
	LateFrames     *int64   `json:"late_frames"`
	Speed          *float64 `json:"speed"`
	ScreenSHA256   string   `json:"screen_sha256"`
	// Warning is one line on something that spoils the run without ending it.
	Warning *string `json:"warning"`

	*DOSSummary
}

type DOSSummary struct {
	Output       string   `json:"output"` // decoded from code page 437
	ExitCode     *int     `json:"exit_code"`
	Instructions int64    `json:"instructions"`
	Ignored      []string `json:"ignored"`  // unknown ports and functions
	SavedIn      *string  `json:"saved_in"` // the folder of the files that it wrote
	Stuck        *Stall   `json:"stuck"`    // for whoever stops a run to fill in
}

// Summary returns the run's result so far, or as it was when the program ended.
func (m *Machine) Summary() Summary {
	s := m.Status()
	sum := Summary{
		Seconds: min(s.Now, m.Now()).Seconds(), Machine: s.Settings.Model.Name,
		Video: s.Settings.Model.Video.String(), Sound: s.Settings.Model.Sound.String(),
		Divisor: int(s.Divisor), TickHz: s.Divisor.Hz(), Ticks: s.Ticks, TicksLost: s.Lost,
		BIOSTicks: s.BIOSAdvance, BIOSClockError: s.BIOSError().Seconds(),
	}
	if m.Stuck() {
		return sum
	}
	screen := m.ScreenSum()
	sum.ScreenSHA256 = hex.EncodeToString(screen[:])
	if m.program.Console {
		sum.DOSSummary = &DOSSummary{Output: decode(s.DOS.Output), Instructions: s.Instructions, Ignored: m.Board().Ignored()}
		if m.SavedIn != "" {
			sum.SavedIn = new(m.SavedIn)
		}
		if s.DOS.Exited {
			sum.ExitCode = new(int(s.DOS.ExitCode))
		}
		if s.Found.Frames > 0 {
			sum.Frames = new(s.Found.Frames)
		}
		if s.Found.Frames > 0 && s.Found.Period > 0 {
			sum.LateFrames = new(s.Found.Late)
		}
		sum.Warning = m.missingInstruction()
		return sum
	}
	sum.GameClock = new(s.Game.Clock)
	if s.Game.Starved() {
		sum.Warning = new(s.Starvation())
	} else if s.Settings.Pacing != m.program.Defaults.Pacing {
		sum.Warning = m.UnusedPacing()
	}
	if s.Game.Counted() || s.Game.Starved() {
		sum.Frames, sum.Speed = new(s.Game.Frames), new(s.Game.Speed())
	}
	if s.Game.Period > 0 {
		sum.LateFrames = new(s.Game.Late)
	}
	return sum
}

// UnusedPacing is the warning for a user who chose a method or clock, if the game has had no use for it.
func (m *Machine) UnusedPacing() *string {
	if !m.program.Framed || m.Stuck() || m.Status().Game.Paced {
		return nil
	}
	return new("the pacing method and its clock had no effect: the game paced itself, and never ranged over Frames")
}

// missingInstruction warns of one that the machine ran through without doing, as a real one would,
// or that would have hung a real one.
func (m *Machine) missingInstruction() *string {
	b := m.Board()
	if model := b.Model(); !model.AT {
		if cs, ip, ok := b.CPU.FirstLater(); ok {
			remedy := "no machine here has it"
			if needs, ok := b.CPU.LaterNeeds(); ok {
				remedy = "use --machine " + needs.String()
			}
			return new(fmt.Sprintf("the XT's %s ran the 286 or later instruction at %04X:%04X as something else: %s", model.CPU, cs, ip, remedy))
		}
		if cs, ip, ok := b.CPU.First80186(); ok {
			return new(fmt.Sprintf("the XT's %s lacks the 80186 instruction at %04X:%04X: use --machine 286 or later", model.CPU, cs, ip))
		}
	}
	if cs, ip, ok := b.CPU.FirstFPU(); ok {
		return new(fmt.Sprintf("the coprocessor instruction at %04X:%04X did nothing: there is no 8087", cs, ip))
	}
	if cs, ip, ok := b.CPU.FirstOverrun(); ok {
		return new(fmt.Sprintf("the instruction at %04X:%04X ran over the end of a segment, which hangs a real 286 or later: "+
			"here it wrapped round, as on the XT", cs, ip))
	}
	return nil
}

func decode(output []byte) string {
	var text strings.Builder
	for _, c := range output {
		text.WriteRune(charmap.CodePage437.DecodeByte(c))
	}
	return text.String()
}
