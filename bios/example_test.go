package bios_test

import (
	"fmt"
	"time"

	"github.com/retro/retro/bios"
)

// bare is the least that a BIOS can run in: memory, and no devices.
type bare struct{ memory [1 << 20]byte }

func (m *bare) Read(addr uint32) byte      { return m.memory[addr%(1<<20)] }
func (m *bare) Write(addr uint32, v byte)  { m.memory[addr%(1<<20)] = v }
func (*bare) In(uint16) byte               { return 0xFF }
func (*bare) Out(uint16, byte)             {}
func (*bare) SetVideoMode(byte, bool) bool { return true }
func (*bare) Now() time.Duration           { return 0 }
func (*bare) Doze(time.Duration)           {}
func (*bare) Ignore(_, _ byte)             {}

// An emulator's CPU runs the stubs in the ROM. This stand-in only looks for the leaf in INT 1Ah's.
func Example() {
	config := bios.Config{AT: true, Start: time.Date(1992, 1, 1, 12, 0, 0, 0, time.UTC)}
	m := new(bare)
	copy(m.memory[bios.ROMBase:], bios.ROM(config))
	b := bios.New(m, config)

	vector := m.memory[4*0x1A:]
	addr := bios.ROMBase + uint32(vector[1])<<8 + uint32(vector[0])
	for m.memory[addr] != bios.LeafOpcode {
		addr++
	}
	var r bios.Registers // AH = 0 asks for the tick count
	b.Leaf(addr, &r)
	fmt.Println(bios.Ticks(r.CX)<<16|bios.Ticks(r.DX), "ticks at noon")
	// Output: 786520 ticks at noon
}

func ExampleTicksAt() {
	ticks := bios.TicksAt(time.Second)
	fmt.Println(ticks, "ticks, which DOS reads back as", ticks.TimeOfDay())
	// Output: 18 ticks, which DOS reads back as 980ms
}
