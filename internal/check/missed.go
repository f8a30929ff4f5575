package check

import (
	"cmp"
	"slices"
	"time"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
)

// activity finds the times in which the main program neither draws nor sounds.
type activity struct {
	board        *board.Board
	inHandlers   int64 // draws and sounds
	entered, own int64
	since        time.Duration // the end of the last slice in which it did
	now          time.Duration
	lulls        []lull
}

// A lull is a time with no activity.
type lull struct{ from, to time.Duration }

const shortestLull = 150 * time.Millisecond

func (a *activity) total() int64 {
	account := a.board.Account()
	return account.Draws + account.Sounds
}

func (a *activity) watch(b *board.Board) {
	a.board = b
	b.Observe(board.Observer{
		Enter: func(h board.Handling) {
			if h.Depth == 0 {
				a.entered = a.total()
			}
		},
		Leave: func(h board.Handling) {
			if h.Depth == 0 {
				a.inHandlers += a.total() - a.entered
			}
		},
	})
}

func (a *activity) poll(now time.Duration) {
	own := a.total() - a.inHandlers
	if a.board.InHandler() {
		own = a.entered - a.inHandlers
	}
	if own != a.own {
		a.lulls, a.own, a.since = a.all(), own, now
	}
	a.now = now
}

// all returns the lulls, with any that has not ended.
func (a *activity) all() []lull {
	if a.now-a.since >= shortestLull {
		return append(slices.Clip(a.lulls), lull{a.since, a.now})
	}
	return a.lulls
}

// longest returns the longest few, in order of time.
func (a *activity) longest(few int) []lull {
	lulls := slices.SortedStableFunc(slices.Values(a.all()), func(x, y lull) int { return cmp.Compare(y.to-y.from, x.to-x.from) })
	lulls = lulls[:min(len(lulls), few)]
	slices.SortFunc(lulls, func(x, y lull) int { return cmp.Compare(x.from, y.from) })
	return lulls
}

// suspectMissedTicks has the longest lulls looked into, at ever longer times from their starts.
// A program may draw even as it waits, so the end of one that never exits is too.
func (t *trial) suspectMissedTicks() {
	if t.abandoned {
		return
	}
	var moments []time.Duration
	for _, l := range t.activity.longest(3) {
		for after := slice; l.from+after < l.to; after *= 4 {
			moments = append(moments, l.from+after)
		}
	}
	if !t.m.Done() {
		moments = append(moments, t.m.Now())
	}
	t.suspect(MissedTick, uint32(t.settings.Model.Instruction), func() *Finding {
		for _, at := range moments {
			if f := t.missesTick(at); f != nil {
				return f
			}
		}
		return nil
	})
}

func (t *trial) missesTick(at time.Duration) *Finding {
	l := findLoop(t.rewind(at).Snapshot(nil))
	if l == nil {
		return nil
	}
	c, ago := l.passed()
	if ago == 0 {
		return nil
	}
	if _, stays := l.watch(l.from, shortestLull); !stays {
		return nil
	}
	t.q.missesTime = t.q.missesTime || c.holds(biosCount.at.Linear())
	b := l.from.Restore().Board()
	test, _ := l.test(func(s *step) bool { return s.reads == c.cell })
	f := t.finding(MissedTick, b, test, at, "The program waits for the count at %s to equal a value that it passed %s ago, so it hangs until the count has come all the way round.",
		t.q.Symbols.Place(c.at), typed.Count(ago, "tick"))
	return t.shownByRun(f, at)
}
