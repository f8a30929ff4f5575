package video

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// The model works a bit at a time, from the data path in IBM's manual.
func TestWritesAndReadsInEveryMode(t *testing.T) {
	b, r := newBench(t, New(VGA), Mode12h), rand.New(rand.NewPCG(1, 2))
	var planes [2][4]byte
	for range 5000 {
		var gc [9]byte
		for i := range gc {
			gc[i] = byte(r.Uint32())
		}
		gc[gcMode], gc[gcMisc] = gc[gcMode]&0x0B, 0x05
		from, to, mask, v := r.Uint32N(2), r.Uint32N(2), byte(r.Uint32()), byte(r.Uint32())
		b.set(portGCIndex, 0, gc[:]...)
		b.set(portSeqIndex, seqPlanes, mask)
		latches, want := planes[from], planes[from][gc[gcReadPlane]&3]
		if gc[gcMode]&8 != 0 {
			want = 0xFF
		}
		for n := range 32 {
			plane, x := n/8, n%8
			of := func(v byte, n int) byte { return v >> n & 1 }
			latch, turned := of(latches[plane], x), of(v, (x+int(gc[gcFunction]&7))%8)
			if gc[gcMode]&8 != 0 && of(gc[gcCare], plane) == 1 && latch != of(gc[gcColour], plane) {
				want &^= 1 << x
			}
			mode, forced := gc[gcMode]&3, of(gc[gcSetReset], plane)
			bit := [4]byte{[2]byte{turned, forced}[of(gc[gcEnableSetReset], plane)], 0, of(v, plane), forced}[mode]
			bit = [4]byte{bit, bit & latch, bit | latch, bit ^ latch}[gc[gcFunction]>>3&3]
			if mode == 1 || of(gc[gcBitMask], x) == 0 || mode == 3 && turned == 0 {
				bit = latch
			}
			if of(mask, plane) == 1 {
				planes[to][plane] = planes[to][plane]&^(1<<x) | bit<<x
			}
		}
		got := b.Read(graphicsBase + from)
		b.Peek(graphicsBase + 9)
		b.Write(0, graphicsBase+to, v)
		if got != want || [4]byte(b.memory[4*to:]) != planes[to] {
			t.Fatalf("with % X: read %02X, want %02X; wrote % X, want % X", gc, got, want, b.memory[4*to:][:4], planes[to])
		}
	}
}

func TestFlatMemoryIsTheSameAsThePlanes(t *testing.T) {
	for _, m := range []Mode{Mode03h, Mode04h, Mode06h, Mode07h, Mode13h} {
		flat, planar := newBench(t, New(VGA), m), newBench(t, New(VGA), m)
		r := rand.New(rand.NewPCG(3, uint64(m)))
		for i := range 4000 {
			if i == 2000 {
				planar.set(portGCIndex, gcBitMask, 0)
				planar.set(portGCIndex, gcBitMask, 0xFF)
			}
			addr, v := flat.base+r.Uint32N(cgaSize), byte(r.Uint32())
			check(t, "a read", planar.Read(addr), flat.Read(addr))
			flat.Write(0, addr, v)
			planar.Write(0, addr, v)
		}
		want, _ := flat.Picture(0)
		got, _ := planar.Picture(0)
		check(t, "only one is flat", len(flat.window) > 0 && len(planar.window) == 0, true)
		check(t, fmt.Sprint("the same picture in mode ", m), string(got.Pix) == string(want.Pix), true)
	}
}

func TestAModeSetThatKeepsMemoryShowsThePlanes(t *testing.T) {
	b := newBench(t, New(VGA), Mode13h)
	b.WriteBytes(0, graphicsBase+8, []byte{0x80, 0, 0x80, 0x40})
	b.SetMode(0, Mode0Dh, true)
	b.wantRow("in mode 0Dh", 64, 0, 5, 8, 0)
}

func BenchmarkPlanarWrite(b *testing.B) {
	c := New(VGA)
	c.SetMode(0, Mode0Dh, false)
	for i := range b.N {
		c.Write(0, graphicsBase+uint32(i&0xFFFF), c.Read(graphicsBase+uint32(i&0xFFF)))
	}
}
