// Package latency measures the delay from a key to the pixel that answers it.
//
// It runs the program three times: with the key, with a key that it is unlikely to know,
// and with none. The answer is the first row that the beam paints differently. The run
// with no key cannot show that alone, since any key's interrupt takes time, and that moves
// whatever is paced by the CPU. It counts only for rows that are otherwise still.
package latency

import (
	"hash/maphash"
	"image"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/keyscript"
)

// Patience is how long an answer is waited for.
const Patience = time.Second

// A Machine is one run of the program.
type Machine interface {
	RunUntil(time.Duration)
	Watch(time.Duration)
	Picture() (*image.RGBA, uint64)
	Board() *board.Board
	Done() bool
	Close()
}

// A Press is a key that goes down at one time and comes up at another.
type Press struct {
	Key      keys.Key
	At, Till time.Duration
}

// A Start powers on a machine that will be sent these keys. All else must be the same each time.
type Start func(keyscript.Script) Machine

// Measure returns the time from a press to the beam painting the first row that
// answers it. It reports false if nothing has within Patience, or the program ends first.
func Measure(start Start, p Press) (delay time.Duration, answered bool) {
	pressing := func(k keys.Key) *film {
		return newFilm(start(keyscript.Script{{At: p.At, Key: k, Down: true}, {At: p.Till, Key: k}}), p.At)
	}
	pressed, decoy, idle := pressing(p.Key), pressing(decoyFor(p.Key)), newFilm(start(nil), p.At)
	defer func() { pressed.Close(); decoy.Close(); idle.Close() }()
	for i := 1; ; i++ {
		f := pressed.frame(i)
		if f.from > p.At+Patience || f.rows == nil {
			return 0, false
		}
		for y, row := range f.rows {
			at := f.from + (f.to-f.from)*time.Duration(y)/time.Duration(len(f.rows))
			if at >= p.At && row != idle.row(i, y) && (row != decoy.row(i, y) || idle.still(i+lookAhead, y)) {
				return at - p.At, true
			}
		}
	}
}

// lookAhead is how many frames more a row must stay still: a key cannot hurry anything by as much.
const lookAhead = 2

// decoyFor returns another key that sends as many bytes.
func decoyFor(k keys.Key) keys.Key {
	const iso, f12, end, pageDown = 0x56, 0x58, keys.Extended | 0x4F, keys.Extended | 0x51
	switch {
	case k == iso:
		return f12
	case k == end:
		return pageDown
	case k&keys.Extended != 0:
		return end
	}
	return iso
}

// Mean measures n taps of a key, spread evenly over a span that starts at from, and returns the
// mean and the longest delay. The span should be a whole number of the program's frames, or many.
func Mean(start Start, key keys.Key, from, span time.Duration, n int) (mean, longest time.Duration, answered bool) {
	for i := range time.Duration(n) {
		at := from + span*(2*i+1)/time.Duration(2*n)
		delay, ok := Measure(start, Press{key, at, at + Patience})
		if !ok {
			return 0, 0, false
		}
		mean, longest = mean+delay, max(longest, delay)
	}
	return mean / time.Duration(n), longest, true
}

// A film is a machine's pictures, from the last that was whole before the key. It runs as far as it is asked.
type film struct {
	Machine
	retrace time.Duration // the one before the next frame
	frames  []frame
}

type frame struct {
	from, to time.Duration // the beam's time on it
	rows     []uint64      // a digest of each; none once the program has ended
}

var seed = maphash.MakeSeed()

func newFilm(m Machine, key time.Duration) *film {
	const threeFrames = 60 * time.Millisecond
	from := max(key-threeFrames, 0)
	m.Watch(from)
	m.RunUntil(from)
	f := &film{Machine: m, retrace: m.Board().VGA.NextRetrace(from)}
	for f.frame(1).to <= key && f.frames[1].rows != nil {
		f.frames = f.frames[1:]
	}
	return f
}

func (f *film) frame(i int) *frame {
	for len(f.frames) <= i {
		var next frame
		if f.retrace != clock.Never && !f.Done() {
			next.from, next.to = f.Board().ScanAfter(f.retrace)
			f.RunUntil(next.to + 100*time.Microsecond) // a picture is whole when its last line's blanking is over too
			f.retrace = f.Board().VGA.NextRetrace(next.to)
			img, _ := f.Picture()
			for y := 0; y < img.Rect.Dy() && !f.Done(); y++ {
				next.rows = append(next.rows, maphash.Bytes(seed, img.Pix[y*img.Stride:][:img.Stride]))
			}
		}
		f.frames = append(f.frames, next)
	}
	return &f.frames[i]
}

func (f *film) row(i, y int) uint64 {
	if rows := f.frame(i).rows; y < len(rows) {
		return rows[y]
	}
	return 0
}

// still reports whether a row is the same in every frame up to the last.
func (f *film) still(last, y int) bool {
	for i := 1; i <= last; i++ {
		if f.row(i, y) != f.row(0, y) {
			return false
		}
	}
	return true
}
