package video_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

func TestProbes(t *testing.T) { dostest.Probes(t, "testdata", 10, "486") }

func runOn(t *testing.T, model string, card video.Kind, name string) *run.Machine {
	t.Helper()
	settings := dostest.On(t, model)
	settings.Model.Video = card
	file := dostest.File(t, name+".com", nasm.File(t, "testdata/"+name+".asm"))
	m := dostest.Run(t, run.DOS(file), settings, "", 2*time.Second)
	if m.Err() != nil {
		t.Fatal(m.Err())
	}
	return m
}

func TestACGAGoesOnAfterAModeThatItLacks(t *testing.T) {
	m := runOn(t, "xt", video.CGA, "mode-unused")
	if got := string(m.Status().DOS.Output); got != "PASS\r\n" {
		t.Errorf("it printed %q", got)
	}
	if got := strings.Join(m.Board().Ignored(), ", "); got != "video mode 12h (not on a CGA)" {
		t.Errorf("it lists %q", got)
	}
}

func TestPictures(t *testing.T) {
	for name, card := range map[string]video.Kind{"pic12": video.VGA, "piccga": video.CGA, "picega": video.VGA, "picx": video.VGA} {
		t.Run(name, func(t *testing.T) {
			data, readErr := os.ReadFile("testdata/" + name + ".png")
			want, err := png.Decode(bytes.NewReader(data))
			if err = cmp.Or(readErr, err); err != nil {
				t.Fatal(err)
			}
			got, _ := runOn(t, "386", card, name).Picture()
			wantPicture(t, got, want.Bounds().Max, want.At)
		})
	}
}

func TestNarrowCGARows(t *testing.T) {
	got, _ := runOn(t, "xt", video.CGA, "cga-narrow").Picture()
	wantPicture(t, got, image.Pt(256, 200), func(x, _ int) color.Color {
		if x >= 128 && x < 136 {
			return color.White
		}
		return color.Black
	})
	if got := strings.Join(runOn(t, "xt", video.VGA, "cga-narrow").Board().Ignored(), ", "); !strings.Contains(got, "--video cga") {
		t.Errorf("on a VGA it lists %q", got)
	}
}

// wantPicture compares five bits of each channel, which is all that DOSBox shows in some modes.
func wantPicture(t *testing.T, got *image.RGBA, size image.Point, want func(x, y int) color.Color) {
	t.Helper()
	if got.Rect.Max != size {
		t.Fatalf("the picture is %v, want %v", got.Rect.Max, size)
	}
	top := func(c color.Color) [3]uint32 {
		r, g, b, _ := c.RGBA()
		return [3]uint32{r >> 11, g >> 11, b >> 11}
	}
	for y := range size.Y {
		for x := range size.X {
			if top(got.At(x, y)) != top(want(x, y)) {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.At(x, y), want(x, y))
			}
		}
	}
}
