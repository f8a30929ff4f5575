package bios

import (
	"math"
	"time"

	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/rtc"
)

// The services that stand on the AT's MC146818. A Machine that does not say that
// it has the chip gets the time and the timed wait from Machine.Now (time.go).

func (b *BIOS) hasRTC() bool {
	m, ok := b.m.(interface{ HasRTC() bool })
	return ok && m.HasRTC()
}

// The event wait's part of the data area.
const (
	bdaWaitFlag  = bda + 0x98 // a far pointer to the byte that is told
	bdaWaitCount = bda + 0x9C // microseconds
	bdaWaitState = bda + 0xA0

	waitActive, waitPosted = 0x01, 0x80
	// periodicMicros is what the BIOS takes each of the 1,024 interrupts a second for.
	periodicMicros = 976
)

const portRTC = 0x70

func (b *BIOS) cmos(r rtc.Register) byte { return b.indexed(portRTC, byte(r)) }

func (b *BIOS) setCMOS(r rtc.Register, v byte) { b.setIndexed(portRTC, byte(r), v) }

func (b *BIOS) cmosPair(high, low rtc.Register) uint16 { return pair(b.cmos(high), b.cmos(low)) }

func (b *BIOS) setCMOSPair(highAt, lowAt rtc.Register, v uint16) {
	b.setCMOS(highAt, high(v))
	b.setCMOS(lowAt, byte(v))
}

// setRTCInterrupt turns one of the chip's interrupts on or off.
func (b *BIOS) setRTCInterrupt(which byte, on bool) {
	control := b.cmos(rtc.B)
	if on && control&(rtc.Periodic|rtc.Alarm|rtc.Update) == 0 {
		b.cmos(rtc.C) // an old flag would interrupt at once
	}
	if b.setCMOS(rtc.B, withBits(control, which, on)); on {
		b.m.Out(portSecondPIC+1, b.m.In(portSecondPIC+1)&^1)
		b.m.Out(portPIC+1, b.m.In(portPIC+1)&^cascadeIRQ) // IBM's BIOS hangs if a program has masked this
	}
}

// rtcService is INT 1Ah from function 2 on. It reports whether the call was good.
func (b *BIOS) rtcService(r *Registers) bool {
	const daylight, hours24 = 0x01, 0x02
	switch function := high(r.AX); function {
	case 2:
		r.CX, r.DX = b.cmosPair(rtc.Hours, rtc.Minutes), b.cmosPair(rtc.Seconds, rtc.B)&(0xFF00|daylight)
	case 3:
		b.setCMOSPair(rtc.Hours, rtc.Minutes, r.CX)
		b.setCMOS(rtc.Seconds, high(r.DX))
		b.setCMOS(rtc.B, b.cmos(rtc.B)&(rtc.Periodic|rtc.Alarm)|hours24|byte(r.DX)&daylight)
	case 4:
		if year := b.cmosPair(rtc.Century, rtc.Year); year >= 0x1900 && year < 0x1980 {
			b.setCMOS(rtc.Century, 0x20) // the chip does not, so late BIOSes did
		}
		r.CX, r.DX = b.cmosPair(rtc.Century, rtc.Year), b.cmosPair(rtc.Month, rtc.Day)
	case 5:
		b.setCMOSPair(rtc.Century, rtc.Year, r.CX)
		b.setCMOSPair(rtc.Month, rtc.Day, r.DX)
	case 6:
		if b.cmos(rtc.B)&rtc.Alarm != 0 {
			return false
		}
		b.setCMOSPair(rtc.AlarmHours, rtc.AlarmMinutes, r.CX)
		b.setCMOS(rtc.AlarmSeconds, high(r.DX))
		b.setRTCInterrupt(rtc.Alarm, true)
	case 7:
		b.setRTCInterrupt(rtc.Alarm, false)
	default:
		b.m.Ignore(0x1A, function)
		return false
	}
	return true
}

// startEventWait has a byte told after CX:DX microseconds. There is only one wait, so it can fail.
func (b *BIOS) startEventWait(r *Registers, segment, offset uint16) bool {
	if b.m.Read(bdaWaitState)&waitActive != 0 {
		return false
	}
	b.m.Write(bdaWaitState, waitActive)
	b.setWord(bdaWaitFlag, offset)
	b.setWord(bdaWaitFlag+2, segment)
	b.setWord(bdaWaitCount, r.DX)
	b.setWord(bdaWaitCount+2, r.CX)
	b.setRTCInterrupt(rtc.Periodic, true)
	return true
}

func (b *BIOS) endEventWait() {
	b.setRTCInterrupt(rtc.Periodic, false)
	b.m.Write(bdaWaitState, 0)
}

// continueEventWait is INT 15h/86h between two interrupts. It reports whether to go on.
func (b *BIOS) continueEventWait() bool {
	if b.m.Read(bdaWaitState)&waitActive == 0 {
		b.m.Write(bdaWaitState, 0)
		return false
	}
	b.m.Doze(time.Duration(math.MaxInt64))
	return true
}

// addRTC assembles INT 70h, which is IRQ 8.
func (a *romImage) addRTC() {
	a.begin(0x70)
	a.emit(opcode.PushAX)
	a.leaf((*BIOS).rtcInterrupt)
	a.emit(opcode.JNC, 2, opcode.INT, 0x4A, opcode.CLI)
	a.emit(opcode.MovAL, 0x20, opcode.OutAL, portSecondPIC, opcode.OutAL, portPIC, opcode.PopAX, opcode.IRET)
}

// rtcInterrupt counts the wait down, and sets the carry if the alarm is due. It
// assumes the usual rate, so a program that changes that changes the length of waits.
func (b *BIOS) rtcInterrupt(r *Registers) {
	causes := b.cmos(rtc.C) & b.cmos(rtc.B)
	if causes&rtc.Periodic != 0 && b.m.Read(bdaWaitState)&waitActive != 0 {
		left := uint32(b.word(bdaWaitCount+2))<<16 | uint32(b.word(bdaWaitCount))
		b.setWord(bdaWaitCount, uint16(left-periodicMicros))
		if b.setWord(bdaWaitCount+2, uint16((left-periodicMicros)>>16)); left < periodicMicros {
			b.endEventWait()
			flag := linear(b.word(bdaWaitFlag+2), b.word(bdaWaitFlag))
			b.m.Write(flag, b.m.Read(flag)|waitPosted)
		}
	}
	retry(r, causes&rtc.Alarm != 0)
}
