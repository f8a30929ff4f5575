package inspect

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// A timing runs a copy of a snapshot, and notes when each frame ends. The first fields say how it differs from the others.
type timing struct {
	from      *run.Snapshot
	model     board.Model
	change    func(*board.Board) // if set, an experiment on the hardware
	halveBIOS bool               // the BIOS misses every other tick that it is passed
	pictures  bool               // it notes what each frame shows, which is slower
	length    time.Duration      // if set, exactly how long it lasts

	laps   []time.Duration // less the time spent away
	away   time.Duration   // in other loops
	moves  []move
	looks  looks
	waited time.Duration
	exited bool
	cut    bool // it was stopped for the host's sake
	err    error
}

// A move is a frame that shows something new.
type move struct {
	picture uint64
	at      time.Duration
}

const fewestLaps, mostLaps = 4, 1 << 15

// fork returns a copy of a snapshot that goes on as another machine.
func fork(from *run.Snapshot, model board.Model) *run.Machine {
	m := from.Restore()
	if b := m.Board(); b.Model() != model {
		b.SetModel(model, model.Chip())
	}
	return m
}

func (t *timing) run(q *inquiry) {
	m := fork(t.from, t.model)
	defer m.Close()
	b := m.Board()
	if t.change != nil {
		t.change(b)
	}
	b.SetFrameMark(q.frame.Mark())
	t.observe(b, q.lead.services)

	began, waited, effort, most := m.Now(), b.Waited(), b.Effort(), max(q.mostEffort, 2*q.enoughEffort())
	usual, longest := began+q.length(), began+4*q.length()
	switch {
	case t.length > 0:
		usual, longest = began+t.length, began+t.length
	case q.metric == byExit:
		if most, longest = max(most, 3*q.lead.effort), began+MaxLength; q.Length > 0 {
			longest = usual
		}
	}
	q.play(m, longest, func() bool {
		spent := b.Effort() - effort
		t.cut = spent > most || t.length == 0 && (spent > q.enoughEffort() || len(t.laps) == mostLaps) && t.plenty(q)
		wanted := len(t.laps) < fewestLaps || len(t.laps) < q.slowLaps && q.Length == 0 && !t.regular()
		wanted = wanted && (!q.choiceOnly || len(t.laps) >= 2) // a machine as slow as that is never chosen
		return !t.cut && (m.Now() < usual || q.metric == byExit || wanted && t.lapping(m.Now()-t.away))
	})
	// An interpreter may use the same instruction for something else in the next scene.
	const otherScene = 8
	if seen := q.frame.Laps; t.from == q.moment && seen > fewestLaps && len(t.laps) > seen && perSecond(t.laps) > otherScene*perSecond(t.laps[:seen]) {
		t.laps = t.laps[:seen]
	}
	t.looks.from, t.looks.to, t.waited, t.exited, t.err = began, b.Now(), b.Waited()-waited, m.Status().DOS.Exited, m.Err()
}

// plenty reports whether there is enough to go by.
func (t *timing) plenty(q *inquiry) bool {
	if t.pictures && (q.metric == byPictures || 2*len(t.moves) < len(t.laps)) {
		return len(t.moves) >= q.plentyOfLaps
	}
	return len(t.laps) >= q.plentyOfLaps || t.regular()
}

// regular reports whether there have been several frames, all of one length.
func (t *timing) regular() bool {
	const same = 1.03
	if len(t.laps) < 2*fewestLaps {
		return false
	}
	for i := 2; i < len(t.laps); i++ {
		if !within(float64(t.laps[i]-t.laps[i-1])/float64(t.laps[2]-t.laps[1]), same) {
			return false
		}
	}
	return true
}

// lapping reports whether frames may still come. An XT takes seconds to draw the level again after a lost life.
func (t *timing) lapping(now time.Duration) bool {
	const longestPause = 5 * time.Second
	n := len(t.laps)
	return n < 2 || now-t.laps[n-1] < longestPause+2*(t.laps[n-1]-t.laps[n-2])
}

// endLap notes the end of a frame, given the looks at the keyboard in the one before and in this.
// With many times the length and the looks, it was another loop's turn.
func (t *timing) endLap(now time.Duration, pollsBefore, polls int) {
	const times = 8
	if n := len(t.laps); n >= 2 && pollsBefore > 0 && polls >= times*pollsBefore {
		if length := now - t.away - t.laps[n-1]; length >= times*(t.laps[n-1]-t.laps[n-2]) {
			t.away += length
			return
		}
	}
	t.laps = append(t.laps, now-t.away)
}

