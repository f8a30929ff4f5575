package video

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// dot returns when the beam reaches a dot of a 70 Hz frame, at 25.175 MHz.
func dot(frame, line, x int64) time.Duration {
	return time.Duration((((frame*449+line)*800+x)*40_000 + 1006) / 1007)
}

func TestDirectStoresTearLikeWrites(t *testing.T) {
	c := New(VGA)
	c.SetMode(0, Mode13h, false)
	c.Watch(dot(3, 400, 0))
	if got, want := c.Window(0).Until, dot(3, 0, 0); got != want {
		t.Errorf("the window is good until %v, want the first watched frame at %v", got, want)
	}
	w := c.Window(dot(3, 100, 320))
	if want := dot(3, 100, 336); w.Base != 0xA0000 || w.Until != want {
		t.Errorf("the window is at %X until %v, want A0000 until %v", w.Base, w.Until, want)
	}
	copy(w.Bytes, bytes.Repeat([]byte{15}, 64000))
	img, _ := c.Picture(dot(3, 400, 0))
	if left, right := img.RGBAAt(159, 50), img.RGBAAt(160, 50); left.R != 0 || right.R != 0xFF {
		t.Errorf("at the beam: %v then %v, want black then white", left, right)
	}
}

// A bench is a card and the time.
type bench struct {
	*Card
	t   *testing.T
	now time.Duration
}

func newBench(t *testing.T, c *Card, m Mode) *bench {
	c.SetMode(0, m, false)
	return &bench{Card: c, t: t}
}

// set writes registers from index on, behind an index port and its data port.
func (b *bench) set(port uint16, index byte, values ...byte) {
	for i, v := range values {
		b.Out(b.now, port, index+byte(i))
		b.Out(b.now, port+1, v)
	}
}

func (b *bench) setAttribute(index, v byte) {
	b.In(b.now, b.StatusPort())
	b.Out(b.now, portAttr, index|attrShow)
	b.Out(b.now, portAttr, v)
}

func (b *bench) in(port uint16) byte {
	v, _ := b.In(b.now, port)
	return v
}

func (b *bench) size() image.Point {
	img, _ := b.Picture(b.now)
	return img.Rect.Max
}

// wantRow checks pixels from x rightwards, by their colours' numbers in mode 13h.
func (b *bench) wantRow(what string, x, y int, want ...int) {
	b.t.Helper()
	img, _ := b.Picture(b.now)
	for i, colour := range want {
		check(b.t, fmt.Sprintf("%s: pixel %d,%d", what, x+i, y), img.At(x+i, y), DefaultPalette()[colour])
	}
}

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// FuzzCards makes any accesses to two cards. One is watched, and replaced by a
// copy of itself now and then. A program must not be able to tell them apart,
// and once at rest they must look alike.
func FuzzCards(f *testing.F) {
	r := rand.New(rand.NewPCG(1, 1))
	for card := range 24 {
		script := make([]byte, 3*60)
		for i := range script {
			script[i] = byte(r.Uint32())
		}
		f.Add(byte(card), script)
	}
	f.Fuzz(func(t *testing.T, card byte, script []byte) {
		run := func(watched bool) (seen, pix []byte) {
			b := newBench(t, []*Card{New(VGA), New(CGA)}[card%2], []Mode{3, 4, 0x0D, 0x13}[card/2%4])
			b.set(portCRTCIndex, crtcRetraceEnd, 0x0E)
			if watched {
				b.Watch(0)
			}
			for op := range slices.Chunk(script[:min(len(script)/3, 100)*3], 3) {
				seen = append(seen, b.act(op[0], op[1], op[2], watched))
			}
			b.now += 3 * b.FramePeriod()
			img, _ := b.Picture(b.now)
			sum := b.Sum()
			return append(seen, sum[:]...), img.Pix
		}
		seen, pix := run(false)
		watchedSeen, watchedPix := run(true)
		check(t, "the program saw the same", bytes.Equal(seen, watchedSeen), true)
		check(t, "the pictures are the same", bytes.Equal(pix, watchedPix), true)
	})
}

// act does one step of FuzzCards, and returns what it read.
func (b *bench) act(op, x, v byte, copies bool) (read byte) {
	addr := b.base + uint32(x)*uint32(op)
	switch op % 16 {
	case 0, 1, 2:
		b.set(portCRTCIndex, x%26, v)
	case 3:
		b.set(portSeqIndex, x%6, v)
	case 4:
		b.set(portGCIndex, x%10, v)
	case 5:
		b.setAttribute(attrMode+x%6, v)
	case 6:
		b.Out(b.now, portAttr+uint16(x%32), v)
	case 7:
		return b.in(portAttr+uint16(x%32)) ^ b.in(b.StatusPort()) ^ b.Read(addr)
	case 8, 9, 10:
		b.WriteBytes(b.now, addr, bytes.Repeat([]byte{v, x}, 200))
	case 11:
		b.SetMode(b.now, Mode(x%24), v >= 0x80)
	case 12:
		b.Picture(b.now)
	case 13:
		if copies {
			b.Card = b.Snapshot(nil).Restore()
		}
	default:
		if next := b.NextStatusChange(b.now, 0xFF); next <= b.now {
			b.t.Fatalf("at %v the next change is at %v", b.now, next)
		}
		b.now += time.Duration(x) * 77 * time.Microsecond
	}
	return 0
}
