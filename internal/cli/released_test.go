package cli

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// testdata/260a170 holds recordings that the first release made in its window:
// each sample and DOS example on each machine, over midnight, with keys and with
// live changes of divisor, BIOS clock, pacing and machine. They are never rewritten.
func TestReleasedRecordingsReplay(t *testing.T) {
	for _, program := range strings.Fields("bricks skyguard maze letter tempo raster unpaced delay biostick timer30 vsync elapsed") {
		for _, model := range strings.Fields("xt 286 386 486 pentium") {
			name := program + "-" + model
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				replay := exec.Command("retro", "replay", filepath.Join("testdata", "260a170", name+".rec"), "--headless")
				replay.Env = append(replay.Environ(), "GORACE=atexit_sleep_ms=0")
				if said, err := replay.CombinedOutput(); err != nil || !strings.Contains(string(said), "matches the recording") {
					t.Errorf("%v: %q", err, said)
				}
			})
		}
	}
}
