package config

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/run"
)

// load is Load with a command line.
func load(t *testing.T, args string) Layers {
	t.Helper()
	var flags Flags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags.Register(set)
	if err := set.Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	l, err := Load(atomicfile.OS, flags)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEachLayerOverridesTheOneBelow(t *testing.T) {
	inEmptyFolders(t)
	game := standard
	game.Machine.Divisor, game.Machine.Pacing.Method = 30000, pacing.Elapsed
	game.Machine.Model, _ = game.Machine.Model.WithMHz(50)
	for _, tt := range []struct {
		name, file, flags string
		want              Value
	}{
		{"nothing set", "", "", Value{"sound.volume", "70", "default"}},
		{"the game's own", "", "", Value{"timer.divisor", "30000", "game"}},
		{"file over game", "\ndivisor = 100", "", Value{"timer.divisor", "100", "retro.toml:2"}},
		{"the default's value still overrides the game", "pacing = tick", "", Value{"game.pacing", `"tick"`, "retro.toml:1"}},
		{"a rate flag over a divisor", "divisor = 100", "--hz 60", Value{"timer.divisor", "19886", "--hz"}},
		{"a divisor flag over a rate", "hz = 60", "--divisor 0", Value{"timer.divisor", "65536", "--divisor"}},
		{"a flag turns off", "mute = true", "--mute=false", Value{"sound.mute", "false", "--mute"}},
		{"the last of a repeated flag", "", "--volume 1 --volume 2", Value{"sound.volume", "2", "--volume"}},
		{"a CPU clock, whatever the order", "", "--mhz 10 --machine xt", Value{"machine.mhz", "10", "--mhz"}},
		{"a CPU clock for any machine", "mhz = 10", "--machine xt", Value{"machine.mhz", "10", "retro.toml:1"}},
		{"a CPU clock for another machine", "model = 486\nmhz = 100", "--machine xt", Value{"machine.mhz", "4.77", "default"}},
		{"a CPU clock for the same machine", "model = 486\nmhz = 100", "--machine 486", Value{"machine.mhz", "100", "retro.toml:2"}},
		{"the game's clock on its own machine", "", "--machine 486", Value{"machine.mhz", "50", "game"}},
		{"the game's clock on another", "", "--machine 286", Value{"machine.mhz", "8", "default"}},
	} {
		save(t, FileName, tt.file)
		if got := valueOf(load(t, tt.flags), game, tt.want.Key); got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestOnlyTheBestFileIsRead(t *testing.T) {
	inEmptyFolders(t)
	user, _ := UserPath(atomicfile.OS)
	if path := load(t, "").Path(); path != "" {
		t.Errorf("with no file, read %q", path)
	}
	for _, tt := range []struct{ path, text, flags string }{
		{user, "divisor = 100\nmute = true", ""}, {FileName, "divisor = 200", ""}, {"other", "divisor = 300", "--config other"},
	} {
		save(t, tt.path, tt.text)
		l := load(t, tt.flags)
		if c := l.Over(standard); l.Path() != tt.path || !strings.Contains(tt.text, whole(c.Machine.Divisor)) || c.Sound.Mute != (tt.path == user) {
			t.Errorf("read %q and got %+v, want only %q", l.Path(), c, tt.path)
		}
	}
}

func TestAWindowStartsAtTheHostsTimeWithANewSeed(t *testing.T) {
	now := time.Date(2030, 5, 6, 23, 30, 0, 0, time.FixedZone("west", -8*3600))
	seeds := map[uint64]bool{}
	for range 3 {
		got := WindowDefaults(run.Defaults(), now).Machine
		if seeds[got.Seed] = true; got.Start != time.Date(2030, 5, 6, 23, 30, 0, 0, time.UTC) {
			t.Errorf("starts at %v", got.Start)
		}
	}
	if len(seeds) == 1 {
		t.Errorf("the seed is always the same: %v", seeds)
	}
	own := run.Defaults().WithTimeOfDay(time.Hour)
	own.Seed = 5
	if got := WindowDefaults(own, now).Machine; got.TimeOfDay() != time.Hour || got.Seed != 5 {
		t.Errorf("the game's own start and seed became %v and %d", got.Start, got.Seed)
	}
}
