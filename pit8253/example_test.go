package pit8253_test

import (
	"fmt"

	"github.com/retro/retro/pit8253"
)

// Program counter 0 as a PC's BIOS does, and count the ticks in an hour.
func Example() {
	var timer pit8253.Chip
	timer.Write(0x43, 0x36) // counter 0, low byte then high byte, square wave
	timer.Write(0x40, 0)    // a count of 0 means 65536
	timer.Write(0x40, 0)

	start := timer.Rises(0) // the control word raised OUT too
	timer.Advance(3600 * 105_000_000 / 88)
	fmt.Println(timer.Rises(0)-start, "ticks")
	// Output: 65543 ticks
}

// An emulator can leave the chip alone until its next edge.
func ExampleChip_NextEdge() {
	var timer pit8253.Chip
	timer.Write(0x43, 0x96) // counter 2, low byte only, square wave
	timer.Write(0x42, 101)

	var now pit8253.Clocks
	for range 4 {
		wait, ok := timer.NextEdge(2)
		if !ok {
			break
		}
		timer.Advance(wait)
		now += wait
		fmt.Println(now, timer.Out(2))
	}
	// Output:
	// 52 false
	// 102 true
	// 153 false
	// 203 true
}

// A latch holds the count still while its two bytes are read.
func ExampleChip_Read() {
	timer := pit8253.New(pit8253.Intel8253)
	timer.Write(0x43, 0x34) // counter 0, low byte then high byte, rate generator
	timer.Write(0x40, 1000%256)
	timer.Write(0x40, 1000/256)
	timer.Advance(1 + 200) // the first pulse only loads

	timer.Write(0x43, 0x00) // latch counter 0
	low := timer.Read(0x40)
	timer.Advance(300)
	high := timer.Read(0x40)
	fmt.Println("latched", int(high)*256+int(low), "now", timer.State(0).Count)
	// Output: latched 800 now 500
}

// In mode 1, a rise of GATE starts a low pulse as long as the count.
func ExampleChip_SetGate() {
	var timer pit8253.Chip
	timer.SetGate(2, false)
	timer.Write(0x43, 0x92) // counter 2, low byte only, one-shot
	timer.Write(0x42, 3)
	timer.SetGate(2, true)
	for range 4 {
		timer.Advance(1)
		fmt.Println(timer.State(2).Count, timer.Out(2))
	}
	// Output:
	// 3 false
	// 2 false
	// 1 false
	// 0 true
}

// Assignment takes a snapshot.
func ExampleChip_snapshot() {
	var timer pit8253.Chip
	timer.Write(0x43, 0x14)
	timer.Write(0x40, 100)

	saved := timer
	timer.Advance(12345)
	fmt.Println(timer == saved)
	saved.Advance(12000)
	saved.Advance(345)
	fmt.Println(timer == saved)
	// Output:
	// false
	// true
}
