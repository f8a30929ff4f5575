// Package pc is the folder of the hardware: the board and its devices (board), the
// CPUs (x86, i8088), the chips and cards, and what they share (clock, keys, font, pages).
// The public pit8253, vga and bios rank among them.
package pc
