//go:build cgo && linux

package native

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/testkit/xvfb"
)

func filled(size image.Point, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func TestDraw(t *testing.T) {
	size := image.Pt(320, 240)
	screen := xvfb.Start(t, size.X, size.Y)
	t.Setenv("DISPLAY", screen.Name())
	w, err := Host{}.OpenWindow(size, false)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()

	red, green, grey := color.RGBA{R: 200, A: 255}, color.RGBA{G: 200, A: 255}, color.RGBA{9, 9, 9, 255}
	corner := []image.Rectangle{image.Rect(0, 0, 50, 50)}
	frame := &host.Frame{
		Background: grey,
		Pictures: []host.Picture{
			{Image: filled(image.Pt(3, 2), red), Place: image.Rect(0, 0, 100, 100)},
			{Image: filled(image.Pt(7, 5), green), Place: image.Rect(200, 100, 300, 200)},
		},
		Layer: host.Layer{Image: filled(size, color.RGBA{B: 51, A: 51}), Changed: corner, Used: corner},
	}
	shows := func(what string, want map[image.Point]color.RGBA) {
		xvfb.Await(t, what, func() bool {
			w.Wait(0)
			w.Draw(frame)
			img := screen.Read(image.Rectangle{Max: size})
			for p, c := range want {
				if img.RGBAAt(p.X, p.Y) != c {
					return false
				}
			}
			return true
		})
	}
	shows("two pictures under a layer", map[image.Point]color.RGBA{
		{49, 49}: {R: 160, B: 51, A: 255}, {50, 50}: red, {100, 100}: grey, {200, 100}: green, {299, 199}: green,
	})
	frame.Pictures[0].Image, frame.Pictures[1].Image = frame.Pictures[1].Image, frame.Pictures[0].Image
	frame.Pictures[1].Version++
	shows("only the new version uploaded", map[image.Point]color.RGBA{{50, 50}: red, {200, 100}: red})

	frame.Look = host.Look{CRT: true, Blend: true}
	if n := testing.AllocsPerRun(20, func() {
		frame.Pictures[0].Version++
		frame.Time = time.Now()
		w.Wake()
		w.Wait(time.Second)
		w.Draw(frame)
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestOnlyBadGamepadLayoutsAreReported(t *testing.T) {
	const guid = "03000000aabb0000ccdd000000000000"
	t.Setenv("DISPLAY", xvfb.Start(t, 320, 240).Name())
	t.Setenv(mappingsVariable, "# mine\n"+guid+",Good,a:b0,b:b1,\r\nnonsense\n"+guid+","+strings.Repeat("long", 50)+",a:b0,")
	w, err := Host{}.OpenWindow(image.Pt(320, 240), false)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	notices := slices.DeleteFunc(w.Wait(0), func(e host.Event) bool { return !strings.HasPrefix(e.Text, mappingsVariable) })
	if len(notices) != 2 || !strings.Contains(notices[0].Text, "nonsense") || !strings.Contains(notices[1].Text, "long") {
		t.Errorf("got %+v", notices)
	}
}
