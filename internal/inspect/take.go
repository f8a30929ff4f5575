package inspect

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// A beat is something that a program does again and again. The earlier is the better measure of its speed.
type beat uint8

const (
	moves    beat = iota // a frame shows something new, or ends with another picture than the last; with no frame, a write changes it
	repaints             // a frame ends
	sounds               // outside a handler
	polls                // it looks for input
	exits
	noBeat
)

const (
	fewestBeats = 3
	plentyBeats = 24
	mostBeats   = 1 << 15
)

// A take is what a copy of a machine did, with times from its start.
type take struct {
	model board.Model
	beats [noBeat][]time.Duration
	// A sight is a value at a place on the screen, for the first time. What is drawn again gives none,
	// so they come as soon however often a program draws.
	sights []sight
	steps  int                      // how many frames moved
	news   int                      // how many frames had any
	seen   map[uint64]time.Duration // when this take saw those of the take that it is compared with

	// The writes that changed the screen, those of them that changed pixels a second time, and those that put back what was there at first.
	changes, rechanges, restores int

	ignored map[board.Place]bool // the places that are left out of all this
	flicker map[board.Place]bool // those that changed more often than any screen could show
	steady  int                  // how many others changed

	frames  board.FrameTimes
	cadence cadence
	depths  []uint16 // of the stack, as its frames ended
	account board.Account
	music   bool // the timer's handler made sounds
	length  time.Duration
	effort  effort
	m       *run.Machine // as the take left it
}

type sight struct {
	what uint64
	at   time.Duration
}

// fork returns a copy of a snapshot that goes on as some machine, with no limit on its frames.
func fork(from *run.Snapshot, model board.Model) *run.Machine {
	m := from.Restore()
	_ = m.Apply(machine.Event{Kind: machine.SetFrameRate}) // no limit is a good one
	if b := m.Board(); b.Model() != model {
		b.SetModel(model, model.Chip())
	}
	return m
}

// film runs a machine while more says so. A take that is to be compared with another is given that one.
func (q *inquiry) film(m *run.Machine, marks board.FrameMarks, like *take, longest time.Duration, more func(*take) bool) *take {
	b := m.Board()
	c := camera{take: &take{model: b.Model(), m: m, cadence: cadence{last: b.Now()}}, board: b, began: b.Now(), framed: marks[0] != 0}
	c.ignored = q.ignored
	if like != nil {
		c.ignored = like.ignored
		c.seen = make(map[uint64]time.Duration, len(like.sights))
		for _, s := range like.sights {
			c.seen[s.what] = 0
		}
	}
	b.SetFrameMarks(marks)
	stop := b.Observe(board.Observer{
		Draw: c.draw, Frame: c.endFrame,
		Look:  func(cause board.Cause) { c.add(polls, cause == board.ForInput && !b.InHandler()) },
		Out:   func(w board.PortWrite) { c.add(sounds, w.Sounds() && !b.InHandler()) },
		Leave: func(h board.Handling) { c.music = c.music || h.IRQ == 0 && h.Sounded },
	})
	q.play(m, m.Now()+longest, func(spent effort) bool {
		c.length, c.effort = c.now(), spent
		return more(c.take)
	})
	c.length, c.account = c.now(), b.Account()
	c.add(exits, m.Status().DOS.Exited)
	c.findFlicker()
	stop()
	return c.take
}

// A camera makes a take from a board's account.
type camera struct {
	*take
	board  *board.Board
	began  time.Duration
	framed bool

	picture, shown uint64 // a hash of the screen, now and as the last frame ended
	fresh          int    // sights in this frame
	steppedAt      time.Duration
	places         [board.Places]struct{ first, changed, times uint32 } // what each held, the bits that have changed since, and how often
	known          [1 << 16]uint64                                      // a bit for each sight, by its hash
}

func (c *camera) now() time.Duration { return c.board.Now() - c.began }

func (c *camera) add(kind beat, happened bool) {
	if happened && len(c.beats[kind]) < mostBeats {
		c.beats[kind] = append(c.beats[kind], c.now())
	}
}

func (c *camera) draw(s board.Stroke) {
	const noFrame = 5 * time.Millisecond // stands for one, if there is none
	if s.Before == s.After || c.ignored[s.Place] {
		return
	}
	// The hash is a sum over the places, so that it depends on the picture and not on how that was drawn.
	what := scramble(uint64(s.Place)<<32 | uint64(s.After))
	c.picture += what - scramble(uint64(s.Place)<<32|uint64(s.Before))
	c.add(moves, !c.framed)
	if !c.framed && c.now()-c.steppedAt > noFrame {
		c.steps, c.steppedAt, c.fresh = c.steps+1, c.now(), 0
	}
	c.changes++
	place := &c.places[s.Place]
	switch {
	case place.changed == 0:
		place.first = s.Before
	case place.first == s.After:
		c.rechanges, c.restores = c.rechanges+1, c.restores+1
	case place.changed&(s.Before^s.After) != 0:
		c.rechanges++
	}
	place.changed |= s.Before ^ s.After
	place.times++
	word, bit := &c.known[what>>48], uint64(1)<<(what>>42&63)
	if *word&bit != 0 {
		return
	}
	*word |= bit
	c.fresh++
	if c.seen != nil {
		if _, wanted := c.seen[what]; wanted {
			c.seen[what] = c.now()
		}
		return
	}
	// The first two frames show what stands still too, on each of two pages. Of the others' sights, a few stand for all.
	if c.framed && len(c.beats[repaints]) < 2 {
		return
	}
	if c.fresh == 1 {
		c.news++
	}
	if bits.TrailingZeros64(what) >= bits.Len(uint(c.fresh))-1 && len(c.sights) < mostBeats {
		c.sights = append(c.sights, sight{what, c.now()})
	}
}

