package arcade

import (
	"slices"
	"testing"

	"github.com/retro/retro/runtime"
)

func TestTune(t *testing.T) {
	const beat = 2 * runtime.DefaultTick
	want := []runtime.Note{{Hz: 440, Length: 3 * beat}, {Length: beat}, {Hz: 262, Length: beat}, {Hz: 740, Length: beat}, {Hz: 55, Length: beat}}
	if got := Tune(2, "A4 . . - C4\n\tF#5 A1"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
