package runtime_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

var digits = map[rune]runtime.Color{'1': 1, '2': 2, '3': 3, '4': 4}

func TestBlocksSpritesAndMaps(t *testing.T) {
	pt, rect := image.Pt, image.Rect
	block := []runtime.Color{1, 2, 3, 4, 5, 6}
	hook := runtime.SpriteFromArt("12. 3.4", digits)
	tiles := map[rune]*runtime.Sprite{'a': runtime.SpriteFromArt("12 34", digits), 'S': nil, 'w': runtime.SpriteFromArt("4444", digits)}
	level := func(art string) *runtime.TileMap { return runtime.Must(runtime.TileMapFromArt(art, pt(2, 2), tiles)) }
	for want, draw := range map[string]func(*runtime.PC){
		".123 .456 ....": func(pc *runtime.PC) { pc.WritePixels(rect(1, 0, 4, 2), block) },
		"4. 6. ..":       func(pc *runtime.PC) { pc.WritePixels(rect(-1, -1, 1, 2), block) },
		"1234 ....":      func(pc *runtime.PC) { pc.WritePixels(rect(0, 0, 4, 2), block) },
		"..":             func(pc *runtime.PC) { pc.WritePixels(rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt), block) },
		".21 4.3":        func(pc *runtime.PC) { pc.Draw(pt(0, 0), hook.Scale(-1, 1)) },
		"3.4 12.":        func(pc *runtime.PC) { pc.Draw(pt(0, 0), hook.Scale(1, -1)) },
		"1122.. 33..44":  func(pc *runtime.PC) { pc.Draw(pt(0, 0), hook.Scale(2, 1)) },
		"12. ...":        func(pc *runtime.PC) { pc.Draw(pt(0, 0), hook.Scale(3, 3).Sub(rect(0, 0, 9, 3)).Scale(1./3, 1./3)) },
		"...":            func(pc *runtime.PC) { pc.Draw(pt(0, 0), hook.Scale(math.NaN(), 0)) },
		"56. 7.8": func(pc *runtime.PC) {
			pc.Draw(pt(0, 0), hook.Recolor(func(c runtime.Color) runtime.Color { return c + 4 }))
		},
		"2. .4": func(pc *runtime.PC) { pc.Camera(pt(1001, -50)); pc.Draw(pt(1000, -50), hook) },
		"... .77 .77": func(pc *runtime.PC) {
			pc.Clip(rect(1, 1, 9, 9))
			pc.Camera(pt(-7, 900))
			pc.Fill(rect(-99, 0, 99, 999), 7)
		},
		"1.. .1. ..1":    func(pc *runtime.PC) { pc.Camera(pt(500, 500)); pc.Line(pt(0, 0), pt(999, 999), 1) },
		"4... ...1 ...3": func(pc *runtime.PC) { pc.DrawMap(pt(-1, -1), level("aS. ..a")) },
		"44.. ....":      func(pc *runtime.PC) { pc.Camera(pt(2, 0)); pc.DrawMap(pt(0, 0), level("w..")) },
		"..12. ..3.4": func(pc *runtime.PC) {
			m := level("a..")
			m.Set(pt(1, 1), '.')
			m.Set(pt(3, 0), 'a')
			m.Set(pt(-1, 0), 'a')
			m.SetTile('a', hook)
			pc.DrawMap(pt(0, 0), m)
		},
	} {
		m := play(t, runtime.Config{}, draw)
		check(t, "the corner", corner(m, runtime.SpriteFromArt(want, nil).Bounds().Max), want)
	}
}

func TestReadingFollowsTheCamera(t *testing.T) {
	for _, buffered := range []bool{false, true} {
		play(t, runtime.Config{}, func(pc *runtime.PC) {
			pc.BackBuffer(buffered)
			pc.WritePixels(image.Rect(0, 0, 2, 2), []runtime.Color{1, 2, 3, 4})
			pc.Camera(image.Pt(100, 100))
			got := slices.Repeat([]runtime.Color{9}, 10)
			pc.ReadPixels(image.Rect(99, 99, 102, 102), got)
			check(t, "the block", [10]runtime.Color(got), [10]runtime.Color{0, 0, 0, 0, 1, 2, 0, 3, 4, 9})
			check(t, "one pixel", pc.At(image.Pt(101, 101)), 4)
		})
	}
}

