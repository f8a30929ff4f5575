// Package pit8253 emulates the Intel 8253 and 8254 programmable interval
// timers: three counters, six modes, gates, latches, read-back and BCD.
//
// A [Chip] is exact to the pulse, yet [Chip.Advance] takes the same time for
// any number of pulses. An emulator therefore need not step it: bring it up to
// date before each port access, and ask [Chip.NextRise] or [Chip.NextEdge] when
// it next needs attention. It allocates nothing and has no goroutine, lock,
// callback or host clock.
//
// # Time
//
// A pulse is a rising and then a falling edge on all three CLK inputs. Reads,
// writes and gate changes fall between pulses. A count is loaded by the first
// pulse after it is written, and that pulse does not also count down. In a PC
// there are exactly 105 pulses in 88 µs, about 1.193182 MHz.
//
// # Undefined cases
//
// Where Intel's data sheets promise nothing, these are our choices:
//
//   - At power-on a counter is idle, reads 0, holds OUT low and ignores counts
//     until it gets a control word.
//   - From a control word to the first load, the old count stays readable.
//   - A count of 1 acts as 2 in mode 2, and as 0 (the longest) in mode 3.
//   - A BCD digit above 9 counts down normally, and later wraps to 9.
//   - A trigger before the first count is complete is ignored.
//   - The strobe of mode 4 ends on the next pulse, even if GATE falls.
//   - In mode 0, a first byte cancels a count that has yet to be loaded.
//   - A reload between the two bytes of a write takes the old count.
//   - A count latch between the two bytes of a plain read is ignored.
//   - The 8253 ignores read-back, and lets reads and writes mix as the 8254 does.
//   - The command port reads FF.
//
// The CMOS 82C54 differs in small ways, and is not modelled.
package pit8253
