package bios_test

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/testkit/nasm"
)

const screenFolder = "testdata/video"

// The expected pictures are how DOSBox 0.74-3 shows the same programs: see the
// README beside them.
func TestScreensMatchAnotherPC(t *testing.T) {
	for name, screens := range map[string]int{"text": 5, "graphics": 7, "cga": 4} {
		t.Run(name, func(t *testing.T) {
			v := &viewer{t: t, name: name, screens: screens}
			m := board.Models()[3]
			v.Board = board.New(board.Config{Model: m, Chip: m.Chip(), Divisor: clock.DefaultDivisor}, v)
			v.Load(scratch<<4+0x100, nasm.File(t, filepath.Join(screenFolder, name+".asm")))
			v.CPU.Seg[x86.DS], v.CPU.Seg[x86.ES] = scratch, scratch
			v.Jump(board.Address{Segment: scratch, Offset: 0x100})
			v.VGA.Watch(0)
			v.SetLimit(time.Second)
			if err := stopOf(v.run); err != nil {
				t.Error(err)
			}
		})
	}
}

// A viewer checks the screen once a second, and presses a key for the next.
type viewer struct {
	*board.Board
	t              *testing.T
	name           string
	shown, screens int
}

func (v *viewer) run() {
	for {
		if over, err := v.Run(); over {
			v.Stop(err)
		}
		v.Pause()
	}
}

func (v *viewer) Stop(err error) { panic(stop{err}) }

func (v *viewer) Pause() {
	v.shown++
	got, _ := v.VGA.Picture(v.Now())
	compareScreen(v.t, got, fmt.Sprintf("%s-%d.png", v.name, v.shown))
	if v.shown == v.screens {
		v.Stop(nil)
	}
	v.SetKey(keys.Space, true)
	v.SetKey(keys.Space, false)
	v.SetLimit(v.Now() + time.Second)
}

func compareScreen(t *testing.T, got *image.RGBA, name string) {
	file, err := os.Open(filepath.Join(screenFolder, name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	want, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if got.Rect != want.Bounds() {
		t.Errorf("%s: the picture is %v, want %v", name, got.Rect.Max, want.Bounds().Max)
		return
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if g, w := topBits(got, x, y), topBits(want, x, y); g != w {
				t.Errorf("%s: pixel %d,%d is %v, want %v", name, x, y, g, w)
				return
			}
		}
	}
}

// topBits keeps five bits of each channel, which is all that DOSBox shows in some modes.
func topBits(img image.Image, x, y int) [3]uint32 {
	r, g, b, _ := img.At(x, y).RGBA()
	return [3]uint32{r >> 11, g >> 11, b >> 11}
}
