package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/retro/retro/internal/cli/command"
)

// testdata/260a170 holds recordings that the first release made in its window:
// each sample and DOS example on each machine, over midnight, with keys and with
// live changes of divisor, BIOS clock, pacing and machine. They are never rewritten.
func TestReleasedRecordingsReplay(t *testing.T) {
	for _, program := range strings.Fields("bricks skyguard maze letter tempo raster unpaced delay biostick timer30 vsync elapsed") {
		for _, model := range strings.Fields("xt 286 386 486 pentium") {
			expectReplay(t, filepath.Join("testdata", "260a170", program+"-"+model+".rec"))
		}
	}
}

// testdata/format2 holds one of each file that came in with format 2 recordings, and is never
// rewritten either. Each sample and example goes through all five machines, with keys, mouse
// and gamepad. The rest have a machine of the user's own, a held frame rate, and saved files.
func TestFormat2RecordingsReplay(t *testing.T) {
	for _, name := range strings.Fields(`bricks skyguard maze caverns letter tempo raster unpaced delay biostick timer30 vsync elapsed
		cpubound fixed-step racer cat put`) {
		expectReplay(t, filepath.Join("testdata", "format2", name+".rec"))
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
	path, err := command.Files.UserFile(recentFile)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600)); err != nil {
		t.Fatal(err)
	}
	want := []recent{{Path: "/games/racer.com", Args: []string{"/x"}}, {Path: "/games/pack.zip", Program: "PLAY.EXE", SaveDir: "/games/saves"}}
	if got := loadRecent(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
