package check

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// A midnight bug shows only from some starting times. So for each place that reads the time of day, the
// program is started at the one that makes the count wrap at the next tick after that read.
// What it then does is compared with what it does when started at other times of day.

// crossMidnight reports the first such run that goes wrong.
func (q *inquiry) crossMidnight() {
	const mostRuns, mostEffort = 12, 300 * million
	var tried []int64
	var spent effort
	for _, read := range q.lead.timeMoments() {
		control := q.lead.rewind(read.when)
		ticks := control.Board().BIOSAdvance()
		if slices.Contains(tried, ticks) || ticks < 0 || ticks >= int64(bios.TicksPerDay) || control.Done() {
			continue
		}
		if len(tried) == mostRuns || spent > mostEffort || q.ctx.Err() != nil {
			q.report.unchecked("Midnight was not tried at every place that reads the time of day.")
			return
		}
		tried = append(tried, ticks)
		q.report.Midnights++
		f, cost := q.tryMidnight(read, control, bios.TicksPerDay-1-bios.Ticks(ticks))
		if f != nil {
			q.add(*f)
			return
		}
		spent += cost
	}
}

// timeMoments returns when to have midnight come: as each long wait on the time of day begins, and at each place that reads it.
func (t *trial) timeMoments() (moments []step) {
	for _, lull := range t.activity.longest(4) {
		if l := findLoop(t.rewind(lull.from + slice).Snapshot(nil)); l != nil && l.readsTime() {
			test, _ := l.test((*step).readsTime)
			moments = append(moments, step{at: test, when: lull.from + slice})
		}
	}
	moments = slices.DeleteFunc(append(moments, t.reads.timeReads...), func(s step) bool { return t.askedAt != 0 && s.when >= t.askedAt-slice })
	if len(moments) == 0 { // no read was seen, but not every instruction may have been
		return []step{{at: t.b.IP(), when: min(t.q.from+time.Second, t.m.Now()/2)}}
	}
	return moments
}

// startAt returns the lead's settings, with power-on at a count of the BIOS's.
func (q *inquiry) startAt(ticks bios.Ticks) run.Settings {
	const hundredth = 10 * time.Millisecond
	at := ticks.TimeOfDay()
	for bios.TicksAt(at) < ticks && at+hundredth < 24*time.Hour {
		at += hundredth
	}
	return q.lead.settings.WithTimeOfDay(at)
}

func (q *inquiry) tryMidnight(read step, control *run.Machine, start bios.Ticks) (_ *Finding, spent effort) {
	reach := func(start bios.Ticks) *run.Machine {
		m, _ := q.powerOn(q.startAt(start)) // the lead started with the same
		m.Schedule(q.Keys)
		q.play(m, read.when, leadInEffort)
		return m
	}
	usual := q.film(control, 0)
	m := reach(start)
	if m.Now() < read.when {
		return nil, effortOf(m)
	}
	before := findLoop(m.Snapshot(nil))
	crossed := q.film(m, usual.length)
	t := &trial{q: q, settings: q.startAt(start), keys: q.Keys}
	end := m.Now()

	if stall, l := findStall(m.Snapshot(nil), q.Symbols); stall != nil && l.readsTime() && m.Board().BIOS.Midnights() > 0 && FindStall(control) == nil {
		test, _ := l.test((*step).readsTime)
		f := t.finding(Midnight, m.Board(), test, read.when, "If midnight comes during this wait, the program hangs: the BIOS's count goes back to 0, far from the value that it waits for.")
		return t.shownByRun(f, end), 0
	}
	whatDiffers := ""
	if crossed.like(usual, wholeStroke) >= alike && crossed.like(usual, onlyWhen) >= alike {
		return nil, effortOf(m)
	}
	// A program that shows the time, or seeds its chance from it, differs from any other start too.
	// The first of these has the same low word as the run across midnight.
	others := []*film{q.film(reach(start-1<<16), usual.length), q.film(reach(oddStart), usual.length)}
	onlyAtMidnight := func(by keyMask, unlike float64) bool {
		return crossed.like(usual, by) < unlike && others[0].like(usual, by) >= alike && others[1].like(usual, by) >= alike
	}
	switch {
	case onlyAtMidnight(onlyWhen, 0.75):
		whatDiffers = "it stops or goes on at other moments"
	case onlyAtMidnight(wholeStroke, 0.5):
		whatDiffers = "what it shows jumps or falls behind"
	default:
		return nil, 3 * effortOf(m)
	}
	at := read.at
	if before != nil && before.readsTime() {
		at, _ = before.test((*step).readsTime)
	}
	f := t.finding(Midnight, m.Board(), at, read.when, "If midnight comes just after this, the program stumbles as the BIOS's count goes back to 0: %s, as from no other starting time.", whatDiffers)
	return t.shownBy(f, "run", end), 0
}

