package vga_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/vga"
)

func TestDrawingTearsAtTheBeam(t *testing.T) {
	b := newBench(t, vga.Mode13h)
	b.Watch(0)
	b.now = beam(3, 100, 320)
	b.write(0xA0000, bytes.Repeat([]byte{15}, 64000)...)
	b.now = beam(3, 400, 0) - 1
	b.wantRow("the frame before", 0, 199, black)
	b.now++
	b.wantRow("above the beam", 319, 49, black)
	b.wantRow("at the beam", 159, 50, black, white)
	b.wantRow("below the beam", 0, 51, white)
	b.now = beam(4, 400, 0)
	b.wantRow("the frame after", 0, 0, white)
}

func TestUnwatchedFrameShowsMemoryAsItIs(t *testing.T) {
	b := newBench(t, vga.Mode13h)
	b.now = beam(3, 100, 0)
	b.write(0xA0000, 15)
	b.wantRow("unwatched", 0, 0, white)
}

func TestStartAddressWaitsForTheRetrace(t *testing.T) {
	for line, firstFrame := range map[int64]int64{100: 1, 411: 1, 412: 2} {
		b := newBench(t, vga.Mode13h)
		b.Watch(0)
		b.write(0xA0000+4*0x120, 15)
		b.now = beam(0, line, 0)
		b.set(0x3D4, 0x0C, 0x01, 0x20)
		b.now = beam(firstFrame-1, 420, 0)
		b.wantRow("too soon", 0, 0, black)
		b.now = beam(firstFrame, 420, 0)
		b.wantRow("scrolled", 0, 0, white)
	}
}

func TestSerialFollowsThePicture(t *testing.T) {
	for _, watch := range []time.Duration{0, never} {
		b := newBench(t, vga.Mode13h)
		b.Watch(watch)
		_, last := b.Picture(0)
		changed := func() bool {
			b.now += 100 * time.Hour
			_, serial := b.Picture(b.now)
			defer func() { last = serial }()
			return serial != last
		}
		check(t, "left alone", changed(), false)
		b.write(0xA0000, 0)
		b.write(0xA0000+64000, 1)
		b.out(0x3C8, 200)
		b.out(0x3C9, 1, 2, 3)
		check(t, "changes that do not show", changed(), false)
		b.write(0xA0000, 1)
		check(t, "a new pixel", changed(), true)
		check(t, "left alone again", changed(), false)
	}
}

// The model looks up each pixel's history at the moment when the beam passed it.
// The adapter must agree whichever frames are watched and whenever it is asked.
func TestPictureIsWhatTheBeamScanned(t *testing.T) {
	type write struct {
		at     time.Duration
		colour byte
	}
	palette := vga.DefaultPalette()
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 1))
		b, history := newBench(t, vga.Mode13h), map[int64][]write{}
		pixels := []int64{0, 7, 8, 319, 320, 20_000, 32_100, 50_000, 63_999}
		b.Watch(0)
		for range 40 {
			end := b.now + time.Duration(rng.Int64N(1e6<<rng.IntN(8)))
			watch := rng.IntN(4) > 0
			// A frame can be trusted if it was asked for before it began.
			frame := (int64(end)*1007/40_000+49*lineDots)/frameDots - 1
			trusted := watch && frame >= 0 && beam(frame, 0, 0) >= b.now
			b.Watch(map[bool]time.Duration{true: end, false: never}[watch])
			for range rng.IntN(3) * 6 {
				b.now += time.Duration(rng.Int64N(int64(end-b.now)/3 + 1))
				pixel, colour := pixels[rng.IntN(len(pixels))], byte(rng.IntN(16))
				b.Write(b.now, 0xA0000+uint32(pixel), colour)
				history[pixel] = append(history[pixel], write{b.now, colour})
			}
			b.now = end
			img, _ := b.Picture(end)
			for _, pixel := range pixels {
				seen, want := end+1, byte(0)
				if trusted {
					seen = beam(frame, pixel/320*2, pixel%320/8*16+16)
				} else if watch {
					continue
				}
				for _, w := range history[pixel] {
					if w.at < seen {
						want = w.colour
					}
				}
				check(t, "pixel", img.At(int(pixel%320), int(pixel/320)), palette[want])
			}
		}
	}
}

