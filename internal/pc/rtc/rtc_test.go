package rtc

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func at(text string) Chip {
	t, _ := time.Parse(time.DateTime, text)
	return New(t)
}

func (c *Chip) show() string {
	m := c.memory
	return fmt.Sprintf("%02x-%02x-%02x %02x:%02x:%02x day %d", m[Year], m[Month], m[Day], m[Hours], m[Minutes], m[Seconds], m[Weekday])
}

func TestCalendar(t *testing.T) {
	for _, tt := range []struct {
		from    string
		format  byte
		seconds Cycles
		want    string
	}{
		{"1992-02-28 23:59:59", hours24, 1, "92-02-29 00:00:00 day 7"},
		{"1993-02-28 23:59:59", hours24, 1, "93-03-01 00:00:00 day 2"},
		{"1999-12-31 23:59:59", hours24, 1, "00-01-01 00:00:00 day 7"},
		{"1999-12-31 00:00:00", hours24, 60 * secondsInDay, "00-02-29 00:00:00 day 3"},
		{"1994-06-15 11:59:59", 0, 1, "94-06-15 92:00:00 day 4"},
		{"1994-06-15 23:59:59", 0, 1, "94-06-16 12:00:00 day 5"},
		{"1994-06-15 12:59:59", binary, 31, "5e-06-0f 81:00:1e day 4"},
	} {
		when, _ := time.Parse(time.DateTime, tt.from)
		c := New(when)
		c.Write(B, tt.format)
		c.SetTime(when.Clock())
		c.SetDate(when.Date())
		if c.Advance(tt.seconds * Second); c.show() != tt.want {
			t.Errorf("%d s after %s: %s, want %s", tt.seconds, tt.from, c.show(), tt.want)
		}
	}
}

// The rates are the data sheet's, for a time base of 32.768 kHz.
func TestPeriodicRates(t *testing.T) {
	for rate, want := range []int{0, 256, 128, 8192, 4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2} {
		c, got := at("1992-01-01 00:00:00"), 0
		c.Write(A, dividerRuns|byte(rate))
		c.Write(B, Periodic|hours24)
		for range Second {
			if c.Advance(1); c.IRQ() && c.Read(C)&0xC0 == 0xC0 {
				got++
			}
		}
		if got != want {
			t.Errorf("rate %d: %d interrupts in a second, want %d", rate, got, want)
		}
	}
}

func TestUpdateBitAndWhatStopsUpdates(t *testing.T) {
	c, high := at("1992-01-01 00:00:00"), 0
	for range Second {
		if c.Advance(1); c.Read(A)&Updating != 0 {
			high++
		}
	}
	if micros := high * 1e6 / int(Second); micros != 2227 { // 244 + 1984, in whole cycles
		t.Errorf("the update bit is high for %d us", micros)
	}
	c.Write(B, Set|Update|hours24)
	if c.Advance(5 * Second); c.TimeOfDay() != time.Second || c.Read(B)&Update != 0 {
		t.Errorf("under SET the time came to %v, with B at %02X", c.TimeOfDay(), c.Read(B))
	}
	c.Write(B, Update|hours24)
	c.Write(A, 0x76)
	c.Advance(5 * Second)
	c.Read(C)
	if c.Write(A, 0x26); c.UntilIRQ() != Second/2 {
		t.Errorf("the first update comes %d cycles after a reset of the divider", c.UntilIRQ())
	}
}

func TestAlarms(t *testing.T) {
	for alarm, want := range map[[3]byte]Cycles{
		{0x10, 0x30, 0x16}: 1, {0x10, 0x30, 0x15}: secondsInDay, {0xFF, 0xC0, 0xFF}: 1, {0xFF, 0xFF, 0x00}: 45,
		{0xFF, 0x30, 0x10}: 3595, {0x09, 0xFF, 0xFF}: 22*3600 + 29*60 + 45, {0x24, 0, 0}: 0, {0x10, 0x3A, 0}: 0,
	} {
		c := at("1992-01-01 10:30:15")
		c.memory[AlarmHours], c.memory[AlarmMinutes], c.memory[AlarmSeconds] = alarm[0], alarm[1], alarm[2]
		c.Write(B, Alarm|hours24)
		if got := c.UntilIRQ(); want == 0 && got != Never || want != 0 && got != want*Second {
			t.Errorf("alarm %x rings in %d cycles, want %d s", alarm, got, want)
		}
	}
}

func TestOneLongStepIsManyShortOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(146818, 1))
	for range 2000 {
		c := at("1999-12-31 23:58:30")
		for range random.IntN(8) {
			c.Write(Register(random.IntN(int(C))), []byte{byte(random.Uint32()), 0xFF, 0x59, 0x26, 0x72}[random.IntN(5)])
		}
		r, long, short, total := Register(random.IntN(16)), c, c, Cycles(0)
		steady, irq := c.UntilChange(r), c.UntilIRQ()
		for range 30 {
			n := Cycles(random.Int64N(1 << random.IntN(28)))
			short.Advance(n)
			total += n
			before, now := c, short
			if total < steady && before.Read(r) != now.Read(r) || short.IRQ() != (total >= irq) {
				t.Fatalf("%+v: register %d or IRQ was wrongly foretold, at %d", c, r, total)
			}
		}
		if long.Advance(total); long != short {
			t.Fatalf("%+v after %d cycles:\n%+v\n%+v", c, total, long, short)
		}
	}
}
