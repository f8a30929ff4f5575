package main

import (
	"fmt"
	"image"
	"time"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
)

var config = runtime.Config{Divisor: 17025, Pacing: runtime.PacingElapsed}

func main() { desktop.Main("Hop", config, hop) }

const plan = `
	..........................ooo...............................
	..............oo..........###.............o.................
	.........o...####....##..............o...###......o.o.o.....
	......#####......................#..###.........#########..o
	##########################..##########..####..##############`

var (
	paints = map[rune]runtime.Color{'g': 10, 'b': 6, 'y': 14, 'r': 12, 'k': 0}
	ground = runtime.SpriteFromArt("gggg bgbb bbbb bbbb", paints).Scale(4, 4)
	coin   = runtime.SpriteFromArt(".yy. yyyy yyyy .yy.", paints).Scale(3, 3)
	spin   = []*runtime.Sprite{coin, runtime.SpriteFromArt(".yy. .yy. .yy. .yy.", paints).Scale(3, 3)}
	hero   = runtime.SpriteFromArt(".rrr. rrkrk rrrrr rrrrr .r.r.", paints).Scale(2, 2)
	faces  = map[int]*runtime.Sprite{1: hero, -1: hero.Scale(-1, 1)}
	won    = runtime.SpriteFromText("WELL DONE", 14).Scale(3, 3)

	music = runtime.Must(runtime.Tune("T140 MS O2 L8 C E G E F A G4 C E G E D F C4"))
	ping  = runtime.Must(runtime.Tune("T200 ML O4 L32 B > E16"))
)

func hop(pc *runtime.PC) error {
	level, err := runtime.TileMapFromArt(plan, image.Pt(16, 16), map[rune]*runtime.Sprite{'#': ground, 'o': coin})
	if err != nil {
		return err
	}
	box, facing, fall, coins := hero.Bounds(), 1, 0, 0
	// move goes a pixel at a time, and reports whether it hit the ground or a wall.
	move := func(way image.Point, pixels int) (hit bool) {
		for range pixels {
			for _, char := range level.Cells(box.Add(way)) {
				hit = hit || char == '#'
			}
			if !hit {
				box = box.Add(way)
			}
		}
		return hit
	}
	const beat = time.Second / 70
	owed, beats := beat/2, 0
	pc.Music(music...)
	pc.BackBuffer(true)
	for step := range pc.Frames() {
		for owed += step; owed >= beat; owed, beats = owed-beat, beats+1 {
			if pc.KeyDown(runtime.KeyLeft) {
				facing = -1
				move(image.Pt(-1, 0), min(2, box.Min.X))
			} else if pc.KeyDown(runtime.KeyRight) {
				facing = 1
				move(image.Pt(1, 0), 2)
			}
			if fall++; fall < 0 && move(image.Pt(0, -1), -fall/5) {
				fall = 0
			} else if fall >= 0 && move(image.Pt(0, 1), 1+fall/5) {
				if fall = 0; pc.KeyDown(runtime.KeySpace) {
					fall = -24
				}
			}
			for cell, char := range level.Cells(box) {
				if char == 'o' {
					level.Set(cell.Min, '.')
					pc.Play(ping...)
					coins++
				}
			}
			if box.Min.Y > 200 {
				box, fall = hero.Bounds(), 0
			}
		}
		camera := image.Pt(min(max(box.Min.X-160, 0), level.Bounds().Dx()-320), level.Bounds().Dy()-200)
		pc.Camera(image.Point{})
		pc.Fill(runtime.Screen(), 53)
		for x := 0; x < 700; x += 130 {
			pc.FillCircle(image.Pt(x-camera.X/3, 230), 90+x%40, 2) // far hills scroll slowly
		}
		if pc.Text(image.Pt(4, 4), fmt.Sprint("COINS ", coins), 15); coins == 12 {
			pc.Draw(image.Pt(160-won.Bounds().Dx()/2, 40), won)
		}
		pc.Camera(camera)
		level.SetTile('o', spin[beats/12%2])
		pc.DrawMap(image.Point{}, level)
		pc.Draw(box.Min, faces[facing])
		if pc.Present(); pc.KeyPressed(runtime.KeyEsc) {
			break
		}
	}
	return nil
}
