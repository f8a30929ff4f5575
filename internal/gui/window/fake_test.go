package window

import (
	"context"
	"image"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/audio"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
)

// A monitor is a silent host and its window, for a synctest bubble, where the host's clock is fake.
type monitor struct {
	refresh time.Duration // 0: a buffer swap returns at once
	events  chan []host.Event
	woken   chan struct{}
	done    chan error

	sync.Mutex
	waits, draws int
	title        string
	fullscreen   bool
	look         host.Look
}

// show runs a scene on a new monitor until the test ends.
func show(t *testing.T, refresh time.Duration, o Window, first Scene) *monitor {
	m := &monitor{refresh: refresh, events: make(chan []host.Event), woken: make(chan struct{}, 1), done: make(chan error, 1)}
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(func() { stop(); pass(time.Second) })
	if o.Host = m; o.Keys == (action.Keymap{}) {
		o.Keys = action.Defaults()
	}
	go func() { m.done <- o.Run(ctx, first) }()
	synctest.Wait()
	return m
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (m *monitor) locked(f func()) {
	m.Lock()
	defer m.Unlock()
	f()
}

func (m *monitor) OpenWindow(image.Point, bool) (host.Window, error) { return m, nil }
func (*monitor) OpenSound() (*audio.Player, error)                   { return nil, nil }
func (*monitor) Files() files.System                                 { return atomicfile.OS }
func (*monitor) Close()                                              {}

func (m *monitor) Wait(time.Duration) (events []host.Event) {
	m.locked(func() { m.waits++ })
	select {
	case events = <-m.events:
	case <-m.woken:
	}
	return events
}

func (m *monitor) Wake() {
	select {
	case m.woken <- struct{}{}:
	default:
	}
}

func (m *monitor) Size() image.Point     { return image.Pt(480, 360) }
func (m *monitor) Locks() host.Mods      { return 0 }
func (m *monitor) Serve(f func()) error  { f(); return nil }
func (m *monitor) Stale() bool           { return false }
func (m *monitor) SetTitle(title string) { m.locked(func() { m.title = title }) }
func (m *monitor) HasPad() bool          { return false }

func (m *monitor) HidePointer(bool) {}

func (m *monitor) SetFullscreen(on bool) { m.locked(func() { m.fullscreen = on }) }

func (m *monitor) Draw(f *host.Frame) {
	m.locked(func() { m.draws, m.look = m.draws+1, f.Look })
	if m.refresh > 0 {
		time.Sleep(m.refresh - time.Duration(time.Now().UnixNano())%m.refresh)
	}
}

func (m *monitor) Send(events ...host.Event) {
	m.events <- events
	pass(10 * time.Millisecond)
}

// Press presses a key such as "ctrl+f1".
func (m *monitor) Press(combination string) {
	e := host.Event{Kind: host.KeyDown}
	for name := range strings.SplitSeq(combination, "+") {
		e.Mods |= map[string]host.Mods{"shift": host.Shift, "ctrl": host.Ctrl, "alt": host.Alt}[name]
		chord, _ := action.ParseChord(name)
		e.Key = chord.Key
	}
	m.Send(e)
}

// counts returns how often the window has woken and drawn since it was last asked.
func (m *monitor) counts() (waits, draws int) {
	m.locked(func() { waits, draws, m.waits, m.draws = m.waits, m.draws, 0, 0 })
	return waits, draws
}

// A flipbook is a scene with 70 frames a second, of which each changeEvery'th is new.
type flipbook struct {
	name        string
	changeEvery uint64
	start       func(*View) error
	failure     error

	view    *View
	picture *image.RGBA
	frames  uint64
	runs    int
	inputs  []host.Event
	closed  int
}

const videoFrame = time.Second / 70

func (f *flipbook) Start(s *View) error {
	f.view, f.picture = s, image.NewRGBA(image.Rect(0, 0, 4, 3))
	s.SetTitle(f.name)
	s.BindTimeKeys()
	if f.start != nil {
		return f.start(s)
	}
	return nil
}

func (f *flipbook) RunUntil(t time.Duration) time.Duration {
	f.frames, f.runs = uint64(t/videoFrame), f.runs+1
	return time.Duration(f.frames+1) * videoFrame
}

func (f *flipbook) Input(e host.Event) { f.inputs = append(f.inputs, e) }

func (f *flipbook) Draw(c *ui.Canvas) {
	c.Picture(c.Bounds(), f.picture, f.frames/max(f.changeEvery, 1))
}

func (f *flipbook) Close() error {
	f.closed++
	return f.failure
}

// look reads a scene's fields on its own goroutine.
func (f *flipbook) look() (seen flipbook) {
	done := make(chan struct{})
	f.view.Post(func() { seen = *f; close(done) })
	<-done
	return seen
}

// Finish waits for the first scene to leave.
func (m *monitor) Finish(t *testing.T) {
	if err := <-m.done; err != nil {
		t.Fatal(err)
	}
}
