package frames

import (
	"math/bits"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// An act is something that a frame may do.
type act uint8

const (
	writes  act = iota // to video memory or the palette, or moves what is shown
	changes            // the same, to some effect
	moves              // a change to a place that had not just been written
	waits              // for a clock or an interrupt, or flips the page
	polls              // looks for input
	sounds
	handlerChanges // the others leave out what a hardware interrupt's handler does
	actCount
)

// acts lists the steps at which a program did each thing.
type acts struct {
	board    *board.Board
	services *Services

	step      step
	inHandler bool
	acted     bool // since this was last cleared
	draws     int
	log       [actCount][]step

	drawn      []step // by place in video memory, the latest write
	overwrites []overwrite
	fresh      int   // how many places have been written
	ink        int64 // how many more places are lit than at the start
	changed    time.Duration

	crtIndex, sequencerIndex byte
	plane                    uint32        // the first that is being written
	waited                   time.Duration // Board.Waited at the last step
	wait                     struct {      // what there has been of one, since the last write
		time  time.Duration
		looks int
	}
}

// An overwrite is a write to a place that an earlier one had written.
type overwrite struct {
	at, earlier step
	lit         bool // the earlier one drew, and did not erase
}

// shortestWait is more than a CGA program waits to avoid snow.
const shortestWait = 200 * time.Microsecond

func (a *acts) note(what act) {
	if a.inHandler {
		if what != changes {
			return
		}
		what = handlerChanges
	}
	if log := a.log[what]; len(log) == 0 || log[len(log)-1] != a.step {
		a.log[what] = append(log, a.step)
	}
	a.acted = a.acted || !a.inHandler && what != waits
	switch what {
	case writes:
		a.wait.time, a.wait.looks = 0, 0
	case changes:
		a.changed = a.board.Now()
	}
}

func (a *acts) draw(addr uint32, v byte) {
	const places, justNow = 1 << 18, 500
	a.draws++
	place, before, after := a.board.VGA.Effect(addr, v)
	if before != after {
		a.note(changes)
	}
	if a.inHandler {
		return
	}
	a.note(writes)
	if before == 0 && after != 0 {
		a.ink++
	} else if before != 0 && after == 0 {
		a.ink--
	}
	if a.drawn == nil {
		a.drawn = make([]step, places)
	}
	latest := &a.drawn[(place+a.plane<<16)%places]
	if *latest == 0 {
		a.fresh++
	}
	if before != after && (*latest == 0 || a.step-*latest > justNow) {
		a.note(moves)
	}
	if n := len(a.overwrites); *latest != 0 && *latest != a.step && (n == 0 || a.overwrites[n-1].at != a.step || before != 0 && !a.overwrites[n-1].lit) {
		a.overwrites = append(a.overwrites, overwrite{a.step, *latest, before != 0})
	}
	*latest = a.step
}

// noteWaiting hears of the time that the board has spent halted, or in waiting loops that it skipped.
func (a *acts) noteWaiting() {
	if waited := a.board.Waited(); waited != a.waited {
		a.wait.time, a.waited = a.wait.time+waited-a.waited, waited
		if a.wait.time >= shortestWait {
			was := a.inHandler // whose interrupt has ended the wait
			a.inHandler = false
			a.note(waits)
			a.inHandler = was
		}
	}
}

// lookAtClock hears of the waits that cannot be skipped.
func (a *acts) lookAtClock() {
	const many = 100
	if a.wait.looks++; a.wait.looks >= many {
		a.note(waits)
	}
}

func (a *acts) in(port uint16) {
	switch port {
	case 0x60, 0x64, 0x201:
		a.note(polls)
	case 0x40, 0x41, 0x42, 0x61, 0x62, 0x71, 0x3BA, 0x3DA:
		a.lookAtClock()
	}
}

func (a *acts) out(port uint16, v byte) {
	const startHigh, startLow, planeMask = 0x0C, 0x0D, 2
	switch port {
	case 0x3C4:
		a.sequencerIndex = v
	case 0x3C5:
		if a.sequencerIndex == planeMask {
			a.plane = uint32(bits.TrailingZeros8(v) % 4)
		}
	case 0x3D4:
		a.crtIndex = v
	case 0x3D5:
		if a.crtIndex != startHigh && a.crtIndex != startLow {
			return // most often the cursor
		}
		a.note(waits)
		fallthrough
	case 0x3C0, 0x3C9, 0x3D9:
		a.note(writes)
		a.note(changes)
		a.note(moves)
	case 0x42, 0x61:
		a.note(sounds)
	}
}

func (a *acts) trap(addr uint32) {
	switch a.services.At(addr, a.board.CPU) {
	case LookForInput, WaitForKey:
		a.note(polls)
	case ReadTicks, ReadBatteryClock:
		a.lookAtClock()
	}
}

// A percent is a share of a site's laps.
type percent int

// share returns in how many of the laps between some visits the program did something.
func (a *acts) share(what act, visits []step) percent {
	log, laps := a.log[what], 0
	for i := 1; i < len(visits); i++ {
		next, _ := slices.BinarySearch(log, visits[i-1])
		if log = log[next:]; len(log) > 0 && log[0] < visits[i] {
			laps++
		}
	}
	return percent(100 * laps / (len(visits) - 1))
}

// redraws returns in how many of the laps the program drew over what the lap before had drawn.
// Seen from between the erasing of a sprite and its drawing, a loop over sprites does too, so there only what was lit counts.
func (a *acts) redraws(s *site) percent {
	log, visits, laps := a.overwrites, s.sample, 0
	for i := 2; i < len(visits); i++ {
		next, _ := slices.BinarySearchFunc(log, visits[i-1], func(o overwrite, at step) int { return int(o.at - at) })
		log = log[next:]
		for _, o := range log {
			if o.at >= visits[i] {
				break
			}
			if o.earlier >= visits[i-2] && o.earlier < visits[i-1] && (o.lit || s.loopHead) {
				laps++
				break
			}
		}
	}
	return percent(100 * laps / (len(visits) - 2))
}
