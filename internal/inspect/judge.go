package inspect

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// shares says how far the program's speed follows each thing: 1 in full, 0 not at all.
// Making everything faster would make it faster in step, so the three add up to 1.
type shares struct{ cpu, timer, other float64 }

func (s shares) String() string {
	cpu, timer := effect(math.Pow(2, s.cpu)), effect(math.Pow(timerBoost, s.timer))
	if cpu == effect(1) && timer == cpu {
		return "Neither a faster machine nor a faster timer makes any difference."
	}
	return fmt.Sprintf("A machine twice as fast %s, and a timer 50%% faster %s.", cpu, timer)
}

// clearShare is the share from which a verdict is sure.
const clearShare = 0.75

// many is more looks at a clock than setting up would take.
const many = 20

// share returns how far the speed followed a change by the given factor.
func (q *inquiry) share(t *trial, factor float64) (float64, bool) {
	if t == nil || t.err != nil {
		return 0, false
	}
	ratio, ok := q.speedup(q.base, t)
	return math.Log(ratio) / math.Log(factor), ok
}

func (q *inquiry) shares() (s shares, ok bool) {
	timer, timerOK := q.share(q.fasterTimer, timerBoost)
	cpu, cpuOK := q.share(q.fasterCPU, 2)
	if overflows(q.fasterCPU) && timer > clearShare {
		cpu, cpuOK = 0, true // its calibration gave out, but the timer has told enough
	}
	return shares{cpu, timer, 1 - cpu - timer}, cpuOK && timerOK
}

// A verdict is what paces the program, and how that is known.
type verdict struct {
	pacer      Pacer
	sure       bool
	why        string
	calibrated bool
}

func (q *inquiry) judge() verdict {
	seen := q.base.evidence()
	s, measured := q.shares()
	var v verdict
	switch {
	case q.exitsAtOnce():
		return verdict{pacer: Unknown, why: "It exits at once, so there is no pace to measure."}
	case q.active && q.channel >= repaints && seen.keyWaits > 0, !q.active && !q.base.exited():
		return q.judgeStill(seen)
	case !measured:
		return verdict{pacer: Unknown, why: "It does too little, or behaves too differently from run to run, for its speed to be measured."}
	case s.cpu >= max(s.timer, s.other):
		v = verdict{pacer: CPU, sure: s.cpu >= clearShare, why: "Nothing but the speed of the machine holds it back."}
	case s.timer >= s.other:
		v = q.judgeTimer(seen)
		v.sure = v.sure && s.timer >= clearShare
	default:
		v = q.judgeOther(seen)
		v.sure = v.sure && s.other >= clearShare
	}
	if !v.calibrated {
		v.why += " " + s.String()
	}
	if what := map[channel]string{sound: "its sound", repaints: "drawing it again", keyLooks: "its looks at the keyboard"}[q.channel]; q.active && what != "" {
		v.why += " The picture stands still, so this is the pace of " + what + "."
		v.sure = v.sure && !q.readsKeys(seen)
	}
	return v
}

// exitsAtOnce reports whether the program is over before a person could see it move, on any machine.
func (q *inquiry) exitsAtOnce() bool {
	for _, t := range q.machines {
		if q.unfit(t) == "" && (!t.exited() || t.status.Now > time.Second) {
			return false
		}
	}
	return q.base.status.Now < time.Second/10
}

func (q *inquiry) judgeTimer(seen *phase) verdict {
	t := q.base
	if cpu, ok := q.share(q.swapped, 2); ok && cpu > 0.5 {
		return verdict{pacer: CPU, sure: cpu >= clearShare, calibrated: true, why: "It waits in a delay loop, which it measures against " +
			"the timer as it starts. So it adapts to each machine, but not to a change of speed while it runs."}
	}
	const pollsInASecond = 2000 // far more than playing a tune takes
	polling := float64(seen.stopwatchReads) > pollsInASecond*(t.status.Now-seen.from).Seconds()
	timer := t.status.Timer.State(0)
	switch {
	case polling && t.sets(2):
		return verdict{pacer: OwnTimer, sure: true, why: "It sets counter 2 going, and watches it as a stopwatch."}
	case polling && seen.tickCalls == 0:
		return verdict{pacer: Unknown, why: "It seems to count memory refreshes, by port 61h or counter 1, which only an AT shows reliably."}
	case t.usual != clock.DefaultDivisor && q.waitsOnKeptTick(seen):
		return verdict{pacer: BIOSTick, sure: true, why: fmt.Sprintf("It sets the timer to %s, but keeps the BIOS's tick at 18.2 Hz and waits on that.", rate(t.usual))}
	case t.usual != clock.DefaultDivisor:
		return verdict{pacer: OwnTimer, sure: true, why: fmt.Sprintf("It sets the timer to %s and follows it.", rate(t.usual))}
	case t.sets(0) && seen.countReads > 0 && (timer.Mode != pit8253.SquareWave || t.exited()):
		return verdict{pacer: OwnTimer, sure: true, why: "It changes the timer's mode, and reads the count to time itself between ticks."}
	}
	return verdict{pacer: BIOSTick, sure: true, why: "It follows the standard 18.2 Hz tick, " + q.tickRoute(seen) + "."}
}

