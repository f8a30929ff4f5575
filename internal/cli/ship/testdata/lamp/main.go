// Lamp fills the screen with the colour whose number it has saved. Space, a click or a gamepad's A moves on to the next.
package main

import (
	"image"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
)

func main() { desktop.Main("<i>Lamp</i>", runtime.Config{}, lamp) }

func lamp(pc *runtime.PC) error {
	colour := append(pc.Saved(), 1)[0]
	for range pc.Frames() {
		if pc.KeyPressed(runtime.KeyEsc) {
			break
		}
		if pc.KeyPressed(runtime.KeySpace) || pc.KeyPressed(runtime.MouseLeft) || pc.KeyPressed(runtime.PadA) {
			colour++
			pc.Play(runtime.Note{Hz: 880, Length: runtime.DefaultTick})
			if err := pc.Save([]byte{colour}); err != nil {
				return err
			}
		}
		pc.Fill(image.Rect(0, 0, 320, 200), runtime.Color(colour))
	}
	return nil
}
