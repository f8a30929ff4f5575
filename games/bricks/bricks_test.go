package bricks

import (
	"image"
	"strings"
	"testing"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/games/internal/arcadetest"
)

func TestCabinet(t *testing.T) { arcadetest.Run(t, cabinet) }

func TestLayoutsAreWellFormed(t *testing.T) {
	for i, layout := range layouts {
		for _, row := range strings.Fields(layout) {
			if len(row) != columns || strings.Trim(row, ".roygtbvpSX") != "" {
				t.Errorf("layout %d has the row %q", i, row)
			}
		}
	}
}

func TestBallStaysOutOfWallsAndBricksAtFullSpeed(t *testing.T) {
	for number := 17; number <= 16+len(layouts); number++ {
		arcadetest.WithMatch(t, number, func(m *arcade.Match) {
			l := newLevel(m).(*level)
			for beat := 0; beat < 60*arcade.Second && !l.Update(l.Autopilot()); beat++ {
				l.pace, l.Lives = l.fastestPace(), 3
				for _, b := range l.balls {
					_, inBrick := l.wall.struck(b.box())
					if inBrick || !b.box().In(image.Rectangle{field.Min, field.Max.Add(image.Pt(0, ballSize))}) {
						t.Errorf("level %d, beat %d: the ball is at %v", number, beat, b.box())
						return
					}
				}
			}
		})
	}
}

func TestBatReachesTheMiddleBeforeTheFastestBall(t *testing.T) {
	arcadetest.WithMatch(t, 99, func(m *arcade.Match) {
		l := newLevel(m).(*level)
		l.bat = 0
		// The quickest way down: steeply, from the foot of the wall.
		fall := (batTop - wallBox.Min.Y - 8*brickSize.Y) * unit / arcade.PerFrame(l.fastestPace())
		for range fall {
			l.moveBat(arcade.Controls{Move: image.Pt(1, 0)})
		}
		if reach := l.batBox().Max.X; reach < field.Min.X+field.Dx()/2 {
			t.Errorf("from the far left the bat reaches only %d, short of the middle", reach)
		}
	})
}
