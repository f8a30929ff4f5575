package bios

import "time"

// Ticks is the BIOS's count of timer interrupts since midnight.
type Ticks uint32

// TicksPerDay is the count at which the BIOS declares midnight. A true day has
// 2.4 ticks more, so the time of day gains 0.13 s a day.
const TicksPerDay Ticks = 0x1800B0

// DOS takes the timer's input as 1,193,180 Hz, which makes this many ticks in this many hundredths.
const (
	dosTicks      = 59659
	dosHundredths = 327680
	hundredth     = 10 * time.Millisecond
)

// TimeOfDay returns the time that DOS reports for the count. It is in whole
// hundredths of a second, rounded down, and so steps by 5 or 6 of them.
func (t Ticks) TimeOfDay() time.Duration {
	return time.Duration(int64(t)*dosHundredths/dosTicks) * hundredth
}

// TicksAt returns the count that DOS sets for a time of day. This rounds down
// too, so a time that is set and read back can be 6 hundredths early.
func TicksAt(timeOfDay time.Duration) Ticks {
	return Ticks(int64(timeOfDay/hundredth) * dosTicks / dosHundredths)
}

// Midnights returns how often the tick has wrapped the count. Programs cannot
// see this; it lets an emulator tell how far the clock has run in all.
func (b *BIOS) Midnights() int { return b.days }

func sinceMidnight(t time.Time) time.Duration {
	h, m, s := t.Clock()
	return time.Duration(h*3600+m*60+s)*time.Second + time.Duration(t.Nanosecond())
}

func (b *BIOS) ticks() Ticks { return Ticks(b.word(TicksAddress+2))<<16 | Ticks(b.word(TicksAddress)) }

func (b *BIOS) setTicks(t Ticks) {
	b.setWord(TicksAddress, uint16(t))
	b.setWord(TicksAddress+2, uint16(t>>16))
}

// tick is the body of INT 8.
func (b *BIOS) tick(*Registers) {
	t := b.ticks() + 1
	// The test is for equality, so a count set above the limit never wraps. The flag
	// is stored, not added to, so a PC left alone over two midnights loses a day.
	// Programs can see both; do not repair them.
	if t == TicksPerDay {
		t = 0
		b.m.Write(bdaMidnight, 1)
		b.days++
	}
	b.setTicks(t)
	// Programs borrow the floppy motor's countdown as a timer. It wraps past zero.
	left := b.m.Read(bdaMotor) - 1
	b.m.Write(bdaMotor, left)
	if left == 0 {
		b.setBits(bdaMotorsOn, 0x0F, false)
	}
}

// timeService is INT 1Ah.
func (b *BIOS) timeService(r *Registers) {
	switch function := high(r.AX); {
	case function == 0:
		t := b.ticks()
		r.AX, r.CX, r.DX = uint16(b.m.Read(bdaMidnight)), uint16(t>>16), uint16(t)
		b.m.Write(bdaMidnight, 0)
	case function == 1:
		b.setTicks(Ticks(r.CX)<<16 | Ticks(r.DX))
		b.m.Write(bdaMidnight, 0)
	case b.hasRTC():
		b.answer(r, flagCarry, !b.rtcService(r))
	case function == 2 && b.config.AT:
		h, m, s := b.batteryClock().Clock()
		r.CX, r.DX = pair(bcd(h), bcd(m)), pair(bcd(s), 0)
		b.answer(r, flagCarry, false)
	case function == 4 && b.config.AT:
		y, m, d := b.batteryClock().Date()
		r.CX, r.DX = pair(bcd(y/100), bcd(y%100)), pair(bcd(int(m)), bcd(d))
		b.answer(r, flagCarry, false)
	case function == 3 && b.config.AT:
		y, m, d := b.batteryClock().Date()
		b.setBatteryClock(y, m, d, fromBCD(high(r.CX)), fromBCD(byte(r.CX)), fromBCD(high(r.DX)))
		b.answer(r, flagCarry, false)
	case function == 5 && b.config.AT:
		h, m, s := b.batteryClock().Clock()
		b.setBatteryClock(100*fromBCD(high(r.CX))+fromBCD(byte(r.CX)), time.Month(fromBCD(high(r.DX))), fromBCD(byte(r.DX)), h, m, s)
		b.answer(r, flagCarry, false)
	default:
		b.m.Ignore(0x1A, function)
		b.answer(r, flagCarry, true)
	}
}

func (b *BIOS) batteryClock() time.Time { return b.config.Start.Add(b.m.Now()) }

// setBatteryClock leaves the tick count alone, and the moment at which the seconds turn.
func (b *BIOS) setBatteryClock(year int, month time.Month, day, hour, minute, second int) {
	was := b.batteryClock()
	b.config.Start = time.Date(year, month, day, hour, minute, second, was.Nanosecond(), was.Location()).Add(-b.m.Now())
}

func bcd(n int) byte { return byte(n/10<<4 | n%10) }

func fromBCD(v byte) int { return int(v>>4)*10 + int(v&0x0F) }
