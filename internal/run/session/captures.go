package session

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
)

// Captures are the pictures and the sound that are taken of a run. Each file is nil unless
// it is open. One that fails or reaches its limit is closed, and the others go on.
type Captures struct {
	files   files.System
	report  *reporter
	machine *run.Machine
	end     time.Duration // of the run

	screenshot files.Output
	gif, clip  *film // of the whole run, and started by the user
	snapshots  sync.WaitGroup
	number     int // of the last file that was named here

	sound   *soundtrack
	play    func(samples []int16) // Options.Sound
	wav     *capture.WAV
	wavPath string

	// They hold what was shown, and so have a time of their own, which does not jump.
	skew     time.Duration // theirs less the machine's
	paused   bool
	pausedAt time.Duration
}

// startCaptures takes the files that are open, any of which may be nil.
func startCaptures(o Options, m *run.Machine, report *reporter, screenshot, gif, wav files.Output) *Captures {
	c := &Captures{files: o.Files, report: report, machine: m, screenshot: screenshot, play: o.Sound, wavPath: o.WAV}
	if gif != nil {
		c.gif = newFilm(gif, 0)
	}
	if wav != nil {
		c.wav = capture.NewWAV(wav)
	}
	if wav != nil || o.Sound != nil {
		c.sound = new(soundtrack)
	}
	c.resume()
	return c
}

func (c *Captures) now() time.Duration {
	if c.paused {
		return c.pausedAt
	}
	return c.machine.Now() + c.skew
}

// pause comes before the run's time jumps, with the machine that it will then have, and resume after.
func (c *Captures) pause(next *run.Machine) {
	c.pausedAt, c.paused = c.now(), true
	c.sound.pause(c.machine, c.pausedAt)
	c.machine = next
}

func (c *Captures) resume() {
	c.skew, c.paused = c.pausedAt-c.machine.Now(), false
	c.sound.listen(c.machine, c.skew)
}

// next returns when the machine must next be stopped, and when a picture may next be wanted, in a run that may be closed at last.
func (c *Captures) next(last time.Duration) (stop, picture time.Duration) {
	stop, picture = clock.Never, clock.Never
	if due := min(c.gif.due(), c.clip.due()); due != clock.Never && !c.paused {
		stop, picture = due-c.skew, due-c.skew
	}
	if c.wav != nil && !c.paused {
		stop = min(stop, capture.MaxWAV-c.skew)
	}
	if c.screenshot != nil {
		picture = min(picture, last)
	}
	return stop, picture
}

// attend is told when the run ends, which a replay may put off.
func (c *Captures) attend(end time.Duration) {
	c.end = end
	if c.paused {
		return
	}
	c.feedFilm(&c.gif)
	c.feedFilm(&c.clip)
	samples := c.sound.take(c.machine, c.now())
	if c.play != nil && len(samples) > 0 {
		c.play(samples)
	}
	if c.wav != nil && (c.wav.Write(samples) != nil || c.atLimit(c.wavPath, c.now(), capture.MaxWAV)) {
		c.report.fail(c.wav.Close())
		c.wav = nil
	}
}

func (c *Captures) atLimit(path string, length, limit time.Duration) bool {
	return !c.machine.Done() && c.machine.Now() < c.end && c.report.atLimit(path, length, limit)
}

// feedFilm adds a frame if one is due, unless it would be shown after the end. A program's last picture always is due.
func (c *Captures) feedFilm(slot **film) {
	f, m := *slot, c.machine
	if f == nil || !m.Done() && (c.now() < f.next || m.Now() == c.end) {
		return
	}
	if c.atLimit(f.path, f.next-f.start, capture.MaxGIF) || f.shoot(m) != nil {
		c.report.fail(c.closeFilm(slot))
	}
}

func (c *Captures) closeFilm(slot **film) error {
	f := *slot
	if f == nil {
		return nil
	}
	*slot = nil
	return f.finish(c.machine, c.now())
}

func (c *Captures) close() {
	if c.wav != nil {
		c.report.fail(c.wav.Close())
	}
	c.report.fail(c.closeFilm(&c.gif))
	if c.clip != nil {
		path, err := c.StopGIF()
		if c.report.fail(err); err == nil {
			c.report.notify("saved %s", path)
		}
	}
	if c.screenshot != nil {
		picture, _ := c.machine.Picture()
		c.report.fail(capture.WritePNG(c.screenshot, picture))
	}
	c.wav, c.screenshot = nil, nil
	c.snapshots.Wait()
}

// Filming reports whether a GIF begun by StartGIF is being written.
func (c *Captures) Filming() bool { return c.clip != nil }

// StartGIF begins a GIF under a new name in the working folder.
// It ends with StopGIF, with Close, or at capture.MaxGIF.
func (c *Captures) StartGIF() (path string, err error) {
	if c.clip != nil {
		return c.clip.path, nil
	}
	file, err := c.createNamed("gif")
	if err != nil {
		return "", err
	}
	c.clip = newFilm(file, c.now())
	c.feedFilm(&c.clip)
	return file.Path(), nil
}

// StopGIF finishes the GIF that StartGIF began.
func (c *Captures) StopGIF() (path string, err error) {
	if c.clip == nil {
		return "", errors.New("no GIF is being made")
	}
	path = c.clip.path
	return path, c.closeFilm(&c.clip)
}

// SaveScreenshot saves the picture under a new name in the working folder.
// Compressing it would hold up the run, so done is called later, on another
// goroutine. Close waits for that.
func (c *Captures) SaveScreenshot(done func(path string, err error)) {
	file, err := c.createNamed("png")
	shown, _ := c.machine.Picture()
	picture := &image.RGBA{Pix: slices.Clone(shown.Pix), Stride: shown.Stride, Rect: shown.Rect}
	c.snapshots.Go(func() {
		if err != nil {
			done("", err)
			return
		}
		done(file.Path(), capture.WritePNG(file, picture))
	})
}

// createNamed starts a file such as bricks-003.png, under a name that is not in use.
func (c *Captures) createNamed(extension string) (files.Output, error) {
	words := strings.FieldsFunc(strings.ToLower(c.machine.Program().Name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		words = []string{"retro"}
	}
	return files.CreateNew(c.files, func() string {
		c.number++
		return fmt.Sprintf("%.40s-%03d.%s", strings.Join(words, "-"), c.number, extension)
	})
}
