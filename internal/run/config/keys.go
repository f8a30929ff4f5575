package config

import (
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
)

// A key is one setting, as the file, the flags and "config show" all know it.
type key struct {
	name    string // section.word
	flag    string
	arg     string // the flag's placeholder in help
	about   string // for help and the template
	example string // TOML, for the template
	choices []string
	field
}

// A field is a key's place in a Config.
type field struct {
	set  func(c *Config, text string) error
	get  func(c Config) string  // the value in force, as both TOML and JSON spell it
	take func(to, from *Config) // nil if a running machine cannot change it
}

const (
	divisorKey = "timer.divisor"
	hzKey      = "timer.hz"
	modelKey   = "machine.model"
	mhzKey     = "machine.mhz"
	videoKey   = "machine.video"
	soundKey   = "machine.sound"
	fpsKey     = "game.fps"
)

// noArg is the arg of a key that is on or off: pflag's help leaves this one out.
const noArg = "bool"

// table lists the keys in the order that they are applied and shown.
var table = slices.Concat(flagged, bindings())

// flagged are the keys that have a flag too.
var flagged = []*key{
	{divisorKey, "divisor", "N", "timer pulses to a tick, 2 to 65536: 65536 or 0 is 18.2 Hz, 19886 is 60 Hz (65536)", "65536", nil,
		plain(divisorOf, ParseDivisor, whole)},
	{hzKey, "hz", "RATE", "ticks a second, in place of a divisor: the nearest divisor is used", "60", nil,
		plain(divisorOf, ParseHz, func(d clock.Divisor) string { return strconv.FormatFloat(d.Hz(), 'f', 4, 64) })},
	{"timer.chip", "chip", "CHIP", "the timer chip, 8253 or 8254 (the machine's own: 8253 on the XT)", "8254", []string{"8253", "8254"},
		plain(func(c *Config) *machine.Chip { return &c.Machine.Chip }, parseChip, whole).shown(chipInUse)},
	{"timer.bios_clock", "bios-clock", "HOW", "how a game treats the BIOS clock: kept, fast or stopped (kept)", `"kept"`,
		[]string{string(guest.Kept), string(guest.Fast), string(guest.Stopped)},
		plain(func(c *Config) *guest.BIOSClock { return &c.Machine.BIOSClock }, ParseBIOSClock, quoted)},

	{modelKey, "machine", "MODEL", "the PC: " + strings.Join(machine.ModelNames(), ", ") + ", your own, or auto (486; auto in a DOS game's window)", `"486"`, append(machine.ModelNames(), Auto),
		field{setModel, func(c Config) string { return quoted(c.Machine.Model.Name) }, takeModel}},
	{mhzKey, "mhz", "MHZ", "the CPU's clock (the machine's own: 4.77, 8, 33, 66 or 100)", "66", nil,
		field{setMHz, func(c Config) string { return showMHz(c.Machine.Model) }, takeModel}},
	{videoKey, "video", "CARD", "the video card, vga or cga; Go games need the VGA (vga)", `"vga"`, []string{"vga", "cga"},
		plain(func(c *Config) *video.Kind { return &c.Machine.Model.Video }, ParseVideo, showVideo).atStartOnly()},
	{soundKey, "sound", "CARD", "the sound card: speaker for none, adlib, or sb for a Sound Blaster (sb; speaker on the XT)", `"sb"`, board.SoundCardNames(),
		plain(func(c *Config) *board.SoundCard { return &c.Machine.Model.Sound }, ParseSound, showSound).atStartOnly()},
	{"machine.start", "start", "HH:MM:SS", "the time of day at power-on (now; midnight when headless)", `"12:00:00"`, nil,
		field{setStart, func(c Config) string { return quoted(c.Machine.Start.Format("15:04:05.999999999")) }, nil}},

	{"game.pacing", "pacing", "METHOD", "the method that paces a game, from \"retro list\" (tick)", `"tick"`, pacing.MethodNames(),
		plain(func(c *Config) *pacing.MethodName { return &c.Machine.Pacing.Method }, ParseMethod, quoted)},
	{"game.clock", "clock", "CLOCK", "the clock that the method reads, from \"retro list\" (the method's own)", `"game"`, pacing.ClockNames(),
		plain(func(c *Config) *pacing.ClockName { return &c.Machine.Pacing.Clock }, ParseClock, quoted).shown(clockInUse)},
	{fpsKey, "fps", "N", "hold a DOS program to this many frames a second, 1 to 1000 (0: no limit)", "25", nil,
		plain(func(c *Config) *board.FrameRate { return &c.Machine.FrameRate }, parseFrameRate, showFrameRate)},
	{"game.seed", "seed", "N", "the seed of a game's random numbers (new each time; 0 when headless)", "1", nil,
		plain(func(c *Config) *uint64 { return &c.Machine.Seed }, parseSeed, whole).atStartOnly()},

	{"video.scale", "scale", "N", "the window's size in multiples of 320x240, up to 16 (0: to suit the monitor)", "3", nil,
		plain(func(c *Config) *int { return &c.Video.Scale }, parseScale, whole).atStartOnly()},
	{"video.fullscreen", "fullscreen", noArg, "fill the monitor", "true", nil,
		toggle(func(c *Config) *bool { return &c.Video.Fullscreen })},
	{"video.crt", "crt", noArg, "show scan lines and a phosphor mask", "true", nil,
		toggle(func(c *Config) *bool { return &c.Video.CRT })},
	{"video.blend", "blend", noArg, "blend frames, to smooth 70 Hz on a 60 Hz display", "true", nil,
		toggle(func(c *Config) *bool { return &c.Video.Blend })},

	{"sound.volume", "volume", "N", "loudness, 0 to 100 (70)", "70", nil,
		plain(func(c *Config) *int { return &c.Sound.Volume }, parseVolume, whole)},
	{"sound.mute", "mute", noArg, "play no sound", "true", nil,
		toggle(func(c *Config) *bool { return &c.Sound.Mute })},
}

