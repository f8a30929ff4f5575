package desktop_test

import (
	"image"
	"log"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
)

func ExampleRun() {
	hello := func(pc *runtime.PC) error {
		pc.Text(image.Pt(116, 96), "Hello, 1992", 14)
		for !pc.KeyDown(runtime.KeyEsc) {
			pc.Halt()
		}
		return nil
	}
	if err := desktop.Run("Hello", runtime.Config{}, hello); err != nil {
		log.Fatal(err)
	}
}