// waitsOnKeptTick reports whether the BIOS's tick runs true, and the program slows down with it.
func (q *inquiry) waitsOnKeptTick(seen *phase) bool {
	if share, ok := q.share(q.slowerBIOS, 0.5); ok {
		return share > 0.5
	}
	return q.slowerBIOS != nil && seen.tickCalls > many
}

func (q *inquiry) tickRoute(seen *phase) string {
	t := q.base
	_, hooks8 := t.handlers[0x08]
	_, hooks1C := t.handlers[0x1C]
	switch {
	case seen.tickCalls > 10:
		return "by asking the BIOS or DOS for the time"
	case hooks8:
		return "with a handler on INT 08h"
	case hooks1C:
		return "with a handler on INT 1Ch"
	case t.status.Idle > t.status.Now/4:
		return "by halting until the next interrupt"
	case seen.countReads > 1000:
		return "by reading the timer's count"
	}
	return "apparently by watching the count in the BIOS's data"
}

// judgeOther names what a program waits for, when its speed follows neither the CPU nor the timer.
func (q *inquiry) judgeOther(seen *phase) verdict {
	waitShare := float64(seen.waited) / float64(q.base.status.Now-seen.from)
	switch {
	case waitShare > 0.5, waitShare > 0.1 && seen.retraceReads < many:
		return verdict{pacer: BIOSWait, sure: true, why: "It asks the BIOS to wait, by INT 15h function 86h."}
	case seen.retraceReads >= many:
		return verdict{pacer: Retrace, sure: true, why: "It waits for the video card's beam, at port 3DAh."}
	case seen.batteryCalls >= many:
		return verdict{pacer: Unknown, why: "It seems to wait for the seconds of the AT's battery clock."}
	case q.readsKeys(seen):
		return verdict{pacer: Input, sure: true, why: "It moves only when a key is pressed."}
	}
	return verdict{pacer: Unknown, why: "What it waits for could not be told."}
}

func (q *inquiry) readsKeys(seen *phase) bool {
	_, hooks9 := q.base.handlers[0x09]
	return seen.keyWaits+seen.keyPolls() > 0 || hooks9
}

// judgeStill guesses at a program that shows nothing that can be timed.
func (q *inquiry) judgeStill(seen *phase) verdict {
	const nothing = "Nothing that it shows keeps changing, so its speed could not be measured"
	clockLooks := seen.tickCalls + seen.countReads
	busierThanKeys := func(looks int) bool { return looks > many && looks > 3*seen.keyPolls() }
	switch {
	case seen.keyWaits > 0:
		return verdict{pacer: Input, sure: true, why: "It waits for a key, and the picture stands still until one comes."}
	case seen.waited > 0 || busierThanKeys(seen.retraceReads) && seen.retraceReads > clockLooks:
		v := q.judgeOther(seen)
		return verdict{pacer: v.pacer, why: v.why + " " + nothing + "."}
	case busierThanKeys(clockLooks):
		v := q.judgeTimer(seen)
		return verdict{pacer: v.pacer, why: v.why + " " + nothing + "."}
	case q.readsKeys(seen):
		return verdict{pacer: Input, sure: clockLooks == 0, why: "It keeps looking for a key, and the picture stands still."}
	}
	return verdict{pacer: Unknown, why: nothing + ", and it does not read the keyboard. It may have finished, or hung."}
}
