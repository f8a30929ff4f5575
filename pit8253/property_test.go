package pit8253_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/retro/retro/pit8253"
)

// A rig gives the same random commands to the chip and to the plain model. It
// keeps them as a script, so that a failure can be explored with "retro pit".
type rig struct {
	t      *testing.T
	random *rand.Rand
	chip   pit8253.Chip
	plain  *plainChip
	script strings.Builder
}

func newRig(t *testing.T, seed uint64) *rig {
	model := pit8253.Model(seed % 2)
	r := &rig{t: t, random: rand.New(rand.NewPCG(8253, seed)), chip: pit8253.New(model), plain: newPlainChip(model)}
	fmt.Fprintln(&r.script, "chip", model)
	return r
}

func (r *rig) fail(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("%s, after:\n%s", fmt.Sprintf(format, args...), &r.script)
}

func (r *rig) write(port uint16, v byte) {
	fmt.Fprintf(&r.script, "write %02X %02X\n", port, v)
	r.chip.Write(port, v)
	if port == 0x43 {
		r.plain.command(v)
	} else {
		r.plain[port-0x40].write(v)
	}
}

// countByte favours the small counts that reach their edges, 0 and 1 among them.
func (r *rig) countByte() byte {
	return byte(r.random.IntN([]int{1, 1, 3, 8, 20, 256}[r.random.IntN(6)]))
}

// command does one random thing that is not a pulse.
func (r *rig) command() {
	n := r.random.IntN(3)
	port := uint16(0x40 + n)
	switch r.random.IntN(12) {
	case 0:
		r.write(0x43, byte(n<<6|0x10+r.random.IntN(0x30)))
	case 1:
		r.write(0x43, byte(r.random.IntN(256)))
	case 2:
		r.write(0x43, byte(n<<6))
	case 3, 4, 5, 6:
		r.write(port, r.countByte())
	case 7, 8, 9:
		level := min(1, r.random.IntN(3))
		fmt.Fprintln(&r.script, "gate", n, level)
		r.chip.SetGate(n, level == 1)
		r.plain[n].setGate(level == 1)
	default:
		fmt.Fprintf(&r.script, "read %02X\n", port)
		if got, want := r.chip.Read(port), r.plain[n].read(); got != want {
			r.fail("read %02X, want %02X", got, want)
		}
	}
}

// jump picks a number of pulses: mostly few, often around an edge, rarely past a wrap.
func (r *rig) jump() pit8253.Clocks {
	switch roll := r.random.IntN(200); {
	case roll == 0:
		return pit8253.Clocks(r.random.IntN(140_000))
	case roll < 40:
		if edge, ok := r.chip.NextEdge(roll % 3); ok && (edge < 1000 || roll < 4) {
			return edge + pit8253.Clocks(r.random.IntN(3)-1)
		}
	case roll < 70:
		return pit8253.Clocks(r.random.IntN(600))
	}
	return pit8253.Clocks(r.random.IntN(6))
}

// advance jumps the chip and steps the model, and holds the chip's predictions
// to what the model then does.
func (r *rig) advance(pulses pit8253.Clocks) {
	fmt.Fprintln(&r.script, "clock", pulses)
	for n := range r.plain {
		var edge, rise pit8253.Clocks
		c := &r.plain[n]
		out, rises := c.out, c.rises
		for i := pit8253.Clocks(1); i <= pulses; i++ {
			c.pulse()
			if edge == 0 && c.out != out {
				edge = i
			}
			if rise == 0 && c.rises != rises {
				rise = i
			}
		}
		r.checkPrediction("NextEdge", r.chip.NextEdge, n, pulses, edge)
		r.checkPrediction("NextRise", r.chip.NextRise, n, pulses, rise)
	}
	r.chip.Advance(pulses)
}

func (r *rig) checkPrediction(name string, predict func(int) (pit8253.Clocks, bool), n int, horizon, seen pit8253.Clocks) {
	in, ok := predict(n)
	if due := ok && in <= horizon; due != (seen != 0) || due && in != seen {
		r.fail("%s(%d) was %d, %t; the model's came after %d pulses (0: not at all)", name, n, in, ok, seen)
	}
}

func (r *rig) compare() {
	for n, c := range r.plain {
		s := r.chip.State(n)
		if s.Count != c.ce || s.Out != c.out || s.NullCount != c.null || s.Gate != c.gate ||
			int(s.Mode) != c.mode() || r.chip.Out(n) != c.out || r.chip.Rises(n) != c.rises {
			r.fail("counter %d is %+v with %d rises; the model is %+v", n, s, r.chip.Rises(n), c)
		}
	}
}

func (r *rig) play(steps int, advance func()) {
	for range steps {
		if r.random.IntN(3) == 0 {
			advance()
		} else {
			r.command()
		}
	}
}

func TestChipMatchesThePlainModel(t *testing.T) {
	for seed := range uint64(160) {
		r := newRig(t, seed)
		r.play(300, func() {
			r.compare()
			r.advance(r.jump())
			r.compare()
		})
		if seed%8 < 2 {
			r.advance(70_000) // far enough to settle every prediction, "never" included
		}
	}
}

func TestALatchAheadEqualsOneOnTime(t *testing.T) {
	taken := 0
	for seed := range uint64(160) {
		r := newRig(t, seed)
		r.play(300, func() {
			counter, pulses := r.random.IntN(3), r.jump()
			ahead, onTime := r.chip, r.chip
			latched := ahead.LatchAfter(counter, pulses)
			ahead.Advance(pulses)
			onTime.Advance(pulses)
			if latched {
				taken++
				onTime.Write(3, byte(counter<<6))
			}
			if ahead != onTime || latched && (onTime.Out(counter) != r.chip.Out(counter) || onTime.Rises(counter) != r.chip.Rises(counter)) {
				r.fail("LatchAfter(%d, %d) was %t and gives %+v, want %+v with no edge", counter, pulses, latched, ahead, onTime)
			}
			r.advance(pulses)
		})
	}
	if taken == 0 {
		t.Error("no latch was ever taken")
	}
}

func TestOneJumpEqualsAnySplit(t *testing.T) {
	for seed := range uint64(160) {
		r := newRig(t, seed)
		r.play(300, func() {
			total := pit8253.Clocks(r.random.Int64() >> r.random.IntN(63))
			if r.random.IntN(50) == 0 {
				total = math.MaxInt64
			}
			whole, split := r.chip, r.chip
			whole.Advance(total)
			for left := total; left > 0; {
				part := 1 + pit8253.Clocks(r.random.Int64N(int64(left))>>r.random.IntN(8))
				split.Advance(part)
				left -= part
			}
			if whole != split {
				r.fail("a jump of %d gives %+v, but in parts %+v", total, whole, split)
			}
			r.advance(pit8253.Clocks(r.random.IntN(6)))
		})
	}
}
