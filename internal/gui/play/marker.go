package play

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run"
)

// A marker shows where a program's Guide should be by true time. It is drawn
// by the window, so no screenshot or recording has it.
type marker struct {
	machine *run.Machine
	words   ui.Words
	work    int // instructions that it adds to each frame

	played        time.Duration // the game's own time: all its steps
	offset        time.Duration // true time less that, when the two were last lined up
	lastStep      time.Duration // by which it may rightly trail
	settings      run.Settings  // a change lines them up again, so that each is judged by itself
	settled       int           // frames since then
	lined, latest time.Duration // the starts of the frame that lined them up, and of the last

	placed time.Duration // the moment that the box shows
	serial uint64        // of the picture then
}

func newMarker(of *run.Machine) *marker {
	m := &marker{machine: of}
	if of.Game() != nil && of.Program().Guide != nil {
		of.Game().ObserveFrames(m.frame)
	}
	return m
}

// frame takes in a frame whose work is over. The first step under new settings may still be of the old.
func (m *marker) frame(f guest.Frame) {
	m.played, m.lastStep, m.latest = m.played+f.Step, f.Step, f.Start
	m.settled++
	if m.settled <= 2 {
		m.offset, m.lined = f.Start-m.played, f.Start
	}
	if m.work > 0 {
		m.machine.Game().Spend(m.work)
	}
}

// lag returns how far the game is behind true time.
func (m *marker) lag(now time.Duration) time.Duration { return now - m.offset - m.played }

// keepUp moves the box when the picture changes, so that it costs the window no drawings of its
// own. If the game has stopped drawing, or time has stopped, the box goes on without it.
func (m *marker) keepUp(serial uint64, running bool) {
	const longestWait = 70 * time.Millisecond // a BIOS tick and a scan
	if now := m.machine.Now(); serial != m.serial || !running || (now-m.placed).Abs() > longestWait {
		m.placed, m.serial = now, serial
	}
}

func (m *marker) draw(c *ui.Canvas, screen ui.Rect, guide *run.Guide) {
	if m.settled == 0 && m.played == 0 {
		return
	}
	const around = 2                         // pixels
	const pictureAge = 15 * time.Millisecond // from a sprite's move until the beam has finished with it, on average
	now := max(m.placed-pictureAge, m.offset)
	across, down := screen.W/float64(guest.Screen.Dx()), screen.H/float64(guest.Screen.Dy())
	box := guide.Box.Inset(-around)
	x := box.Min.X + int((now-m.offset)/guide.PixelTime)%guest.Screen.Dx()
	r := ui.Rect{X: screen.X + float64(x)*across, Y: screen.Y + float64(box.Min.Y)*down, W: float64(box.Dx()) * across, H: float64(box.Dy()) * down}
	w, lag, ink := m.words.Add("The box keeps true time. The ").Add(guide.Name), m.lag(now), ui.Info
	// The screen wraps, so a line from the box says which way round the sprite has gone.
	trail := ui.Rect{X: r.X + r.W/2, Y: r.Y - 2*down, H: 3}
	if lag.Abs() > max(2*m.lastStep, 150*time.Millisecond) {
		trail.W, ink = min(float64(lag.Abs()/guide.PixelTime)*across, screen.W), ui.Accent
		if tellLag(w, lag, guide.PixelTime); lag > 0 {
			trail.X -= trail.W
		}
	} else {
		w.Add(" keeps up")
	}
	c.Clip(screen)
	for _, lap := range [...]float64{-screen.W, 0, screen.W} {
		c.Outline(ui.Rect{X: r.X + lap, Y: r.Y, W: r.W, H: r.H}, 5, 2, ui.Info)
		c.Fill(ui.Rect{X: trail.X + lap, Y: trail.Y, W: trail.W, H: trail.H}, ui.Accent)
	}
	c.Clip(c.Bounds())
	middle, _ := screen.Centre()
	c.Bytes(middle, r.Bottom()+20*down, ui.Body.In(ink).Aligned(ui.Centre), w.Take())
}

// tellLag words how far off the sprite is. Past a lap of the screen, the side that it is seen on means nothing.
func tellLag(w *ui.Words, lag, pixelTime time.Duration) *ui.Words {
	if w.Add(" is ").Fixed(lag.Abs().Seconds(), 1); lag > 0 {
		w.Add(" s behind")
	} else {
		w.Add(" s ahead")
	}
	if laps := float64(lag.Abs()/pixelTime) / float64(guest.Screen.Dx()); laps >= 1 {
		w.Add(": ").Fixed(laps, 1).Add(" laps")
	}
	return w
}

// followSettings comes before each run of the machine.
func (m *marker) followSettings(now run.Settings) {
	if now != m.settings {
		m.settings, m.settled = now, 0
	}
}
