package inspect

import (
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/pit8253"
)

// many is more looks at a clock than setting up would take.
const many = 20

// pollsInAFrame is more reads of the timer than playing a tune, or taking a random number, would take.
const pollsInAFrame = 8

// A verdict is what paces the program, and how that is known.
type verdict struct {
	pacer Pacer
	sure  bool
	why   string
	full  *timing // of a program that paces itself, on a machine that keeps up
}

// unseen names what is timed when no picture changes.
var unseen = map[frames.Kind]string{frames.Sound: "its sound", frames.Repainting: "drawing it again", frames.Polling: "its looks at the keyboard"}

func (q *inquiry) judge() verdict {
	switch {
	case q.exitsAtOnce():
		return verdict{pacer: Unknown, why: "It exits at once, so there is no pace to measure."}
	case q.metric == byNothing, unseen[q.frame.Kind] != "" && q.awaitsKey():
		return q.judgeStill()
	}
	s, measured := q.shares(q.base)
	if !measured {
		return verdict{pacer: Unknown, why: "It does too little, or behaves too differently from run to run, for its speed to be measured."}
	}
	v := q.judgeShares(q.base, s)
	if capped, ok := q.judgeCeiling(s); ok {
		v = capped
	} else if v.pacer == CPU && q.calibrated {
		v.why = "It waits in a delay loop, which it measures against the timer as it starts. " +
			"So it adapts to each machine, but not to a change of speed while it runs."
	} else {
		v.why += " " + s.String()
	}
	if q.metric == byPictures {
		v.why += " It moves by elapsed time, however often it draws."
	}
	if what := unseen[q.frame.Kind]; what != "" {
		v.why += " The picture stands still, so this is the pace of " + what + "."
		v.sure = v.sure && !q.readsKeys()
	}
	if q.frame.Kind == frames.Pixels {
		v.why, v.sure = v.why+" No frame was found, so this is the pace of a loop over its pixels.", false
	}
	if len(q.astray) > 0 {
		v.why += fmt.Sprintf(" From power-on, the same keys leave the machines in different scenes (not this one on the %s), "+
			"so each was started from one snapshot.", strings.Join(q.astray, ", "))
	}
	return v
}

func (q *inquiry) judgeShares(base *timing, s shares) (v verdict) {
	switch {
	case s.cpu >= max(s.timer, s.other):
		return verdict{pacer: CPU, sure: s.cpu >= clearShare, why: "Nothing but the speed of the machine holds it back."}
	case s.timer >= s.other:
		v = q.judgeTimer(base, &base.looks)
		v.sure = v.sure && s.timer >= clearShare
	default:
		v = q.judgeOther(base, &base.looks)
		v.sure = v.sure && s.other >= clearShare
	}
	v.full = base
	return v
}

// judgeCeiling is for a program that follows the CPU only because the machine is too slow for its clock.
func (q *inquiry) judgeCeiling(usual shares) (verdict, bool) {
	const someShare, fastestFrames = 0.05, 150 // more are not waited for, but held up by snow or a beep
	if usual.cpu < someShare || q.metric != byFrames || q.calibrated {
		return verdict{}, false
	}
	full := q.ceiling()
	if full == nil || q.frame.Kind <= frames.Repainting && perSecond(full.laps) > fastestFrames {
		return verdict{}, false
	}
	s, ok := q.shares(full)
	v := q.judgeShares(full, s)
	if v.pacer == Retrace && q.lead.mode < video.Mode04h {
		return verdict{}, false // in text, that wait is against snow
	}
	v.why += fmt.Sprintf(" The %s is too slow to keep up with that.", q.base.model.Name)
	return v, ok && v.pacer != CPU && v.pacer != Unknown
}

// exitsAtOnce reports whether the program is over before a person could see it move, on any machine.
func (q *inquiry) exitsAtOnce() bool {
	for _, t := range q.fit() {
		if !t.exited() || t.status.Now > time.Second {
			return false
		}
	}
	return q.lead.status.Now < time.Second/10
}

// judgeTimer names the way in which a program follows the timer. The timing is nil if there is none.
func (q *inquiry) judgeTimer(base *timing, seen *looks) verdict {
	const pollsInASecond = 2000
	t := q.lead
	polling := float64(seen.stopwatch) > pollsInASecond*(seen.to-seen.from).Seconds() && (base == nil || seen.stopwatch > pollsInAFrame*len(base.laps))
	mode := t.status.Timer.State(0).Mode
	switch {
	case polling && t.sets(2):
		return verdict{pacer: OwnTimer, sure: true, why: "It sets counter 2 going, and watches it as a stopwatch."}
	case polling && seen.ticks == 0:
		return verdict{pacer: Unknown, why: "It seems to count memory refreshes, by port 61h or counter 1, which only an AT shows reliably."}
	case t.usual != clock.DefaultDivisor && q.followsKeptTick(base, seen):
		return verdict{pacer: BIOSTick, sure: true, why: fmt.Sprintf("It sets the timer to %s, but keeps the BIOS's tick at 18.2 Hz and waits on that.", rate(t.usual))}
	case t.usual != clock.DefaultDivisor:
		return verdict{pacer: OwnTimer, sure: true, why: fmt.Sprintf("It sets the timer to %s and follows it.", rate(t.usual))}
	case seen.count > 0 && (mode != pit8253.SquareWave || t.sets(0) && t.exited()):
		return verdict{pacer: OwnTimer, sure: true, why: "It changes the timer's mode, and reads the count to time itself between ticks."}
	}
	return verdict{pacer: BIOSTick, sure: true, why: "It follows the standard 18.2 Hz tick, " + q.tickRoute(seen) + "."}
}

