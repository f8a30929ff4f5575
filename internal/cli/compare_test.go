//go:build cgo && linux

package cli

import (
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// paintedAt returns the rightmost pixel of the first lane's colour, which is on its car.
func paintedAt(img *image.RGBA) (right int) {
	paint := ui.Series[0]
	for y := range img.Rect.Dy() {
		for x := right; x < img.Rect.Dx(); x++ {
			if c := img.RGBAAt(x, y); c.R>>2 == paint.R>>2 && c.G>>2 == paint.G>>2 && c.B>>2 == paint.B>>2 {
				right = x
			}
		}
	}
	return right
}

func TestTheRaceInARealWindow(t *testing.T) {
	screen, shot := xvfb.Start(t, 1280, 900), filepath.Join(t.TempDir(), "race.png")
	app := screen.Run(exec.Command("retro", "compare", "--pacing", "tick,elapsed", "--screenshot", shot))
	app.AwaitTitle("286 at 8 MHz, divisor 65536")
	app.AwaitPicture("the car on the line", func(img *image.RGBA) bool { return paintedAt(img) > img.Rect.Dx()*2/5 })
	app.Keys("Down") // the card is outlined in that colour
	app.AwaitPicture("the first lane explained", func(img *image.RGBA) bool { return paintedAt(img) > img.Rect.Dx()*4/5 })
	app.Keys("m")
	app.AwaitTitle("386 at 33 MHz")
	app.Keys("d", "l")
	app.AwaitTitle("divisor 32768 (36.4 Hz), load +3000")
	app.Keys("Escape")
	if status := app.Wait(); status != 0 {
		t.Fatalf("exit status %d: %s", status, app.Stderr())
	}
	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if img, err := png.Decode(file); err != nil || paintedAt(img.(*image.RGBA)) == 0 {
		t.Errorf("the screenshot shows no lane: %v", err)
	}

	if !testkit.Long() {
		return
	}
	app = screen.Run(exec.Command("retro", "compare", "--game", "letter"))
	app.AwaitTitle("letter - 286")
	app.Keys("F5")
	app.AwaitTitle("letter - 386")
	app.Keys("Escape") // it reaches all four games, and the window closes when they have quit
	if status := app.Wait(); status != 0 {
		t.Errorf("exit status %d: %s", status, app.Stderr())
	}
}
