package inspect

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/rtc"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/pit8253"
)

// A finding is what the experiments on one stretch have shown.
type finding struct {
	pacer Pacer
	sure  bool
	why   string

	cpu     float64 // how far the speed follows the machine: 1 in full, 0 not at all
	elapsed bool    // its frames are no measure of its speed
	full    *take   // on a machine that keeps up with its clock, if the one that is judged does not
}

// boost is how much faster a clock runs in its experiment.
const boost = 1.5

func boosted(rate clock.Rate) clock.Rate {
	return clock.Rate{Pulses: rate.Pulses * 3, Per: rate.Per * 2}
}

// A timepiece is a clock that a program may follow. A card that can pace a game is a line here.
type timepiece struct {
	name   string
	hasten func(*board.Board)
	causes []board.Cause // a program follows it only if it looks at one of these,
	vector byte          // or hooks this
	judge  func(*inquiry, *stretch) (Pacer, string)
}

var timepieces = []timepiece{
	{
		name: "timer", hasten: func(b *board.Board) { b.SetCrystal(boosted(clock.PIT)) }, judge: (*inquiry).judgeTimer,
		causes: []board.Cause{board.ForInterrupt, board.ForTime, board.ForCounter, board.ForStopwatch, board.ForInput},
	},
	{
		name: "retrace", hasten: func(b *board.Board) { b.VGA.HastenRetrace(b.Now()) }, causes: []board.Cause{board.ForRetrace},
		judge: func(*inquiry, *stretch) (Pacer, string) {
			return Retrace, "It waits for the video card's beam, at port 3DAh."
		},
	},
	{
		name: "battery clock", causes: []board.Cause{board.ForBatteryClock, board.ForTimedWait}, vector: 0x70, judge: judgeBatteryClock,
		hasten: func(b *board.Board) {
			b.SetRTCCrystal(boosted(clock.Rate{Pulses: int64(rtc.Second), Per: time.Second}))
		},
	},
	{name: "sound card", hasten: (*board.Board).HastenCard, causes: []board.Cause{board.ForCard}, vector: cardVector, judge: judgeCard},
}

// used returns the clocks that a stretch may follow. The timer needs no look, since the BIOS counts its ticks in memory.
func (s *stretch) used() []timepiece {
	return slices.DeleteFunc(slices.Clone(timepieces), func(t timepiece) bool {
		looks := func(c board.Cause) bool { return c == board.ForInterrupt || s.base.account.Looks[c] > 0 }
		return !slices.ContainsFunc(t.causes, looks) && (t.vector == 0 || !s.hooks(t.vector))
	})
}

// retake films a stretch again on a machine, until it has shown what its base did or has had so many times as long.
func (q *inquiry) retake(s *stretch, model board.Model, times float64, change func(*board.Board)) *take {
	m := fork(s.from, model)
	if change != nil {
		change(m.Board())
	}
	longest := time.Duration(times * float64(s.base.length))
	if s.base.best() != exits {
		longest = min(longest, max(2*s.base.length, 2*DefaultLength))
	}
	return q.film(m, s.frame.Marks, s.base, longest, func(t *take) bool { return !t.caughtUp(s.base) && t.effort < 3*s.base.effort+takeEffort })
}

// faster returns a machine with its CPU and card doubled so many times. The ports keep their speed,
// since no bus could read a count before it was loaded.
func faster(model board.Model, doublings int) board.Model {
	port := model.Port
	for range doublings {
		model = model.Doubled()
	}
	model.Port = port
	return model
}

// follows returns how far a speed has followed a change by some factor: 1 in full, 0 not at all.
func (s speedup) follows(factor float64) float64 { return math.Log(s.ratio) / math.Log(factor) }

// The shares from which a stretch clearly follows a thing, and clearly does not.
const mostly, hardly = 0.7, 0.3

// How many times as long as its base a take may last: if it is not expected to be slower, and on any machine.
const slack, slowest = 1.25, 1000

// experiment finds what paces a stretch. Something that spins in one spot while the program waits follows the CPU, and
// outnumbers every real move. So if more of the screen changes steadily than flickers, that part has its own say.
func (q *inquiry) experiment(s *stretch) {
	q.vary(s)
	n := len(s.base.flicker)
	travels := 2*s.base.changes < n*s.base.cadence.count // each frame touches few of the places that flicker
	if s.pacer != CPU || n == 0 || n >= s.base.steady || travels {
		return
	}
	calm := inquiry{Options: q.Options, ctx: q.ctx, ignored: s.base.flicker}
	rest := calm.newStretch(s.frame, s.from, s.from.Now())
	if rest.base.news < fewestBeats || len(rest.base.flicker) > 0 {
		return
	}
	calm.vary(rest)
	if rest.sure && (rest.elapsed || !s.frame.Found()) && rest.cpu < hardly/3 {
		s.base, s.finding = rest.base, rest.finding
	}
}

