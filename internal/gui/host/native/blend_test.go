package native

import (
	"math"
	"testing"
	"time"
)

// An object that moves one step in each 70 Hz frame must seem to move 70/60 of
// a step at each 60 Hz refresh, though the display never sees some frames.
func TestBlendingEvensOutMotion(t *testing.T) {
	var start time.Time
	older := 0
	for refresh := 1; refresh <= 120; refresh++ {
		now := time.Duration(refresh) * time.Second / 60
		newer := int(now / fadeTime)
		weight := blendWeight(start.Add(time.Duration(older)*fadeTime), start.Add(time.Duration(newer)*fadeTime), start.Add(now))
		seen := float64(older) + float64(weight)*float64(newer-older)
		if want := float64(refresh)*70/60 - 1; math.Abs(seen-want) > 0.001 {
			t.Fatalf("refresh %d shows step %.3f, want %.3f", refresh, seen, want)
		}
		older = newer
	}
}
