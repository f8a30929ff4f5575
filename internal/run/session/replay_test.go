package session_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/runtime"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomEvent(random *rand.Rand) machine.Event {
	down := random.IntN(2) == 0
	key := machine.Event{Kind: machine.SetKey, Key: pick(random, keys.Space, keys.Enter, keys.Left, keys.LeftShift), Down: down}
	return pick(random, key, key, key,
		machine.Event{Kind: machine.SetButton, Button: machine.MouseLeft, Down: down},
		machine.Event{Kind: pick(random, machine.MoveMouse, machine.MoveStick), X: random.IntN(100), Y: random.IntN(100)},
		machine.Event{Kind: machine.SetDivisor, Divisor: pick[clock.Divisor](random, 65536, 19886, 1193, 300)},
		machine.Event{Kind: machine.SetMachine, Model: pick(random, board.Models()...), Chip: pick[machine.Chip](random, 0, 8253, 8254)},
		machine.Event{Kind: machine.SetOwn, Own: pacing.Choice{Method: pacing.MethodName(pick(random, pacing.Methods()...).Name)}},
		machine.Event{Kind: machine.SetOwn, Own: pick(random, guest.Kept, guest.Fast, guest.Stopped)},
	)
}

func randomSpan(random *rand.Rand) time.Duration {
	return time.Duration(random.Int64N(1 << (8 + random.IntN(21))))
}

// replaysAlike plays o with random cuts and events, and its replay with other
// cuts. The two must agree in their summaries and, byte for byte, their files.
func replaysAlike(t *testing.T, o session.Options, seed uint64, pictures bool) (exited bool) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	o.Outputs = allOutputs(t.TempDir())
	o.Settings.Seed, o.Settings.Start = random.Uint64(), o.Settings.Start.Add(time.Duration(random.Int64N(int64(24*time.Hour))))
	o.For, o.Keys = 1100*ms, script(t, pick(random, "100ms:space", "300ms:+space,700ms:esc"))
	must(t, keepIn(t.TempDir(), &o).AddScores(o.Program.Name, guest.Score{Name: "OLD", Points: int(seed)}))
	again := allOutputs(t.TempDir())
	if !pictures {
		o.Screenshot, o.GIF, again.Screenshot, again.GIF = "", "", "", ""
	}

	live := start(t, o)
	live.Watch(0)
	for !live.Done() {
		if random.IntN(2) == 0 {
			must(t, live.Apply(randomEvent(random)))
		}
		live.RunUntil(live.Now() + randomSpan(random))
	}
	exited = live.Machine().Done()
	ended := live.Close() // some pacing methods fail on some machines, and must do so again

	replaying := replayOf(t, o)
	replaying.Outputs = again
	replay := start(t, replaying)
	for !replay.Done() {
		_ = replay.Apply(randomEvent(random)) // which must change nothing
		replay.RunUntil(replay.Now() + randomSpan(random))
	}
	if err := replay.Close(); fmt.Sprint(err) != fmt.Sprint(ended) {
		t.Fatalf("%s, seed %d: the run ended with %v, and its replay with %v", o.Program.Name, seed, ended, err)
	}
	if diff := cmp.Diff(live.Machine().Summary(), replay.Machine().Summary()); diff != "" {
		t.Fatalf("%s, seed %d: %s", o.Program.Name, seed, diff)
	}
	for was, is := range map[string]string{o.Screenshot: again.Screenshot, o.GIF: again.GIF, o.WAV: again.WAV, o.Record: again.Record} {
		if was != "" && !bytes.Equal(read(t, was), read(t, is)) {
			t.Errorf("%s, seed %d: the replay's %s differs", o.Program.Name, seed, filepath.Base(is))
		}
	}
	return exited
}

var seeds = flag.Uint64("seeds", uint64(testkit.Rounds(2)), "how many random runs of each program to replay")

func TestAnyRunReplaysHoweverItIsCut(t *testing.T) {
	exits := 0
	for seed := range 10 * *seeds {
		if replaysAlike(t, options(doodle), seed, seed < *seeds) {
			exits++
		}
	}
	if exits == 0 {
		t.Error("no run ended by itself")
	}
}

func TestSamplesReplay(t *testing.T) {
	for i, game := range catalog.Games() {
		for seed := range *seeds {
			replaysAlike(t, session.Options{Files: atomicfile.OS, Program: game, Settings: game.Defaults}, seed+uint64(i)<<32, false)
		}
	}
}

