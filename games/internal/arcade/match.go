package arcade

import (
	"fmt"
	"image"
	"time"

	"github.com/retro/retro/runtime"
)

// A game moves in beats, eight to a design frame, whatever the frames' steps are.
// So it plays the same at any rate, and a long step carries nothing through a wall.
const (
	BeatsPerFrame = 8
	Beat          = runtime.DefaultTick / BeatsPerFrame
	Second        = int(time.Second / Beat) // in beats
)

// Unit is a pixel, in the fixed-point numbers that hold positions.
const Unit = 256

// PerFrame turns a speed in tenths of a pixel a design frame into Units a beat.
func PerFrame(tenths int) int { return tenths * Unit / (10 * BeatsPerFrame) }

// A Level is one screenful of a game.
type Level interface {
	// Backdrop paints what stands still, and Cast lists what does not.
	Backdrop(area image.Rectangle)
	Cast()
	// Update plays one beat, and reports whether the level has been cleared.
	Update(Controls) (cleared bool)
	// Autopilot plays in attract mode.
	Autopilot() Controls
}

// A Match is one go at a game. It is over when Lives reaches 0.
type Match struct {
	PC                        *runtime.PC
	Stage                     *Stage
	Level, Lives, Score, Best int
	demo                      bool
}

// Sound plays an effect, unless the game is only playing itself.
func (m *Match) Sound(notes []runtime.Note) {
	if !m.demo {
		m.PC.Play(notes...)
	}
}

// Award adds points. The demo sets no records.
func (m *Match) Award(points int) {
	if m.Score += points; !m.demo {
		m.Best = max(m.Best, m.Score)
	}
}

// Chance is true one time in n.
func (m *Match) Chance(n int) bool { return m.PC.Rand().IntN(n) == 0 }

// Between returns a random number from least to most.
func (m *Match) Between(least, most int) int { return least + m.PC.Rand().IntN(most-least+1) }

const (
	introTime   = 20 * runtime.DefaultTick
	outroTime   = 36 * runtime.DefaultTick
	attractTime = 40 * time.Second
)

var (
	clearedTune = Tune(2, "G4 C5 E5 G5 . E5 G5 . .")
	overTune    = Tune(3, "E4 . D4 C4 . B3 A3 . .")
)

func (c *cabinet) newMatch(demo bool) *Match {
	m := &Match{PC: c.pc, Stage: c.stage, Lives: c.Lives, demo: demo}
	if table := c.pc.Scores(); len(table) > 0 {
		m.Best = table[0].Points
	}
	return m
}

// attract lets the game play itself.
func (c *cabinet) attract() wish {
	m := c.newMatch(true)
	m.Level = m.Between(1, 3)
	r := &round{cabinet: c, match: m, level: c.NewLevel(m)}
	for step, age := range c.scene(r.level.Backdrop, r.cast) {
		if wish := c.readWish(); wish != nothing || age > attractTime || r.advance(step) {
			return wish
		}
	}
	return nothing
}

// play is the player's match, and the signing of its score.
func (c *cabinet) play() {
	m := c.newMatch(false)
	var name signature
	defer func() { // so that the score is kept even if the window is closed
		if m.Score > 0 {
			c.pc.AddScore(runtime.Score{Name: name.String(), Points: m.Score})
		}
	}()
	for m.Lives > 0 {
		m.Level++
		r := &round{cabinet: c, match: m, level: c.NewLevel(m), controls: Controls{Pointer: c.pc.Mouse()}}
		r.play()
	}
	c.sign(&name, m.Score)
}

// A round is one level being played.
type round struct {
	*cabinet
	match    *Match
	level    Level
	controls Controls
	owed     time.Duration // game time not yet played as beats
	banner   string
}

func (r *round) play() {
	const paused = "PAUSED"
	r.banner = fmt.Sprint(r.Round, " ", r.match.Level)
	hold, ended := introTime, false
	for step := range r.scene(r.level.Backdrop, r.cast) {
		pause := pressed(r.pc, runtime.KeyP, runtime.PadStart)
		if hold > 0 && !ended && !r.match.demo && (pause || pressed(r.pc, fireKeys...)) {
			hold = 0 // a player who is ready need not wait, and the key still counts
		}
		switch {
		case backPressed(r.pc):
			r.match.Lives = 0
			return
		case hold > 0:
			if hold -= step; hold <= 0 && ended {
				return
			}
		case pause != (r.banner == paused):
			r.banner = paused
		case !r.advance(step):
			r.banner = ""
		case r.match.Lives == 0:
			hold, ended, r.banner = outroTime, true, "GAME OVER"
			r.match.Sound(overTune)
		default:
			hold, ended, r.banner = outroTime, true, "CLEARED!"
			r.match.Sound(clearedTune)
		}
	}
}

// advance plays the beats that a step is worth, and reports whether the round has ended.
func (r *round) advance(step time.Duration) bool {
	if r.owed += step; r.owed >= Beat && !r.match.demo {
		r.controls.read(r.pc)
	}
	for ; r.owed >= Beat; r.owed -= Beat {
		if r.match.demo {
			r.controls = r.level.Autopilot()
		}
		if r.level.Update(r.controls) || r.match.Lives == 0 {
			return true
		}
	}
	return false
}

func (r *round) cast() {
	r.level.Cast()
	if r.match.demo {
		const text = "DEMO  Press Space"
		r.stage.Box(image.Rect(-4*len(text)-3, 0, 4*len(text)+3, 9).Add(image.Pt(r.Centre.X, 0)), Black)
		r.stage.Caption(image.Pt(r.Centre.X, 1), text, Yellow.Shade(5))
	}
	if r.banner != "" {
		box := image.Rect(-4*len(r.banner)-7, -8, 4*len(r.banner)+7, 8).Add(r.Centre)
		r.stage.Box(box, r.Hue.Shade(5))
		r.stage.Box(box.Inset(1), Black)
		r.stage.Caption(r.Centre.Sub(image.Pt(0, 4)), r.banner, White)
	}
}