// vary runs a stretch with the machine twice as fast, and with all its clocks faster.
func (q *inquiry) vary(s *stretch) {
	base, clocks := s.base, s.used()
	if base.best() == noBeat || base.waitsForKey() {
		s.finding = q.judgeStill(s)
		return
	}
	doubled := q.retake(s, faster(base.model, 1), slack, nil)
	hastenAll := func(b *board.Board) {
		for _, c := range clocks {
			c.hasten(b)
		}
	}
	hastened := q.retake(s, base.model, slack, hastenAll)
	byCPU, byClocks := base.speedup(doubled), base.speedup(hastened)
	if byCPU.follows(2) < hardly/3 && byClocks.follows(boost) < mostly { // the machine may be too slow for the faster clocks
		hastened = q.retake(s, doubled.model, slack, hastenAll)
		byClocks = base.speedup(hastened)
	}
	// What turns over as fast as the CPU allows, within frames that keep time, is most often an idle loop's counter.
	byFrames := speedup{ratio: base.sameBeats(doubled, repaints)}
	disputed := s.frame.Found() && !s.frame.InHandler && byFrames.ratio > 0 && byFrames.follows(2) < hardly/3 && byCPU.follows(2) >= mostly
	if disputed {
		byCPU, byClocks = byFrames, speedup{ratio: base.sameBeats(hastened, repaints)}
	}
	if byCPU.ratio == 0 || byClocks.ratio == 0 {
		s.finding = finding{pacer: Unknown, why: "It does too little, or behaves too differently from run to run, for its speed to be measured."}
		return
	}
	// Time in the ports and in waits against snow is the machine's too, though no faster CPU saves it.
	timed := byClocks.follows(boost)
	inPorts := float64(base.account.Ports)*float64(base.model.Port.Duration())/float64(base.length) + base.share(board.ForLine)
	if base.model.Video == video.CGA { // whose memory keeps any CPU waiting
		inPorts += 1 - float64(base.account.Waiting())/float64(base.length)
	}
	f := finding{cpu: byCPU.follows(2)}
	machine := min(f.cpu+inPorts, 1-timed)
	f.elapsed = s.frame.Found() && timed > machine && (!within(byFrames.ratio/byCPU.ratio, 1.2) || !within(base.sameBeats(hastened, repaints)/byClocks.ratio, 1.2))

	name := "clock"
	switch {
	case max(machine, timed) < hardly && s.heedsPlayer():
		f.pacer, f.why = Input, "It moves only when a key is pressed."
	case max(machine, timed) < hardly:
		f.pacer, f.why = Unknown, "What it waits for could not be told."
	case base.share(board.ForLine) > mostly && f.cpu < hardly/3 && s.era() != textEra:
		f.pacer, f.why = Retrace, "It counts the lines of the video card's beam, at port 3DAh." // in text, that is against snow
	case f.cpu >= hardly && timed >= machine: // as when it makes all the frames that it can in each retrace
		f.pacer, f.why = CPU, "It waits for a clock, but a faster machine still makes it faster."
	case machine > timed && (byClocks.linedUp || base.best() != moves || !q.standsWithoutTimer(s)):
		f.pacer, f.sure, f.why = CPU, machine >= mostly && (f.cpu >= hardly/6 || base.share(board.ForLine) < hardly), "Nothing but the speed of the machine holds it back."
	case machine > timed:
		f.pacer, f.why = q.judgeTimer(s)
		f.sure, f.elapsed, f.cpu = s.frame.Found(), true, 0
		f.why += " It draws as often as it can, and stands still if the timer does."
		s.finding = f
		return
	default:
		c := q.chief(s, hastened.model, clocks, byClocks)
		f.pacer, f.why = c.judge(q, s)
		f.sure, name = timed >= mostly || timed >= hardly && f.cpu < hardly/2, c.name
	}
	f.why += fmt.Sprintf(" A machine twice as fast %s, and a %s 50%% faster %s.", effect(byCPU.ratio), name, effect(byClocks.ratio))
	if f.elapsed && base.best() == moves {
		f.why += " It moves by elapsed time, however often it draws."
	}
	f.sure = f.sure && !disputed
	s.finding = q.discount(s, f)
}

// chief returns the one of some clocks that a stretch follows furthest, or waits for longest if it needs them all to be faster.
func (q *inquiry) chief(s *stretch, model board.Model, clocks []timepiece, all speedup) timepiece {
	chief, most := clocks[0], math.Inf(-1)
	for _, c := range clocks {
		share := s.base.share(c.causes...) * hardly / 2
		if len(clocks) > 1 {
			share += max(s.base.speedup(q.retake(s, model, slack, c.hasten)).follows(boost), 0)
		}
		if share >= mostly*all.follows(boost) {
			return c
		}
		if share > most {
			chief, most = c, share
		}
	}
	return chief
}

