package play

import (
	"testing"
	"time"

	"github.com/retro/retro/internal/gui/ui"
)

func TestALetterThatHasWrappedIsToldInLaps(t *testing.T) {
	// At 200 pixels a second, a lap of 320 takes 1.6 s.
	for lag, want := range map[time.Duration]string{time.Second: " is 1.0 s behind", -8 * time.Second: " is 8.0 s ahead: 5.0 laps"} {
		if got := string(tellLag(new(ui.Words), lag, 5*time.Millisecond).Take()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
