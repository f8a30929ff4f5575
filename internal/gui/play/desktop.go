package play

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
)

// A Desktop is a window under the user's settings, which it follows as the config
// file is edited. What the user changes with keys lasts from one game to the next.
type Desktop struct {
	// Open makes a scene of what is dropped on the window. It may be nil.
	Open func(path string) (window.Scene, error)
	// Advise may be nil too, and then a DOS program runs as it is told to.
	Advise auto.Advisor
	// Speed, if not nil, is the first scene's.
	Speed *realtime.Speed

	host   host.Host
	layers config.Layers
	say    func(string)

	sound         config.Sound
	panels        panels
	toldOfSilence bool
}

// NewDesktop returns a desktop that calls say with each line for the terminal.
func NewDesktop(h host.Host, layers config.Layers, say func(message string)) *Desktop {
	d := &Desktop{host: h, layers: layers, say: say}
	d.sound = d.Config().Sound
	return d
}

// Layers returns what the user has set, in the config, by flags or in the menu.
func (d *Desktop) Layers() config.Layers { return d.layers }

// Config returns the user's settings as they stand, over the standard ones.
func (d *Desktop) Config() config.Config { return d.layers.Over(config.Defaults(run.Defaults())) }

// Scene returns a scene that plays a session. Of the options, the settings,
// the saves and the callbacks are filled in here.
// Nothing is loaded or written until the window starts it.
func (d *Desktop) Scene(o session.Options) *Scene {
	if o.Program.X86 && o.Replay == nil { // an inspection should see what its SETUP wrote
		o.Program.Saves = store.Open(d.host.Files(), nil).Peek(o.Program)
	}
	s := d.newScene(o)
	if o.Replay == nil {
		s.speed.recall()
	}
	s.configure()
	return s
}

func (d *Desktop) chooser() auto.Chooser {
	return auto.Chooser{Advise: d.Advise, Layers: d.layers, Files: d.host.Files(), Say: d.say}
}

func (d *Desktop) newScene(o session.Options) *Scene {
	o.Files, o.Saves = d.host.Files(), store.Player
	return newScene(stage{desktop: d, options: o, panels: &d.panels})
}

// configure lays the user's settings over the program's.
func (s *Scene) configure() {
	s.defaults = config.WindowDefaults(s.options.Program.Defaults, time.Now())
	s.options.Settings = s.desktop.layers.Over(s.defaults).Machine
}

func (d *Desktop) Say(message string) { d.say(message) }

// Run opens the window with the user's settings.
func (d *Desktop) Run(ctx context.Context, first window.Scene) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var edits <-chan config.Edit
	if runtime.GOOS != "js" { // a page has no file to edit, and each waking is dear there
		edits = d.layers.Watch(ctx)
	}
	c := d.Config()
	return window.Window{
		Host: d.host, Size: image.Pt(320, 240).Mul(c.Video.Scale), Settings: windowSettings(c), Say: d.say, Open: d.Open,
		Speed: d.Speed, Lasting: d.lasting,
		Background: func(post func(func(*window.View))) {
			for {
				select {
				case edit := <-edits:
					post(func(view *window.View) { d.applyEdit(view, edit) })
				case <-ctx.Done():
					return
				}
			}
		},
	}.Run(ctx, first)
}

func windowSettings(c config.Config) window.Settings {
	return window.Settings{Fullscreen: c.Video.Fullscreen, Look: host.Look{CRT: c.Video.CRT, Blend: c.Video.Blend}, Keys: c.Keys}
}

// applyEdit changes what the edit changed, and leaves all else as keys have set it.
func (d *Desktop) applyEdit(view *window.View, edit config.Edit) {
	if edit.Err != nil {
		err := fmt.Errorf("%w; the settings stay as they were", edit.Err)
		view.Alert(err)
		d.say(err.Error())
		return
	}
	d.layers = edit.Layers
	view.Dismiss()

	defaults, shown := config.Defaults(run.Defaults()), view.Settings()
	running := config.Config{
		Machine: defaults.Machine, Sound: d.sound, Keys: shown.Keys,
		Video: config.Video{Fullscreen: shown.Fullscreen, CRT: shown.Look.CRT, Blend: shown.Look.Blend},
	}
	scene, playing := view.Scene().(*Scene)
	if playing {
		defaults, running.Machine = scene.defaults, scene.machine().Settings()
	}
	next := edit.Apply(running, defaults)
	d.sound = next.Sound
	view.SetSettings(windowSettings(next))
	for _, e := range run.Changes(running.Machine, next.Machine) {
		if playing && !scene.input.apply(e) {
			return
		}
		if playing && (e.Kind == machine.SetMachine || e.Kind == machine.SetFrameRate) {
			scene.speed.settle()
		}
	}
	if what := edit.Describe(defaults); what != "" {
		view.Toast(edit.Layers.Path() + ": " + what)
		d.say(edit.Layers.Path() + ": " + what)
	}
}