func TestDOSProgramsReplay(t *testing.T) {
	for i, name := range []string{"biostick", "delay", "elapsed", "timer30", "unpaced", "vsync"} {
		file, err := dos.Parse(name+".com", nasm.File(t, "../../../examples/dos/"+name+".asm"))
		must(t, err)
		for seed := range *seeds {
			replaysAlike(t, session.Options{Files: atomicfile.OS, Program: run.DOS(file), Settings: run.Defaults()}, seed+uint64(i)<<32, false)
		}
	}
}

func recorded(t *testing.T, play func(*runtime.PC) error, keys string) session.Options {
	t.Helper()
	o := options(play)
	o.For, o.Keys, o.Record = 3*time.Second, script(t, keys), filepath.Join(t.TempDir(), "a.rec")
	_, _, err := finish(t, o)
	must(t, err)
	return o
}

// after returns a game that idles, does something at a time, and ends at another.
func after(when, end time.Duration, do func(*runtime.PC)) func(*runtime.PC) error {
	return func(pc *runtime.PC) error {
		pc.Sleep(when)
		do(pc)
		pc.Sleep(end - when)
		return nil
	}
}

func TestDivergenceSaysWhen(t *testing.T) {
	nothing := func(*runtime.PC) {}
	o := replayOf(t, recorded(t, after(1100*ms, 2100*ms, nothing), ""))
	for name, tt := range map[string]struct {
		play      func(*runtime.PC) error
		since, at time.Duration
	}{
		"draws":       {after(1100*ms, 2100*ms, func(pc *runtime.PC) { pc.Fill(runtime.Screen(), 1) }), 1000 * ms, 1250 * ms},
		"ends sooner": {after(0, 600*ms, nothing), 500 * ms, 600 * ms},
		"ends later":  {after(0, time.Hour, nothing), 2000 * ms, 2100 * ms},
	} {
		var alerts []error
		o.Program, o.Alert = options(tt.play).Program, func(err error) { alerts = append(alerts, err) }
		_, _, err := finish(t, o)
		d, ok := errors.AsType[*recording.Divergence](err)
		if !ok || d.Since != tt.since || d.At.Truncate(50*ms) != tt.at || len(alerts) != 1 {
			t.Errorf("%s: %v, with alerts %v", name, err, alerts)
		}
	}
}

func TestAnotherRevisionPlaysAndIsNamed(t *testing.T) {
	const mismatch = `revision "1" of probe, and this is revision "2"`
	o := replayOf(t, recorded(t, doodle, "1s:space"))
	o.Program.Revision = "2"
	_, notices, err := finish(t, o)
	must(t, err)
	says(t, notices, mismatch)

	o.Program = options(after(0, time.Hour, func(*runtime.PC) {})).Program
	o.Program.Revision = "2"
	summary, _, err := finish(t, o)
	if says(t, err, mismatch); summary.Seconds != 3 {
		t.Errorf("it played for %v s of 3", summary.Seconds)
	}
}

func TestCutRecordingPlaysToTheCut(t *testing.T) {
	o := recorded(t, doodle, "1s:+space,1600ms:-space")
	data := read(t, o.Record)
	must(t, os.WriteFile(o.Record, data[:bytes.Index(data, []byte(`{"ns":1750000000`))+20], 0o666))
	summary, notices, err := finish(t, replayOf(t, o))
	must(t, err)
	if says(t, notices, "cut short: it plays up to the cut, at 1.6s"); summary.Seconds != 1.6 {
		t.Errorf("it played for %v s", summary.Seconds)
	}
}

func TestReplayKeepsRecordedCostsAndRefusesChanges(t *testing.T) {
	o := options(doodle)
	o.For, o.Record = time.Second, filepath.Join(t.TempDir(), "a.rec")
	o.Settings.Model.VideoByte *= 1000
	want, _, err := finish(t, o)
	must(t, err)
	s := start(t, replayOf(t, o))
	if err := s.Apply(machine.Event{Kind: machine.SetDivisor, Divisor: 100}); !errors.Is(err, session.ErrReplaying) {
		t.Errorf("a live change gave %v", err)
	}
	s.RunUntil(clock.Never)
	must(t, s.Close())
	if diff := cmp.Diff(want, s.Machine().Summary()); diff != "" {
		t.Error(diff)
	}
}
