package runtime

import (
	"bytes"
	"fmt"
	"io"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
)

// An Executable is a DOS program with its files. Package runtime/dos loads one and
// runs it with no window, and package runtime/desktop gives it a window.
type Executable struct{ executableState }

type executableState = handle.Of[*run.Program]

var _ handle.Holder[*run.Program] = &Executable{executableState{}} // for those two packages to open

// SampleRate is the samples in a second of a [Machine]'s sound.
const SampleRate = 48000

// Listen has the speaker's sound given to hear, during each Run, as 16-bit mono samples
// at [SampleRate]. It must not keep the slice. Call Listen before using the machine.
func (m *Machine) Listen(hear func(samples []int16)) error {
	if err := m.pending().Before("Listen"); err != nil {
		return err
	}
	m.pending().Options.Sound = hear
	return nil
}

// Record writes a recording of the run to w as it goes, and [Machine.Close] finishes it.
// [Machine.Replay] plays it, and so does a game's --replay flag. If a write fails, Run
// says so, even after Close. Call Record before using the machine.
func (m *Machine) Record(w io.Writer) error {
	if err := m.pending().Before("Record"); err != nil {
		return err
	}
	m.pending().Options.RecordTo = w
	return nil
}

// Replay makes the run follow a recording, such as one from a player's --record. That
// supplies the settings, scores, saved data and all input, and the machine is done
// where it ends. If the run stops matching, Run says when. Call Replay before using the machine.
func (m *Machine) Replay(r io.Reader) error {
	if err := m.pending().Before("Replay"); err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(r, recording.MaxSize+1))
	if err != nil {
		return fmt.Errorf("cannot read the recording: %w", err)
	}
	rec, err := recording.Parse("the recording", data)
	if err == nil {
		m.pending().Options.Replay = rec
	}
	return err
}

// SetSaved gives the game the data that [PC.Saved] starts with. Call it before using the machine.
func (m *Machine) SetSaved(data []byte) error {
	if err := m.pending().Before("SetSaved"); err != nil {
		return err
	}
	var saved guest.Saved
	err := saved.Set(data)
	if err == nil {
		m.pending().Options.Saved = saved.Data
	}
	return err
}

// Saved returns the game's saved data as it stands.
func (m *Machine) Saved() []byte { return bytes.Clone(m.guest().Saved.Data) }

// PlayKeys plays a script as the --keys flag does, with times counted from now:
// "1s:space,2s:+left,3s:-left" is a tap, a press and a release. It replaces what is left
// of any earlier script. It has a name for every key, such as "rightctrl" and "kp5".
func (m *Machine) PlayKeys(script string) error {
	steps, err := keyscript.Parse(script)
	if err != nil || m.session().Replaying() {
		return err
	}
	for i := range steps {
		steps[i].At += m.session().Now()
	}
	m.machine().Schedule(steps)
	return nil
}
