package window

import (
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
)

// A View is a scene's hold on the window. Only Post may be called from outside
// the scene's own methods and key bindings.
type View struct {
	stack    *stack
	scene    Scene
	loop     *realtime.Loop
	redraw   time.Duration
	title    string
	ownSpeed realtime.Speed
	left     bool

	toastPlace ui.Place

	bindings  []binding
	locks     host.Mods // those that the scene knows to be on
	needCtrl  bool
	bare      bool
	noConfig  bool
	timed     bool // it has the time keys
	helping   bool
	suspended bool
	grip      grip

	bar         bar
	menus       []barMenu
	sharesMouse bool
	ownCursor   bool
	dragging    bool // the scene has seen a mouse button go down, and is to see it come up
}

// Loop returns the scene's timeline, which can be paused, stepped, slowed or stopped.
func (v *View) Loop() *realtime.Loop { return v.loop }

// SetOwnSpeed is for a scene that starts slower or faster than real time.
func (v *View) SetOwnSpeed(s realtime.Speed) {
	v.ownSpeed = s
	v.loop.SetSpeed(s)
}

// Scene returns the scene that is on the view.
func (v *View) Scene() Scene { return v.scene }

// Files returns the host's files.
func (v *View) Files() files.System { return v.stack.Host.Files() }

// HasPad reports whether a gamepad is connected.
func (v *View) HasPad() bool { return v.stack.hasPad }

// SetOwnCursor says that the scene shows where the mouse is, so the desktop's pointer would be a second one.
func (v *View) SetOwnCursor(own bool) { v.ownCursor = own }

// SetTitle sets the window's title while the scene is on show.
func (v *View) SetTitle(title string) {
	v.title = strings.Join(strings.FieldsFunc(textfile.Escape(title), unicode.IsControl), " ")
	v.stack.described = false // it tells of the settings
}

// Push shows another scene until it leaves. This one is told that it has lost
// the focus, and its time stands still. A failure to start is shown as an alert.
func (v *View) Push(next Scene) {
	v.bar, v.dragging = bar{}, false
	v.loosen(host.Event{Kind: host.FocusLost})
	v.scene.Input(host.Event{Kind: host.FocusLost})
	if err := v.stack.push(next); err != nil {
		v.Alert(err)
	}
}

// Suspend stops time, or lets it go on, whatever the user has chosen.
func (v *View) Suspend(on bool) {
	v.suspended = on
	v.hold()
}

// JumpTo says that the scene has gone to another time by itself. It is not for RunUntil to call.
func (v *View) JumpTo(t time.Duration) {
	v.loop.Jump(t)
	v.redraw = t
}

// Leave ends the scene.
func (v *View) Leave() { v.left = true }

// First reports whether the window will close when this scene leaves.
func (v *View) First() bool { return v == v.stack.views[0] }

// OnShow reports whether no other scene has been pushed over this one.
func (v *View) OnShow() bool { return v == v.stack.top() }

// Post has a call made on the scenes' goroutine, and the window redrawn. Any
// goroutine may use it. The call may come after the scene has been closed.
func (v *View) Post(call func()) { v.stack.inbox.post(call) }

// Redraw has the scene drawn again, though no picture is due.
func (v *View) Redraw() { v.stack.dirty = true }

// StillFor returns how long the window has looked the same, with no input.
func (v *View) StillFor() time.Duration { return v.stack.clock.Now() - v.stack.stirredAt }

// Toast shows a short message for a moment, in place of the last one.
func (v *View) Toast(text string) { v.toast(ui.News, text) }

// PlaceToasts moves toasts and alerts to where they hide least of the scene.
func (v *View) PlaceToasts(at ui.Place) { v.toastPlace = at }

// Alert shows what went wrong, for long enough to read it.
func (v *View) Alert(err error) { v.toast(ui.Trouble, err.Error()) }

// Dismiss takes away an alert whose cause has been mended.
func (v *View) Dismiss() { v.toast(ui.Trouble, "") }

func (v *View) toast(kind ui.ToastKind, text string) {
	text = v.Reword(text)
	if v.InPage() {
		v.stack.page.Tell(text, kind == ui.Trouble)
		if kind == ui.Trouble {
			return
		}
	}
	v.stack.toasts.Show(kind, text, v.stack.clock.Now())
	v.Redraw()
}

// Settings returns the window's settings as they stand.
func (v *View) Settings() Settings { return v.stack.Settings }

// SetSettings changes them, for every scene.
func (v *View) SetSettings(to Settings) {
	v.stack.Settings = to
	for _, each := range v.stack.views {
		each.resolveKeys()
	}
}
