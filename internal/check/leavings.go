package check

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// leavings follows what a program must put back before it exits: the timer, the vectors, the speaker and the time of day.
type leavings struct {
	*trial
	timer, mask, speaker write // the program's last to counter 0, to mask IRQ 0, and to turn the speaker on
	firstTimer           write
	sounding             bool
	note                 lull // about the longest so far

	vectors [256 * 4]byte
	changed [256]time.Duration // the start of the slice in which each last did

	biosTicks  int64         // that the BIOS has counted in this slice
	wrong      time.Duration // the time of day, as of the last slice
	drift      time.Duration // how much of that came by degrees, and not from setting the clock
	lost       int64
	lostTime   time.Duration // how much went in ticks that the program never got, which is another rule's affair
	maskedTime time.Duration
	wasSet     bool

	wasHooked   bool          // INT 8
	driftHooked time.Duration // when it last was
}

// A write is one to a port, by the program's own code.
type write struct {
	by   board.Address
	when time.Duration
}

func (l *leavings) watch(t *trial) {
	l.trial = t
	copy(l.vectors[:], t.b.Memory.Bytes())
	t.b.Observe(board.Observer{Out: l.out, Call: func(c board.Call) {
		if c.Vector == 0x08 {
			l.biosTicks++
		}
	}})
}

func (l *leavings) out(w board.PortWrite) {
	const speakerBits = 3
	cs, ip := l.b.CPU.LastInstruction()
	now := write{board.Address{Segment: cs, Offset: ip}, l.b.Now()}
	own := !inROM(l.b.IP())
	switch {
	case w.Port == 0x61:
		on := w.Value&speakerBits == speakerBits
		if on && !l.sounding && own {
			l.speaker = now
		}
		if !on && l.sounding && l.speaker.when > l.q.from && now.when-l.speaker.when > l.note.to-l.note.from+slice && l.askedAt == 0 {
			l.note = lull{l.speaker.when, now.when}
		}
		l.sounding = on
	case !own:
	case w.Port == 0x40, w.Port == 0x43 && w.Value>>6 == 0 && w.Value&0x30 != 0:
		l.timer, l.firstTimer = now, cmp.Or(l.firstTimer, now)
	case w.Port == 0x21 && w.Value&1 != 0:
		l.mask = now
	}
}

func (l *leavings) poll(from time.Duration) {
	if table := l.b.Memory.Bytes()[:len(l.vectors)]; !bytes.Equal(table, l.vectors[:]) {
		for n := range l.changed {
			if !bytes.Equal(table[4*n:][:4], l.vectors[4*n:][:4]) {
				l.changed[n] = from
			}
		}
		copy(l.vectors[:], table)
	}
	const leap = time.Second / 2
	status := l.m.Status()
	wrong, counted := status.BIOSError(), time.Duration(l.biosTicks)*clock.DefaultDivisor.Period()
	if change := wrong - l.wrong; (change - counted).Abs() < leap {
		l.drift += change
	} else {
		l.wasSet = true
	}
	if !inROM(l.b.Vector(0x08)) {
		l.wasHooked, l.driftHooked = true, l.drift
	}
	if pic := l.b.Controller(); pic.Masked(0) {
		l.maskedTime += time.Duration(status.Lost-l.lost) * status.Divisor.Period()
	} else if status.Lost > l.lost {
		l.lostTime += time.Duration(status.Lost-l.lost) * status.Divisor.Period()
	}
	l.wrong, l.biosTicks, l.lost = wrong, 0, status.Lost
}

// A keeper knows which memory a program that has exited still holds. A boot disk holds all of it.
type keeper interface{ Kept(addr uint32) bool }

func (l *leavings) finish() {
	if !l.m.Status().DOS.Exited || l.abandoned {
		return
	}
	kept := l.m.Process().(keeper).Kept
	if kept(0) { // it has rebooted
		return
	}
	const fullPeriod, highestHeard = 0xFFFF, 60 // 65535 is a second a day out, and a count of 60 is 20 kHz
	chip := l.b.Timer()
	staysHooked := func(n byte) bool { return !inROM(l.b.Vector(n)) && kept(l.b.Vector(n).Linear()) }
	if s := chip.State(0); (s.Period < fullPeriod || s.Mode != pit8253.RateGenerator && s.Mode != pit8253.SquareWave) && !staysHooked(0x08) {
		l.suspect(TimerLeft, 0, func() *Finding { return l.timerLeft(s) })
		if l.wasHooked { // what the clock has gained since, as in a slow change of mode, is this bug's doing
			l.drift = l.driftHooked
		}
	}
	if s := chip.State(2); l.sounding && l.speaker.when != 0 && (s.Period == 0 || s.Mode == pit8253.SquareWave && s.Period > highestHeard) && !staysHooked(0x08) && !staysHooked(0x1C) {
		l.suspect(SpeakerLeft, 0, l.speakerLeft)
	}
	var left []byte
	for n := range 256 {
		if to := l.b.Vector(byte(n)); calledLater(byte(n)) && to != l.b.FirstVector(byte(n)) && to.Linear() < 0xA0000 && !kept(to.Linear()) {
			left = append(left, byte(n))
		}
	}
	if len(left) > 0 {
		l.suspect(VectorLeft, 0, func() *Finding { return l.vectorsLeft(left) })
	}
	l.suspectClock()
}

