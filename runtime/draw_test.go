package runtime_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

// corner draws the top left of video memory as art: '.' for colour 0, else the digit.
func corner(m *runtime.Machine, size image.Point) string {
	var rows []string
	for y := range size.Y {
		row := make([]byte, size.X)
		for x := range row {
			row[x] = ".123456789"[m.At(image.Pt(x, y))]
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func encodePNG(t *testing.T, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestDrawing(t *testing.T) {
	pt, rect := image.Pt, image.Rect
	cross := runtime.NewSprite(3, []runtime.Color{9, 1, 9, 2, 0, 3, 9, 4, 9}, 9)
	for want, draw := range map[string]func(*runtime.PC){
		"11.. 11.. ....":                func(pc *runtime.PC) { pc.Fill(rect(-5, -5, 2, 2), 1) },
		"1111. 1..1. 1111. .....":       func(pc *runtime.PC) { pc.Rect(rect(0, 0, 4, 3), 1) },
		"11.... ..11.. ....11":          func(pc *runtime.PC) { pc.Line(pt(5, 2), pt(0, 0), 1) },
		".1 .1 1. 1. ..":                func(pc *runtime.PC) { pc.Line(pt(1, 0), pt(0, 3), 1) },
		"1.. .1. ..1":                   func(pc *runtime.PC) { pc.Line(pt(math.MinInt, math.MinInt), pt(math.MaxInt, math.MaxInt), 1) },
		"..1 ..1 .1. .1. .1. 1..":       func(pc *runtime.PC) { pc.Line(pt(2+1e8, -3e8), pt(2-1e8, 3e8), 1) },
		"1. ..":                         func(pc *runtime.PC) { pc.Line(pt(0, 0), pt(0, 0), 1) },
		".111. 1...1 1...1 1...1 .111.": func(pc *runtime.PC) { pc.Circle(pt(2, 2), 2, 1) },
		"111. 111. 11.. ....":           func(pc *runtime.PC) { pc.FillCircle(pt(0, 0), 2, 1) },
		"515 2.3 545":                   func(pc *runtime.PC) { pc.Fill(rect(0, 0, 3, 3), 5); pc.Draw(pt(0, 0), cross) },
		".3. 4.. ...":                   func(pc *runtime.PC) { pc.Draw(pt(-1, -1), cross) },
		"1. .3 ..":                      func(pc *runtime.PC) { pc.Draw(pt(0, 0), cross.Sub(rect(1, 0, 9, 2))) },
		".. .. .. ..":                   func(pc *runtime.PC) { pc.Draw(pt(319, 0), cross); pc.Fill(rect(318, 0, 330, 2), 1) },
		"... .77 ...":                   func(pc *runtime.PC) { pc.Clip(rect(1, 1, 3, 2)); pc.Fill(runtime.Screen(), 7) },
		"6666666666666666..":            func(pc *runtime.PC) { pc.Text(pt(0, -8), "x\n██ ", 6) },
		"........ ........ ........":    func(pc *runtime.PC) { pc.Text(pt(0, -4), "\r\n", 6) },
		"1.2 .1.": func(pc *runtime.PC) {
			pc.Draw(pt(0, 0), runtime.SpriteFromArt("a.é\n\t.a", map[rune]runtime.Color{'a': 1, 'é': 2}))
		},
		".8. ...": func(pc *runtime.PC) {
			pc.BackBuffer(true)
			pc.Fill(runtime.Screen(), 8)
			check(t, "back buffer", pc.At(pt(0, 0)), 8)
			pc.Show(rect(1, -4, 2, 1))
		},
	} {
		rows := strings.Fields(want)
		check(t, "picture", corner(play(t, runtime.Config{}, draw), pt(len(rows[0]), len(rows))), want)
	}
}

func TestSpriteFromPNG(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	picture.Set(0, 0, color.NRGBA{0xA8, 0x01, 0x00, 0xFF}) // nearly CGA red
	picture.Set(1, 0, color.NRGBA{0xFF, 0xFF, 0xFF, 0x20})
	picture.Set(2, 0, color.NRGBA{0x00, 0x00, 0xAA, 0x90}) // CGA blue
	file := encodePNG(t, picture)
	for want, palette := range map[string]color.Palette{"491": nil, "19.": {color.RGBA{B: 255, A: 255}, color.RGBA{R: 255, A: 255}}} {
		sprite, err := runtime.SpriteFromPNG(file, palette)
		check(t, "error", err, nil)
		check(t, "picture", corner(play(t, runtime.Config{}, func(pc *runtime.PC) {
			pc.Fill(sprite.Bounds(), 9)
			pc.Draw(image.Point{}, sprite)
		}), image.Pt(3, 1)), want)
	}
	_, err := runtime.SpriteFromPNG(file[:len(file)/2], nil)
	checkError(t, err, "not a whole PNG")
	_, err = runtime.SpriteFromPNG(encodePNG(t, image.NewGray(image.Rect(0, 0, 5000, 1))), nil)
	checkError(t, err, "at most 4096")
}

func TestFadeKeepsThePalette(t *testing.T) {
	// Six-bit levels 63, 32 and 0, halved and then restored; each is widened as v<<2 | v>>4.
	for percent, want := range map[int]color.RGBA{50: {125, 65, 0, 255}, 100: {255, 130, 0, 255}} {
		m := play(t, runtime.Config{}, func(pc *runtime.PC) {
			pc.Fade(0)
			pc.SetPalette(0, color.RGBA{R: 255, G: 128})
			pc.Fade(percent)
		})
		check(t, "colour", m.Picture().RGBAAt(0, 0), want)
	}
}

func TestDrawingAcrossTheBeamTears(t *testing.T) {
	const frame = 14_268_123 * time.Nanosecond
	m := start(t, runtime.Config{Machine: "pentium"}, func(pc *runtime.PC) error {
		pc.Sleep(10*frame + frame/2 - pc.Now()) // the beam is on row 112
		pc.Fill(runtime.Screen(), 15)           // 13 us a row, against the beam's 64: it catches up at row 141
		return idle(pc)
	})
	run(t, m, 11*frame+time.Millisecond)
	check(t, "above the tear", m.Picture().RGBAAt(0, 135).R, 0)
	check(t, "below the tear", m.Picture().RGBAAt(0, 146).R, 255)
}

func TestOnePaletteServesSpritesAndTheScreen(t *testing.T) {
	// These levels pass through the DAC's six bits unchanged.
	palette := color.Palette{color.Black, color.NRGBA{0xFF, 0x55, 0x00, 0xFF}, color.Gray{0xAA}}
	picture := image.NewPaletted(image.Rect(0, 0, 2, 1), palette)
	picture.Pix = []byte{2, 1}
	sprite, err := runtime.SpriteFromPNG(encodePNG(t, picture), palette)
	check(t, "error", err, nil)
	shown := play(t, runtime.Config{}, func(pc *runtime.PC) {
		pc.SetPalette(0, palette...)
		pc.Draw(image.Point{}, sprite)
	}).Picture()
	check(t, "first pixel", shown.RGBAAt(0, 0), color.RGBA{0xAA, 0xAA, 0xAA, 0xFF})
	check(t, "second pixel", shown.RGBAAt(1, 0), color.RGBA{0xFF, 0x55, 0x00, 0xFF})
}
