package main

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func TestAMissEndsTheGame(t *testing.T) {
	m, err := runtime.NewMachine(runtime.Config{Machine: "xt"}, catch)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	m.MoveMouse(image.Pt(30, 100))
	if err := m.Run(time.Minute); err != nil {
		t.Fatal(err)
	}
	// The drop has 168 pixels to fall, at 5 a frame.
	if s := m.Stats(); !m.Done() || s.Frames != 34 || s.LateFrames != 0 {
		t.Errorf("done: %v, after %+v", m.Done(), s)
	}
}
