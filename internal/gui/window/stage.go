package window

import (
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/realtime"
)

// A Stage is a scene's hold on the window. Only Post may be called from outside
// the scene's own methods and key bindings.
type Stage struct {
	director *director
	scene    Scene
	loop     *realtime.Loop
	redraw   time.Duration
	title    string
	left     bool

	toastPlace overlay.Place

	bindings []binding
	locks    host.Mods // those that the scene knows to be on
	needCtrl bool
	timed    bool // it has the time keys
	helping  bool

	bar         bar
	menus       []barMenu
	sharesMouse bool
	dragging    bool // the scene has seen a mouse button go down, and is to see it come up
}

// Loop returns the scene's timeline, which can be paused, stepped, slowed or stopped.
func (s *Stage) Loop() *realtime.Loop { return s.loop }

// Scene returns the scene that is on the stage.
func (s *Stage) Scene() Scene { return s.scene }

// SetTitle sets the window's title while the scene is on show.
func (s *Stage) SetTitle(title string) {
	s.title = strings.Join(strings.FieldsFunc(textfile.Escape(title), unicode.IsControl), " ")
}

// Push shows another scene until it leaves. This one is told that it has lost
// the focus, and its time stands still. A failure to start is shown as an alert.
func (s *Stage) Push(next Scene) {
	s.bar, s.dragging = bar{}, false
	s.scene.Input(host.Event{Kind: host.FocusLost})
	if err := s.director.push(next); err != nil {
		s.Alert(err)
	}
}

// Leave ends the scene.
func (s *Stage) Leave() { s.left = true }

// First reports whether the window will close when this scene leaves.
func (s *Stage) First() bool { return s == s.director.stages[0] }

// Post has a call made on the scenes' goroutine, and the window redrawn. Any
// goroutine may use it. The call may come after the scene has been closed.
func (s *Stage) Post(call func()) { s.director.inbox.post(call) }

// Redraw has the scene drawn again, though no picture is due.
func (s *Stage) Redraw() { s.director.dirty = true }

// Toast shows a short message for a moment, in place of the last one.
func (s *Stage) Toast(text string) { s.toast(overlay.News, text) }

// PlaceToasts moves toasts and alerts to where they hide least of the scene.
func (s *Stage) PlaceToasts(at overlay.Place) { s.toastPlace = at }

// Alert shows what went wrong, for long enough to read it.
func (s *Stage) Alert(err error) { s.toast(overlay.Trouble, err.Error()) }

// Dismiss takes away an alert whose cause has been mended.
func (s *Stage) Dismiss() { s.toast(overlay.Trouble, "") }

func (s *Stage) toast(kind overlay.Kind, text string) {
	s.director.toasts.Show(kind, text, s.director.clock.Now())
	s.Redraw()
}

// Look returns how pictures are drawn, in every scene.
func (s *Stage) Look() host.Look { return s.director.look }

// SetLook changes how pictures are drawn.
func (s *Stage) SetLook(look host.Look) { s.director.look = look }

// Fullscreen reports whether the window fills the monitor.
func (s *Stage) Fullscreen() bool { return s.director.fullscreen }

// SetFullscreen fills the monitor, or goes back to a window.
func (s *Stage) SetFullscreen(on bool) { s.director.fullscreen = on }
