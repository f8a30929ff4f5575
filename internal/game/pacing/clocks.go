package pacing

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/runtime/pacing"
)

// A Clock is something that a game can read the time from.
type Clock struct {
	Name  ClockName
	About string

	read func(*Pacer) pacing.Reading
	// wait returns when the clock may have moved. The caller has no use for a move of less than need.
	wait func(p *Pacer, need time.Duration)
	step func(PC) time.Duration // the usual time between its moves
	wrap time.Duration          // where it starts again from 0, if it does
}

// The clocks. The Macintosh and Windows ones are modelled from emulated time.
const (
	Game               ClockName = "game"
	BIOS               ClockName = "bios"
	DOS                ClockName = "dos"
	PIT                ClockName = "pit"
	Mac                ClockName = "mac"
	GetTickCount       ClockName = "gettickcount"
	TimeGetTime        ClockName = "timegettime"
	TimeGetTimeDefault ClockName = "timegettime-default"
	GetLocalTime       ClockName = "getlocaltime"
	RTC                ClockName = "rtc"
)

// UptimeWrap is where a 32-bit count of milliseconds starts again from 0: 49.7 days.
const UptimeWrap = 1 << 32 * time.Millisecond

const (
	day      = 24 * time.Hour
	readCost = 4 // instructions to fetch and compare a clock
)

var (
	standardTick = clock.Rate{Pulses: clock.PIT.Pulses, Per: clock.PIT.Per * time.Duration(clock.DefaultDivisor)}
	macTick      = clock.Rate{Pulses: 6015, Per: 100 * time.Second}
	rtcTick      = clock.Rate{Pulses: 1024, Per: time.Second}
	millisecond  = clock.Rate{Pulses: 1, Per: time.Millisecond}
	fiveMS       = clock.Rate{Pulses: 1, Per: 5 * time.Millisecond}
)

var clocks = []Clock{
	{Game, "the variable that INT 8 adds one to", readGame, halt, tickPeriod, 0},
	{BIOS, "the BIOS tick count at 40:6C", readBIOS, halt, PC.BIOSPeriod, standardTick.Time(int64(bios.TicksPerDay))},
	{DOS, "the time of day, in hundredths that step by 5 or 6", readDOS, halt, PC.BIOSPeriod, day},
	{PIT, "ticks plus the timer's latched count: 838 ns, Windows' high-resolution timer", readPIT, sleepFor, steady(clock.PIT.Time(1)), 0},
	modelled(Mac, "the Macintosh Toolbox's 60.15 Hz ticks", macTick, readMac, 0),
	modelled(GetTickCount, "Windows: 32-bit ms in 55 ms steps", standardTick, readUptime(standardTick), UptimeWrap),
	modelled(TimeGetTime, "Windows: 32-bit ms in 1 ms steps, after timeBeginPeriod(1)", millisecond, readUptime(millisecond), UptimeWrap),
	modelled(TimeGetTimeDefault, "Windows: 32-bit ms in 5 ms steps", fiveMS, readUptime(fiveMS), UptimeWrap),
	modelled(GetLocalTime, "Windows: ms since midnight", millisecond, readLocalTime, day),
	{RTC, "the battery clock's 1,024 interrupts a second, counted on IRQ 8; not on the XT", readRTC, halt, steady(rtcTick.Time(1)), 0},
}

// modelled describes a clock that moves at a steady rate with no interrupt of its own, so waiting on it takes a timed sleep.
func modelled(name ClockName, about string, rate clock.Rate, read func(*Pacer) pacing.Reading, wrap time.Duration) Clock {
	wait := func(p *Pacer, _ time.Duration) { p.pc.Sleep(rate.Time(rate.Count(p.pc.Now()) + 1)) }
	return Clock{name, about + " (modelled)", read, wait, steady(rate.Time(1)), wrap}
}

func halt(p *Pacer, _ time.Duration) { p.pc.Halt() }

func sleepFor(p *Pacer, need time.Duration) { p.pc.Sleep(p.pc.Now() + need) }

func tickPeriod(pc PC) time.Duration { return pc.Divisor().Period() }

func steady(step time.Duration) func(PC) time.Duration {
	return func(PC) time.Duration { return step }
}

func readGame(p *Pacer) pacing.Reading {
	ticks, pulses := p.pc.GameClock()
	return pacing.Reading{Moves: ticks, Time: clock.PIT.Time(pulses)}
}

func readBIOS(p *Pacer) pacing.Reading {
	ticks := int64(p.pc.BIOSTicks())
	return pacing.Reading{Moves: ticks, Time: standardTick.Time(ticks)}
}

func readDOS(p *Pacer) pacing.Reading {
	ticks := p.pc.BIOSTicks()
	return pacing.Reading{Moves: int64(ticks), Time: ticks.TimeOfDay()}
}

func readPIT(p *Pacer) pacing.Reading {
	pulses := p.pc.Reloaded()
	p.pc.Out(0x43, 0x00) // latch counter 0
	low, high := p.pc.In(0x40), p.pc.In(0x40)
	gone := uint16(p.pc.Reload()) - (uint16(high)<<8 | uint16(low))
	// A lost tick or a new divisor would turn the clock back, so it waits instead.
	p.latest = max(p.latest, pulses+min(int64(gone), int64(p.pc.Reload())))
	return pacing.Reading{Moves: p.latest, Time: clock.PIT.Time(p.latest)}
}

func readRTC(p *Pacer) pacing.Reading {
	ticks := p.pc.RTCTicks()
	return pacing.Reading{Moves: ticks, Time: rtcTick.Time(ticks)}
}

func readMac(p *Pacer) pacing.Reading {
	ticks := macTick.Count(p.pc.Now())
	return pacing.Reading{Moves: ticks, Time: macTick.Time(ticks)}
}

func readUptime(rate clock.Rate) func(*Pacer) pacing.Reading {
	return func(p *Pacer) pacing.Reading {
		moves := rate.Count(p.pc.Now())
		return pacing.Reading{Moves: moves, Time: (p.params.Uptime + rate.Time(moves)).Truncate(time.Millisecond) % UptimeWrap}
	}
}

func readLocalTime(p *Pacer) pacing.Reading {
	t := (p.params.TimeOfDay + p.pc.Now()) % day
	return pacing.Reading{Moves: t.Milliseconds(), Time: t.Truncate(time.Millisecond)}
}
