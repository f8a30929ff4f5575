package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A build is how PCs with one CPU were made.
type build struct {
	buses      []int // the widths that its data bus came in, the usual one first
	waitStates int
	cache      bool
	cycle      clock.Picos // the clocks in a bus cycle with no wait states
	tenths     clock.Picos // the clocks in an ordinary instruction, times ten
}

var builds = map[x86.Model]build{
	x86.I8088:   {[]int{8}, 0, false, 4, 199},
	x86.I8086:   {[]int{16}, 0, false, 4, 140},
	x86.I80286:  {[]int{16}, 1, false, 2, 107},
	x86.I80386:  {[]int{32, 16}, 2, true, 2, 54},
	x86.I80486:  {[]int{32, 16}, 4, true, 2, 28},
	x86.Pentium: {[]int{64, 32}, 0, true, 2, 19},
}

// pentiumWrite is six clocks of a 66 MHz board. Real machines' times in TOPBENCH's memory test allow 76 to 104 ns.
const pentiumWrite = 90 * clock.Nanosecond

func (m Model) withUsualBus(cpu x86.Model) Model {
	usual := builds[cpu]
	m.CPU, m.BusBits, m.WaitStates, m.Cache = cpu, usual.buses[0], usual.waitStates, usual.cache
	m.RAMWrite = 0
	if cpu == x86.Pentium {
		m.RAMWrite = pentiumWrite
	}
	return m
}

// WithCPU returns the model with another CPU, and the bus, wait states and cache that usually went with it.
func (m Model) WithCPU(cpu x86.Model) (Model, error) {
	if cpu == m.CPU {
		return m, nil
	}
	return m.changedTo(m.withUsualBus(cpu))
}

// WithBusBits returns the model with another width of data bus to RAM.
func (m Model) WithBusBits(bits int) (Model, error) {
	changed := m
	changed.BusBits = bits
	return m.changedTo(changed)
}

// WithWaitStates returns the model with slower or faster RAM.
func (m Model) WithWaitStates(n int) (Model, error) {
	changed := m
	changed.WaitStates = n
	return m.changedTo(changed)
}

// WithCache returns a 386 with or without a cache on its board.
func (m Model) WithCache(fitted bool) (Model, error) {
	changed := m
	changed.Cache = fitted
	return m.changedTo(changed)
}

// WithPort returns the model with an ISA bus of another speed, given as the time of a port access.
func (m Model) WithPort(access clock.Picos) (Model, error) {
	const quickest, slowest = 100 * clock.Nanosecond, 10_000 * clock.Nanosecond
	if access < quickest || access > slowest {
		return m, fmt.Errorf("the time of a port access is out of range: use %d to %d ns", quickest/clock.Nanosecond, slowest/clock.Nanosecond)
	}
	m.Port = access
	return m, nil
}

// WithCard returns the model with a video card of another speed.
func (m Model) WithCard(card x86.Card) (Model, error) {
	changed := m
	changed.Card = card
	if err := changed.checkHardware(); err != nil {
		return m, err
	}
	changed.VideoByte = priceWithin(m.VideoByte * clock.Picos(m.Card.Bits) / clock.Picos(card.Bits) * card.Write / m.Card.Write)
	return changed, nil
}

// Doubled returns a machine whose CPU, bus and video card are all twice as fast.
func (m Model) Doubled() Model {
	m.Hz, m.Instruction, m.Port, m.VideoByte = m.Hz*2, m.Instruction/2, m.Port/2, m.VideoByte/2
	m.Card.Read, m.Card.Write, m.RAMWrite = m.Card.Read/2, m.Card.Write/2, m.RAMWrite/2
	return m
}

// changedTo checks a changed model, and moves the price of a Go game's instruction to match.
func (m Model) changedTo(changed Model) (Model, error) {
	if err := changed.checkHardware(); err != nil {
		return m, err
	}
	changed.Instruction = priceWithin(m.Instruction * changed.ordinaryTenths() / m.ordinaryTenths())
	return changed, nil
}

// ordinaryTenths estimates the clocks in an ordinary instruction, times ten.
func (m Model) ordinaryTenths() clock.Picos {
	return builds[m.CPU].tenths + m.busTenths() - m.withUsualBus(m.CPU).busTenths()
}

// busTenths is the part of that for the bus, over which such an instruction moves about
// four bytes. A cache saves the wait states of three.
func (m Model) busTenths() clock.Picos {
	waits := clock.Picos(m.WaitStates) * 40
	if m.Cache {
		waits /= 4
	}
	return (builds[m.CPU].cycle*40 + waits) * 8 / clock.Picos(m.BusBits)
}

// The ranges of a model's parts.
const (
	mostWaitStates              = 15
	quickestCard, slowestCard   = 10 * clock.Nanosecond, 10_000 * clock.Nanosecond
	cheapestPrice, dearestPrice = 100, 1_000_000 * clock.Nanosecond
)

func priceWithin(cost clock.Picos) clock.Picos { return min(max(cost, cheapestPrice), dearestPrice) }

func (m Model) checkHardware() error {
	usual, cpu := builds[m.CPU], m.CPU.Title()
	switch {
	case m.AT && m.CPU < x86.I80286:
		return fmt.Errorf("an AT's board does not take the %s: use 286, 386, 486 or pentium, or start from the xt", cpu)
	case !m.AT && m.CPU > x86.I8086:
		return fmt.Errorf("an XT's board does not take the %s: use 8088 or 8086, or start from the %s", cpu, m.CPU)
	case !slices.Contains(usual.buses, m.BusBits):
		return fmt.Errorf("a bus of %d bits is out of range for the %s: use %s", m.BusBits, cpu, anyOf(usual.buses))
	case m.WaitStates < 0 || m.WaitStates > mostWaitStates:
		return fmt.Errorf("%d wait states is out of range: use 0 to %d", m.WaitStates, mostWaitStates)
	case m.Cache != usual.cache && m.CPU != x86.I80386:
		return fmt.Errorf("only a 386 comes with or without a cache: for the %s use %t", cpu, usual.cache)
	case m.Card.Bits != 8 && !m.AT:
		return fmt.Errorf("a card of %d bits is out of range for an XT's board: use 8", m.Card.Bits)
	case m.Card.Bits != 8 && m.Card.Bits != 16 && m.Card.Bits != 32:
		return fmt.Errorf("a card of %d bits is out of range: use 8, 16 or 32", m.Card.Bits)
	case min(m.Card.Read, m.Card.Write) < quickestCard || max(m.Card.Read, m.Card.Write) > slowestCard:
		return fmt.Errorf("the card's time for an access is out of range: use %d to %d ns", quickestCard/clock.Nanosecond, slowestCard/clock.Nanosecond)
	}
	return nil
}

func anyOf(numbers []int) string {
	var words []string
	for _, n := range slices.Sorted(slices.Values(numbers)) {
		words = append(words, strconv.Itoa(n))
	}
	return strings.Join(words, " or ")
}