// standsWithoutTimer is for a stretch whose pictures differ when the timer does. One that draws its chance from
// there goes on when the timer all but stops. One that moves by elapsed time goes on drawing, and shows nothing new.
func (q *inquiry) standsWithoutTimer(s *stretch) bool {
	const slower = 64
	m := fork(s.from, s.base.model)
	m.Board().SetCrystal(clock.Rate{Pulses: clock.PIT.Pulses, Per: clock.PIT.Per * slower})
	t := q.film(m, s.frame.Marks, nil, s.base.length, func(t *take) bool { return t.effort < 2*s.base.effort })
	return 2*len(t.beats[repaints]) >= len(s.base.beats[repaints]) && 4*t.news < s.base.news
}

// unseen names what is timed when no picture changes.
var unseen = map[beat]string{sounds: "its sound", repaints: "drawing it again", polls: "its looks at the keyboard"}

// cursorPlaces is the most video memory that a cursor covers: a character in CGA graphics, or two rows of one in VGA.
const cursorPlaces = 16

// discount weakens a finding that does not rest on pictures that move in frames.
func (q *inquiry) discount(s *stretch, f finding) finding {
	kind, b := s.base.best(), s.base.m.Board()
	switch halts := s.base.m.Status().Idle > b.Now()/2 && b.Divisor() == s.from.Settings().Divisor; {
	case kind == polls && (halts || f.pacer == Input || f.pacer == CPU && !blank(s.from)):
		return q.judgeStill(s) // how often it asks for a key is not its speed
	case kind <= repaints && f.pacer == CPU && s.base.news < fewestBeats && s.base.steady+len(s.base.flicker) <= cursorPlaces && s.base.account.Looks[board.ForInput] > 0:
		return finding{pacer: Input, why: "It looks for a key, and the picture only blinks."}
	case unseen[kind] != "":
		f.why += " The picture stands still, so this is the pace of " + unseen[kind] + "."
		f.sure = f.sure && (!s.heedsPlayer() && len(q.Keys) == 0 || kind == repaints && f.pacer != CPU)
	case kind == moves && !s.frame.Found() && f.pacer == CPU:
		f.why, f.sure = f.why+" No frame was found, so this is the pace of its drawing.", false
	}
	return f
}

// blank reports whether a machine's screen has no more on it than a cursor.
func blank(from *run.Snapshot) bool {
	const pixel, cursor = 4, 9 * 16
	pix := screenOf(from).Pix
	return len(pix)/pixel-bytes.Count(pix, pix[:pixel]) <= cursor
}

// judgeStill says what it can of a stretch that shows nothing that can be timed.
func (q *inquiry) judgeStill(s *stretch) finding {
	const nothing = "Nothing that it shows keeps changing, so its speed could not be measured"
	a := &s.base.account
	for _, c := range timepieces {
		looked := slices.DeleteFunc(slices.Clone(c.causes), func(c board.Cause) bool { return c >= board.ForInput })
		if s.base.share(looked...) > 0.5 && a.Looks[board.ForInput] == 0 {
			pacer, why := c.judge(q, s)
			return finding{pacer: pacer, why: why + " " + nothing + "."}
		}
	}
	switch {
	case a.Looks[board.ForInput] > 0 || a.Waited[board.ForInput] > 0:
		return finding{pacer: Input, sure: s.base.share(board.ForInput, board.ForInterrupt) > 0.5, why: "It waits for a key, and the picture stands still until one comes."}
	case s.hooks(0x09):
		return finding{pacer: Input, why: "It has a keyboard handler, and the picture stands still. It may be waiting for a key, or have hung."}
	}
	return finding{pacer: Unknown, why: nothing + ", and it does not read the keyboard. It may have finished, or hung."}
}

