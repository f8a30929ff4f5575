package video

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"
)

// scribble writes to the screen at random for some frames, and returns the time reached.
func scribble(c *Card, now time.Duration, seed uint64) time.Duration {
	r := rand.New(rand.NewPCG(seed, 0))
	for range 1 + r.IntN(40) {
		now += time.Duration(r.IntN(1e6))
		c.Write(now, c.base+r.Uint32N(4000), byte(r.Uint32()))
	}
	return now
}

func TestARestoredCardGoesOnTheSame(t *testing.T) {
	for _, mode := range []Mode{Mode03h, Mode04h, Mode12h, Mode13h} {
		c, now := New(VGA), time.Duration(0)
		c.SetMode(0, mode, false)
		c.Watch(0)
		var s *Snapshot
		for seed := range uint64(10) {
			s = c.Snapshot(s)
			end := scribble(c, now, seed)
			twin := s.Restore()
			scribble(twin, now, seed)
			want, _ := c.Picture(end)
			got, _ := twin.Picture(end)
			if !bytes.Equal(got.Pix, want.Pix) || twin.Sum() != c.Sum() {
				t.Fatalf("mode %02Xh, round %d: the copy differs", mode, seed)
			}
			now = end
		}
	}
}

// Text is the worst case: a few characters touch nearly every page of its large picture.
func BenchmarkSnapshot(b *testing.B) {
	for name, mode := range map[string]Mode{"text": Mode03h, "13h": Mode13h} {
		b.Run(name, func(b *testing.B) {
			c, now := New(VGA), time.Duration(0)
			c.SetMode(0, mode, false)
			c.Watch(0)
			var s *Snapshot
			var spent time.Duration
			for i := range b.N {
				now = scribble(c, now, uint64(i))
				start := time.Now()
				s = c.Snapshot(s)
				spent += time.Since(start)
			}
			b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
		})
	}
}
