package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/rtc"
)

const irqRTC IRQ = 8

// batteryClock is the AT's MC146818, behind an index at port 70h and data at 71h.
// The chip catches up only when it is touched or its event is due.
type batteryClock struct {
	chip    rtc.Chip
	index   rtc.Register
	crystal clock.Rate
	done    rtc.Cycles
	due     time.Duration // its next interrupt, or the change that a program is polling for
}

func newBatteryClock() Device {
	return &batteryClock{crystal: clock.Rate{Pulses: int64(rtc.Second), Per: time.Second}, due: clock.Never}
}

// start sets the time, and stores the set-up of an AT with one 1.44 MB drive and 640 KiB.
func (c *batteryClock) start(now time.Time) {
	const floppies, equipment, memoryKB, checksum = 0x10, 0x14, 0x15, 0x2E
	c.chip = rtc.New(now)
	setup := [checksum + 2]byte{floppies: 0x40, equipment: 0x01, memoryKB: 640 & 0xFF, 640 >> 8}
	for r := rtc.Register(floppies); int(r) < len(setup); r++ {
		if c.chip.Write(r, setup[r]); r < checksum {
			setup[checksum+1] += setup[r] // the sum is below 256
		}
	}
}

func (c *batteryClock) Decodes(port uint16) bool { return port&^1 == 0x70 }

func (c *batteryClock) In(b *Board, port uint16) (byte, Reading) {
	if port == 0x70 {
		return floating, Steady // the index cannot be read
	}
	c.advance(b.Now())
	v := c.chip.Read(c.index)
	c.changed(b)
	if c.index == rtc.C && v != 0 {
		return v, Changing
	}
	c.due = min(c.due, c.timeAfter(c.chip.UntilChange(c.index)))
	return v, Steady
}

func (c *batteryClock) Out(b *Board, port uint16, v byte) bool {
	if port == 0x70 {
		c.index = rtc.Register(v & 0x7F) // the top bit masks the NMI, which nothing here raises
		b.onlySelected(byte(c.index))
		return true
	}
	c.advance(b.Now())
	c.chip.Write(c.index, v)
	c.changed(b)
	return true
}

func (c *batteryClock) Copy() Device { return new(*c) }

func (c *batteryClock) NextEvent() time.Duration { return c.due }

func (c *batteryClock) CatchUp(b *Board, now time.Duration) {
	if now >= c.due {
		c.advance(now)
		c.due = clock.Never
		c.changed(b)
	}
}

func (c *batteryClock) advance(now time.Duration) {
	to := rtc.Cycles(c.crystal.Count(now))
	c.chip.Advance(to - c.done)
	c.done = to
}

func (c *batteryClock) changed(b *Board) {
	b.setIRQ(irqRTC, c.chip.IRQ())
	c.due = min(c.due, c.timeAfter(c.chip.UntilIRQ()))
}

func (c *batteryClock) timeAfter(n rtc.Cycles) time.Duration {
	if n == rtc.Never {
		return clock.Never
	}
	return c.crystal.Time(int64(c.done + n))
}

// RTC returns a copy of the battery clock as it is now, and whether the machine has one.
func (b *Board) RTC() (chip rtc.Chip, fitted bool) {
	c := *Find[*batteryClock](b)
	c.advance(b.Now())
	return c.chip, b.hasRTC
}

// SetRTC lets DOS set the battery clock, if there is one.
func (b *Board) SetRTC(set func(*rtc.Chip)) {
	if c := Find[*batteryClock](b); b.hasRTC {
		c.advance(b.Now())
		set(&c.chip)
		c.changed(b)
		b.devicesChanged()
	}
}

// SetRTCCrystal makes the battery clock run at a rate that none had, from now on, to see what follows it.
func (b *Board) SetRTCCrystal(rate clock.Rate) {
	b.SetRTC(func(*rtc.Chip) {
		c := Find[*batteryClock](b)
		c.crystal, c.done, c.due = rate, rtc.Cycles(rate.Count(b.Now())), clock.Never
	})
}

// HasRTC tells the BIOS to use the chip.
func (f firmware) HasRTC() bool { return f.b.hasRTC }
