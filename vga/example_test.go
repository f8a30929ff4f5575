package vga_test

import (
	"fmt"
	"time"

	"github.com/retro/retro/vga"
)

// A palette change in mid-frame shows only below the beam.
func Example() {
	card := vga.New()
	card.SetMode(0, vga.Mode13h, false) // every pixel is colour 0, black
	card.Watch(0)

	now := 6 * time.Millisecond // the beam is on row 94
	card.Out(now, 0x3C8, 0)
	for _, level := range []byte{63, 0, 0} {
		card.Out(now, 0x3C9, level)
	}

	now = card.NextRetrace(now)
	picture, _ := card.Picture(now)
	fmt.Println("retrace at", now)
	fmt.Println("row 90:", picture.At(0, 90))
	fmt.Println("row 99:", picture.At(0, 99))
	// Output:
	// retrace at 13.092354ms
	// row 90: {0 0 0 255}
	// row 99: {255 0 0 255}
}
