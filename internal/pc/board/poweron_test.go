package board

import (
	"testing"
)

// The values are those that the listing of IBM's PC BIOS of October 1982 leaves,
// but for the AT's, which is recalled.
func TestPowerOnStateIsIBMs(t *testing.T) {
	b := powerOn(t, xt, 0)
	check(t, "port 61h", b.In(0x61), 0x4C)
	check(t, "the 8259's mask", b.In(0x21), 0xBC)
	check(t, "OUT 2", b.In(0x62)&0x20, 0x20)
	timer := b.Timer()
	check(t, "counter 2's count", timer.State(2).Period, 0x533)
	check(t, "the key ring's bounds", [2]uint16{b.Word(0x480), b.Word(0x482)}, [2]uint16{0x1E, 0x3E})
	check(t, "time-outs", [2]uint16{b.Word(0x478), b.Word(0x47C)}, [2]uint16{0x1414, 0x0101})
	check(t, "the disk table", b.Vector(0x1E), Address{0xF000, 0xEFC7})
	check(t, "its code for 512-byte sectors", byte(b.Word(0xFEFC7+3)), 2)
	check(t, "an AT's mask, with the second 8259 let through", powerOn(t, at486, 0).In(0x21), 0xB8)
}

func TestBit1OfPort61hAloneMovesTheSpeaker(t *testing.T) {
	for model := range Models() {
		b := powerOn(t, model, 0)
		speaker := listenTo(b)
		for range 100 {
			b.Out(0x61, b.In(0x61)^2)
		}
		check(t, "moves", len(speaker.times), 100)
	}
}
