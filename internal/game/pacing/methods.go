package pacing

import (
	_ "embed" // for the loops' source
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/retro/retro/runtime/pacing"
)

// A Method is one way to pace a game: one of ours, or a user's own.
type Method struct {
	pacing.Method
	// Source is the Go code of its loop, with its comment. It is empty if that is not at hand.
	Source string
}

// The methods.
const (
	Uncapped        MethodName = "uncapped"
	DelayLoop       MethodName = "delay-loop"
	CalibratedDelay MethodName = "calibrated-delay"
	Tick            MethodName = "tick"
	DoubleTick      MethodName = "double-tick"
	Retrace         MethodName = "retrace"
	FrameCap        MethodName = "frame-cap"
	WMTimer         MethodName = "wm-timer"
	Elapsed         MethodName = "elapsed"
	Accumulator     MethodName = "accumulator"
	FixedStep       MethodName = "fixed-step"
)

const (
	thirtyFPS = 33 * time.Millisecond
)

var methods = []Method{
	ours(Uncapped, "never waits", "", uncapped, nil),
	ours(DelayLoop, "burns a fixed count of empty loops, tuned on an XT", "", delayLoop, (*pacing.Pacer).DesignStep),
	ours(CalibratedDelay, "times its delay loop at start-up, as Turbo Pascal did", "", calibratedDelay, (*pacing.Pacer).DesignStep),
	ours(Tick, "notes the clock, works, and waits until the clock differs", Game, tick, (*pacing.Pacer).Resolution),
	ours(DoubleTick, "waits for every second move of the clock, and moves twice as far", Game, doubleTick, twoMoves),
	ours(Retrace, "waits for the next vertical retrace", "", retrace, (*pacing.Pacer).RefreshPeriod),
	ours(FrameCap, "sleeps until 33 ms have passed since the frame began", TimeGetTime, frameCap, fixed(thirtyFPS)),
	ours(WMTimer, "draws on each Windows timer message: asked for at 33 ms, sent at 55", "", wmTimer, fixed(standardTick.Time(1))),
	ours(Elapsed, "waits for its clock, then moves by the time passed; on the game clock it looks like tick", Game, elapsed, anyStep),
	ours(Accumulator, "moves a pixel for each whole 1000/rate ms and carries the rest", TimeGetTime, accumulator, anyStep),
	ours(FixedStep, "catches up in equal updates, by 250 ms at most, and draws between them", TimeGetTime, fixedStep, anyStep),
}

// Retrace70 is retrace as most games had it. It differs only at another refresh rate, so only the lab offers it.
var Retrace70 = new(ours("retrace-70", "waits for the retrace, and moves as if that came 70 times a second", "", retrace70, (*pacing.Pacer).RefreshPeriod))

func twoMoves(p *pacing.Pacer) time.Duration { return 2 * p.Resolution() }

// anyStep is the period of a method that keeps its speed at any frame rate. A frame is late if it misses a
// move of the clock or, if that moves more often than the beam could show, if it outlasts the design's.
func anyStep(p *pacing.Pacer) time.Duration {
	if p.Resolution() < p.RefreshPeriod() {
		return max(p.DesignStep(), p.RefreshPeriod())
	}
	return p.Resolution()
}

func fixed(d time.Duration) func(*pacing.Pacer) time.Duration {
	return func(*pacing.Pacer) time.Duration { return d }
}

//go:embed loops.go
var loops string

func ours(name MethodName, about string, clock ClockName, loop func(*pacing.Pacer) error, period func(*pacing.Pacer) time.Duration) Method {
	m := Method{Method: pacing.Method{Name: string(name), About: about, Clock: string(clock), Loop: loop, Period: period}}
	_, rest, _ := strings.Cut(loops, "\n// "+m.LoopName())
	body, _, _ := strings.Cut(rest, "\n}\n")
	m.Source = "// " + m.LoopName() + body + "\n}"
	return m
}

// Func returns the compiler's record of the method's loop.
func (m *Method) Func() *runtime.Func { return runtime.FuncForPC(reflect.ValueOf(m.Loop).Pointer()) }

// LoopName returns the name of the function that is the method's loop.
func (m *Method) LoopName() string { return strings.TrimPrefix(path.Ext(m.Func().Name()), ".") }
