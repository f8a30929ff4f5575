package pacing

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

const (
	thirtyFPS = 33 * time.Millisecond
	// videoFrame is 449 lines of 800 dots at 25.175 MHz.
	videoFrame = 449 * 800 * time.Second / 25_175_000

	// loopCost is the instructions in one pass of an empty loop.
	loopCost = 2
	// xtDelay is the count that fills out the lab's scene to 54.925 ms on an XT.
	xtDelay = 5505
)

// uncapped is as fast as the machine and the scene let it be.
func uncapped(p *Pacer, frame Frame) error {
	for frame(p.Design) {
	}
	return nil
}

// delayLoop is right on one machine with one scene.
func delayLoop(p *Pacer, frame Frame) error {
	for frame(p.Design) {
		p.pc.Spend(xtDelay * loopCost)
	}
	return nil
}

// calibratedDelay makes its delay the same on any machine, but the frame's work comes on top.
func calibratedDelay(p *Pacer, frame Frame) error {
	if p.loopsPerMS == 0 {
		loops := p.loopsInOneTick()
		if loops/55 > math.MaxUint16 { // the quotient must fit in 16 bits
			return overflow(loops)
		}
		p.loopsPerMS = max(loops/55, 1)
	}
	ms := int(p.Design.Round(time.Millisecond).Milliseconds())
	for frame(p.Design) {
		p.pc.Spend(ms * p.loopsPerMS * loopCost)
	}
	return nil
}

// loopsInOneTick counts passes of "compare the BIOS tick, jump" between two ticks.
// It looks less often as the count grows, which is wrong by under 1 part in 8000.
func (p *Pacer) loopsInOneTick() (loops int) {
	for old := p.pc.BIOSTicks(); p.pc.BIOSTicks() == old; {
		p.pc.Halt()
	}
	for old := p.pc.BIOSTicks(); p.pc.BIOSTicks() == old; {
		batch := 1 + loops/8192
		p.pc.Spend(batch * loopCost)
		loops += batch
	}
	return loops
}

// tick runs a late frame straight into the next, and forgives the lost tick.
func tick(p *Pacer, frame Frame) error {
	for old := p.read(); ; {
		old = p.awaitChange(old) // at once if the frame was late
		if !frame(p.Design) {
			return nil
		}
	}
}

// doubleTick gives each frame two moves of its clock, and steps twice as far.
func doubleTick(p *Pacer, frame Frame) error {
	for now := p.read(); ; {
		for old := now.moves / 2; now.moves/2 == old; {
			now = p.awaitChange(now)
		}
		if !frame(2 * p.Design) {
			return nil
		}
	}
}

// retrace keeps step with the monitor. A frame that misses one retrace waits for the next.
func retrace(p *Pacer, frame Frame) error {
	for {
		p.pc.Spin(p.pc.NextRetrace()) // there is no interrupt to wait for: games poll port 3DAh
		if !frame(videoFrame) {
			return nil
		}
	}
}

// frameCap is only as exact as its clock: a coarse one rounds the 33 ms up.
func frameCap(p *Pacer, frame Frame) error {
	for began := p.awaitChange(p.read()); frame(thirtyFPS); {
		now := p.read()
		for p.between(began, now) < thirtyFPS {
			p.clock.wait(p, thirtyFPS-p.between(began, now))
			now = p.read()
		}
		began = now
	}
	return nil
}

// wmTimer believes in the 33 ms that it asked for, but the message comes on the 55 ms tick.
func wmTimer(p *Pacer, frame Frame) error {
	for taken := standardTick.Count(p.pc.Now()); ; {
		p.pc.Sleep(standardTick.Time(taken + 1)) // no sleep if a message is waiting
		taken = standardTick.Count(p.pc.Now())   // ticks missed meanwhile leave no second one
		if !frame(thirtyFPS) {
			return nil
		}
	}
}

// elapsed keeps its speed whatever happens, and is as smooth as its clock allows.
func elapsed(p *Pacer, frame Frame) error {
	for old := p.read(); ; {
		now := p.awaitChange(old)
		if !frame(p.between(old, now)) {
			return nil
		}
		old = now
	}
}

// accumulator rounds 1000/rate down, so it is fast unless the rate divides 1000.
func accumulator(p *Pacer, frame Frame) error {
	if p.Rate < 1 || p.Rate > 1000 {
		return badRate(p.Rate)
	}
	perPixel := time.Duration(1000/p.Rate) * time.Millisecond
	var total time.Duration
	for old, moved := p.read(), int64(0); ; {
		now := p.read()
		total, old = total+p.between(old, now), now
		pixels := int64(total / perPixel)
		total %= perPixel
		if !frame(p.timeAt(moved+pixels) - p.timeAt(moved)) {
			return nil
		}
		moved += pixels
	}
}

// timeAt returns the game time at which a pixel is due. Steps are differences
// of this, since a rounded 1/rate added up would lose pixels.
func (p *Pacer) timeAt(pixel int64) time.Duration {
	return clock.Rate{Pulses: int64(p.Rate), Per: time.Second}.Time(pixel)
}

func overflow(loops int) error {
	return fmt.Errorf("runtime error 200: %d delay loops fit in a tick, and dividing that by 55 "+
		"overflows 16 bits from 3604480 up: use a slower CPU or another method", loops)
}

func badRate(rate int) error {
	harm := "divide by zero"
	if rate > 0 {
		harm = "0 ms a pixel, which loops for ever"
	}
	return fmt.Errorf("a rate of %d makes 1000/rate %s: use 1 to 1000 pixels a second", rate, harm)
}
