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
	part    bool // they are the pixels or rows of a sweep over the screen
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

// lingers reports whether what is drawn over has had time to be seen, as a sprite that was erased a moment ago has not.
func (c *candidate) lingers() bool {
	return c.overdraws() && (c.loopHead || 4*c.quiet/time.Duration(len(c.sample)) >= c.lap())
}

// lap returns the mean time from one visit to the next.
func (c *candidate) lap() time.Duration { return (c.last - c.first) / time.Duration(c.visits-1) }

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
	{Pixels, func(c *candidate) bool { return c.part && c.does[writes] >= most && c.even }},
	{Sound, func(c *candidate) bool { return c.does[sounds] >= nearlyAll && !c.shared && c.even }},
	{Polling, func(c *candidate) bool { return c.polls() && !c.shared && c.even && c.long }},
}

// candidates lists the sites that ran through at least half of the trace, busiest first.
func (t *trace) candidates() (all []*candidate) {
	const longLap = 500   // instructions
	const fewestTurns = 8 // calls in a row from one place
	b := t.board
	for i := range t.sites {
		s := &t.sites[i]
		laps, length := int64(s.visits-1), s.last-s.first
		if laps < fewestLaps || 2*length < b.Now()-t.from || kindAt(b, s.at.Linear()) == unsafe {
			continue
		}
		c := &candidate{site: s, shared: 2*s.lead < s.visits}
		c.long = c.lap() > (longLap * b.Model().Instruction).Duration()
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
				c.redraws = t.redraws(s)
			}
			c.part = t.sweeps(c)
			// Scenes may take turns at one routine that makes a frame.
			c.shared = c.shared && (fewestTurns*s.switches > s.visits || c.signs() < 2)
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b *candidate) int { return b.visits - a.visits })
	return all
}

// sweeps reports whether a site's laps are too short for a frame, or each draw a row where nothing was drawn before.
func (t *trace) sweeps(c *candidate) bool {
	const pixelLap, pixel, row = 150, 16, 128 // instructions, and bytes drawn
	if c.ran < pixelLap*int64(c.visits-1) && t.draws < pixel*c.visits {
		return !c.waits() && (!c.polls() || !c.overdraws() && 2*t.fresh > c.visits)
	}
	return c.signs() == 0 && t.fresh > row*c.visits
}

// choose returns the sites that run once a frame, if there are any.
func (t *trace) choose() ([]*candidate, Kind) {
	all := t.candidates()
	for _, rule := range rules {
		fit := those(all, func(c *candidate) bool { return rule.fits(c) && (!c.part || rule.kind >= Pixels) })
		if len(fit) == 0 {
			continue
		}
		switch rule.kind {
		case OuterLoop:
			if t.glimpsed() {
				return nil, None
			}
			return inStep(fit, fit[len(fit)-1].visits), OuterLoop
		case MainLoop:
			fit = reconsider(fit, all)
		}
		return inStep(fit, fit[0].visits), rule.kind
	}
	return nil, None
}

// reconsider is for a main loop that may be a level too far in or out.
func reconsider(fit, all []*candidate) []*candidate {
	const farBusier, always = 16, 97
	best := fit[0]
	var whole *candidate
	switch lap := beside(inStep(fit, best.visits)[0], all); {
	case !slices.ContainsFunc(lap, func(c *candidate) bool { return c.loopHead }):
		whole = aroundBranch(lap, all)
	case !best.waits() && best.overdraws() && !slices.ContainsFunc(lap, (*candidate).lingers):
		whole = aroundSprites(best, all)
	}
	if whole == nil && !best.waits() {
		whole = aroundSpinner(best, all)
	}
	if whole != nil {
		return beside(whole, all)
	}
	// A game may take a few steps at once, and then wait.
	outer := those(fit, func(c *candidate) bool { return c.waits() && farBusier*c.visits >= best.visits })
	// An effect may run for hundreds of frames between two looks at the keyboard.
	inner := those(all, func(c *candidate) bool {
		return c.visits > farBusier*best.visits && c.shows() && !c.shared && !c.part && c.even && (c.waits() || c.redraws >= always && c.lingers())
	})
	switch {
	case best.waits():
	case len(outer) > 0 && !best.even:
		return outer
	case len(inner) > 0:
		return inner
	}
	return fit
}

// beside returns the sites that run once in each lap of one, which comes first.
func beside(anchor *candidate, all []*candidate) []*candidate {
	return append([]*candidate{anchor}, those(all, func(c *candidate) bool {
		return c != anchor && c.inHandler == anchor.inHandler && max(c.visits-anchor.visits, anchor.visits-c.visits) <= 1 && alternate(anchor.sample, c.sample)
	})...)
}

