package bios

import "time"

// configurationOffset is where IBM kept the table that INT 15h/C0h points to.
const configurationOffset = 0xE6F5

// configuration says: an AT with a second 8259, a battery clock, and INT 15h/4Fh.
var configuration = []byte{8, 0, 0xFC, 1, 0, 0x70, 0, 0, 0, 0}

// systemService is INT 15h. Its timed waits ignore the divisor, and ticks go on meanwhile.
func (b *BIOS) systemService(r *Registers) {
	const unsupported = 0x86
	retry(r, false)
	function, failed := high(r.AX), false
	switch {
	case function == 0x86 && b.hasRTC():
		if r.CX|r.DX != 0 {
			failed = !b.startEventWait(r, bda>>4, bdaWaitState-bda)
			retry(r, !failed)
		}
	case function == 0x86 && b.config.AT:
		failed = !b.startWait(r)
		retry(r, !failed)
	case function == 0x83 && b.hasRTC() && byte(r.AX) == 0:
		failed = !b.startEventWait(r, r.ES, r.BX)
	case function == 0x83 && b.hasRTC():
		b.endEventWait()
	case function == 0x84 && b.hasGamePort() && r.DX <= readAxes:
		b.readStick(r)
	case function == 0x88 && b.config.AT:
		r.AX = 0 // there is no memory past the first MiB
	case function == 0xC0 && b.config.AT:
		r.AX, r.ES, r.BX = r.AX&0xFF, romSegment, configurationOffset
	case (function == 0x90 || function == 0x91) && b.config.AT: // a device is busy, or done
		r.AX &= 0xFF
	default:
		if function != keyIntercept {
			b.m.Ignore(0x15, function)
		}
		r.AX, failed = pair(unsupported, byte(r.AX)), true
	}
	b.answer(r, flagCarry, failed)
}

// batteryStep is the period of the battery clock's 1024 Hz interrupt, which times the wait.
const batteryStep = time.Second / 1024

// startWait is the timed wait with no chip. There is only one, so a handler cannot start another.
func (b *BIOS) startWait(r *Registers) bool {
	now := b.m.Now()
	if now < b.waitEnd {
		return false
	}
	asked := time.Duration(uint32(r.CX)<<16|uint32(r.DX)) * time.Microsecond
	b.waitEnd = now + (asked+batteryStep-1)/batteryStep*batteryStep
	return true
}

func (b *BIOS) continueWait(r *Registers) {
	if b.hasRTC() {
		retry(r, b.continueEventWait())
		return
	}
	b.m.Doze(b.waitEnd)
	retry(r, b.m.Now() < b.waitEnd)
}
