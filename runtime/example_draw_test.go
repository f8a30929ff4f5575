package runtime_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"time"

	"github.com/retro/retro/runtime"
)

// runFor runs a game for a time with no window, for an example to look at.
func runFor(d time.Duration, game func(pc *runtime.PC)) *runtime.Machine {
	m := runtime.Must(runtime.NewMachine(runtime.Config{Pacing: "retrace"}, func(pc *runtime.PC) error { game(pc); return nil }))
	defer m.Close()
	if err := m.Run(d); err != nil {
		log.Fatal(err)
	}
	return m
}

// printSprite prints a sprite's colours, with a dot for what is see-through.
func printSprite(s *runtime.Sprite) {
	for y := range s.Bounds().Dy() {
		for x := range s.Bounds().Dx() {
			if c, solid := s.At(image.Pt(x, y)); solid {
				fmt.Print(c)
			} else {
				fmt.Print(".")
			}
		}
		fmt.Println()
	}
}

func ExamplePC_Present() {
	m := runFor(time.Second, func(pc *runtime.PC) {
		x := 0
		for range pc.Frames() {
			x++
			pc.Fill(runtime.Screen(), 1)
			pc.FillCircle(image.Pt(x, 100), 20, 14)
			pc.Present()
		}
	})
	fmt.Println(m.Stats().Frames, "frames,", m.Stats().LateFrames, "late")
	// Output: 70 frames, 0 late
}

func ExamplePC_WritePixels() {
	pattern := make([]runtime.Color, runtime.Width*runtime.Height)
	for i := range pattern {
		pattern[i] = runtime.Color(i%runtime.Width ^ i/runtime.Width)
	}
	m := runFor(time.Second, func(pc *runtime.PC) { pc.WritePixels(runtime.Screen(), pattern) })
	fmt.Println(m.At(image.Pt(12, 10)))
	// Output: 6
}

func ExamplePC_ReadPixels() {
	runFor(time.Second, func(pc *runtime.PC) {
		pc.Line(image.Pt(0, 0), image.Pt(9, 9), 7)
		under := make([]runtime.Color, 3*2)
		pc.ReadPixels(image.Rect(0, 0, 3, 2), under)
		fmt.Printf("%d\n", under)
	})
	// Output: [7 0 0 0 7 0]
}

func ExamplePC_Camera() {
	m := runFor(time.Second, func(pc *runtime.PC) {
		player := image.Pt(5000, 300)
		pc.Camera(player.Sub(image.Pt(160, 100)))
		pc.Plot(player, 14)
		pc.Camera(image.Point{})
		pc.Text(image.Pt(4, 4), "SCORE", 15)
	})
	fmt.Println(m.At(image.Pt(160, 100)))
	// Output: 14
}

func ExamplePC_RotatePalette() {
	m := runFor(time.Second, func(pc *runtime.PC) {
		pc.SetPalette(200, color.Black, color.Black, color.White)
		pc.Plot(image.Pt(0, 0), 200)
		pc.RotatePalette(200, 202, 1) // white goes round from 202 to 200
	})
	fmt.Println(m.Picture().At(0, 0))
	// Output: {255 255 255 255}
}

var pennant = runtime.SpriteFromArt(`
	prr
	p..`, map[rune]runtime.Color{'p': 7, 'r': 4})

func ExampleSprite_At() {
	fmt.Println(pennant.At(image.Pt(2, 0)))
	fmt.Println(pennant.At(image.Pt(2, 1)))
	// Output:
	// 4 true
	// 0 false
}

func ExampleSprite_Scale() {
	printSprite(pennant.Scale(-2, 1)) // flipped, and twice as wide
	// Output:
	// 444477
	// ....77
}

func ExampleSprite_Recolor() {
	printSprite(pennant.Recolor(func(c runtime.Color) runtime.Color {
		if c == 4 {
			return 1
		}
		return c
	}))
	// Output:
	// 711
	// 7..
}

func ExampleTextSize() {
	const message = "GAME OVER"
	fmt.Println("centred at", runtime.Screen().Max.Sub(runtime.TextSize(message)).Div(2))
	// Output: centred at (124,96)
}

func ExampleSpriteFromText() {
	title := runtime.SpriteFromText("HELLO", 14).Scale(4, 4)
	fmt.Println(title.Bounds())
	// Output: (0,0)-(160,32)
}

func ExampleTileMapFromArt() {
	_, err := runtime.TileMapFromArt(`
		..S.
		##%#`, image.Pt(8, 8), map[rune]*runtime.Sprite{'#': runtime.SpriteFromText("▒", 6), 'S': nil})
	fmt.Println(err)
	// Output: row 2, column 3 of the map: '%' has no tile: add one, or use '.' for an empty cell
}

// newLevel makes a map of 4 by 2 cells.
func newLevel() *runtime.TileMap {
	tiles := map[rune]*runtime.Sprite{'#': runtime.SpriteFromText("█", 6), 'o': runtime.SpriteFromText("o", 14)}
	return runtime.Must(runtime.TileMapFromArt(`
		..o.
		####`, image.Pt(8, 8), tiles))
}

func ExampleTileMap() {
	level, player := newLevel(), image.Pt(18, 3)
	if level.At(player) == 'o' {
		level.Set(player, '.')
		fmt.Println("a coin, in a map of", level.Bounds().Size())
	}
	// Output: a coin, in a map of (32,16)
}

func ExampleTileMap_Cells() {
	player := image.Rect(12, 0, 18, 8)
	for cell, char := range newLevel().Cells(player) {
		fmt.Printf("%v %c\n", cell, char)
	}
	// Output:
	// (8,0)-(16,8) .
	// (16,0)-(24,8) o
}

func ExampleTileMap_SetTile() {
	level := newLevel()
	lava := []*runtime.Sprite{runtime.SpriteFromText("█", 4), runtime.SpriteFromText("█", 12)}
	runFor(time.Second, func(pc *runtime.PC) {
		for frame := range 3 {
			level.SetTile('#', lava[frame%2])
			pc.DrawMap(image.Point{}, level)
			fmt.Print(pc.At(image.Pt(0, 8)), " ")
		}
	})
	// Output: 4 12 4
}

func ExamplePC_DrawMap() {
	m := runFor(time.Second, func(pc *runtime.PC) { pc.DrawMap(image.Pt(100, 100), newLevel()) })
	fmt.Println(m.At(image.Pt(100, 100)), m.At(image.Pt(100, 108)))
	// Output: 0 6
}
