// Package tempo plays one tune in two ways, under a load that the user varies.
// Played from the frame loop, it drags and stumbles as soon as frames run late.
// Played from the timer interrupt, it keeps time whatever the frames do.
package tempo

import (
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// Config returns the machine that the demonstration asks for.
func Config() runtime.Config { return runtime.Config{Revision: "1", Rewindable: true} }

const ticksPerBeat, beats = 3, 32

var tune = arcade.Tune(ticksPerBeat, `C5 E5 G5 E5 C5 E5 G5 -  A4 C5 F5 C5 A4 C5 F5 -  B4 D5 G5 D5 B4 D5 F5 D5  E5 C5 D5 B4 C5 . . -`)

const tuneLength = beats * ticksPerBeat * runtime.DefaultTick

// A player is one of the two ways to play the tune.
type player int

const (
	frameLoop player = iota
	interrupt
)

const loadStep, mostLoad = 25, 300 // percent of a standard tick

type demo struct {
	pc       *runtime.PC
	stage    *arcade.Stage
	load     int
	heard    player
	began    time.Duration
	position [2]time.Duration // each player's place in the tune
	sounding int              // the pitch that the frame loop has set
}

// Play is the demonstration.
func Play(pc *runtime.PC) error {
	d := &demo{pc: pc, stage: arcade.NewStage(pc), load: 150}
	d.open()
	d.listenTo(frameLoop)
	for step := range pc.Frames() {
		switch {
		case pc.KeyPressed(runtime.KeyEsc):
			return nil
		case pc.KeyPressed(runtime.KeySpace):
			d.listenTo(1 - d.heard)
		case pc.KeyPressed(runtime.KeyUp), pc.KeyPressed(runtime.KeyRight):
			d.load = min(d.load+loadStep, mostLoad)
		case pc.KeyPressed(runtime.KeyDown), pc.KeyPressed(runtime.KeyLeft):
			d.load = max(d.load-loadStep, 0)
		}
		if d.heard == frameLoop {
			d.sound(pitchAt(d.position[frameLoop]))
		}
		// The load stands for a scene whose cost varies by half each way, on any machine.
		done := pc.Now() + runtime.DefaultTick*time.Duration(d.load*(50+pc.Rand().IntN(101)))/10_000
		d.position[interrupt] = pc.Now() - d.began
		d.show()
		d.position[frameLoop] += step
		for pc.Now() < done {
			pc.Spend(500)
		}
	}
	return nil
}

// listenTo starts the tune again, with the speaker given to one player.
func (d *demo) listenTo(p player) {
	d.pc.Music()
	d.sound(0)
	for old := d.pc.Clock(); d.pc.Clock() == old; { // until the interrupt has let go of the speaker
		d.pc.Halt()
	}
	if p == interrupt {
		d.pc.Music(tune...)
	}
	d.heard, d.began, d.position = p, d.pc.Now(), [2]time.Duration{}
}

func pitchAt(t time.Duration) int {
	t %= tuneLength
	for _, n := range tune {
		if t -= n.Length; t < 0 {
			return n.Hz
		}
	}
	return 0
}

// sound sets the speaker by its ports, as a frame loop had to.
func (d *demo) sound(hz int) {
	if hz == d.sounding {
		return
	}
	if d.sounding = hz; hz == 0 {
		d.pc.Out(0x61, d.pc.In(0x61)&^3)
		return
	}
	count := 1_193_182 / hz
	d.pc.Out(0x43, 0xB6) // counter 2, square wave
	d.pc.Out(0x42, byte(count))
	d.pc.Out(0x42, byte(count>>8))
	d.pc.Out(0x61, d.pc.In(0x61)|3)
}