// calledLater reports whether a vector is one that is called all the time: a hardware interrupt's,
// or a service of the BIOS or DOS. DOS puts 22h to 24h back itself.
func calledLater(n byte) bool {
	return n >= 0x08 && n <= 0x1C || n == 0x21 || n == 0x28 || n == 0x2F || n == 0x33 || n == 0x4A || n >= 0x70 && n <= 0x77
}

func (l *leavings) suspectClock() {
	// A correct program can be two ticks out. One that sets the time from the battery clock has it only to the second,
	// and has done what it can on an XT, which has none.
	allowed := 4 * clock.DefaultDivisor.Period()
	if asked := l.b.Account().Looks[board.ForBatteryClock] > 0; asked && !l.settings.Model.AT {
		return
	} else if asked || l.wasSet {
		allowed += time.Second
	}
	switch {
	case l.wrong > allowed && l.drift > allowed:
		l.suspect(BIOSClockFast, 0, func() *Finding { return l.clockWrong(BIOSClockFast, "often", "ahead") })
	case l.wrong+l.lostTime < -allowed && l.drift+l.lostTime < -allowed:
		l.suspect(BIOSClockSlow, 0, func() *Finding { return l.clockWrong(BIOSClockSlow, "seldom", "behind") })
	}
}

func (l *leavings) clockWrong(rule Rule, how, side string) *Finding {
	at, b := l.firstTimer.by, l.b
	switch h := l.handlers.lastTick; {
	case rule == BIOSClockSlow && l.maskedTime > -l.wrong/2:
		at = l.mask.by
	case h.Returned:
		out, _, inHandler, _ := l.wayOut(h)
		at, b = out.at, inHandler
	case l.firstTimer.when == 0:
		return nil
	}
	f := l.finding(rule, b, at, l.m.Now(), "The BIOS is given the tick too %s, so the time of day is %s %s when the program exits.", how, span(l.wrong.Abs()), side)
	return l.shownByRun(f, l.m.Now())
}

func (l *leavings) timerLeft(s pit8253.State) *Finding {
	state := "stopped, so the time of day stands still from then on"
	if s.Period != 0 && (s.Mode == pit8253.RateGenerator || s.Mode == pit8253.SquareWave) {
		divisor := clock.Divisor(s.Period)
		state = fmt.Sprintf("as set here, at %.1f Hz, so the time of day runs %.2f times too fast from then on", divisor.Hz(), divisor.Hz()/clock.DefaultDivisor.Hz())
	}
	return l.shownByRun(l.finding(TimerLeft, l.b, l.timer.by, l.m.Now(), "The program exits with counter 0 %s.", state), l.m.Now())
}

// lastSteps lists the program's steps up to a time, with a note on the last.
func (l *leavings) lastSteps(upTo time.Duration, note string) []string {
	const some = 400 // instructions, of which many may be the ROM's
	var steps tail
	b := l.replay(upTo-sliceOf(l.b, some), upTo, func(_ *board.Board, s *step) bool {
		if s.when < upTo {
			steps.add(s)
		}
		return true
	})
	last, _ := steps.lastOwn()
	return steps[max(len(steps)-tailLength/3, 0):].list(b, l.q.Symbols, map[int64]string{last.number: note})
}

func (l *leavings) speakerLeft() *Finding {
	f := l.finding(SpeakerLeft, l.b, l.speaker.by, l.m.Now(), "The program exits with the speaker as it was turned on here, so the note sounds on at the DOS prompt.")
	return l.shownBySteps(f, slices.Concat(l.lastSteps(l.speaker.when, "the speaker goes on, at "+span(l.speaker.when)), []string{"..."},
		l.lastSteps(l.b.Now(), "it exits at "+span(l.m.Now())+", with bits 0 and 1 of port 61h still set")))
}

func (l *leavings) vectorsLeft(left []byte) *Finding {
	n, names := left[0], []string{}
	for _, each := range left {
		names = append(names, fmt.Sprintf("%02Xh", each))
	}
	if slices.Contains(left, 0x08) {
		n = 0x08
	}
	var steps tail
	to, set := l.b.Vector(n), time.Duration(0)
	b := l.replay(l.changed[n], l.changed[n]+slice, func(b *board.Board, s *step) bool {
		set = s.when
		if b.Vector(n) == to {
			return false
		}
		steps.add(s)
		return true
	})
	setter, ok := steps.lastOwn()
	if !ok {
		return nil
	}
	f := l.finding(VectorLeft, b, setter.at, l.m.Now(), "The program exits with INT %s still pointing into memory that DOS has freed, so the PC will crash once another program is loaded there.", strings.Join(names, " and "))
	return l.shownBySteps(f, slices.Concat(l.lastSteps(set, fmt.Sprintf("INT %02Xh is set to %s, at %s", n, l.q.Symbols.Place(to), span(set))), []string{"..."},
		l.lastSteps(l.b.Now(), fmt.Sprintf("it exits at %s, with INT %02Xh still there", span(l.m.Now()), n))))
}
