package pacing

import (
	_ "embed" // for the loops' source
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"
)

// A Method is one way to pace a game.
type Method struct {
	Name  MethodName
	About string
	Clock ClockName // the one it reads unless told otherwise; empty if it takes none

	loop   func(*Pacer, Frame) error
	period func(*Pacer, *Clock) time.Duration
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
)

var methods = []Method{
	{Uncapped, "never waits", "", uncapped, nil},
	{DelayLoop, "burns a fixed count of empty loops, tuned on an XT", "", delayLoop, designFrame},
	{CalibratedDelay, "times its delay loop at start-up, as Turbo Pascal did", "", calibratedDelay, designFrame},
	{Tick, "notes the clock, works, and waits until the clock differs", Game, tick, clockStep},
	{DoubleTick, "waits for every second move of the clock, and moves twice as far", Game, doubleTick, twoClockSteps},
	{Retrace, "waits for the next vertical retrace", "", retrace, fixed(videoFrame)},
	{FrameCap, "sleeps until 33 ms have passed since the frame began", TimeGetTime, frameCap, fixed(thirtyFPS)},
	{WMTimer, "draws on each Windows timer message: asked for at 33 ms, sent at 55", "", wmTimer, fixed(standardTick.Time(1))},
	{Elapsed, "runs flat out and moves by the time that has passed", Game, elapsed, nil},
	{Accumulator, "moves a pixel for each whole 1000/rate ms and carries the rest", TimeGetTime, accumulator, nil},
}

func designFrame(p *Pacer, _ *Clock) time.Duration { return p.Design }

func clockStep(p *Pacer, c *Clock) time.Duration { return c.step(p.pc) }

func twoClockSteps(p *Pacer, c *Clock) time.Duration { return 2 * c.step(p.pc) }

func fixed(d time.Duration) func(*Pacer, *Clock) time.Duration {
	return func(*Pacer, *Clock) time.Duration { return d }
}

//go:embed loops.go
var loops string

// Source returns the Go code that the method runs, with its comment.
func (m Method) Source() string {
	name := strings.TrimPrefix(path.Ext(runtime.FuncForPC(reflect.ValueOf(m.loop).Pointer()).Name()), ".")
	_, rest, _ := strings.Cut(loops, "\n// "+name+" ")
	body, _, _ := strings.Cut(rest, "\n}\n")
	return "// " + name + " " + body + "\n}"
}