// findFlicker sorts the places that have changed. A screen shows at most one erasing and one drawing of each in a refresh.
func (c *camera) findFlicker() {
	most := 2 * uint32(1+fastestScreen*c.length.Seconds())
	c.flicker = map[board.Place]bool{}
	for i := range c.places {
		switch times := c.places[i].times; {
		case times > most:
			c.flicker[board.Place(i)] = true
		case times > 0:
			c.steady++
		}
	}
}

func (c *camera) endFrame(f board.FrameTime) {
	c.cadence.add(f.To)
	if len(c.frames) < mostBeats {
		c.frames = append(c.frames, f)
	}
	c.add(repaints, true)
	if sp := c.board.CPU.Reg[x86.SP]; len(c.depths) < plentyBeats && !slices.Contains(c.depths, sp) {
		c.depths = append(c.depths, sp)
	}
	if (c.picture != c.shown || c.fresh > 0) && len(c.beats[repaints]) > 2 {
		c.add(moves, true)
		c.steps++
	}
	c.shown, c.fresh = c.picture, 0
}

// scramble is a bijection that spreads every bit of x over all of its result.
func scramble(x uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2^64 over the golden ratio
	x = (x + 1) * golden
	x = (x ^ x>>29) * golden
	return x ^ x>>32
}

// best returns the first beat that there is enough of.
func (t *take) best() beat {
	for kind := range exits {
		if len(t.beats[kind]) >= fewestBeats && (kind != moves || t.steps >= fewestBeats) { // one burst of writes is no movement
			return kind
		}
	}
	if len(t.beats[exits]) > 0 {
		return exits
	}
	return noBeat
}

// share returns how much of the take's time went in waiting for some causes.
func (t *take) share(causes ...board.Cause) (share float64) {
	for _, cause := range causes {
		share += float64(t.account.Waited[cause]) / float64(max(t.length, 1))
	}
	return share
}

func (t *take) waitsForKey() bool { return t.best() != moves && t.share(board.ForInput) > 0.5 }

// A speedup is how many times as fast a program went in one take as in another. It is 0 if that cannot be told.
type speedup struct {
	ratio   float64
	linedUp bool // the two showed the same things
}

// speedup compares a take with the one that it was filmed like: by when the same sights came or,
// if there are few or chance has made them differ, by how soon there were as many beats.
func (t *take) speedup(other *take) speedup {
	kind := t.best()
	if kind == noBeat {
		return speedup{}
	}
	// Few sights among many moves are a clock on the screen, or the first round of a short cycle.
	if kind == moves && t.news >= fewestBeats && (4*t.news >= len(t.beats[moves]) || len(t.beats[repaints]) == 0) {
		if ratio, ok := t.sameSights(other); ok {
			return speedup{ratio, true}
		}
	}
	return speedup{ratio: t.sameBeats(other, kind)}
}

func (t *take) sameSights(other *take) (ratio float64, ok bool) {
	const scatter = 1.2
	var ratios []float64
	reached := 0
	for i, s := range t.sights {
		if at := other.seen[s.what]; at > 0 {
			ratios, reached = append(ratios, float64(s.at)/float64(at)), i+1
		}
	}
	if len(ratios) < fewestBeats || 2*len(ratios) < reached || 4*reached < len(t.sights) {
		return 0, false
	}
	later := slices.Sorted(slices.Values(ratios[len(ratios)/2:])) // in which the phase that they began in matters less
	return later[len(later)/2], within(later[len(later)*3/4]/later[len(later)/4], scatter)
}

func (t *take) sameBeats(other *take, kind beat) float64 {
	a, b := t.beats[kind], other.beats[kind]
	switch n := min(len(a), len(b)); {
	case n == 0:
	case n > fewestBeats && b[n-1] > b[0]:
		return float64(a[n-1]-a[0]) / float64(b[n-1]-b[0])
	case n == len(a) || n >= fewestBeats:
		return float64(a[n-1]) / float64(max(b[n-1], 1))
	}
	return 0
}

// caughtUp reports whether a take has shown all that another did.
func (t *take) caughtUp(with *take) bool {
	kind := with.best()
	return kind == noBeat || len(t.beats[kind]) >= len(with.beats[kind]) &&
		(len(with.sights) == 0 || t.seen[last(with.sights).what] > 0 || t.length >= with.length)
}

// A cadence is how frames have been coming. It starts with last at the present.
type cadence struct {
	first, last time.Duration
	count       int
}

func (c *cadence) add(at time.Duration) {
	c.first, c.last, c.count = cmp.Or(c.first, at), at, c.count+1
}

// stopped reports whether they have stopped coming.
func (c *cadence) stopped(now time.Duration) bool {
	const times, shortestPause, longestFrame = 8, time.Second / 10, 4 * time.Second
	if c.count < 2 {
		return now-c.last > longestFrame
	}
	return now-c.last > max(times*(c.last-c.first)/time.Duration(c.count-1), shortestPause)
}
