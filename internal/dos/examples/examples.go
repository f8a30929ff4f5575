// Package examples holds six DOS programs that move one sprite, each keeping
// time in another way. They are built from the sources in examples/dos.
package examples

import (
	"embed"
	"strings"

	"github.com/retro/retro/internal/dos"
)

//go:generate sh -c "for f in ../../../examples/dos/*.asm; do nasm -i ../../../examples/dos/ $DOLLAR{f} -o $DOLLAR(basename $DOLLAR{f} .asm).com; done"

//go:embed *.com
var binaries embed.FS

type Example struct{ Name, About string }

// All lists the examples, from the worst way of keeping time to the best.
func All() []Example {
	return []Example{
		{"unpaced", "Moves a box as fast as the CPU can"},
		{"delay", "Waits in a delay loop that was tuned for the XT"},
		{"biostick", "Waits for the 18.2 Hz BIOS tick"},
		{"timer30", "Sets the timer to 30 Hz and counts its interrupts"},
		{"vsync", "Waits for the vertical retrace, at 70 Hz"},
		{"elapsed", "Moves by the milliseconds that a 1 kHz timer counts"},
	}
}

// Find finds an example by name, in any letter case.
func Find(name string) (*dos.File, bool) {
	name = strings.ToLower(name)
	data, err := binaries.ReadFile(name + ".com")
	if err != nil {
		return nil, false
	}
	file, err := dos.Parse(name, data)
	return file, err == nil
}
