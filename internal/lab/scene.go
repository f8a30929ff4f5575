package lab

import (
	"strings"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/clock"
)

// The lab's scene is one car that drives along a track and wraps at its end.
const (
	// SceneLogic is the instructions that the scene spends in a frame, besides drawing.
	SceneLogic = 1600
	// CarWidth is the car's length in pixels.
	CarWidth = 24

	carTop      = 96
	screenWidth = 320
	videoMemory = 0xA0000
)

// Car is the sprite. Its pixels are 0 for the road, then its body, its bright parts and its tyres.
var Car = pixelsOf(
	"####......www...........",
	"####....##www...........",
	".#....####ww............",
	".##################.....",
	".##ooo###www######ooo...",
	".#ooooo##www#####ooooo##",
	"..oowoo##########oowoo##",
	"..ooooo..........ooooo..",
	"...ooo............ooo...",
)

const carInks = ".#wo"

func pixelsOf(art ...string) (rows [][CarWidth]byte) {
	rows = make([][CarWidth]byte, len(art))
	for y, line := range art {
		for x, ink := range line {
			rows[y][x] = byte(strings.IndexRune(carInks, ink))
		}
	}
	return rows
}

// placeOf returns the pixel at which the car's tail is after so much game time.
func placeOf(played time.Duration, rate int) int {
	return int(clock.Rate{Pulses: int64(rate), Per: time.Second}.Count(played) % screenWidth)
}

type scene struct {
	*guest.Guest
	rate int
	free bool // the plan fixes a frame's cost, so the scene adds none
	x    int
}

func (s *scene) play() {
	var played time.Duration
	started := false
	s.Frames(func(time.Duration) bool {
		if started { // the first frame shows the car on the start line
			played = max(played+s.Step().Shown, 0)
		}
		// Whole laps make no difference, and a fast run would overflow in a day.
		played %= screenWidth * time.Second
		x := placeOf(played, s.rate)
		if !s.free {
			s.Spend(SceneLogic)
		}
		if !s.free || !started || x != s.x {
			s.moveTo(x)
		}
		started = true
		return true
	})
}

// moveTo draws the car and rubs out only what that leaves uncovered, so it never flickers.
func (s *scene) moveTo(x int) {
	var bare [CarWidth]byte
	ahead := (x - s.x + screenWidth) % screenWidth
	from, n := s.x, min(ahead, CarWidth)
	if behind := screenWidth - ahead; behind < CarWidth {
		from, n = (x+CarWidth)%screenWidth, behind
	}
	for y := range Car {
		s.put(x, carTop+y, Car[y][:])
		s.put(from, carTop+y, bare[:n])
	}
	s.x = x
}

// put draws a run of pixels that wraps at the right edge.
func (s *scene) put(x, y int, pixels []byte) {
	for ; len(pixels) > 0; x = 0 {
		n := min(len(pixels), screenWidth-x)
		if s.free {
			s.Board().VGA.WriteBytes(s.Now(), videoMemory+uint32(y*screenWidth+x), pixels[:n])
		} else {
			s.CopyRun(x, y, pixels[:n])
		}
		pixels = pixels[n:]
	}
}