const oddStart bios.Ticks = 892_717 // 13:37:13, with no round number in it

// alike is the share of two films that must agree for them to show the same play.
const alike = 0.9

// A film is what a program showed and sounded, and when.
type film struct {
	length  time.Duration
	strokes map[stroke]bool // a sample of them, with one for each moment that had any
	sparse  uint64          // the bits that are clear in the sample's hashes
}

type stroke struct {
	what   uint64 // a hash, or 0 for anything
	moment int
}

// A keyMask chooses the strokes to compare.
type keyMask bool

const wholeStroke, onlyWhen keyMask = true, false

// film runs a machine for a length of time or, given 0, until it has been seen doing something for long enough.
func (q *inquiry) film(m *run.Machine, length time.Duration) *film {
	const longest, enough, mostStrokes = 12 * time.Second, 14, 20_000
	moment := 2 * clock.DefaultDivisor.Period() // a correct program may be a tick or two out
	f, b, began, busy := &film{strokes: map[stroke]bool{}}, m.Board(), m.Now(), 0
	lastMoment := -1
	add := func(what uint64) {
		now := int((b.Now() - began) / moment)
		if now != lastMoment {
			f.strokes[stroke{0, now}], lastMoment = true, now
			busy++
		}
		what = (what+1)*0x9E3779B97F4A7C15>>24 | 1<<63
		if what&f.sparse == 0 {
			f.strokes[stroke{what, now}] = true
		}
		if len(f.strokes) > mostStrokes {
			f.sparse = f.sparse<<1 | 1
			maps.DeleteFunc(f.strokes, func(s stroke, _ bool) bool { return s.what&f.sparse != 0 })
		}
	}
	stop := b.Observe(board.Observer{
		Draw: func(s board.Stroke) {
			if s.Before != s.After {
				add(uint64(s.Place)<<32 | uint64(s.After))
			}
		},
		Out: func(w board.PortWrite) {
			if w.Sounds() && !b.InHandler() {
				add(1<<62 | uint64(w.Port)<<8 | uint64(w.Value&3))
			}
		},
	})
	defer stop()
	for spent := effortOf(m); !m.Done() && m.Now() < began+cmp.Or(length, longest) && q.ctx.Err() == nil; {
		m.RunUntil(m.Now() + slice)
		if length == 0 && (busy > enough || effortOf(m)-spent > shortEffort) {
			break
		}
	}
	f.length = m.Now() - began
	if m.Done() {
		add(1 << 61)
		f.length += 3 * moment // for another run to end in
	}
	return f
}

// like returns the lesser share of either film's strokes that the other has at about the same moment.
func (f *film) like(other *film, by keyMask) float64 {
	within := func(a, b *film) float64 {
		matched, all := 0, 0
		for s := range a.strokes {
			if s.what&(a.sparse|b.sparse) != 0 || (s.what != 0) != (by == wholeStroke) {
				continue
			}
			all++
			if b.strokes[s] || b.strokes[stroke{s.what, s.moment - 1}] || b.strokes[stroke{s.what, s.moment + 1}] {
				matched++
			}
		}
		if all == 0 {
			return 1
		}
		return float64(matched) / float64(all)
	}
	return min(within(f, other), within(other, f))
}