// judgeTimer names the way in which a stretch follows the timer.
func (q *inquiry) judgeTimer(s *stretch) (Pacer, string) {
	b, a := s.base.m.Board(), &s.base.account
	chip, divisor := b.Timer(), b.Divisor()
	own := divisor != s.from.Settings().Divisor && divisor != clock.DefaultDivisor
	switch {
	case s.base.share(board.ForStopwatch) > hardly:
		return OwnTimer, "It watches counter 1 or 2 as a stopwatch."
	case own && q.followsKeptTick(s):
		return BIOSTick, fmt.Sprintf("It sets the timer to %s, but keeps the BIOS's tick at 18.2 Hz and waits on that.", rate(divisor))
	case own:
		return OwnTimer, fmt.Sprintf("It sets the timer to %s and follows it.", rate(divisor))
	case a.Looks[board.ForCounter] > 0 && chip.State(0).Mode != pit8253.SquareWave:
		return OwnTimer, "It changes the timer's mode, and reads the count to time itself between ticks."
	}
	route := "apparently by watching the count in the BIOS's data"
	switch {
	case a.Looks[board.ForTime] >= fewestBeats:
		route = "by asking the BIOS or DOS for the time"
	case s.hooks(0x08):
		route = "with a handler on INT 08h"
	case s.hooks(0x1C):
		route = "with a handler on INT 1Ch"
	case b.IdleTime() > b.Now()/4:
		route = "by halting until the next interrupt"
	case s.base.share(board.ForCounter) > hardly:
		route = "by reading the timer's count"
	}
	return BIOSTick, "It follows the standard 18.2 Hz tick, " + route + "."
}

// followsKeptTick is for a program that speeds the timer up and passes some ticks to the BIOS, and so may
// follow either. In the experiment the BIOS misses every other one: its count stays, and INT 1Ch goes nowhere.
func (q *inquiry) followsKeptTick(s *stretch) bool {
	if passed := s.base.m.Board().BIOSAdvance() - s.from.Restore().Board().BIOSAdvance(); passed == 0 || s.base.best() == noBeat ||
		time.Duration(passed-2)*clock.DefaultDivisor.Period() > s.base.length*5/4 {
		return false
	}
	halved := q.retake(s, s.base.model, 2*slack, func(b *board.Board) {
		hook, missed := b.Vector(0x1C), false
		b.Observe(board.Observer{Call: func(c board.Call) {
			if c.Vector != 0x08 {
				return
			}
			missed = !missed
			b.SetVector(0x1C, hook)
			if missed {
				b.SetVector(0x1C, b.FirstVector(0x1C))
				b.SetBIOSTicks(max(int64(b.BIOSTicks())-1, 0))
			}
		}})
	})
	by := s.base.speedup(halved)
	return by.ratio > 0 && by.follows(0.5) > 0.5
}

const cardVector = 8 + byte(board.IRQSound)

func judgeCard(_ *inquiry, s *stretch) (Pacer, string) {
	if s.hooks(cardVector) && s.base.share(board.ForCard) < s.base.share(board.ForInterrupt) {
		return SoundCard, "It follows the Sound Blaster, which interrupts on IRQ 7 after each block of samples."
	}
	return SoundCard, "It keeps reading the sound card's timer, or how far its samples have played, and follows that."
}

func judgeBatteryClock(_ *inquiry, s *stretch) (Pacer, string) {
	switch {
	case s.base.account.Looks[board.ForTimedWait] > 0:
		return BIOSWait, "It asks the BIOS to wait, by INT 15h function 86h or 83h."
	case s.hooks(0x70):
		return RTC, "It follows the AT's battery clock, with a handler on IRQ 8."
	}
	return RTC, "It keeps reading the AT's battery clock, and follows it."
}

// fastestScreen is more frames a second than any screen showed. No clock that a game waits for allows more.
const fastestScreen = 100

// findCeiling is for a program that follows the CPU only because the machine is too slow for its clock.
func (q *inquiry) findCeiling(v *verdict) {
	s := v.scene
	if v.cpu < hardly/3 || v.pacer == Input || v.elapsed || !s.frame.Found() {
		return
	}
	model, before := faster(s.base.model, 2), s.base
	if usual := run.Defaults().Model; s.base.model.Instruction > usual.Instruction {
		model = usual
	}
	for doublings := 0; doublings < 3 && before.frames.PerSecond() < fastestScreen; doublings++ {
		t := q.retake(s, model, slack, nil)
		gain := float64(before.model.Instruction) / float64(model.Instruction)
		if fps := t.frames.PerSecond(); fps < fastestScreen && fps < 0.9*gain*before.frames.PerSecond() {
			fast := &stretch{frame: s.frame, from: s.from}
			fast.base = q.film(fork(s.from, model), s.frame.Marks, nil, max(t.length, time.Second/4), func(t *take) bool { return t.effort < 4*takeEffort })
			q.experiment(fast)
			againstSnow := fast.pacer == Retrace && s.era() == textEra
			if fast.sure && fast.pacer != CPU && !againstSnow && fast.cpu < hardly/10 {
				v.finding = fast.finding
				if judged := s.from.Settings().Model; model.Instruction < judged.Instruction {
					v.full, v.why = fast.base, fmt.Sprintf("%s The %s is too slow to keep up with that.", v.why, judged.Name)
				}
				return
			}
		}
		before, model = t, faster(model, 2)
	}
}
