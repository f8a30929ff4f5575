package session

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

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

// feedFilm adds a frame if one is due. A program's last picture always is.
func (s *Session) feedFilm(slot **film) {
	f := *slot
	if f == nil || s.shown() < f.next && !s.machine.Done() {
		return
	}
	if s.Now() == s.end && !s.machine.Done() {
		return // it would be shown after the end
	}
	if s.atLimit(f.path, f.next-f.start, capture.MaxGIF) || f.shoot(s.machine) != nil {
		s.fail(s.closeFilm(slot))
	}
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

func (s *Session) closeFilm(slot **film) error {
	f := *slot
	if *slot = nil; f == nil {
		return nil
	}
	if !f.begun {
		_ = f.shoot(s.machine) // Close reports it
	}
	return f.Close(s.shown() - f.start)
}

// Filming reports whether a GIF begun by StartGIF is being written.
func (s *Session) Filming() bool { return s.clip != nil }

// StartGIF begins a GIF under a new name in the working folder.
// It ends with StopGIF, with Close, or at capture.MaxGIF.
func (s *Session) StartGIF() (path string, err error) {
	if s.clip != nil {
		return s.clip.path, nil
	}
	file, err := s.createNamed("gif")
	if err != nil {
		return "", err
	}
	s.clip = newFilm(file, s.shown())
	s.feedFilm(&s.clip)
	return file.Path(), nil
}

// StopGIF finishes the GIF that StartGIF began.
func (s *Session) StopGIF() (path string, err error) {
	if s.clip == nil {
		return "", errors.New("no GIF is being made")
	}
	path = s.clip.path
	return path, s.closeFilm(&s.clip)
}

// SaveScreenshot saves the picture under a new name in the working folder.
// Compressing it would hold up the run, so done is called later, on another
// goroutine. Close waits for that.
func (s *Session) SaveScreenshot(done func(path string, err error)) {
	file, err := s.createNamed("png")
	shown, _ := s.machine.Picture()
	picture := &image.RGBA{Pix: slices.Clone(shown.Pix), Stride: shown.Stride, Rect: shown.Rect}
	s.snapshots.Go(func() {
		if err != nil {
			done("", err)
			return
		}
		done(file.Path(), capture.WritePNG(file, picture))
	})
}

// createNamed starts a file such as bricks-003.png, under a name that is not in use.
func (s *Session) createNamed(extension string) (files.Output, error) {
	words := strings.FieldsFunc(strings.ToLower(s.options.Program.Name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		words = []string{"retro"}
	}
	for {
		s.number++
		path := fmt.Sprintf("%.40s-%03d.%s", strings.Join(words, "-"), s.number, extension)
		if !s.options.Files.Exists(path) {
			return s.options.Files.Create(path)
		}
	}
}
