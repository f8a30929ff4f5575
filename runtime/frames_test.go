package runtime_test

import (
	"fmt"
	"image"
	"log"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func mustRun(config runtime.Config, length time.Duration, game func(*runtime.PC) error) runtime.Stats {
	m, err := runtime.NewMachine(config, game)
	if err == nil {
		defer m.Close()
		err = m.Run(length)
	}
	if err != nil {
		log.Fatal(err)
	}
	return m.Stats()
}

// A ball that moves 10 pixels in each update is drawn between its last two places.
// The same loop is right under every other method.
func ExamplePC_Updates() {
	mustRun(runtime.Config{Pacing: "fixed-step", Clock: "mac"}, 100*time.Millisecond, func(pc *runtime.PC) error {
		var before, x float64
		for range pc.Frames() {
			for step := range pc.Updates() {
				before, x = x, x+10*float64(step)/float64(runtime.DefaultTick)
			}
			fmt.Printf("at %.0f, drawn at %.0f\n", x, before+(x-before)*pc.Fraction())
		}
		return nil
	})
	// Output:
	// at 10, drawn at 3
	// at 10, drawn at 6
	// at 10, drawn at 9
	// at 20, drawn at 12
	// at 20, drawn at 15
	// at 20, drawn at 18
}

// A loop that counts ticks runs twice too fast on a timer of twice the rate.
func ExamplePC_MarkFrame() {
	stats := mustRun(runtime.Config{Divisor: 32768}, time.Second, func(pc *runtime.PC) error {
		for {
			pc.Halt()
			done := pc.MarkFrame(runtime.DefaultTick)
			pc.Spend(200) // the frame's work
			done()
		}
	})
	fmt.Printf("%d frames, speed %.2f\n", stats.Frames, stats.Speed)
	// Output: 36 frames, speed 2.00
}

func TestAPressWaitsForTheNextUpdate(t *testing.T) {
	presses := 0
	m, err := runtime.NewMachine(runtime.Config{Pacing: "fixed-step"}, func(pc *runtime.PC) error {
		for range pc.Frames() {
			for range pc.Updates() {
				if pc.KeyPressed(runtime.KeySpace) {
					presses++
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for range 10 { // with some fifty frames between two updates
		_ = m.Run(97 * time.Millisecond)
		m.Press(runtime.KeySpace)
		m.Release(runtime.KeySpace)
	}
	if err := m.Run(time.Second); err != nil || presses != 10 {
		t.Errorf("%d presses of 10 were seen: %v", presses, err)
	}
}

// docs/accuracy.md gives these prices. An XT runs 240,000 instructions a second, and writes 160,000 bytes to the screen.
func TestPlotCostsOneRunAndNoCall(t *testing.T) {
	var took time.Duration
	mustRun(runtime.Config{Machine: "xt"}, time.Second, func(pc *runtime.PC) error {
		pc.SetInterrupts(false)
		start := pc.Now()
		for range 1000 {
			pc.Plot(image.Pt(1, 1), 1)
		}
		took = pc.Now() - start
		return nil
	})
	if want := 1000 * (3*time.Second/240_000 + time.Second/160_000); (took - want).Abs() > want/100 {
		t.Errorf("a thousand pixels took %v, want %v", took, want)
	}
}
