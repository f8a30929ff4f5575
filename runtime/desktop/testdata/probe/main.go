// Probe is a game for tests: it shows a test card, and prints its input.
package main

import (
	"fmt"
	"image"
	"os"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
	"github.com/retro/retro/runtime/dos"
)

const blue, green, red, white = 1, 2, 4, 15

func play(pc *runtime.PC) error {
	pc.Fill(image.Rect(0, 0, 160, 200), red)
	pc.Fill(image.Rect(160, 0, 320, 200), blue)
	for x := range 320 {
		pc.Fill(image.Rect(x, 20, x+1, 40), runtime.Color(x%2*white))
	}
	held := false
	for range pc.Frames() {
		if down := pc.KeyDown(runtime.KeyLeft); down != held {
			held = down
			fmt.Println("left held:", held)
		}
		switch {
		case pc.KeyPressed(runtime.KeySpace):
			pc.Fill(image.Rect(120, 80, 200, 120), green)
			fmt.Println("space")
		case pc.KeyPressed(runtime.MouseLeft):
			fmt.Println("click", pc.Mouse())
		case pc.KeyPressed(runtime.KeyS):
			pc.AddScore(runtime.Score{Name: "ADA", Points: 4242})
			fmt.Println("scored")
		case pc.KeyPressed(runtime.KeyF5):
			fmt.Printf("F5, after %q\n", pc.Saved())
			if err := pc.Save(append(pc.Saved(), 'x')); err != nil {
				return err
			}
		case pc.KeyPressed(runtime.KeyH):
			for {
			}
		case pc.KeyPressed(runtime.KeyEsc):
			return nil
		}
	}
	return nil
}

func main() {
	switch finished := (runtime.Config{Divisor: 39773, Locked: true, Bare: true}); os.Getenv("PROBE") {
	case "locked":
		desktop.Main("Probe", runtime.Config{Divisor: 39773, Locked: true}, play)
	case "bare":
		desktop.Main("Probe", finished, play)
	case "dos":
		desktop.App{Title: "Tally", Config: finished, DOS: runtime.Must(dos.Load(os.DirFS("."), "tally.com"))}.Main()
	}
	if err := desktop.Run("Probe", runtime.Config{Divisor: 39773}, play); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
