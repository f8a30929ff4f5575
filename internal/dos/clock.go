package dos

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/rtc"
)

var (
	biosTicks    = at(0, bios.TicksAddress)
	biosMidnight = plus(biosTicks, 4)
)

const hundredth = 10 * time.Millisecond

// timeOfDay reads the BIOS's count, and turns the date over if midnight has passed.
// The flag is cleared by whoever reads it, so a program that calls INT 1Ah first costs DOS that day.
func (k *kernel) timeOfDay() time.Duration {
	if k.byte(biosMidnight) != 0 {
		k.setByte(biosMidnight, 0)
		k.date = k.date.AddDate(0, 0, 1)
	}
	return bios.Ticks(k.long(biosTicks)).TimeOfDay()
}

func (k *kernel) getTime() {
	t := k.timeOfDay()
	k.r.CX = pair(byte(t/time.Hour), byte(t/time.Minute%60))
	k.r.DX = pair(byte(t/time.Second%60), byte(t/hundredth%100))
}

func (k *kernel) setTime() {
	h, m, s, hundredths := high(k.r.CX), byte(k.r.CX), high(k.r.DX), byte(k.r.DX)
	if h > 23 || m > 59 || s > 59 || hundredths > 99 {
		k.setAL(0xFF)
		return
	}
	k.setClock(h, m, s, hundredths)
	k.setAL(0)
}

// setClock sets the tick count, and the battery clock too, as DOS has since 3.3.
func (k *kernel) setClock(h, m, s, hundredths byte) {
	k.timeOfDay()
	t := time.Duration(h)*time.Hour + time.Duration(m)*time.Minute + time.Duration(s)*time.Second + time.Duration(hundredths)*hundredth
	// The day's last hundredths come to the count that never wraps.
	k.setLong(biosTicks, uint32(min(bios.TicksAt(t), bios.TicksPerDay-1)))
	k.board.SetRTC(func(chip *rtc.Chip) { chip.SetTime(int(h%24), int(m%60), int(s%60)) })
}

func (k *kernel) getDate() {
	k.timeOfDay()
	year, month, day := k.date.Date()
	k.r.CX, k.r.DX = uint16(year), pair(byte(month), byte(day))
	k.setAL(byte(k.date.Weekday()))
}

const firstYear, lastYear = 1980, 2099

func (k *kernel) setDate() {
	year, month, day := int(k.r.CX), time.Month(high(k.r.DX)), int(byte(k.r.DX))
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || date.Month() != month || date.Day() != day {
		k.setAL(0xFF)
		return
	}
	k.setDay(date)
	k.setAL(0)
}

func (k *kernel) setDay(date time.Time) {
	k.timeOfDay()
	k.date = date
	k.board.SetRTC(func(chip *rtc.Chip) { chip.SetDate(date.Date()) })
}

var firstDay = time.Date(firstYear, time.January, 1, 0, 0, 0, 0, time.UTC)

// readClockDevice gives CLOCK$'s record: days since 1980, minutes, hours, hundredths and seconds.
func (k *kernel) readClockDevice() []byte {
	t := k.timeOfDay()
	days := uint16(k.date.Sub(firstDay) / (24 * time.Hour))
	return []byte{byte(days), high(days), byte(t / time.Minute % 60), byte(t / time.Hour), byte(t / hundredth % 100), byte(t / time.Second % 60)}
}

func (k *kernel) writeClockDevice(record []byte) {
	if len(record) >= 6 {
		k.setDay(firstDay.AddDate(0, 0, int(pair(record[1], record[0]))))
		k.setClock(record[3], record[2], record[5], record[4])
	}
}

// stamp returns the present as a directory holds it.
func (k *kernel) stamp() drive.Stamp {
	t := k.timeOfDay()
	year, month, day := k.date.Date()
	return drive.Stamp{
		Date: uint16(year-firstYear)<<9 | uint16(month)<<5 | uint16(day),
		Time: uint16(t/time.Hour)<<11 | uint16(t/time.Minute%60)<<5 | uint16(t/time.Second%60/2),
	}
}
