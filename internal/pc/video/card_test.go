package video

import (
	"bytes"
	"testing"
	"time"
)

// dot returns when the beam reaches a dot of a 70 Hz frame, at 25.175 MHz.
func dot(frame, line, x int64) time.Duration {
	return time.Duration((((frame*449+line)*800+x)*40_000 + 1006) / 1007)
}

func TestDirectStoresTearLikeWrites(t *testing.T) {
	c := New()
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