// A host that pauses more often than an XT can draw a run of pixels has each run drawn by itself.
func TestDrawingInOneGoIsDrawingRunByRun(t *testing.T) {
	scene := func(slice time.Duration) (times []time.Duration, pixels []runtime.Color) {
		m := start(t, runtime.Config{Machine: "xt", Divisor: 3000}, func(pc *runtime.PC) error {
			random := rand.New(rand.NewPCG(1, 2))
			somewhere := func() image.Point { return image.Pt(random.IntN(70)-10, random.IntN(40)-10) }
			pc.BackBuffer(true)
			pc.OnTick(func() { pc.Camera(somewhere().Div(8)) })
			pc.Sleep(time.Second - pc.Now())
			for range 60 {
				art := make([]runtime.Color, 100)
				for i := range art {
					art[i] = runtime.Color(random.IntN(6))
				}
				pc.Clip(image.Rectangle{somewhere().Div(4), somewhere().Add(image.Pt(30, 20))})
				pc.Draw(somewhere(), runtime.NewSprite(1+random.IntN(40), art, 0))
				pc.Text(somewhere(), "a▒ W", 9)
				times = append(times, pc.Now())
			}
			pc.Present()
			times = append(times, pc.Now())
			return nil
		})
		run(t, m, time.Second)
		for !m.Done() {
			if err := m.Run(slice); err != nil {
				t.Fatal(err)
			}
		}
		for i := range runtime.Width * runtime.Height {
			pixels = append(pixels, m.At(image.Pt(i%runtime.Width, i/runtime.Width)))
		}
		return times, pixels
	}
	times, pixels := scene(time.Second)
	wantTimes, wantPixels := scene(8 * time.Microsecond)
	if !slices.Equal(times, wantTimes) || !slices.Equal(pixels, wantPixels) || !slices.Contains(pixels, 9) {
		t.Errorf("the pixels differ or have no text, or the times are %v and not %v", times, wantTimes)
	}
}

func TestABlockCostsWhatItsBytesWould(t *testing.T) {
	play(t, runtime.Config{Machine: "xt"}, func(pc *runtime.PC) {
		pixels := make([]runtime.Color, runtime.Width*runtime.Height)
		for name, move := range map[string]func(image.Rectangle, []runtime.Color){"writing": pc.WritePixels, "reading": pc.ReadPixels} {
			began := pc.Now()
			move(runtime.Screen(), pixels)
			checkNear(t, name, pc.Now()-began, 400*time.Millisecond, 8*time.Millisecond) // at 160,000 bytes a second
		}
	})
}

func TestAMapCostsOnlyWhatIsSeen(t *testing.T) {
	tiles := map[rune]*runtime.Sprite{'a': runtime.SpriteFromText("#", 1)}
	cost := func(columns int) (took time.Duration) {
		row := string(slices.Repeat([]byte{'a'}, columns))
		m := runtime.Must(runtime.TileMapFromArt(row+" "+row, image.Pt(8, 8), tiles))
		play(t, runtime.Config{}, func(pc *runtime.PC) {
			pc.Camera(image.Pt(80, 0))
			began := pc.Now()
			pc.DrawMap(image.Point{}, m)
			took = pc.Now() - began
		})
		return took
	}
	check(t, "the time for a long map", cost(5000), cost(50))
}

func TestBadMapsNameThePlace(t *testing.T) {
	for art, want := range map[string]string{
		"aa a.\naé": "row 3, column 2 of the map: 'é' has no tile",
		"aaa\na a":  "row 2 of the map has 1 cells, and row 1 has 3",
		" \n":       "no rows",
	} {
		_, err := runtime.TileMapFromArt(art, image.Pt(8, 8), map[rune]*runtime.Sprite{'a': nil})
		checkError(t, err, want)
	}
	_, err := runtime.TileMapFromArt("..", image.Pt(0, 8), nil)
	checkError(t, err, "cannot be 0x8")
}

