package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
)

// ParseDivisor reads a divisor as people type one: 19886, 0x4DAE, 4DAEh, 19,886.
func ParseDivisor(text string) (clock.Divisor, error) {
	n, err := typed.Whole(text)
	switch {
	case err == nil:
		return clock.NewDivisor(n)
	case IsRate(text):
		return 0, fmt.Errorf("divisor %.40q is a rate: give it as hz instead", text)
	}
	return 0, typed.Bad("divisor", text, err, "use 2 to 65536 (65536 gives 18.2 Hz), or give a rate as hz")
}

// IsRate reports whether text ends in a unit of frequency.
func IsRate(text string) bool { return typed.Without(text, "hz", "hertz", "fps") != typed.Tidy(text) }

// ParseRate reads a rate in hertz: 60, 18.2, "60 Hz", 1kHz.
func ParseRate(text string) (float64, error) {
	number, scale := typed.Without(text, "hz", "hertz", "fps"), 1.0
	if thousands := typed.Without(number, "k"); thousands != number {
		number, scale = thousands, 1000
	}
	hz, err := typed.Real(number)
	if err != nil {
		return 0, typed.Bad("rate", text, err, "write one like 60, 18.2 or 1000")
	}
	return hz * scale, nil
}

// ParseHz reads a rate, and returns the divisor that comes nearest to it.
func ParseHz(text string) (clock.Divisor, error) {
	hz, err := ParseRate(text)
	if err != nil {
		return 0, err
	}
	if hz >= 18 { // the BIOS tick is often called 18 Hz
		hz = max(hz, clock.DefaultDivisor.Hz())
	}
	return clock.NearestDivisor(hz)
}

// ParseMHz reads a CPU clock: 4.77, "33 MHz", 1GHz.
func ParseMHz(text string) (float64, error) {
	number, scale := typed.Without(text, "mhz"), 1.0
	if giga := typed.Without(number, "ghz"); giga != number {
		number, scale = giga, 1000
	}
	mhz, err := typed.Real(number)
	if err != nil {
		return 0, typed.Bad("CPU clock", text, err, "write one in MHz, like 4.77 or 33")
	}
	_, err = run.Defaults().Model.WithMHz(mhz * scale)
	return mhz * scale, err
}

func ParseVideo(text string) (video.Kind, error) { return video.ParseKind(typed.Tidy(text)) }

// ParseSound reads the name of a sound card, short or in full.
func ParseSound(text string) (board.SoundCard, error) {
	switch name := squash(text); name {
	case "none", "pcspeaker":
		return board.SpeakerOnly, nil
	case "soundblaster", "sb2":
		return board.SoundBlaster, nil
	case "speaker", "adlib", "sb":
		return board.ParseSoundCard(name)
	case "off", "false", "no", "0":
		return "", fmt.Errorf("%.40q is no sound card: use speaker, adlib or sb, or for silence set mute", text)
	}
	return board.ParseSoundCard(text)
}

func showSound(card board.SoundCard) string { return quoted(card.String()) }

func showVideo(card video.Kind) string { return quoted(card.String()) }

func parseChip(text string) (machine.Chip, error) {
	switch typed.Without(strings.TrimLeft(typed.Tidy(text), "intel "), ".0") {
	case "8253":
		return 8253, nil
	case "8254":
		return 8254, nil
	}
	return 0, fmt.Errorf("unknown timer chip %.40q: use 8253 or 8254", text)
}

// spelling returns the name that text spells, whatever its case and whatever joins
// its words. If there is none it returns the text, for an error to quote.
func spelling(text string, names []string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return squash(name) == squash(text) }); i >= 0 {
		return names[i]
	}
	return text
}

func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, typed.Tidy(name))
}

func ParseBIOSClock(text string) (guest.BIOSClock, error) {
	c := guest.BIOSClock(typed.Tidy(text))
	return c, c.Check()
}

func ParseMethod(text string) (pacing.MethodName, error) {
	name, err := ParseName("pacing method", text, pacing.MethodNames())
	return pacing.MethodName(name), err
}

// ParseName reads one of some names, however it is spelt. What says what they name.
func ParseName(what, text string, names []string) (string, error) {
	name := spelling(text, names)
	if !slices.Contains(names, name) {
		return name, suggest.Unknown(what, name, names)
	}
	return name, nil
}

// ParseClock reads a clock's name. An empty one means the method's own.
func ParseClock(text string) (pacing.ClockName, error) {
	name := pacing.ClockName(spelling(text, pacing.ClockNames()))
	return name, pacing.Choice{Method: pacing.Tick, Clock: name}.Check()
}

func parseSeed(text string) (uint64, error) {
	if seed, err := strconv.ParseUint(typed.Tidy(text), 10, 64); err == nil {
		return seed, nil
	}
	seed, err := typed.Between("seed", text, 0, math.MaxInt, "use a whole number from 0 up")
	return uint64(seed), err
}

func parseScale(text string) (int, error) {
	return typed.Between("scale", text, 0, 16, "use 1 to 16, or 0 to suit the monitor", "x")
}

func parseVolume(text string) (int, error) {
	if typed.Tidy(text) == "1.0" { // full volume, in many programs
		return 0, errors.New("volume 1.0 could mean 1 or 100: use a whole number from 0 to 100")
	}
	return typed.Between("volume", text, 0, 100, "use 0 to 100", "%")
}

func parseToggle(text string) (bool, error) {
	switch typed.Tidy(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%.40q is neither on nor off: use true or false", text)
}

func parseTimeOfDay(text string) (time.Duration, error) {
	clockFace := strings.ReplaceAll(typed.Tidy(text), " ", "")
	switch clockFace {
	case "now":
		return timeOfDay(time.Now()), nil
	case "midnight":
		return 0, nil
	case "noon":
		return 12 * time.Hour, nil
	}
	for _, layout := range []string{"15:04:05", "15:04", "3:04:05pm", "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, clockFace); err == nil {
			return timeOfDay(t), nil
		}
	}
	return 0, fmt.Errorf("start %.40q is not a time of day: use HH:MM:SS, from 00:00:00 to 23:59:59", text)
}
