package play

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/audio"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/scores"
	"github.com/retro/retro/internal/run/session"
)

// A Desktop is a window under the user's settings, which it follows as the config
// file is edited. What the user changes with keys lasts from one game to the next.
type Desktop struct {
	// Open makes a scene of a file that is dropped on the window. It may be nil.
	Open func(path string) (window.Scene, error)
	// OpenSound is audio.Open, unless a test has changed it.
	OpenSound func() (*audio.Player, error)

	layers config.Layers
	say    func(string)

	sound         config.Sound
	figures       bool // the overlay is showing
	toldOfSilence bool
}

// NewDesktop returns a desktop that calls say with each line for the terminal.
func NewDesktop(layers config.Layers, say func(message string)) *Desktop {
	d := &Desktop{OpenSound: audio.Open, layers: layers, say: say}
	d.sound = d.Config().Sound
	return d
}

// Config returns the user's settings as they stand, over the standard ones.
func (d *Desktop) Config() config.Config { return d.layers.Over(config.Defaults(machine.Defaults())) }

// Scene returns a scene that plays a session. Of the options, Settings are the
// program's own defaults, and the score file and callbacks are filled in here.
// Nothing is loaded or written until the window starts it.
func (d *Desktop) Scene(o session.Options) *Scene {
	defaults := config.WindowDefaults(o.Settings, time.Now())
	o.Settings = d.layers.Over(defaults).Machine
	o.Files = atomicfile.OS
	var err error
	if o.ScoreFile, err = scores.DefaultPath(o.Files); err != nil && !o.Program.DOS && o.Replay == nil {
		d.say(err.Error())
	}
	return &Scene{desktop: d, options: o, defaults: defaults}
}

// Run is window.Run with the user's settings.
func (d *Desktop) Run(ctx context.Context, first window.Scene) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	video, edits := d.Config().Video, d.layers.Watch(ctx)
	return window.Run(ctx, window.Options{
		Size: image.Pt(320, 240).Mul(video.Scale), Fullscreen: video.Fullscreen,
		Look: host.Look{CRT: video.CRT, Blend: video.Blend}, Open: d.Open,
		Keys: d.Config().Keys, Say: d.say,
		Background: func(post func(func(*window.Stage))) {
			for {
				select {
				case edit := <-edits:
					post(func(stage *window.Stage) { d.applyEdit(stage, edit) })
				case <-ctx.Done():
					return
				}
			}
		},
	}, first)
}

// applyEdit changes what the edit changed, and leaves all else as keys have set it.
func (d *Desktop) applyEdit(stage *window.Stage, edit config.Edit) {
	if edit.Err != nil {
		err := fmt.Errorf("%w; the settings stay as they were", edit.Err)
		stage.Alert(err)
		d.say(err.Error())
		return
	}
	d.layers = edit.Layers
	stage.Dismiss()
	stage.SetKeys(d.Config().Keys)

	defaults := config.Defaults(machine.Defaults())
	running := config.Config{
		Machine: defaults.Machine, Sound: d.sound,
		Video: config.Video{Fullscreen: stage.Fullscreen(), CRT: stage.Look().CRT, Blend: stage.Look().Blend},
	}
	scene, playing := stage.Scene().(*Scene)
	if playing {
		defaults, running.Machine = scene.defaults, scene.machine.Settings()
	}
	next := edit.Apply(running, defaults)
	d.sound = next.Sound
	stage.SetLook(host.Look{CRT: next.Video.CRT, Blend: next.Video.Blend})
	stage.SetFullscreen(next.Video.Fullscreen)
	for _, e := range machine.Changes(running.Machine, next.Machine) {
		if playing && !scene.apply(e) {
			return
		}
	}
	if what := edit.Describe(defaults); what != "" {
		stage.Toast(edit.Layers.Path() + ": " + what)
		d.say(edit.Layers.Path() + ": " + what)
	}
}
