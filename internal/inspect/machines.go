package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// A boot is the program's run on one machine from power-on, as a user would have it.
type boot struct {
	settings run.Settings
	model    board.Model
	m        *run.Machine
	shown    time.Duration // as progress
	conduct  *board.Conduct
	usual    clock.Divisor

	frames  board.FrameTimes // of the scene that is judged
	waiting float64          // the share of the time after the last key
	status  run.Status       // at the end, before any try at quitting
	err     error
	stands  bool          // at the end it had long neither drawn nor looked for input
	active  time.Duration // when it last did either
	cut     bool          // it was stopped for the host's sake before the last key
	carried *take         // the scene as it was on the lead, on this machine; nil if not needed
}

// The bounds of a boot: up to the last key, in which a title screen may keep a fast CPU busy; and from
// there, once it has shown plenty of frames, and until it has.
const (
	leadInEffort               = 400 * million
	enoughEffort, framesEffort = 8 * million, 32 * million
)

// tryMachines starts the program with each of the settings, judges it on one, and times that scene on all.
func (q *inquiry) tryMachines(all []run.Settings) error {
	q.boots = nil
	for _, s := range all {
		m, err := run.New(s, q.program)
		if err != nil {
			return err
		}
		m.Schedule(q.Keys)
		q.boots = append(q.boots, &boot{settings: s, model: s.Model, m: m})
	}
	distance := func(t *boot) float64 {
		return math.Abs(math.Log(float64(t.model.Instruction) / float64(q.usual().Model.Instruction)))
	}
	usual := slices.MinFunc(q.boots, func(a, b *boot) int { return cmp.Compare(distance(a), distance(b)) })
	if i := slices.Index(all, q.usual()); i >= 0 {
		usual = q.boots[i]
	}
	if q.From != nil {
		usual.m = fork(q.From, usual.model)
	}
	each(q, q.boots, func(t *boot) {
		t.start(q, t == usual)
		if t == usual {
			q.lead, q.verdict = t, q.judgeBoot(t)
		}
	})
	if m := q.furthest(); q.From == nil && q.from > 0 && m.Status().DOS.Exited && m.Status().DOS.ExitCode == 0 && m.Now() < q.from+time.Second/2 {
		q.from = 0 // the last key was the one that quits
		return q.tryMachines(all)
	}
	q.replaceLead()
	q.nudge()
	each(q, q.boots, func(t *boot) { t.finish(q) })
	if needs, _ := q.needs(); q.scene == nil || q.lead.err != nil || q.lead.model.CPU < needs {
		return cmp.Or(usual.err, q.unfit(q.lead), errors.New("it exits before the last key of --keys"))
	}
	q.calibrated = q.calibrates()
	each(q, q.boots, q.carry)
	q.sure = q.sure && q.unfit(q.lead) == nil
	return nil
}

// nudge presses one more key if those given have left the program waiting for one, as for "get ready", and play then begins.
func (q *inquiry) nudge() {
	if q.pacer != Input || q.from == 0 || q.From != nil || q.whole {
		return
	}
	for _, key := range []keys.Key{keys.Enter, keys.Space} {
		m, at := fork(q.scene.from, q.lead.model), q.scene.from.Now()
		m.Schedule(keyscript.Tapped(key, at))
		stretches := q.survey(m.Snapshot(q.scene.from), at+q.end-q.from)
		if stretches[0].rank() < playing {
			continue
		}
		q.verdict, q.nudged = q.judge(stretches), fmt.Sprintf("It was waiting for a key, so %s was pressed at %s. ", key, clock.Span(at.Round(10*time.Millisecond)))
		each(q, q.boots, func(t *boot) {
			if !t.cut {
				t.play(q, at, upTo(surveyEffort))
				t.m.Schedule(keyscript.Tapped(key, t.m.Now()))
			}
		})
		q.from, q.end = at, at+q.end-q.from
		return
	}
}

// furthest returns the lead's machine where the judging left it.
func (q *inquiry) furthest() *run.Machine {
	if q.scene == nil {
		return q.lead.m
	}
	return q.scene.base.m
}

