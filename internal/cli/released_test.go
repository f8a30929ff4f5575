package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/testkit"
)

// testdata/format2 holds one of each file that came in with format 2 recordings, and is never
// rewritten either. Each sample and example goes through all five machines, with keys, mouse
// and gamepad. The rest have a machine of the user's own, a held frame rate, and saved files.
func TestFormat2RecordingsReplay(t *testing.T) {
	for _, name := range strings.Fields(`bricks skyguard maze caverns letter tempo raster unpaced delay biostick timer30 vsync elapsed
		cpubound fixed-step racer cat put unsigned`) {
		if testkit.Long() || slices.Contains([]string{"caverns", "timer30", "racer", "cat", "put", "unsigned"}, name) {
			expectReplay(t, filepath.Join("testdata", "format2", name+".rec"))
		}
	}
}

// testdata/format3 is never rewritten either. files.rec is of a program that searches, and reads an original with a
// long name, a saved file, and a saved copy of an original. migrated.rec was resumed from format 1, so it has a price list.
// pentium.rec has a time for writes to RAM.
func TestFormat3RecordingsReplay(t *testing.T) {
	for _, name := range []string{"bricks", "files", "migrated", "pentium"} {
		expectReplay(t, filepath.Join("testdata", "format3", name+".rec"))
	}
}

func expectReplay(t *testing.T, path string) {
	t.Run(filepath.Base(path), func(t *testing.T) {
		t.Parallel()
		replay := exec.Command("retro", "replay", path, "--headless")
		replay.Env = append(replay.Environ(), "GORACE=atexit_sleep_ms=0")
		if said, err := replay.CombinedOutput(); err != nil || !strings.Contains(string(said), "matches the recording") {
			t.Errorf("%v: %q", err, said)
		}
	})
}

func TestAStoredRecentListLoads(t *testing.T) {
	text, err := os.ReadFile("testdata/format2/recent.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	path, err := command.Files.UserFile("recent.json")
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600)); err != nil {
		t.Fatal(err)
	}
	want := []store.Recent{{Path: "/games/racer.com", Args: []string{"/x"}}, {Path: "/games/pack.zip", Program: "PLAY.EXE", SaveDir: "/games/saves"}}
	if got := store.Open(command.Files, nil).Recent(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
