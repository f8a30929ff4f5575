// These run on one goroutine at a time, and would take minutes under the race detector.

//go:build !race

package x86

import (
	"strconv"
	"testing"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/testkit/nasm"
)

// assembleCPUBound builds the benchmark program with 100,000 instructions a frame.
func assembleCPUBound(tb testing.TB, frames int) []byte {
	tb.Helper()
	return nasm.File(tb, "testdata/cpubound.asm", "-DFRAMES="+strconv.Itoa(frames))
}

// runCOM runs a program in plain RAM until it exits. It returns the characters
// that the program printed one by one, and passes over every other service.
func runCOM(tb testing.TB, program []byte) (c *Fast, printed string) {
	tb.Helper()
	const services = 0xF000
	c = NewFast(I80386, Timing{Clock: clock.Nanosecond, BusBits: 32}, NewMemory(), sparseBus{})
	c.Seg, c.IP, c.Reg[SP] = [6]uint16{0x1000, 0x1000, 0x1000, 0x1000}, 0x100, 0xFFFE
	load(c, 0x10100, program...)
	load(c, services<<4, TrapOpcode, 0xCF)
	load(c, 0x21*4, 0, 0, 0, services>>8)
	load(c, 0x10*4, 1, 0, 0, services>>8)
	c.TrapFrom, c.Deadline = services<<4, 1<<60
	for {
		if stop := c.Run(); stop != StopTrap {
			tb.Fatalf("stopped with %d at %08X", stop, c.here())
		}
		switch c.byteRegister(ah) {
		case 0x02:
			printed += string(rune(c.byteRegister(DX)))
		case 0x4C:
			return c, printed
		}
	}
}

func BenchmarkCPUBound(b *testing.B) {
	program := assembleCPUBound(b, 200)
	var instructions int64
	for b.Loop() {
		c, _ := runCOM(b, program)
		instructions += c.Instructions
	}
	b.ReportMetric(float64(instructions)/1e6/b.Elapsed().Seconds(), "MIPS")
}

func TestBenchmarkProgramGivesItsChecksum(t *testing.T) {
	_, printed := runCOM(t, assembleCPUBound(t, 1000))
	expect(t, "checksum", printed, "2D6104B7") // as DOSBox prints it
}
