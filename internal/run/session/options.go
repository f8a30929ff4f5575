package session

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/store"
)

// Options say what to run and what to keep of it. Only Program is needed, with
// either Settings or Replay.
type Options struct {
	Program  run.Program
	Settings run.Settings

	// Replay supplies the settings, the scores, saved data and all input, and ends the
	// run where it ends. Settings are then not used, nor Saves unless it is resumed.
	Replay *recording.Recording
	// From is a time in the replay to skip to. Captures start there.
	From time.Duration
	// Resume ends the replay at From, and lets the run go on with Keys and Apply.
	Resume bool
	// Rewind keeps a history, so that Seek can go back.
	Rewind bool

	Keys keyscript.Script
	For  time.Duration // 0 for no limit
	// Changes are made as the run goes, in order.
	Changes []Change
	Outputs
	// RecordTo, if set, takes the place of Record.
	RecordTo io.Writer

	// Files is where the outputs and the scores go.
	Files files.System
	// Saves is what the run does with the store there. A game that does not start from it starts with Saved.
	Saves store.Use
	Saved []byte

	// Sound is given the speaker's samples as they are made. It must not keep the slice.
	Sound func(samples []int16)
	// Notify is given one line on something that is worth knowing, and no failure.
	Notify func(message string)
	// Alert is told of a failed output or a diverging replay as it happens, for
	// a run that someone is watching. Close returns the same errors.
	Alert func(error)
	// Mended is called when what could not be saved has been after all.
	Mended func()
	// Interrupted reports whether a signal is what ends the run. It may be nil.
	Interrupted func() bool
	// PowerOn is given each machine that is to run from time 0, before it does.
	PowerOn func(*run.Machine)
}

// A Change is a live change of settings, and its time.
type Change struct {
	At    time.Duration
	Event machine.Event
}

// Outputs are the files to write. An empty name means none.
type Outputs struct{ Screenshot, GIF, WAV, Record string }

// An output is one of the Outputs, for checking and opening.
type output struct {
	flag, path string
	longest    time.Duration
}

// mediaExtensions are those that promise a picture, a film or a sound.
var mediaExtensions = strings.Fields(".png .gif .wav .jpg .jpeg .bmp .webp .mp4 .mkv .webm .avi .mov .mp3 .ogg .flac")

// misnamed reports whether the path promises a format that the file will not have.
func (o output) misnamed() bool {
	extension := strings.ToLower(filepath.Ext(o.path))
	return extension != files.KindFor(o.flag).Extensions[0] && slices.Contains(mediaExtensions, extension)
}

// create starts the file. The program may itself save a file of that name meanwhile, which is not to be replaced.
func (o output) create(host files.System) (files.Output, error) {
	file, err := host.Create(o.path)
	if shared, ok := file.(files.Shared); ok {
		shared.OnlyIf(func() error { return files.KindFor(o.flag).Check(host, o.path) })
	}
	return file, err
}

func (o Outputs) list() []output {
	return []output{
		{"--screenshot", o.Screenshot, clock.Never},
		{"--gif", o.GIF, capture.MaxGIF},
		{"--wav", o.WAV, capture.MaxWAV},
		{"--record", o.Record, recording.MaxLength},
	}
}

func (o Outputs) Files(yield func(flag, path string) bool) {
	for _, out := range o.list() {
		if !yield(out.flag, out.path) {
			return
		}
	}
}

// end returns the time at which the run is stopped, or clock.Never.
func (o Options) end() time.Duration {
	end := clock.Never
	if o.For > 0 {
		end = o.For
	}
	if o.Replay != nil && !o.Resume {
		end = min(end, o.Replay.Length)
	}
	return end
}

// nextChange returns the time of the first of Changes, or clock.Never.
func (o *Options) nextChange() time.Duration {
	if len(o.Changes) == 0 {
		return clock.Never
	}
	return o.Changes[0].At
}

// Check reports options that are bad usage, whatever the state of the disk. New calls it too.
func (o Options) Check() error {
	if o.For < 0 || o.For > run.MaxLength {
		return fmt.Errorf("--for %s is out of range: use up to %s (a year)", clock.Span(o.For), clock.Span(run.MaxLength))
	}
	if err := o.checkReplay(); err != nil {
		return err
	}
	for _, out := range o.list() {
		latest := out.longest
		if out.flag != "--record" {
			latest += min(o.From, clock.Never-latest)
		}
		if end := o.end(); out.path != "" && end != clock.Never && end > latest {
			return fmt.Errorf("a run of %s is too long for %s: use --for %s or less", clock.Span(end), out.flag, clock.Span(latest))
		}
	}
	return nil
}

func (o Options) checkReplay() error {
	switch r := o.Replay; {
	case r == nil:
	case len(o.Keys) > 0 && !o.Resume:
		return errors.New("a replay takes its keys from the recording: leave out --keys, or add --resume")
	case o.From > r.Length:
		return fmt.Errorf("--from %s is past the end of %s: use up to %v", clock.Span(o.From), r.Path, r.Length.Truncate(time.Millisecond))
	case o.For > 0 && o.For < o.From:
		return fmt.Errorf("--for %s ends the run before it starts, at %s: give a longer one, since it counts from power-on", clock.Span(o.For), clock.Span(o.From))
	case o.Resume && r.Exited && o.From == r.Length:
		return fmt.Errorf("the program ends where %s does, at %s, so there is nothing to resume: add --from with an earlier time", r.Path, clock.Span(r.Length))
	}
	return nil
}

// introduce says what the user should know before the run.
func (o Options) introduce(player *recording.Player, report *reporter) {
	if r := o.Replay; r != nil {
		if mismatch := player.Mismatch(o.Program); mismatch != "" {
			report.notify("%s may play differently: %s", r.Path, mismatch)
		}
		if r.Migrated && r.Program.DOS {
			report.notify("an earlier release of retro made %s: it plays on today's machine, so a run that met a fault since mended may differ", r.Path)
		}
		if r.Cut {
			report.notify("%s was cut short: it plays up to the cut, at %s", r.Path, clock.Span(r.Length))
		}
	}
	if o.Replay == nil && o.Program.NeedsVGA && o.Settings.Model.Video != video.VGA {
		report.notify("Go games need the VGA, so %s runs on that, and not on the config's CGA", o.Program.Name)
	}
	for _, out := range o.list() {
		if kind := files.KindFor(out.flag); out.misnamed() {
			report.notify("%s writes %s, whatever the name %q says: end it in %s", out.flag, kind.Name, out.path, kind.Extensions[0])
		}
	}
	keys := o.Keys
	if i := slices.IndexFunc(keys, keyscript.Acts); i >= 0 && keys[i].At < o.From {
		report.notify("--keys counts from power-on, and the recording has the input up to %s: the keys before that are left out", clock.Span(o.From))
	}
	if i := slices.IndexFunc(keys, func(k keyscript.Step) bool { return keyscript.Acts(k) && k.At >= o.end() }); i >= 0 {
		report.notify("the run ends at %s, too soon for %s at %s: give a longer --for", clock.Span(o.end()), keyscript.Describe(keys[i]), clock.Span(keys[i].At))
	}
}

func (o Options) keysFrom(t time.Duration) keyscript.Script {
	if i := slices.IndexFunc(o.Keys, func(k keyscript.Step) bool { return k.At >= max(t, o.From) }); i >= 0 {
		return o.Keys[i:]
	}
	return nil
}
