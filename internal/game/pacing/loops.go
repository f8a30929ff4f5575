package pacing

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/runtime/pacing"
)

// These loops are shown to users, who copy them. Each must stand alone, on the public package.

// uncapped is as fast as the machine and the scene let it be.
func uncapped(p *pacing.Pacer) error {
	for p.Frame(p.DesignStep()) {
	}
	return nil
}

// delayLoop is right on one machine with one scene.
func delayLoop(p *pacing.Pacer) error {
	for p.Frame(p.DesignStep()) {
		p.Delay(12164) // fills the lab's scene out to a tick, on an XT
	}
	return nil
}

// calibratedDelay's delay is the same anywhere, but the frame's work comes on top.
func calibratedDelay(p *pacing.Pacer) error {
	loop := p.Calibrate()
	perMS := max(loop.PerTick/55, 1)
	if perMS > math.MaxUint16 {
		return fmt.Errorf("runtime error 200: %d delay loops fit in a tick, "+
			"and dividing that by 55 overflows 16 bits from 3604480 up: "+
			"use a slower CPU or another method", loop.PerTick)
	}
	ms := int(p.DesignStep().Round(time.Millisecond).Milliseconds())
	for p.Frame(p.DesignStep()) {
		loop.Delay(ms * perMS)
	}
	return nil
}

// tick runs a late frame straight into the next, and forgives the lost tick.
func tick(p *pacing.Pacer) error {
	for old := p.Read(); ; {
		old = p.Next(old) // at once if the frame was late
		if !p.Frame(p.DesignStep()) {
			return nil
		}
	}
}

// doubleTick gives each frame two moves of its clock, and steps twice as far.
func doubleTick(p *pacing.Pacer) error {
	for now := p.Read(); ; {
		for old := now.Moves / 2; now.Moves/2 == old; {
			now = p.Next(now)
		}
		if !p.Frame(2 * p.DesignStep()) {
			return nil
		}
	}
}

// retrace keeps step with the monitor. A frame that misses one waits for the next.
func retrace(p *pacing.Pacer) error {
	for {
		p.WaitRetrace() // it has no interrupt: games poll port 3DAh
		if !p.Frame(p.RefreshPeriod()) {
			return nil
		}
	}
}

// retrace70 counts retraces, and takes each for a 70th of a second.
func retrace70(p *pacing.Pacer) error {
	const period = 449 * 800 * time.Second / 25_175_000 // lines, dots, dot clock
	for {
		p.WaitRetrace()
		if !p.Frame(period) {
			return nil
		}
	}
}

// frameCap is only as exact as its clock: a coarse one rounds the 33 ms up.
func frameCap(p *pacing.Pacer) error {
	const frame = 33 * time.Millisecond
	for began := p.Next(p.Read()); p.Frame(frame); {
		began = p.After(began, frame)
	}
	return nil
}

// wmTimer believes in the 33 ms that it asked for, but gets the 55 ms tick.
func wmTimer(p *pacing.Pacer) error {
	const ticks105 = 65536 * 88 * time.Microsecond // the length of 105 ticks
	for taken := p.Now() * 105 / ticks105; ; {
		p.SleepUntil(((taken+1)*ticks105 + 104) / 105) // unless a message waits
		taken = p.Now() * 105 / ticks105               // missed ticks leave no second one
		if !p.Frame(33 * time.Millisecond) {
			return nil
		}
	}
}

// elapsed keeps its speed whatever happens, and is as smooth as its clock allows.
func elapsed(p *pacing.Pacer) error {
	for old := p.Read(); ; {
		now := p.Next(old)
		if !p.Frame(p.Between(old, now)) {
			return nil
		}
		old = now
	}
}

// accumulator rounds 1000/rate down, so it is fast unless the rate divides 1000.
func accumulator(p *pacing.Pacer) error {
	rate := time.Duration(p.PixelsPerSecond())
	if rate < 1 || rate > 1000 {
		return fmt.Errorf("at a rate of %d, 1000/rate is a divide by zero, or 0 ms "+
			"a pixel, which loops for ever: use 1 to 1000 pixels a second", rate)
	}
	perPixel := 1000 / rate * time.Millisecond
	// A step is a difference of these, since rounded steps would lose pixels.
	due := func(pixel time.Duration) time.Duration {
		return (pixel*time.Second + rate - 1) / rate
	}
	var total, x time.Duration
	for old := p.Read(); ; {
		now := p.Read()
		total, old = total+p.Between(old, now), now
		pixels := total / perPixel
		if !p.Frame(due(x+pixels) - due(x)) {
			return nil
		}
		total, x = total%perPixel, (x+pixels)%rate
	}
}

// fixedStep updates in equal steps at any frame rate, and draws between them.
func fixedStep(p *pacing.Pacer) error {
	const most = 250 * time.Millisecond // with no cap, catching up could spiral
	step := p.DesignStep()
	unplayed := step // so that there is an update to draw part of
	for old := p.Read(); ; {
		now := p.Next(old)
		unplayed, old = unplayed+min(p.Between(old, now), most), now
		for ; unplayed >= step; unplayed -= step {
			p.Update(step)
		}
		if !p.Draw(float64(unplayed) / float64(step)) {
			return nil
		}
	}
}
