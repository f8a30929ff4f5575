package main

import (
	"image"
	"strconv"
	"time"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
)

func main() { desktop.Main("Catch", runtime.Config{}, catch) }

func catch(pc *runtime.PC) error {
	var cup, drop image.Rectangle
	x, score, fallen := 157, 0, time.Duration(0)
	for step := range pc.Frames() {
		pc.Fill(cup, 0)
		pc.Fill(drop, 0)
		fallen += step
		cup = image.Rect(-20, 190, 20, 196).Add(image.Pt(pc.Mouse().X, 0))
		drop = image.Rect(0, 0, 6, 6).Add(image.Pt(x, 16+int(5*fallen/runtime.DefaultTick)))
		if caught := drop.Min.X < cup.Max.X && drop.Max.X > cup.Min.X; drop.Max.Y >= cup.Min.Y && caught {
			x, score, fallen = pc.Rand().IntN(314), score+1, 0
			pc.Play(runtime.Note{Hz: 880, Length: 110 * time.Millisecond})
			pc.Fill(image.Rect(4, 4, 44, 12), 0)
			pc.Text(image.Pt(4, 4), strconv.Itoa(score), 15)
		} else if drop.Max.Y >= cup.Min.Y || pc.KeyPressed(runtime.KeyEsc) {
			break
		}
		pc.Fill(cup, 14)
		pc.Fill(drop, 11)
	}
	return nil
}
