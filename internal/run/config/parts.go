package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A part is one thing that a machine of the user's own may have otherwise than its base.
type part struct {
	word string
	set  func(m board.Model, text string) (board.Model, error)
	get  func(board.Model) string // as both TOML and JSON spell it
}

const baseWord = "base"

// parts are in the order that they are fitted: a CPU brings its usual bus and RAM, which the later ones change.
var parts = []part{
	{"mhz", withMHz, showMHz},
	{"cpu", withCPU, func(m board.Model) string { return quoted(m.CPU.String()) }},
	numberPart("bus_bits", "bits", func(m board.Model) int { return m.BusBits }, board.Model.WithBusBits),
	numberPart("wait_states", "", func(m board.Model) int { return m.WaitStates }, board.Model.WithWaitStates),
	{"cache", withCache, func(m board.Model) string { return strconv.FormatBool(m.Cache) }},
	numberPart("port_ns", "ns", func(m board.Model) int { return int(m.Port / clock.Nanosecond) },
		func(m board.Model, n int) (board.Model, error) { return m.WithPort(clock.Picos(n) * clock.Nanosecond) }),
	numberPart("card_bits", "bits", func(m board.Model) int { return m.Card.Bits },
		func(m board.Model, n int) (board.Model, error) {
			return m.WithCard(x86.Card{Bits: n, Read: m.Card.Read, Write: m.Card.Write})
		}),
	cardTime("card_read_ns", func(c *x86.Card) *clock.Picos { return &c.Read }),
	cardTime("card_write_ns", func(c *x86.Card) *clock.Picos { return &c.Write }),
	{"video", withVideo, func(m board.Model) string { return showVideo(m.Video) }},
	{"sound", withSound, func(m board.Model) string { return showSound(m.Sound) }},
}

func partWords() []string {
	words := []string{baseWord}
	for _, p := range parts {
		words = append(words, p.word)
	}
	return words
}

func withMHz(m board.Model, text string) (board.Model, error) {
	mhz, err := ParseMHz(text)
	if err != nil {
		return m, err
	}
	return m.WithMHz(mhz)
}

// numberPart is a part whose value is a whole number, which may be followed by its unit.
func numberPart(word, unit string, get func(board.Model) int, with func(board.Model, int) (board.Model, error)) part {
	set := func(m board.Model, text string) (board.Model, error) {
		n, err := typed.Whole(text, unit)
		if err != nil {
			return m, fmt.Errorf("%s %.40q is not a whole number: write it as in %[1]s = %[3]d", word, text, get(m))
		}
		return with(m, int(min(max(n, math.MinInt32), math.MaxInt32)))
	}
	return part{word, set, func(m board.Model) string { return whole(get(m)) }}
}

func cardTime(word string, field func(*x86.Card) *clock.Picos) part {
	return numberPart(word, "ns", func(m board.Model) int { return int(*field(&m.Card) / clock.Nanosecond) },
		func(m board.Model, n int) (board.Model, error) {
			card := m.Card
			*field(&card) = clock.Picos(n) * clock.Nanosecond
			return m.WithCard(card)
		})
}

// withCPU also takes a CPU's full number, as in 80386 or i486, and the letters that give its bus.
func withCPU(m board.Model, text string) (board.Model, error) {
	name := squash(strings.TrimLeft(strings.TrimPrefix(typed.Tidy(text), "intel"), " i"))
	narrow := strings.HasSuffix(name, "386sx")
	if name = typed.Without(name, "sx", "dx", "dx2"); len(name) == len("80286") {
		name = strings.TrimPrefix(name, "80")
	}
	cpu, err := x86.ParseModel(name)
	if err != nil {
		_, err = x86.ParseModel(text) // to name it as it was typed
		return m, err
	}
	if m, err = m.WithCPU(cpu); err == nil && narrow {
		return m.WithBusBits(16)
	}
	return m, err
}

func withCache(m board.Model, text string) (board.Model, error) {
	fitted, err := parseToggle(text)
	if err != nil {
		return m, err
	}
	return m.WithCache(fitted)
}

func withVideo(m board.Model, text string) (_ board.Model, err error) {
	m.Video, err = ParseVideo(text)
	return m, err
}

func withSound(m board.Model, text string) (_ board.Model, err error) {
	m.Sound, err = ParseSound(text)
	return m, err
}

func showMHz(m board.Model) string { return strconv.FormatFloat(m.Hz.MHz(), 'f', -1, 64) }
