package pacing_test

import (
	"fmt"
	"time"

	"github.com/retro/retro/runtime/pacing"
)

// Each example hands its method to lab.Race, and prints two figures from its row.

// A method that counts ticks. With a Period, its late frames are counted too.
func ExampleMethod() {
	race(pacing.Method{
		Name: "my-tick", About: "draws a frame on each tick", Clock: "game",
		Period: (*pacing.Pacer).Resolution,
		Loop: func(p *pacing.Pacer) error {
			for now := p.Next(p.Read()); p.Frame(p.DesignStep()); {
				now = p.Next(now)
			}
			return nil
		},
	})
	// Output: 18.2 fps, speed 1.00
}

// Draw on every third move of the Macintosh's 60.15 Hz clock.
func ExampleReading() {
	race(pacing.Method{Name: "thirds", Clock: "mac", Loop: func(p *pacing.Pacer) error {
		for now := p.Read(); p.Frame(3 * p.Resolution()); {
			for due := now.Moves + 3; now.Moves < due; {
				now = p.Next(now)
			}
		}
		return nil
	}})
	// Output: 20.1 fps, speed 1.00
}

// Draw no more often than every 25 ms, and move by the time that really passed.
func ExamplePacer_After() {
	race(pacing.Method{Name: "capped", Clock: "timegettime", Loop: func(p *pacing.Pacer) error {
		for old := p.Read(); ; {
			now := p.After(old, 25*time.Millisecond)
			if !p.Frame(p.Between(old, now)) {
				return nil
			}
			old = now
		}
	}})
	// Output: 40.0 fps, speed 1.00
}

// Update ten times a second, and draw four pictures of each update.
func ExamplePacer_Draw() {
	race(pacing.Method{Name: "quarters", Clock: "timegettime", Loop: func(p *pacing.Pacer) error {
		for now := p.Next(p.Read()); ; {
			p.Update(100 * time.Millisecond)
			for _, fraction := range []float64{0.25, 0.5, 0.75, 1} {
				if now = p.After(now, 25*time.Millisecond); !p.Draw(fraction) {
					return nil
				}
			}
		}
	}})
	// Output: 40.0 fps, speed 1.00
}

// An operating system's timer that wakes the game once for each pixel.
func ExamplePacer_SleepUntil() {
	race(pacing.Method{Name: "per-pixel", Loop: func(p *pacing.Pacer) error {
		pixel := time.Second / time.Duration(max(p.PixelsPerSecond(), 1))
		for due := p.Now(); p.Frame(pixel); p.SleepUntil(due) {
			due += pixel
		}
		return nil
	}})
	// Output: 200.0 fps, speed 1.00
}

// Draw on every second retrace, as Doom did.
func ExamplePacer_WaitRetrace() {
	race(pacing.Method{Name: "half-rate", Loop: func(p *pacing.Pacer) error {
		for {
			p.WaitRetrace()
			p.WaitRetrace()
			if !p.Frame(2 * p.RefreshPeriod()) {
				return nil
			}
		}
	}})
	// Output: 35.0 fps, speed 1.00
}

// A fixed delay, which suits only the machine that it was tuned on.
func ExamplePacer_Delay() {
	row := rowOf(pacing.Method{Name: "burn", Loop: func(p *pacing.Pacer) error {
		for p.Frame(p.DesignStep()) {
			p.Delay(1000)
		}
		return nil
	}})
	fmt.Println("too fast:", *row.Speed > 2)
	// Output: too fast: true
}

// Burn two ticks' worth of loops between frames, on any machine.
func ExamplePacer_Calibrate() {
	race(pacing.Method{Name: "slow-burn", Loop: func(p *pacing.Pacer) error {
		loop := p.Calibrate()
		for p.Frame(p.DesignStep()) {
			loop.Delay(2 * loop.PerTick)
		}
		return nil
	}})
	// Output: 9.1 fps, speed 0.50
}

func race(m pacing.Method) {
	row := rowOf(m)
	fmt.Printf("%.1f fps, speed %.2f\n", *row.FPS, *row.Speed)
}