func TestTextAsASpriteIsTheSame(t *testing.T) {
	const text = "Ab ♥\r\n░\n\nlonger"
	sprite := runtime.SpriteFromText(text, 5)
	check(t, "the size", runtime.TextSize(text), image.Pt(48, 32))
	check(t, "the sprite's size", sprite.Bounds().Max, image.Pt(48, 32))
	m := play(t, runtime.Config{}, func(pc *runtime.PC) { pc.Text(image.Pt(1, 1), text, 5) })
	for i := range 50 * 34 {
		p := image.Pt(i%50, i/50)
		if c, solid := sprite.At(p.Sub(image.Pt(1, 1))); c != m.At(p) || solid != (c == 5) {
			t.Fatalf("at %v the sprite has %d, %t and the screen %d", p, c, solid, m.At(p))
		}
	}
}

func TestAnIndexedPNGKeepsItsIndices(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	own := color.Palette{color.RGBA{}, red, blue, red, color.Black}
	picture := image.NewPaletted(image.Rect(0, 0, 5, 1), own)
	copy(picture.Pix, []byte{3, 1, 2, 0, 4})
	for want, palette := range map[string]color.Palette{"312.4": own, "221.3": {color.White, blue, red, color.Black}} {
		sprite := runtime.Must(runtime.SpriteFromPNG(encodePNG(t, picture), palette))
		m := play(t, runtime.Config{}, func(pc *runtime.PC) { pc.Draw(image.Point{}, sprite) })
		check(t, "the pixels", corner(m, image.Pt(5, 1)), want)
	}
}

func TestABadPNGNamesThePlace(t *testing.T) {
	file := encodePNG(t, image.NewGray(image.Rect(0, 0, 4, 4)))
	spoiled := slices.Clone(file)
	spoiled[24]++
	// The signature has 8 bytes, and IHDR 25.
	for want, bad := range map[string][]byte{"at its start": []byte("GIF89a, at length"), `"IHDR" chunk at byte 8`: spoiled, `"IDAT" chunk at byte 33`: file[:45]} {
		_, err := runtime.SpriteFromPNG(bad, nil)
		checkError(t, err, want)
	}
}

func TestRotatePaletteGoesBothWays(t *testing.T) {
	shown := func(c runtime.Color, steps int) color.RGBA {
		return play(t, runtime.Config{}, func(pc *runtime.PC) { pc.Fill(runtime.Screen(), c); pc.RotatePalette(1, 4, steps); pc.Halt() }).Picture().RGBAAt(0, 0)
	}
	for _, tt := range []struct {
		entry, from runtime.Color
		steps       int
	}{{2, 1, 1}, {1, 4, 1}, {1, 2, -1}, {4, 2, 402}, {5, 5, 1}} {
		check(t, "the colour", shown(tt.entry, tt.steps), shown(tt.from, 0))
	}
}

// BenchmarkFire draws an emulated second of fire at 70 Hz on the 486, and looks at every picture.
func BenchmarkFire(b *testing.B) {
	for name, draw := range map[string]func(*runtime.PC, []runtime.Color){
		"WritePixels": func(pc *runtime.PC, heat []runtime.Color) { pc.WritePixels(runtime.Screen(), heat) },
		"Plot": func(pc *runtime.PC, heat []runtime.Color) {
			for i, c := range heat[:runtime.Width*runtime.Height] {
				pc.Plot(image.Pt(i%runtime.Width, i/runtime.Width), c)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			m := runtime.Must(runtime.NewMachine(runtime.Config{Pacing: "retrace"}, func(pc *runtime.PC) error {
				const w, h = runtime.Width, runtime.Height
				heat := make([]runtime.Color, w*(h+2))
				for range pc.Frames() {
					for i := range 2 * w {
						heat[w*h+i] = runtime.Color(pc.Rand().IntN(256))
					}
					for i := range w * h {
						heat[i] = runtime.Color((int(heat[i+w-1]) + int(heat[i+w]) + int(heat[i+w+1]) + int(heat[i+2*w])) * 63 / 256)
					}
					draw(pc, heat)
				}
				return nil
			}))
			defer m.Close()
			for b.Loop() {
				for range 70 {
					_ = m.Run(scan)
					m.Picture()
				}
			}
		})
	}
}

func TestTheZeroTileMapHasNoCells(t *testing.T) {
	var level runtime.TileMap
	level.SetTile('.', runtime.SpriteFromText("#", 1))
	m := play(t, runtime.Config{}, func(pc *runtime.PC) { pc.DrawMap(image.Point{}, &level) })
	check(t, "the pixels", corner(m, image.Pt(4, 1)), "....")
}