func (k *key) section() string { return k.name[:strings.IndexByte(k.name, '.')] }

// emulated reports whether the key can change what happens on the board.
func (k *key) emulated() bool { return k.section() != "video" && k.section() != "sound" }

func (k *key) word() string { return k.name[strings.IndexByte(k.name, '.')+1:] }

// slot names what the key sets. A rate is one more way to give the divisor.
func (k *key) slot() string {
	if k.name == hzKey {
		return divisorKey
	}
	return k.name
}

// plain makes the field for a key that has a variable to itself.
func plain[T any](at func(*Config) *T, parse func(string) (T, error), show func(T) string) field {
	return field{
		set: func(c *Config, text string) error {
			v, err := parse(text)
			if err == nil {
				*at(c) = v
			}
			return err
		},
		get:  func(c Config) string { return show(*at(&c)) },
		take: func(to, from *Config) { *at(to) = *at(from) },
	}
}

func toggle(at func(*Config) *bool) field { return plain(at, parseToggle, strconv.FormatBool) }

func (f field) shown(get func(Config) string) field { return field{f.set, get, f.take} }

func (f field) atStartOnly() field { return field{f.set, f.get, nil} }

func whole[T ~int | ~uint64](n T) string { return strconv.FormatUint(uint64(n), 10) }

func quoted[T ~string](s T) string { return strconv.Quote(string(s)) }

func divisorOf(c *Config) *clock.Divisor { return &c.Machine.Divisor }

func chipInUse(c Config) string {
	switch {
	case c.Machine.Chip != 0:
		return whole(c.Machine.Chip)
	case c.Machine.Model.AT:
		return "8254"
	}
	return "8253"
}

func clockInUse(c Config) string { return quoted(c.Machine.Pacing.ClockInUse()) }

// setModel leaves the work to resolve and Over, since the name may be of a machine that the file defines.
func setModel(*Config, string) error { return nil }

func setMHz(c *Config, text string) (err error) {
	model := c.Machine.Model
	if ours, err := machine.FindModel(model.Name); err == nil {
		model = ours.WithCardsOf(model) // scaled once, from its own clock
	}
	c.Machine.Model, err = withMHz(model, text)
	return err
}

func takeModel(to, from *Config) { to.Machine.Model = from.Machine.Model }

func setStart(c *Config, text string) error {
	start, err := parseTimeOfDay(text)
	if err == nil {
		c.Machine = c.Machine.WithTimeOfDay(start)
	}
	return err
}