// replaceLead judges on another machine, the slower ones first, if the program has not got going on the usual one.
func (q *inquiry) replaceLead() {
	m := q.furthest()
	_, tooOld := errors.AsType[board.TooNewError](m.Err())
	wild := runsWild(m)
	idle := q.scene == nil || !q.scene.frame.Found() && (q.pacer == Unknown || m.Done() && m.Now() < q.from+2*time.Second)
	if !tooOld && !wild && !overflows(m.Err()) && (m.Err() != nil || !idle) {
		return // any other error would only be hidden, since an XT runs on through what it lacks
	}
	order := slices.Clone(q.boots)
	slices.Reverse(order[:1+slices.Index(order, q.lead)])
	for _, t := range order[1:] {
		if (tooOld || wild) && t.model.CPU <= q.lead.model.CPU {
			continue
		}
		v := q.judgeBoot(t)
		if v.scene == nil || v.scene.base.m.Err() != nil || runsWild(v.scene.base.m) {
			continue
		}
		if v.scene.frame.Found() || v.pacer == Input || m.Err() != nil || wild || q.scene == nil {
			q.lead, q.verdict = t, v
			return
		}
	}
}

func (q *inquiry) judgeBoot(t *boot) verdict {
	if t.m.Done() || t.cut {
		return verdict{}
	}
	return q.judge(q.survey(t.m.Snapshot(nil), q.end))
}

// start runs up to the last key.
func (t *boot) start(q *inquiry, usual bool) {
	most := leadInEffort
	if usual || q.whole {
		most = math.MaxInt64
	}
	t.conduct = t.m.Board().FollowConduct()
	t.play(q, q.from, upTo(most))
	t.cut = !t.m.Done() && t.m.Now() < q.from
}

func (t *boot) play(q *inquiry, end time.Duration, more func(effort) bool) {
	q.play(t.m, end, func(spent effort) bool {
		t.conduct.Poll(false)
		t.progress(q, t.m.Now())
		return more(spent)
	})
}

func (t *boot) progress(q *inquiry, to time.Duration) {
	_, end := q.stretch()
	if to := min(to, end); to > t.shown {
		q.Progress(to - t.shown)
		t.shown = to
	}
}

// finish runs on from the last key, counts the frames of the scene, and then tries Esc.
func (t *boot) finish(q *inquiry) {
	defer t.progress(q, q.end)
	if q.scene != nil && !t.cut {
		t.count(q)
	}
	t.status, t.err, t.usual = t.m.Status(), t.m.Err(), t.conduct.UsualDivisor()
	if now := t.m.Now(); !q.whole && !t.cut {
		t.m.Schedule(keyscript.Tapped(keys.Esc, now))
		t.play(q, now+time.Second, upTo(enoughEffort/2))
	}
	t.conduct.Poll(t.m.Done())
}

func (t *boot) count(q *inquiry) {
	// A slow machine is given this much longer to reach the scene, and a program that stands still to go on.
	const patience, standing = 6 * time.Second, 5 * time.Second
	b, frame := t.m.Board(), &q.scene.frame
	first, began := b.Account(), b.Now()
	ends := cadence{last: began}
	b.SetFrameMarks(frame.Marks)
	defer b.Observe(board.Observer{Exact: q.whole || t.model.CPU <= oldestAT && q.pacer != CPU, Frame: func(f board.FrameTime) {
		if q.from > 0 && !q.scene.isAtDepth(b) {
			return
		}
		ends.add(f.To)
		if len(t.frames) < 4*mostBeats {
			t.frames = append(t.frames, f)
		}
	}})()
	plenty, enough, end := plentyBeats, enoughEffort/4, q.end+patience
	if q.pacer == CPU { // nothing evens its frames out
		plenty, enough = 4*plentyBeats, enoughEffort
	}
	reached, active, signs := effort(0), t.m.Now(), int64(0)
	if q.whole {
		end = q.end
	}
	t.play(q, end, func(spent effort) bool {
		a, now := b.Account(), t.m.Now()
		n := a.Draws + a.Looks[board.ForInput] + a.Sounds
		if q.pacer != CPU && t != q.lead && ends.count > 0 && ends.last < q.scene.until-time.Second {
			n = -int64(ends.count) // the lead's frames went on for longer by the same clock, so nothing else is a sign of life
		}
		if n != signs {
			active, signs = now, n
		}
		if len(t.frames) == 0 {
			reached = spent
		}
		silent := now-active > time.Second/2 && ends.stopped(now)
		// Until it has reached the scene, a slow machine that is busy may be loading.
		loading := len(t.frames) == 0 && t.model.Instruction > q.lead.model.Instruction && b.LastWaited() < now-time.Second/2
		t.active, t.stands = active, silent && now-active > standing && !loading
		switch whole := q.whole || q.Length > 0 && t == q.lead; {
		case whole && now < q.end:
			return true
		case t.stands || spent-reached > framesEffort || reached > surveyEffort/2 && t != q.lead && t.m.Now() > q.scene.from.Now() || !frame.Found() && spent > enoughEffort && !q.scene.exits:
			return false
		case now >= q.end:
			return frame.Found() && (silent || len(t.frames) < plentyBeats/2 && q.Length == 0 || len(t.frames) < fewestBeats)
		}
		return len(t.frames) < plenty || spent-reached < enough || silent
	})
	if len(t.frames) > 2*fewestBeats {
		t.frames = t.frames[2:] // which may have had less to wait, or more to set up
	}
	// What follows a pause in a game that keeps time, such as a death, may keep another.
	pause := max(8*t.frames.Typical(), time.Second/4)
	if i := slices.IndexFunc(t.frames, func(f board.FrameTime) bool { return f.Waited > pause }); i >= plentyBeats/2 && q.pacer != CPU && !q.whole {
		t.frames = t.frames[:i]
	}
	a := b.Account().Less(first)
	t.waiting = float64(a.Waiting()) / float64(max(b.Now()-began, 1))
}

