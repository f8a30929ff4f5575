package capture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
)

// written returns the bytes that write commits.
func written(t *testing.T, write func(*atomicfile.File) error) []byte {
	t.Helper()
	file, err := atomicfile.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	if err := write(file); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(file.Path())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func painted(w, h int, paint func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			c := paint(x, y)
			c.A = 0xFF
			picture.SetRGBA(x, y, c)
		}
	}
	return picture
}

func screenshot(t *testing.T, picture *image.RGBA) image.Image {
	t.Helper()
	shot, err := png.Decode(bytes.NewReader(written(t, func(f *atomicfile.File) error { return WritePNG(f, picture) })))
	if err != nil || shot.Bounds() != image.Rect(0, 0, 1600, 1200) {
		t.Fatalf("not a 1600x1200 PNG: %v", err)
	}
	return shot
}

func TestScreenshotPixelsAreFiveBySix(t *testing.T) {
	for _, mask := range []byte{0x0F, 0xFF} { // 256 colours, and too many for a palette
		picture := painted(320, 200, func(x, y int) color.RGBA { return color.RGBA{R: byte(x) & mask, G: byte(y) & mask} })
		shot := screenshot(t, picture)
		for i := 0; i < 1600*1200; i += 7 {
			x, y := i%1600, i/1600
			if got, want := color.RGBAModel.Convert(shot.At(x, y)), picture.At(x/5, y/6); got != want {
				t.Fatalf("%d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestScreenshotStrokesOfTextAreEven(t *testing.T) {
	shot := screenshot(t, painted(720, 400, func(x, _ int) color.RGBA {
		if x%10 == 5 {
			return color.RGBA{R: 180}
		}
		return color.RGBA{}
	}))
	for stroke := range 72 {
		var light uint32
		for x := stroke * 1600 / 72; x < (stroke+1)*1600/72; x++ {
			r, _, _, _ := shot.At(x, 600).RGBA()
			light += r >> 8
		}
		if light != 180*1600/720 {
			t.Errorf("stroke %d has %d of light, want 400", stroke, light)
		}
	}
}

// animate makes a GIF with a picture each step, and decodes it.
func animate(t *testing.T, step time.Duration, pictures ...*image.RGBA) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(written(t, func(f *atomicfile.File) error {
		g := NewGIF(f)
		for i, picture := range pictures {
			if err := g.Add(time.Duration(i)*step, picture); err != nil {
				return err
			}
		}
		return g.Close(time.Duration(len(pictures)) * step)
	})))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// shows plays a GIF and checks that each frame is its picture, within slack in each channel.
func shows(t *testing.T, g *gif.GIF, slack int, pictures ...*image.RGBA) {
	t.Helper()
	if len(g.Image) != len(pictures) {
		t.Fatalf("%d frames, want %d", len(g.Image), len(pictures))
	}
	canvas := image.NewRGBA(image.Rect(0, 0, 640, 480))
	for n, frame := range g.Image {
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		size := pictures[n].Rect.Size()
		for i := range 640 * 480 {
			x, y := i%640, i/640
			got, want := canvas.Pix[4*i:], pictures[n].Pix[pictures[n].PixOffset(x*size.X/640, y*size.Y/480):]
			for c := range 4 {
				if d := int(got[c]) - int(want[c]); max(d, -d) > slack {
					t.Fatalf("frame %d at %d,%d is %v, want %v", n, x, y, got[:4], want[:4])
				}
			}
		}
	}
}

func TestGIFFollowsPixelsPalettesAndModes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var pictures []*image.RGBA
	for _, size := range []image.Point{{320, 200}, {720, 400}, {640, 200}} {
		for fade := range 2 { // all 256 colours change
			pictures = append(pictures, painted(size.X, size.Y, func(x, y int) color.RGBA {
				return color.RGBA{R: byte(x + y), B: byte(fade)}
			}))
		}
		for range 3 {
			next := painted(size.X, size.Y, pictures[len(pictures)-1].RGBAAt)
			corner := image.Pt(random.IntN(size.X-1), random.IntN(size.Y))
			draw.Draw(next, image.Rect(0, 0, 9, 3).Add(corner), image.Black, image.Point{}, draw.Src)
			next.SetRGBA(0, size.Y-1, color.RGBA{G: byte(len(pictures)), A: 0xFF})
			pictures = append(pictures, next)
		}
	}
	shows(t, animate(t, GIFPeriod, pictures...), 0, pictures...)
}

func TestGIFApproximatesTooManyColours(t *testing.T) {
	bars := painted(320, 200, func(x, y int) color.RGBA { return color.RGBA{R: byte(y), G: byte(x / 80 * 80)} })
	shows(t, animate(t, GIFPeriod, bars), 5, bars)
	all := painted(320, 200, func(x, y int) color.RGBA { return color.RGBA{R: byte(x), G: byte(y * 7), B: byte(x * y)} })
	shows(t, animate(t, GIFPeriod, all), 42, all)
}

func TestGIFDelaysAddUpToTheTrueLength(t *testing.T) {
	for _, step := range []time.Duration{54925 * time.Microsecond, 14268 * time.Microsecond} {
		var pictures []*image.RGBA
		for n := range 200 {
			pictures = append(pictures, painted(64, 48, func(x, y int) color.RGBA {
				if x+y > 0 {
					return color.RGBA{}
				}
				return color.RGBA{R: byte(n)}
			}))
		}
		delays, total := animate(t, step, pictures...).Delay, 0
		for _, d := range delays {
			total += d
		}
		if want := (200 * step).Seconds() * 100; float64(total) < want-1 || float64(total) > want+1 || slices.Min(delays) < 2 {
			t.Errorf("step %v: %d hundredths in all, want %.1f; the shortest is %d", step, total, want, slices.Min(delays))
		}
	}
}

func TestStillPictureIsOneFrame(t *testing.T) {
	still := painted(320, 200, func(int, int) color.RGBA { return color.RGBA{} })
	if g := animate(t, MaxGIF/3, still, still, still); !slices.Equal(g.Delay, []int{60000}) || g.LoopCount != 0 {
		t.Errorf("delays %v, loop count %d", g.Delay, g.LoopCount)
	}
}

func TestWAVLayout(t *testing.T) {
	got := written(t, func(f *atomicfile.File) error {
		w := NewWAV(f)
		for range 50000 {
			if err := w.Write([]int16{0x1234, -2}); err != nil {
				return err
			}
		}
		return w.Close()
	})
	want := "RIFF\x64\x0D\x03\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xBB\x00\x00\x00\x77\x01\x00\x02\x00\x10\x00" +
		"data\x40\x0D\x03\x00" + string(bytes.Repeat([]byte{0x34, 0x12, 0xFE, 0xFF}, 50000))
	if string(got) != want {
		t.Errorf("%d bytes that start %q", len(got), got[:48])
	}
}