// FuzzPorts runs any accesses on two adapters, one of them watched. A program
// must not be able to tell them apart, and once at rest they must look alike.
func FuzzPorts(f *testing.F) {
	f.Add([]byte{0x60, 0x13, 0x14, 0x0C, 0x15, 0xFF, 0x40, 9, 0x80, 200, 0x14, 0x13, 0x15, 0xFF})
	f.Add([]byte{0x14, 6, 0x15, 100, 0x14, 9, 0x15, 31, 0x18, 0x1A, 0x80, 90, 0x18, 0x09, 0x41, 0xDB})
	f.Add([]byte{0x04, 2, 0x05, 4, 0x0E, 6, 0x0F, 0, 0x40, 0xFF, 0x00, 0x30, 0x00, 0x80, 0x21, 0, 0x29, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		run := func(watch time.Duration) (seen, pix []byte) {
			b := newBench(t, vga.Mode03h)
			b.Watch(watch)
			for op := range slices.Chunk(script[:min(len(script)&^1, 200)], 2) {
				port, addr := 0x3C0+uint16(op[0]&0x1F), 0xA0000+uint32(op[0]&1)*0x18000+uint32(op[0]&0x1E)*97
				switch op[0] >> 5 {
				case 0:
					b.Out(b.now, port, op[1])
				case 1:
					seen = append(seen, b.in(port), b.Read(addr))
				case 2:
					b.Write(b.now, addr, op[1])
				case 3:
					b.SetMode(b.now, vga.Mode(op[1]&0x7F), op[1] >= 0x80)
				case 4:
					b.Picture(b.now)
				default:
					b.now += time.Duration(op[1]) * 77 * time.Microsecond
				}
			}
			img, _ := b.Picture(b.now + 60*time.Millisecond)
			sum := b.Sum()
			return append(seen, sum[:]...), img.Pix
		}
		seen, pix := run(never)
		watchedSeen, watchedPix := run(0)
		check(t, "the program saw the same", bytes.Equal(seen, watchedSeen), true)
		check(t, "the pictures are the same", bytes.Equal(pix, watchedPix), true)
	})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	for _, m := range []vga.Mode{vga.Mode03h, vga.Mode04h, vga.Mode13h} {
		for _, watch := range []time.Duration{0, never} {
			b := newBench(t, m)
			b.Watch(watch)
			check(t, "allocations", testing.AllocsPerRun(5, func() {
				b.now += 15 * time.Millisecond
				b.Write(b.now, 0xA0000, byte(b.now>>20))
				b.Write(b.now, 0xB8000, byte(b.now>>20))
				b.Picture(b.now)
			}), 0)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for name, watch := range map[string]time.Duration{"unwatched": never, "watched": 0} {
		b.Run(name, func(b *testing.B) {
			a := vga.New()
			a.SetMode(0, vga.Mode13h, false)
			a.Watch(watch)
			for i := range b.N {
				a.Write(time.Duration(i)*83, 0xA0000+uint32(i&0xFFFF), byte(i>>16)) // 12 MB/s
			}
		})
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, m := range map[string]vga.Mode{"text": vga.Mode03h, "CGA": vga.Mode04h, "0Dh": 0x0D, "12h": 0x12, "13h": vga.Mode13h} {
		b.Run(name, func(b *testing.B) {
			a, now := vga.New(), time.Duration(0)
			a.SetMode(0, m, false)
			a.Watch(0)
			for i := range b.N {
				a.Write(now, 0xA0000, byte(i))
				a.Write(now, 0xB8000, byte(i))
				now = a.NextRetrace(now)
				a.Picture(now)
			}
		})
	}
}