// late counts a machine's frames whose work outlasted the time that the program's clock allows, if it has one.
// That time is as on a machine that keeps up, since a slow one may wait for every second tick.
func (q *inquiry) late(t *boot) *int64 {
	period := t.frames.Period()
	switch {
	case q.full != nil:
		period = q.full.frames.Typical()
	case t.settings.Divisor == q.lead.settings.Divisor:
		period = q.lead.frames.Period()
	}
	if period == 0 || q.pacer == CPU || !q.byFrames() {
		return nil
	}
	return new(t.frames.Late(period))
}

// carry times the lead's scene on a machine whose own frames do not tell its speed.
func (q *inquiry) carry(t *boot) {
	if q.scene.base.best() == noBeat || q.pacer == Input || q.calibrated || q.unfit(t) != nil || len(t.frames) >= fewestBeats && q.byFrames() {
		return
	}
	if q.cpu < hardly/3 && t.model.Instruction <= q.scene.base.model.Instruction && t.settings.Divisor == q.lead.settings.Divisor && q.pacer != CPU && !q.byFrames() {
		t.carried = q.scene.base // a faster machine has been shown to make no difference
		return
	}
	t.carried = q.retake(q.scene, t.model, slowest, func(b *board.Board) {
		if divisor := t.settings.Divisor; divisor != q.lead.settings.Divisor && b.Divisor() == q.lead.settings.Divisor {
			b.SetTick(divisor, board.SquareWave)
		}
	})
}

// byFrames reports whether the program's frames are the measure of its speed.
func (v *verdict) byFrames() bool { return v.scene.frame.Found() && !v.elapsed }

// calibrates reports whether a scene that follows the CPU has the same pace on a slower machine that it was started on.
func (q *inquiry) calibrates() bool {
	const alike, unlike = 1.2, 1.5
	const shortestDelay = time.Millisecond / 2 // no library measures out less than a millisecond
	if q.pacer != CPU || !q.byFrames() || q.scene.base.frames.Typical() < shortestDelay {
		return false
	}
	judged, base := q.scene.from.Settings().Model, q.scene.base
	if base.model != judged {
		base = q.retake(q.scene, judged, slowest, nil)
	}
	here := float64(base.frames.Typical())
	for _, t := range slices.Backward(q.boots) {
		if len(t.frames) >= fewestBeats && !within(float64(t.model.Instruction)/float64(judged.Instruction), unlike) && t.model.AT &&
			within(float64(t.frames.Typical())/here, alike) &&
			!within(float64(q.retake(q.scene, t.model, slowest, nil).frames.Typical())/here, unlike) {
			return true
		}
	}
	return false
}

// oldestAT is the first CPU that an XT's cannot stand in for.
const oldestAT = x86.I80286

// runsWild reports whether a machine is an XT that has run on through an instruction that it lacks.
func runsWild(m *run.Machine) bool {
	return !m.Board().Model().AT && m.Board().FirstBeyond8086() != nil
}