// aroundBranch returns the head of a main loop that takes a branch in some of its laps: to look at
// the keys, say, or to draw what has moved. A loop that only waits for the branch to be due is none.
func aroundBranch(branch, all []*candidate) *candidate {
	const rarest, seldom, shortestFrame = 64, 4, time.Second / 75
	visits, waits := branch[0].visits, branch[0].waits()
	aside := !slices.ContainsFunc(branch, func(c *candidate) bool { return c.loopEnd })
	for _, c := range slices.Backward(all) {
		draws := c.does[changes] >= nearlyAll
		switch {
		case !c.loopHead || c.sp < branch[0].sp || c.shared || !c.even || c.visits <= visits+1 || c.visits > rarest*visits:
		case c.waits() && (draws || c.polls() && aside && c.visits > seldom*visits && c.lap() >= shortestFrame),
			!waits && c.long && (draws || c.polls()):
			return c
		}
	}
	return nil
}

// aroundSprites returns the head of the main loop around a loop that erases and draws each sprite in turn.
func aroundSprites(sprites *candidate, all []*candidate) *candidate {
	const mostSprites = 256
	for _, c := range all {
		if c.loopHead && c.shows() && !c.shared && c.overdraws() && 2*c.visits <= sprites.visits+2 && mostSprites*c.visits >= sprites.visits {
			return c
		}
	}
	return nil
}

// aroundSpinner returns the head of the main loop around a waiting loop that turns something over on one spot.
func aroundSpinner(spinner *candidate, all []*candidate) *candidate {
	const fewestTurns = 16
	for _, c := range all {
		if c.loopHead && c.even && !c.shared && c.sp >= spinner.sp && c.does[moves] >= nearlyAll &&
			fewestTurns*c.visits <= spinner.visits && int(spinner.does[moves]) <= 100*c.visits/spinner.visits+1 {
			return c
		}
	}
	return nil
}

// inStep returns the largest group of sites that run by turns, of those with about so many visits.
// One on a path that depends on data may have as many by chance, but does not keep step.
func inStep(sites []*candidate, visits int) (largest []*candidate) {
	const mostTried = 16
	sites = those(sites, func(c *candidate) bool { return 4*max(c.visits-visits, visits-c.visits) <= visits })
	for rest, tried := sites, 0; len(rest) > len(largest) && tried < mostTried; tried++ {
		anchor := rest[0]
		group := those(rest, func(c *candidate) bool { return alternate(anchor.sample, c.sample) })
		if len(group) > len(largest) {
			largest = group
		}
		rest = those(rest, func(c *candidate) bool { return !slices.Contains(group, c) })
	}
	return largest
}

// alternate reports whether there is one of b's visits from each of a's to the next.
func alternate(a, b []step) bool {
	if b[0] < a[0] {
		a, b = b, a
	}
	for i := 1; i < min(len(a), len(b)); i++ {
		if b[i-1] >= a[i] || b[i] < a[i] {
			return false
		}
	}
	return true
}

// glimpsed reports whether a loop has gone round too few times to be judged. It may be the frame, and the others its rows.
func (t *trace) glimpsed() bool {
	return slices.ContainsFunc(t.sites, func(s site) bool { return s.loopHead && s.visits <= fewestLaps })
}

func those(all []*candidate, fits func(*candidate) bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return !fits(c) })
}

// restingPlace picks one of the sites that run once a frame, with interrupts on if it can. In a frame that
// waits it takes the first after the wait. In another, the last before the drawn sprites are touched again.
func restingPlace(sites []*candidate) *candidate {
	if open := those(sites, func(c *candidate) bool { return !c.masked }); len(open) > 0 {
		sites = open
	}
	if sites[0].waits() {
		return slices.MinFunc(sites, func(a, b *candidate) int {
			return cmp.Compare(a.awake/int64(len(a.sample)), b.awake/int64(len(b.sample)))
		})
	}
	ink := func(c *candidate) int64 { return 16 * c.ink / int64(len(c.sample)) }
	byInk := func(a, b *candidate) int { return cmp.Compare(ink(a), ink(b)) }
	least, top := ink(slices.MinFunc(sites, byInk)), ink(slices.MaxFunc(sites, byInk))
	drawn := those(sites, func(c *candidate) bool { return ink(c) >= top-max((top-least)/4, 8) })
	return slices.MaxFunc(drawn, func(a, b *candidate) int {
		return cmp.Compare(a.quiet/time.Duration(len(a.sample)), b.quiet/time.Duration(len(b.sample)))
	})
}
