//go:build bench && linux

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/retro/retro/internal/testkit/xvfb"
)

func TestSteadiness(t *testing.T) {
	const span = time.Minute
	w := newWorkshop(t)
	log := filepath.Join(w.dir, "timing.json")
	cmd := exec.CommandContext(t.Context(), w.retro, "run", "letter", "--for", span.String(), "--scale", "2")
	cmd.Dir, cmd.Env = w.dir, []string{"RETRO_TIMING_LOG=" + log, "ALSA_CONFIG_PATH=" + w.soundCard()}
	app := xvfb.Start(t, 1024, 768).Run(cmd)
	time.Sleep(span)
	if status := app.Wait(); status != 0 {
		t.Fatalf("the window ended with status %d", status)
	}
	var got struct {
		Ticks  int64   `json:"ticks"`
		Median float64 `json:"late_ms_p50"`
		P99    float64 `json:"late_ms_p99"`
		Worst  float64 `json:"late_ms_worst"`
		Drift  float64 `json:"drift_ms"`
		Gaps   *int    `json:"sound_gaps"`
	}
	w.must(json.Unmarshal([]byte(w.read(log)), &got))
	if got.Gaps == nil {
		t.Fatal("the window played no sound")
	}

	ms := func(v float64) string { return fmt.Sprintf("%.2f ms", v) }
	heading(fmt.Sprintf("`letter` in the window for %.0f s (%d ticks)", span.Seconds(), got.Ticks), "retro")
	row("A tick's lateness, median", ms(got.Median))
	row("99th percentile", ms(got.P99))
	row("Worst", ms(got.Worst))
	row("Drift", ms(got.Drift))
	row("Gaps in the sound", fmt.Sprint(*got.Gaps))
	row("Share of a core, software OpenGL included", fmt.Sprintf("%.0f%%", 100*usageOf(cmd.ProcessState).cpu.Seconds()/span.Seconds()))
	fmt.Println()
}

// soundCard returns an ALSA configuration whose card is a pipe, drained at 48 kHz.
func (w *workshop) soundCard() (configPath string) {
	const period, bytesInPeriod = 5 * time.Millisecond, 240 * 2 * 4 // two channels of floats
	path := filepath.Join(w.dir, "card")
	w.must(unix.Mkfifo(path, 0o600))
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	w.must(err)
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 4096) // 11 ms, like a card's own buffer
	w.must(err)
	pipe := os.NewFile(uintptr(fd), path)
	w.t.Cleanup(func() { _ = pipe.Close() })
	go func() {
		block := make([]byte, bytesInPeriod)
		if _, err := io.ReadFull(pipe, block); err != nil {
			return
		}
		for due := time.Now(); ; time.Sleep(time.Until(due)) {
			if _, err := io.ReadFull(pipe, block); err != nil {
				return // the test is over
			}
			due = due.Add(period)
		}
	}()
	return w.write("alsa.conf", fmt.Appendf(nil, "pcm.default { type file; file %q; format raw; slave.pcm { type null } }", path))
}
