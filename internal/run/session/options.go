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
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
)

// Options say what to run and what to keep of it. Only Program is needed, with
// either Settings or Replay.
type Options struct {
	Program  run.Program
	Settings run.Settings

	// Replay supplies the settings, the scores, saved data and all input, and ends the
	// run where it ends. Settings and ScoreFile are then not used.
	Replay *recording.Recording
	// From is a time in the replay to skip to. Captures start there.
	From time.Duration
	// Resume ends the replay at From, and lets the run go on with Keys and Apply.
	Resume bool
	// Rewind keeps a history, so that Seek can go back.
	Rewind bool

	Keys keyscript.Script
	For  time.Duration // 0 for no limit
	Outputs
	// RecordTo, if set, takes the place of Record.
	RecordTo io.Writer

	// Files is where the outputs and the scores go.
	Files files.System
	// ScoreFile holds the saved scores, and games' own data is kept beside it.
	// A headless run leaves it empty, and the game then starts with Saved.
	ScoreFile string
	Saved     []byte

	// Sound is given the speaker's samples as they are made. It must not keep the slice.
	Sound func(samples []int16)
	// Notify is given one line on something that is worth knowing, and no failure.
	Notify func(message string)
	// Alert is told of a failed output or a diverging replay as it happens, for
	// a run that someone is watching. Close returns the same errors.
	Alert func(error)
	// PowerOn is given each machine that is to run from time 0, before it does.
	PowerOn func(*run.Machine)
}

// Outputs are the files to write. An empty name means none.
type Outputs struct{ Screenshot, GIF, WAV, Record string }

// An output is one of the Outputs, for checking and opening.
type output struct {
	flag, path      string
	kind, extension string
	longest         time.Duration
}

// mediaExtensions are those that promise a picture, a film or a sound.
var mediaExtensions = strings.Fields(".png .gif .wav .jpg .jpeg .bmp .webp .mp4 .mkv .webm .avi .mov .mp3 .ogg .flac")

// misnamed reports whether the path promises a format that the file will not have.
func (o output) misnamed() bool {
	extension := strings.ToLower(filepath.Ext(o.path))
	return extension != o.extension && slices.Contains(mediaExtensions, extension)
}

func (o Outputs) list() []output {
	return []output{
		{"--screenshot", o.Screenshot, "a PNG", ".png", clock.Never},
		{"--gif", o.GIF, "a GIF", ".gif", capture.MaxGIF},
		{"--wav", o.WAV, "a WAV", ".wav", capture.MaxWAV},
		{"--record", o.Record, "a list of inputs to replay", ".rec", recording.MaxLength},
	}
}

// Files yields each output's flag and path.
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
