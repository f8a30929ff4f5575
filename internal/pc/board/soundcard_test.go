//go:build !race

package board_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/internal/testkit/soundtest"
)

func TestSoundProbes(t *testing.T) {
	models := []string{"286"}
	if testkit.Long() {
		models = machine.ModelNames()
	}
	dostest.Probes(t, "testdata/sound", 6, models...)
}

func withCard(t testing.TB, name string, card board.SoundCard) board.Model {
	model := dostest.On(t, name).Model
	model.Sound = card
	return model
}

func soundProgram(t testing.TB, name string, options ...string) []byte {
	return nasm.File(t, "testdata/sound/"+name+".asm", options...)
}

func listen(m *run.Machine) (take func() []int16) {
	sound := new(mixer.Mixer)
	sound.Resume(-m.Now())
	m.Board().Listen(sound)
	from := m.Now()
	return func() []int16 {
		m.Board().PlayCard()
		return sound.Take(m.Now() - from)
	}
}

func TestEachCardAnswersOnlyAtItsOwnPorts(t *testing.T) {
	code := assembleLoop(t, "", "mov dx,388h | in al,dx | mov dx,22Eh | in al,dx | in al,3")
	for card, want := range map[board.SoundCard][]string{
		board.SpeakerOnly: {"port 388h", "port 22Eh", "port 3h"}, board.AdLib: {"port 22Eh", "port 3h"}, board.SoundBlaster: {},
	} {
		m := startProgram(t, code, withCard(t, "486", card), 0)
		m.RunUntil(time.Millisecond)
		if got := m.Board().Ignored(); !slices.Equal(got, want) {
			t.Errorf("%s: %q are not answered, want %q", card, got, want)
		}
	}
}

func TestWaitingForTheCardIsSkipped(t *testing.T) {
	const timer = "mov dx,388h | mov al,4 | out dx,al | inc dx | mov al,1 | out dx,al | dec dx"
	code := assembleLoop(t, timer, ".w: in al,dx | shl al,1 | jnc .w | inc bx | inc dx | mov al,80h | out dx,al | dec dx")
	compareRuns(t, code, withCard(t, "xt", board.AdLib), 0, 200*time.Millisecond)
	if skipped := compareRuns(t, code, withCard(t, "386", board.AdLib), 0, 200*time.Millisecond); skipped < 0.75 {
		t.Errorf("only %.0f%% of the instructions were skipped", 100*skipped)
	}
}

// The program scribbles on the buffer as it plays, so the sound shows when each byte was fetched.
func TestListeningAndPausesChangeNothing(t *testing.T) {
	const length = 400 * time.Millisecond
	code := soundProgram(t, "band", "-DSCRIBBLE")
	for _, name := range []string{"xt", "286"} {
		model := withCard(t, name, board.SoundBlaster)
		deaf, whole, cut := startProgram(t, code, model, allShortcuts), startProgram(t, code, model, 0), startProgram(t, code, model, 0)
		takeWhole, takeCut := listen(whole), listen(cut)
		deaf.RunUntil(length)
		whole.RunUntil(length)
		var pieces []int16
		for random := rand.New(rand.NewPCG(1, 2)); cut.Now() < length; {
			cut.RunUntil(min(length, cut.Now()+1+time.Duration(random.Int64N(1<<random.IntN(24)))))
			pieces = append(pieces, takeCut()...)
		}
		if !slices.Equal(pieces, takeWhole()) || soundtest.Peak(pieces) < 8000 {
			t.Errorf("%s: the pieces differ from the whole, or are silent", name)
		}
		if got, want := describe(cut), describe(deaf); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestBothSourcesAreHeardAndGoOnInACopy(t *testing.T) {
	first := startProgram(t, soundProgram(t, "band"), withCard(t, "286", board.SoundBlaster), 0)
	first.RunUntil(time.Second) // unheard, as in a seek
	m := first.Snapshot(nil).Restore()
	defer m.Close()
	if err := m.Apply(machine.Event{Kind: machine.SetMachine, Model: withCard(t, "xt", board.SpeakerOnly)}); err != nil {
		t.Fatal(err)
	}
	take := listen(m)
	m.RunUntil(1100 * time.Millisecond)
	take()
	m.RunUntil(1300 * time.Millisecond)
	sound := take()
	// The DAC's square wave is 64 either way, in steps of 128.
	for hz, want := range map[float64]float64{580 * 49716.0 / (1 << 16): 4084, 1000: 4 / math.Pi * 64 * 128} {
		if got := soundtest.Amplitude(sound, hz); math.Abs(got/want-1) > 0.02 {
			t.Errorf("%.0f Hz has amplitude %.0f, want %.0f", hz, got, want)
		}
	}
}

// Each of 10,000 bytes a second holds the bus for nine clocks, some of which the CPU would not have used.
func TestDMATakesBusCyclesOnTheXT(t *testing.T) {
	laps := func(options ...string) float64 {
		m := startProgram(t, soundProgram(t, "band", append(options, "-DSCRIBBLE", "-DNO_REFRESH")...), withCard(t, "xt", board.SoundBlaster), 0)
		m.RunUntil(300 * time.Millisecond)
		before := m.Board().CPU.Instructions
		m.RunUntil(600 * time.Millisecond)
		return float64(m.Board().CPU.Instructions - before)
	}
	if clocks := (1 - laps()/laps("-DPAUSED")) * 4_772_727 / 10_000; clocks < 2 || clocks > 9 {
		t.Errorf("a byte costs the CPU %.1f clocks", clocks)
	}
}

// BenchmarkSound plays an emulated second of a program that otherwise waits.
func BenchmarkSound(b *testing.B) {
	for name, options := range map[string][]string{"silent": {"-DVOICES=0", "-DPAUSED"}, "nine voices": {"-DVOICES=9", "-DPAUSED"}, "and samples": {"-DVOICES=9"}} {
		b.Run(name, func(b *testing.B) {
			m := startProgram(b, soundProgram(b, "band", options...), withCard(b, "486", board.SoundBlaster), 0)
			take := listen(m)
			for b.Loop() {
				for range 100 {
					m.RunUntil(m.Now() + 10*time.Millisecond)
					take()
				}
			}
		})
	}
}
