package main

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestTheHeroRunsUpToTheFirstStep(t *testing.T) {
	m := runtime.Must(runtime.NewMachine(config, hop))
	defer m.Close()
	m.Press(runtime.KeyRight)
	if err := m.Run(2 * time.Second); err != nil {
		t.Fatal(err)
	}
	// The step starts at the seventh cell, 96 pixels in, and the hero is 10 wide.
	if c, frames := m.At(image.Pt(95, 179)), m.Stats().Frames; c != paints['r'] || frames != 140 {
		t.Errorf("colour %d, after %d frames", c, frames)
	}
}