// needs returns the oldest CPU that the program can run on, and an instruction that shows it.
// Only a machine that lacks an instruction counts, since a program may ask which CPU it is on.
func (q *inquiry) needs() (cpu x86.Model, at board.Address) {
	var seenByXT, ranOnAT *board.Address
	for _, t := range q.boots {
		if tooNew, ok := errors.AsType[board.TooNewError](t.err); ok && tooNew.Needs > cpu {
			cpu, at = tooNew.Needs, tooNew.At
		}
		if t.model.AT {
			ranOnAT = cmp.Or(ranOnAT, t.m.Board().FirstBeyond8086())
		} else {
			seenByXT = t.m.Board().FirstBeyond8086()
		}
	}
	// An XT runs on through what it lacks, and a wild one meets anything, so an AT must agree.
	if cpu < oldestAT && seenByXT != nil && ranOnAT != nil {
		return oldestAT, *ranOnAT
	}
	return cpu, at
}

func overflows(err error) bool {
	_, ok := errors.AsType[dos.OverflowError](err)
	return ok
}

func errNeeds(cpu x86.Model) error { return fmt.Errorf("cannot run it: it needs a %s", cpu.Title()) }

// unfit says why the program does not start and play on a machine.
func (q *inquiry) unfit(t *boot) error {
	needs, _ := q.needs()
	code, lead, unreached := t.status.DOS.ExitCode, &q.lead.status.DOS, q.scene != nil && q.scene.frame.Found() && len(t.frames) == 0
	switch {
	case t.model.CPU < needs:
		return errNeeds(needs)
	case overflows(t.err):
		return errors.New("stops with a divide overflow")
	case t.err != nil:
		return fmt.Errorf("stops: %w", t.err)
	case q.scene == nil:
		return nil
	case !t.model.AT && q.pacer == BIOSWait:
		return errors.New("runs it unpaced: its BIOS has no timed wait")
	case !t.model.AT && q.pacer == RTC:
		return errors.New("cannot pace it: it has no battery clock")
	case q.pacer == SoundCard && t.model.Sound == board.SpeakerOnly:
		return errors.New("cannot pace it: it has no sound card without --sound")
	case t.status.DOS.Exited && t != q.lead && (code != 0 && code != lead.ExitCode || unreached || len(t.frames) == 0 && !lead.Exited):
		return fmt.Errorf("exits after %s with code %d%s", clock.Span(t.status.Now.Round(10*time.Millisecond)), code, lastWords(t.status.DOS.Output))
	case t.hangs(q):
		return fmt.Errorf("stands still from %s: it has hung, or is far too slow", clock.Span(t.active.Round(10*time.Millisecond)))
	case unreached && q.from == 0 && t != q.lead && (t.model.Instruction < q.lead.model.Instruction || t.waiting > 0.5):
		return fmt.Errorf("does not get as far as the %s%s", q.lead.model.Name, lastWords(t.status.DOS.Output))
	case t != q.lead && q.lead.hangs(q) && len(t.frames) <= len(q.lead.frames):
		return fmt.Errorf("was not seen to get past the frame at which the %s stands still", q.lead.model.Name)
	}
	return nil
}

// hangs reports whether a machine stands still where it should not. A program with a keyboard handler waits
// for a key in the same way, so there the scene must be one that goes on, and that no key had to reach.
func (t *boot) hangs(q *inquiry) bool {
	handler := slices.ContainsFunc(t.conduct.Hooks(), func(h board.Hook) bool { return h.Vector == 0x09 })
	return t.stands && q.scene.frame.Found() && (!handler || q.scene.lasts && (len(t.frames) > 0 || q.from == 0))
}

// lastWords quotes the last line that a program printed, if there is one.
func lastWords(output []byte) string {
	lines := strings.FieldsFunc(strings.TrimSpace(string(output)), func(r rune) bool { return r == '\r' || r == '\n' })
	if len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf(", saying %.60q", strings.TrimSpace(last(lines)))
}

// A rung is a machine with the program's figures on it. What could not be measured is 0.
type rung struct {
	model      board.Model
	speed, fps float64 // the speed is in any unit
	frames     board.FrameTimes
}

func (q *inquiry) rungOf(t *boot) rung {
	switch {
	case t.carried != nil:
		return q.carriedRung(t.model, t.carried)
	case len(t.frames) < fewestBeats || q.pacer == Input:
		return rung{model: t.model}
	}
	return rung{t.model, t.frames.PerSecond(), t.frames.PerSecond(), t.frames}
}

func (v *verdict) carriedRung(model board.Model, t *take) rung {
	r := rung{model, t.frames.PerSecond(), t.frames.PerSecond(), t.frames}
	if !v.byFrames() {
		r.speed = v.scene.base.speedup(t).ratio
	}
	return r
}
