package board

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A testHost gives the board all the time it needs, and fails the test if it never ends.
type testHost struct{ t *testing.T }

func (h testHost) Pause() { h.t.Fatal("the board ran for a week") }

func (h testHost) Stop(err error) { h.t.Fatalf("the board stopped: %v", err) }

const xt, at486 = 0, 3

// standardTick is 65536 pulses of 105/88 MHz, rounded up.
const standardTick = 54_925_410 * time.Nanosecond

func powerOn(t *testing.T, model int, start time.Duration) *Board {
	m := Models()[model]
	b := New(Config{m, m.Chip(), clock.DefaultDivisor, time.Date(1999, 12, 31, 0, 0, 0, 0, time.UTC).Add(start)}, testHost{t})
	b.SetLimit(7 * 24 * time.Hour)
	return b
}

func (b *Board) outAll(port uint16, values ...byte) {
	for _, v := range values {
		b.Out(port, v)
	}
}

// call runs a BIOS service and returns AX, CX and DX.
func (b *Board) call(vector byte, ax, cx, dx uint16) [3]uint16 {
	r := &b.CPU.Reg
	r[x86.AX], r[x86.CX], r[x86.DX] = ax, cx, dx
	b.Interrupt(vector)
	return [3]uint16{r[x86.AX], r[x86.CX], r[x86.DX]}
}

func (b *Board) hook(vector byte, handler func()) {
	b.SetVector(vector, b.AddTrap(func(*Board) { handler() }))
	b.AddCode(0xCF)
}

func (b *Board) flag(f uint16) bool { return b.CPU.Flags()&f != 0 }

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func checkNear[T ~int64](t *testing.T, what string, got, want, within T) {
	t.Helper()
	if got < want-within || got > want+within {
		t.Errorf("%s: got %v, want %v within %v", what, got, want, within)
	}
}

func TestXTHas262144ClocksATick(t *testing.T) {
	_, timing := Models()[xt].cpu()
	check(t, "clocks", (clock.PicosOf(standardTick)+timing.Clock/2)/timing.Clock, 262144)
}

func TestMHzScalesOnlyTheCPU(t *testing.T) {
	own := Models()[at486]
	double, err := own.WithMHz(132)
	check(t, "error", err, nil)
	checkNear(t, "instruction", double.Instruction, own.Instruction/2, 1)
	check(t, "video byte", double.VideoByte, own.VideoByte)
	if _, err := own.WithMHz(0); err == nil {
		t.Error("0 MHz was accepted")
	}
}
