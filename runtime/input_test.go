package runtime_test

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestPressesAreCountedOnce(t *testing.T) {
	for _, key := range []runtime.Key{runtime.KeySpace, runtime.KeyLeft, runtime.MouseLeft, runtime.PadBack} {
		// A second's hold takes in 18 frames, and repeats.
		for held, wantDown := range map[time.Duration]int{0: 1, 10 * time.Millisecond: 1, time.Second: 18} {
			down, pressed := 0, 0
			m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
				for range pc.Frames() {
					if pc.KeyDown(key) {
						down++
					}
					for pc.KeyPressed(key) {
						pressed++
					}
				}
				return nil
			})
			run(t, m, 2*runtime.DefaultTick+20*time.Millisecond)
			m.Press(key)
			run(t, m, held)
			m.Release(key)
			run(t, m, time.Second)
			check(t, "frames that saw it down", down, wantDown)
			check(t, "presses", pressed, 1)
		}
	}
}

func TestSeveralPressesInOneSlowFrameAllCount(t *testing.T) {
	pressed := 0
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		for range pc.Frames() {
			if pc.KeyPressed(runtime.KeyUp) {
				pressed++
			}
			pc.Sleep(time.Second)
		}
		return nil
	})
	for range 3 {
		run(t, m, 100*time.Millisecond)
		m.Press(runtime.KeyUp)
		run(t, m, 100*time.Millisecond)
		m.Release(runtime.KeyUp)
	}
	run(t, m, 10*time.Second)
	check(t, "presses", pressed, 3)
}

func TestAPressThatNobodyAsksAboutIsForgotten(t *testing.T) {
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		for range pc.Frames() {
			if pc.Clock() == 10 {
				break
			}
		}
		check(t, "stale press", pc.KeyPressed(runtime.KeyA) || pc.KeyDown(runtime.KeyA), false)
		return nil
	})
	m.Press(runtime.KeyA)
	m.Release(runtime.KeyA)
	run(t, m, time.Second)
	check(t, "done", m.Done(), true)
}

func TestTypedMouseAndStick(t *testing.T) {
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		pc.Sleep(100 * time.Millisecond)
		typed := ""
		for c, ok := pc.Typed(); ok; c, ok = pc.Typed() {
			typed += string(c)
		}
		check(t, "typed", typed, "hI\r")
		check(t, "mouse", pc.Mouse(), image.Pt(319, 7))
		check(t, "stick", pc.Stick(), image.Pt(-100, 40))
		return nil
	})
	for _, k := range []runtime.Key{runtime.KeyH, runtime.KeyUp, runtime.KeyLeftShift, runtime.KeyLeft, runtime.KeyI, runtime.KeyEnter} {
		m.Press(k)
	}
	m.MoveMouse(image.Pt(999, 7))
	m.MoveStick(image.Pt(-300, 40))
	run(t, m, time.Second)
	check(t, "done", m.Done(), true)
}
