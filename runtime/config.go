package runtime

import "time"

// Config is how a game wants its machine. The zero value is a 486 at 18.2 Hz with
// tick pacing. In a window these are defaults, which the user's own settings override unless Locked.
// Fields may be added, so name the ones that you set.
type Config struct {
	// Divisor sets the tick rate: 2 to 65536, and 0 means 65536. Its period is the
	// game's design frame, the step that methods with a fixed one give at any divisor.
	Divisor int
	// Pacing and Clock name the pacing method and the clock it reads, such as [PacingElapsed] and [ClockPIT].
	Pacing string
	Clock  string
	// Machine is "xt", "286", "386", "486" or "pentium", and MHz a CPU clock other than its own.
	Machine string
	MHz     float64
	// BIOSClock is "kept", or one of the classic mistakes: "fast" or "stopped".
	BIOSClock string
	// Start is the time of day at power-on, and Seed the seed of [PC.Rand].
	// A window takes the host's time and a new seed where these are 0.
	Start time.Duration
	Seed  uint64
	// Revision is stored in recordings. Change it when the game would play the same input differently.
	Revision string
	// Video is "vga", or for a DOS program "cga".
	Video string
	// Sound is the sound card: "speaker" for none, "adlib", or "sb" for a Sound Blaster, which all but the XT have.
	Sound string

	// Locked fixes the machine, divisor and pacing, for a game that is finished.
	// The window then has no keys or flags that change them, and reads no retro.toml.
	Locked bool
	// Bare takes away the window's hints, its control bar, and all its keys but
	// Alt+Enter for the full screen. The game then gets the function keys.
	Bare bool
	// Rewindable lets the player rewind in the window, which calls the game again with the same input
	// while the first call waits. Set it if all the game's state is local to that call, and it uses
	// nothing outside the PC, such as files or the host's clock. A DOS program needs no such promise.
	Rewindable bool
}

// Revision returns that of the Config that the game was started with, so that one function can play several.
func (pc *PC) Revision() string { return pc.guest().Revision }