func (t *timing) observe(b *board.Board, services *frames.Services) {
	var screen, ports uint64 // hashes of video memory, and of the palette and the like in this frame
	var shown [2]uint64      // by the last two frames, since pages may alternate
	begun := false           // the first frame is left out, as it may have had less to wait
	var polled, polls int    // looks at the keyboard up to the last frame's end, and in that frame
	halve := biosHalver(b, services)
	o := board.Observer{
		In: t.looks.in,
		Trap: func(addr uint32) {
			service := services.At(addr, b.CPU)
			if t.looks.called(service); t.halveBIOS && service == frames.BIOSTick {
				halve()
			}
		},
		Visit: func(uint32) {
			if begun && len(t.laps) < mostLaps {
				t.endLap(b.Now(), polls, t.looks.keyPolls-polled)
			}
			polled, polls = t.looks.keyPolls, t.looks.keyPolls-polled
			if picture := screen + ports; !slices.Contains(shown[:], picture) && len(t.moves) < mostLaps {
				t.moves = append(t.moves, move{picture, b.Now()})
			}
			shown, ports, begun = [2]uint64{screen + ports, shown[0]}, 0, true
		},
	}
	if t.pictures {
		// The hash is a sum over the bytes, so that it depends on the picture and not on how that was drawn.
		o.Draw = func(addr uint32, v byte) {
			place, before, after := b.VGA.Effect(addr, v)
			screen += (uint64(after) - uint64(before)) * scramble(uint64(place))
		}
		o.Out = func(port uint16, v byte) {
			if port == 0x3C0 || port == 0x3C9 || port == 0x3D5 {
				ports = scramble(ports + uint64(v))
			}
		}
	}
	b.Observe(o)
}

// scramble is a bijection that spreads every bit of x over all of its result.
func scramble(x uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2^64 over the golden ratio
	x = (x + 1) * golden
	x = (x ^ x>>29) * golden
	return x ^ x>>32
}

// biosHalver returns a function to call before each run of the BIOS's INT 8
// handler. In every other one, the count stays and INT 1Ch goes nowhere.
func biosHalver(b *board.Board, services *frames.Services) func() {
	var hook board.Address
	missed := false
	return func() {
		if missed = !missed; !missed {
			b.SetVector(0x1C, hook)
			return
		}
		hook = b.Vector(0x1C)
		b.SetVector(0x1C, services.Vectors[0x1C])
		b.SetBIOSTicks(max(int64(b.BIOSTicks())-1, 0))
	}
}

// frameTimes returns the lengths of a run's frames, in order. A long pause, as after a lost life, is no frame.
// If they go in a cycle, only whole rounds of it are given, with its long frames.
func frameTimes(laps []time.Duration) (lengths []time.Duration) {
	for i := 1; i < len(laps); i++ {
		lengths = append(lengths, laps[i]-laps[i-1])
	}
	if len(lengths) == 0 {
		return nil
	}
	if round := cycle(lengths); round > 1 {
		return lengths[:len(lengths)/round*round]
	}
	sorted, n := slices.Sorted(slices.Values(lengths)), len(lengths)
	pause := max(time.Second/2, 30*sorted[n/2])
	if within(float64(sorted[n*7/8])/float64(sorted[n/8]), agreement) { // among frames so alike, a shorter one stands out
		pause = max(time.Second/4, 4*sorted[n/2])
	}
	return slices.DeleteFunc(lengths, func(d time.Duration) bool { return d > pause })
}

// cycle returns after how many frames their lengths repeat, or 0 if they do not.
func cycle(lengths []time.Duration) (frames int) {
	const longest, tolerance = 256, 0.03
	var total time.Duration
	for _, d := range lengths {
		total += d
	}
	least := tolerance * float64(total) / float64(len(lengths)) // the mean difference to beat
	for apart := 1; apart <= min(longest, len(lengths)*2/5); apart++ {
		pairs, differ := float64(len(lengths)-apart), 0.0
		for i := apart; i < len(lengths) && differ < least*pairs; i++ {
			differ += float64((lengths[i] - lengths[i-apart]).Abs())
		}
		if differ < least*pairs {
			frames, least = apart, differ/pairs/2
		}
	}
	return frames
}

// perSecond returns the rate of frames that ended at those times.
func perSecond(laps []time.Duration) float64 {
	var total time.Duration
	lengths := frameTimes(laps)
	for _, d := range lengths {
		total += d
	}
	return float64(len(lengths)) / max(total, 1).Seconds()
}
