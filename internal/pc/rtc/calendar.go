package rtc

import "time"

const (
	secondsInDay = 24 * 60 * 60
	afternoon    = 0x80 // in an hour, on the 12-hour clock
	anyValue     = 0xC0 // an alarm register from here up matches all
)

// New returns a chip that has been running at the given time, as a PC's BIOS
// leaves it: 24 hours in BCD, 1,024 periodic flags a second, and no interrupts.
func New(now time.Time) Chip {
	var c Chip
	c.memory[A], c.memory[B] = dividerRuns|6, hours24
	c.phase = Cycles(now.Nanosecond()) * Second / Cycles(time.Second)
	c.SetTime(now.Hour(), now.Minute(), now.Second())
	c.SetDate(now.Date())
	return c
}

// TimeOfDay returns the time that the registers hold.
func (c *Chip) TimeOfDay() time.Duration { return time.Duration(c.secondOfDay()) * time.Second }

// SetTime writes the time's registers in the format in force. The moment at which the seconds turn stays.
func (c *Chip) SetTime(hour, minute, second int) {
	c.memory[Hours], c.memory[Minutes], c.memory[Seconds] = c.encodeHour(hour), c.encode(minute), c.encode(second)
}

// SetDate does the same for the date, with its weekday and century.
func (c *Chip) SetDate(year int, month time.Month, day int) {
	c.setDay(year, month, day)
	c.memory[Weekday] = byte(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Weekday()) + 1
	c.memory[Century] = bcd(year / 100)
}

func (c *Chip) setDay(year int, month time.Month, day int) {
	c.memory[Year], c.memory[Month], c.memory[Day] = c.encode(year%100), c.encode(int(month)), c.encode(day)
}

func bcd(n int) byte { return byte(n/10<<4 | n%10) }

func (c *Chip) encode(n int) byte {
	if c.memory[B]&binary != 0 {
		return byte(n)
	}
	return bcd(n)
}

func (c *Chip) decode(v byte) int {
	if c.memory[B]&binary != 0 {
		return int(v)
	}
	return int(v>>4)*10 + int(v&0x0F)
}

func (c *Chip) encodeHour(hour int) byte {
	if c.memory[B]&hours24 != 0 {
		return c.encode(hour)
	}
	return c.encode((hour+11)%12+1) | byte(hour/12)*afternoon
}

func (c *Chip) decodeHour(v byte) int {
	if c.memory[B]&hours24 != 0 {
		return c.decode(v)
	}
	return c.decode(v&^afternoon)%12 + 12*int(v/afternoon)
}

func (c *Chip) secondOfDay() int {
	return 3600*c.decodeHour(c.memory[Hours]) + 60*c.decode(c.memory[Minutes]) + c.decode(c.memory[Seconds])
}

// addSeconds carries values that are out of range, about which the data sheet says nothing.
func (c *Chip) addSeconds(n int64) {
	n += int64(c.secondOfDay())
	second, days := int(n%secondsInDay), int(n/secondsInDay)
	c.SetTime(second/3600, second/60%60, second%60)
	if days == 0 {
		return
	}
	// The chip takes every fourth year for a leap year, as 2000 to 2099 have it,
	// and leaves the century alone.
	const daysInCentury = 36525
	first := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	today := first.AddDate(c.decode(c.memory[Year])%100, c.decode(c.memory[Month])-1, c.decode(c.memory[Day])-1)
	since := int((today.Unix() - first.Unix()) / secondsInDay)
	c.setDay(first.AddDate(0, 0, (since+days+daysInCentury)%daysInCentury).Date())
	c.memory[Weekday] = byte((int(c.memory[Weekday])+6+days)%7 + 1)
}

// secondsToAlarm counts the updates up to the next one that matches the alarm.
func (c *Chip) secondsToAlarm() (seconds int, ok bool) {
	hour, minute, second := c.memory[AlarmHours], c.memory[AlarmMinutes], c.memory[AlarmSeconds]
	fields := [...]struct {
		stored              byte
		want, unit, modulus int
	}{{hour, c.decodeHour(hour), 3600, 24}, {minute, c.decode(minute), 60, 60}, {second, c.decode(second), 1, 60}}
	for _, f := range fields {
		exact := c.encode(f.want)
		if f.modulus == 24 {
			exact = c.encodeHour(f.want)
		}
		if f.stored < anyValue && (f.want >= f.modulus || exact != f.stored) {
			return 0, false
		}
	}
	now := c.secondOfDay()
	t := now + 1
	for i := 0; i < len(fields); i++ {
		f := fields[i]
		if ahead := (f.want - t/f.unit%f.modulus + f.modulus) % f.modulus; f.stored < anyValue && ahead != 0 {
			t, i = t-t%f.unit+ahead*f.unit, -1 // which may carry into a field that had matched
		}
	}
	return t - now, true
}
