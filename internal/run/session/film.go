package session

import (
	"image"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
)

// A film is a GIF of the run from some time on.
type film struct {
	*capture.GIF
	path        string
	start, next time.Duration
	source      *image.RGBA // the last picture added
	serial      uint64
	begun       bool
}

// leadIn is when a GIF from power-on takes its first picture, to be shown from
// the start. Until then the screen is blank, which would blink at each loop.
const leadIn = 3 * capture.GIFPeriod

func newFilm(file files.Output, now time.Duration) *film {
	return &film{GIF: capture.NewGIF(file), path: file.Path(), start: now, next: max(now, leadIn)}
}

// due returns the time of the next frame.
func (f *film) due() time.Duration {
	if f == nil {
		return clock.Never
	}
	return f.next
}

// shoot adds the frame that is due.
func (f *film) shoot(m *run.Machine) error {
	picture, serial := m.Picture()
	at := f.next - f.start
	f.next += capture.GIFPeriod
	if !f.begun {
		at = 0
	} else if picture == f.source && serial == f.serial {
		return nil
	}
	f.begun, f.source, f.serial = true, picture, serial
	return f.Add(at, picture)
}

func (f *film) finish(m *run.Machine, at time.Duration) error {
	if !f.begun {
		_ = f.shoot(m) // Close reports it
	}
	return f.Close(at - f.start)
}