func (q *inquiry) tickRoute(seen *looks) string {
	switch t := q.lead; {
	case seen.ticks > 10:
		return "by asking the BIOS or DOS for the time"
	case t.hooks(0x08):
		return "with a handler on INT 08h"
	case t.hooks(0x1C):
		return "with a handler on INT 1Ch"
	case t.status.Idle > t.status.Now/4:
		return "by halting until the next interrupt"
	case seen.count > 1000:
		return "by reading the timer's count"
	}
	return "apparently by watching the count in the BIOS's data"
}

// judgeOther names what a program waits for, when its speed follows neither the CPU nor the timer.
func (q *inquiry) judgeOther(base *timing, seen *looks) verdict {
	battery := seen.timedWaits > 0 || seen.battery >= many && seen.battery > seen.beam
	if base != nil {
		battery = q.followsBatteryClock(base)
	}
	switch {
	case seen.timedWaits > 0 && (battery || seen.beam < many):
		return verdict{pacer: BIOSWait, sure: true, why: "It asks the BIOS to wait, by INT 15h function 86h or 83h."}
	case battery && q.lead.hooks(0x70):
		return verdict{pacer: RTC, sure: true, why: "It follows the AT's battery clock, with a handler on IRQ 8."}
	case battery:
		return verdict{pacer: RTC, sure: true, why: "It keeps reading the AT's battery clock, and follows it."}
	case seen.beam >= many:
		return verdict{pacer: Retrace, sure: true, why: "It waits for the video card's beam, at port 3DAh."}
	case q.lead.model.Video == video.CGA && q.frame.Kind <= frames.Repainting:
		return verdict{pacer: CPU, why: "It waits for nothing but the CGA's slow memory."}
	case q.readsKeys():
		return verdict{pacer: Input, sure: true, why: "It moves only when a key is pressed."}
	}
	return verdict{pacer: Unknown, why: "What it waits for could not be told."}
}

// awaitsKey reports whether the program asks the BIOS to wait for a key, or halts between its looks for one.
func (q *inquiry) awaitsKey() bool {
	return q.lead.looks.keyWaits > 0 || q.frame.Kind == frames.Polling && q.halts()
}

// halts reports whether it mostly halts, with no clock of its own to wake it.
func (q *inquiry) halts() bool {
	t := q.lead
	return t.status.Idle > t.status.Now/2 && t.looks.timedWaits == 0 && !t.sets(0)
}

func (q *inquiry) readsKeys() bool {
	return q.lead.looks.keyWaits+q.lead.looks.keyPolls > 0 || q.lead.hooks(0x09)
}

// judgeStill guesses at a program that shows nothing that can be timed.
func (q *inquiry) judgeStill() verdict {
	const nothing = "Nothing that it shows keeps changing, so its speed could not be measured"
	seen := &q.lead.looks
	clockLooks := seen.ticks + seen.count
	busierThanKeys := func(looks int) bool { return looks > many && looks > 3*seen.keyPolls }
	switch {
	case seen.keyWaits > 0:
		return verdict{pacer: Input, sure: true, why: "It waits for a key, and the picture stands still until one comes."}
	case q.frame.Draws:
		return verdict{pacer: Unknown, why: "It draws, but no frame could be found in what it does, so its speed could not be measured."}
	case seen.timedWaits > 0 || busierThanKeys(seen.beam+seen.battery) && seen.beam+seen.battery > clockLooks:
		v := q.judgeOther(nil, seen)
		return verdict{pacer: v.pacer, why: v.why + " " + nothing + "."}
	case busierThanKeys(clockLooks):
		v := q.judgeTimer(nil, seen)
		return verdict{pacer: v.pacer, why: v.why + " " + nothing + "."}
	case seen.keyPolls > 0 || q.frame.Polls:
		return verdict{pacer: Input, sure: clockLooks == 0 && (q.frame.Laps == 0 || q.halts()), why: "It keeps looking for a key, and the picture stands still."}
	case q.readsKeys():
		return verdict{pacer: Input, why: "It has a keyboard handler, and the picture stands still. It may be waiting for a key, or have hung."}
	}
	return verdict{pacer: Unknown, why: nothing + ", and it does not read the keyboard. It may have finished, or hung."}
}
