package window

import (
	"sync"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
)

// An inbox carries work to the scenes' goroutine.
type inbox struct {
	wake func()

	mu      sync.Mutex
	waiting []message
}

// A message is an event, or else a call to make.
type message struct {
	event host.Event
	call  func()
}

func (in *inbox) send(events []host.Event) {
	for _, e := range events {
		in.add(message{event: e})
	}
}

func (in *inbox) post(call func()) { in.add(message{call: call}) }

func (in *inbox) add(m message) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.waiting = append(in.waiting, m)
	in.wake()
}

func (in *inbox) next() (m message, ok bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.waiting) == 0 {
		return m, false
	}
	m = in.waiting[0]
	in.waiting = in.waiting[1:]
	return m, true
}

// A drawing is one drawing of the window. There are three: one being drawn, one
// waiting and one on show, so neither goroutine ever waits for the other.
type drawing struct {
	canvas ui.Canvas
	look   host.Look
	time   time.Time
}

// desktopState is what the desktop shows or does on the window's behalf.
type desktopState struct {
	title      string
	fullscreen bool
	noPointer  bool
}

// An outbox carries the newest drawing to the window's goroutine.
type outbox struct {
	mu      sync.Mutex
	waiting *drawing
	fresh   bool
	state   desktopState
}

// put swaps a finished drawing for a spare one.
func (out *outbox) put(s *drawing) (spare *drawing) {
	out.mu.Lock()
	defer out.mu.Unlock()
	spare, out.waiting, out.fresh = out.waiting, s, true
	return spare
}

func (out *outbox) setState(state desktopState) (changed bool) {
	out.mu.Lock()
	defer out.mu.Unlock()
	changed, out.state = state != out.state, state
	return changed
}

// take swaps the drawing on show for a newer one, if there is one.
func (out *outbox) take(shown *drawing) (newest *drawing, fresh bool, state desktopState) {
	out.mu.Lock()
	defer out.mu.Unlock()
	if fresh = out.fresh; fresh {
		shown, out.waiting, out.fresh = out.waiting, shown, false
	}
	return shown, fresh, out.state
}
