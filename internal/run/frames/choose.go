package frames

import (
	"cmp"
	"slices"
	"time"
)

// A candidate is a site that kept running through a trace, with what its laps did.
type candidate struct {
	*site
	does    [actCount]percent
	redraws percent
	shared  bool // it is in a subroutine with several callers, which may each run once a frame
	even    bool // its laps are of about one length, as those of an inner loop are not
	long    bool // they do more than look for a key
}

const (
	fewestLaps = 3

	most, nearlyAll percent = 75, 90
)

// shows reports whether each lap could be a frame on the screen. A game may
// move nothing in some, but a loop that waits between frames is uneven, or waits in each.
func (c *candidate) shows() bool {
	return c.does[changes] >= 12 && (c.does[writes] >= most || c.polls() && c.even && c.does[waits] < most)
}

func (c *candidate) waits() bool     { return c.does[waits] >= nearlyAll }
func (c *candidate) polls() bool     { return c.does[polls] >= nearlyAll }
func (c *candidate) overdraws() bool { return c.redraws >= nearlyAll }

// signs counts the things that a frame does once, and the loop over its sprites or pixels does not.
func (c *candidate) signs() (n int) {
	for _, sign := range []bool{c.waits(), c.polls(), c.overdraws()} {
		if sign {
			n++
		}
	}
	return n
}

// rules say what passes for a frame, best first. Of the sites that meet a
// rule the busiest is taken, since a loop over levels or lives meets it too.
var rules = []struct {
	kind Kind
	fits func(*candidate) bool
}{
	{MainLoop, func(c *candidate) bool { return c.shows() && !c.shared && c.signs() >= 2 }},
	{MainLoop, func(c *candidate) bool { return c.shows() && !c.shared && c.waits() }},
	{MainLoop, func(c *candidate) bool { return c.shows() && !c.shared && c.polls() }},
	{MainLoop, func(c *candidate) bool { return c.shows() && !c.shared && c.overdraws() }},
	{MainLoop, func(c *candidate) bool { return c.shows() && (c.waits() || c.polls()) }},
	{OuterLoop, func(c *candidate) bool { return c.shows() && !c.shared && c.loopHead && c.even }},
	{Handler, func(c *candidate) bool { return c.inHandler && c.does[handlerChanges] >= most }},
	{Repainting, func(c *candidate) bool {
		return c.does[writes] >= most && !c.shared && (c.signs() > 0 || c.loopHead && c.even)
	}},
	{Sound, func(c *candidate) bool { return c.does[sounds] >= nearlyAll && !c.shared && c.even }},
	{Polling, func(c *candidate) bool { return c.polls() && !c.shared && c.even && c.long }},
}

// candidates lists the sites that ran through at least half of the trace, busiest first.
func (t *trace) candidates() (all []*candidate) {
	const longLap = 500 // instructions
	b := t.board
	for i := range t.sites {
		s := &t.sites[i]
		laps, length := int64(s.visits-1), s.last-s.first
		if laps < fewestLaps || 2*length < b.Now()-t.from || kindAt(b, s.at.Linear()) == unsafe {
			continue
		}
		c := &candidate{site: s, shared: 2*s.lead < s.visits, long: length/time.Duration(laps) > (longLap * b.Model().Instruction).Duration()}
		// The lap that a random moment falls in is at most twice the mean.
		micros := max(length.Microseconds(), 1)
		c.even = s.squares/micros <= 2*micros/laps
		if s.inHandler {
			c.does[handlerChanges] = t.share(handlerChanges, s.sample)
		} else {
			for what := range handlerChanges {
				c.does[what] = t.share(what, s.sample)
			}
			if c.does[writes] >= most {
				c.redraws = t.redraws(s.sample)
			}
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b *candidate) int { return b.visits - a.visits })
	return all
}

// choose returns the site that best marks the end of a frame, or nil.
func (t *trace) choose() (*candidate, Kind) {
	all := t.candidates()
	for _, rule := range rules {
		fit := those(all, rule.fits)
		if len(fit) == 0 {
			continue
		}
		best := fit[0]
		if rule.kind == OuterLoop {
			best = fit[len(fit)-1]
		}
		// An effect may run for hundreds of frames between two looks at the keyboard.
		const farBusier, always = 16, 97
		if inner := those(all, func(c *candidate) bool {
			return c.visits > farBusier*best.visits && c.shows() && !c.shared && c.even && (c.waits() || c.redraws >= always)
		}); len(inner) > 0 && rule.kind == MainLoop && !best.waits() {
			best, fit = inner[0], inner
		}
		return restingPlace(those(fit, func(c *candidate) bool { return c.visits >= best.visits-1 && c.visits <= best.visits+1 })), rule.kind
	}
	return nil, None
}

func those(all []*candidate, fits func(*candidate) bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return !fits(c) })
}

// restingPlace picks one of the sites that run once a frame. Interrupts should be on there, and the
// sprites drawn. Of those it takes the last before drawing starts again, which cannot be in a wait.
func restingPlace(sites []*candidate) *candidate {
	if open := those(sites, func(c *candidate) bool { return !c.masked }); len(open) > 0 {
		sites = open
	}
	ink := func(c *candidate) int64 { return 16 * c.ink / int64(len(c.sample)) }
	byInk := func(a, b *candidate) int { return cmp.Compare(ink(a), ink(b)) }
	least, top := ink(slices.MinFunc(sites, byInk)), ink(slices.MaxFunc(sites, byInk))
	drawn := those(sites, func(c *candidate) bool { return ink(c) >= top-max((top-least)/4, 8) })
	return slices.MaxFunc(drawn, func(a, b *candidate) int {
		return cmp.Compare(a.quiet/time.Duration(len(a.sample)), b.quiet/time.Duration(len(b.sample)))
	})
}
