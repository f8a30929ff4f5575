package runtime_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/runtime"
)

func TestConstantsMatchTheMachine(t *testing.T) {
	check(t, "MaxSaved", runtime.MaxSaved, guest.MaxSaved)
	check(t, "SampleRate", runtime.SampleRate, mixer.SampleRate)
	source := string(runtime.Must(os.ReadFile("names.go")))
	count := 0
	for _, names := range [][]string{machine.ModelNames(), pacing.MethodNames(), pacing.ClockNames()} {
		for _, name := range names {
			count++
			check(t, "a constant for "+name, strings.Contains(source, `= "`+name+`"`), true)
		}
	}
	check(t, "constants", strings.Count(source, `= "`), count)
}

func TestSettingUpTooLateIsRefused(t *testing.T) {
	m := start(t, runtime.Config{}, idle)
	checkError(t, m.SetSaved(make([]byte, runtime.MaxSaved+1)), "the limit is 32768")
	checkError(t, m.Replay(strings.NewReader("hello")), "not a recording")
	checkError(t, m.PlayKeys("1s:spcae"), "space")
	run(t, m, time.Second)
	checkError(t, m.Listen(nil), "call Listen straight after NewMachine")
	checkError(t, m.Record(nil), "call Record")
	checkError(t, m.Replay(recordTally()), "call Replay")
	checkError(t, m.SetSaved(nil), "call SetSaved")
}

func TestAReplayOfAnotherGameDiverges(t *testing.T) {
	m := start(t, runtime.Config{}, idle)
	check(t, "Replay", m.Replay(recordTally()), nil)
	checkError(t, m.Run(time.Hour), "diverges at 1.25s")
	check(t, "done", m.Done(), true)
}

func TestTheLargestSaveFitsInARecording(t *testing.T) {
	var recording strings.Builder
	most := strings.Repeat("\xFF", runtime.MaxSaved)
	m, again := start(t, runtime.Config{}, idle), start(t, runtime.Config{}, idle)
	check(t, "recording", errors.Join(m.SetSaved([]byte(most)), m.Record(&recording), m.Run(time.Second)), nil)
	check(t, "replaying", errors.Join(again.Replay(strings.NewReader(recording.String())), again.Run(time.Second)), nil)
	check(t, "the same data", string(again.Saved()) == most, true)
}

// A shortDisk takes so many writes.
type shortDisk int

func (d *shortDisk) Write(p []byte) (int, error) {
	if *d--; *d < 0 {
		return 0, errors.New("the disk is full")
	}
	return len(p), nil
}

func TestAFailedRecordingIsReportedAndTheGameGoesOn(t *testing.T) {
	// A second has a header, four hashes and an end.
	for room := range shortDisk(6) {
		m := start(t, runtime.Config{}, idle)
		check(t, "Record", m.Record(&room), nil)
		_ = m.Run(time.Second)
		m.Close()
		checkError(t, m.Run(0), "the disk is full")
		check(t, "frames", m.Stats().Frames, 18)
	}
}
