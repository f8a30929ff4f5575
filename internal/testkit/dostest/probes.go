package dostest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit/nasm"
)

// Probes runs each NAME.asm of a folder on some machines with a Sound Blaster, and compares what it prints
// with NAME.expected. A line "; machine: xt" in it names its only machine, "; video: cga" its
// card, and "; keys: ..." its keys.
func Probes(t *testing.T, folder string, count int, models ...string) {
	t.Helper()
	expected, _ := filepath.Glob(filepath.Join(folder, "*.expected")) // the pattern is well formed
	if len(expected) != count {
		t.Fatalf("found %d probes in %s, want %d", len(expected), folder, count)
	}
	for _, path := range expected {
		source := strings.TrimSuffix(path, "expected") + "asm"
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			want, text := read(t, path), read(t, source)
			header := func(name string) []string {
				return strings.Fields(strings.TrimPrefix(regexp.MustCompile("(?m)^; "+name+": .*").FindString(text), "; "+name+":"))
			}
			file, on := File(t, "probe.com", nasm.File(t, source)), models
			if named := header("machine"); len(named) > 0 {
				on = named
			}
			for _, model := range on {
				settings := On(t, model)
				settings.Model.Video = video.Kind(strings.Join(header("video"), ""))
				settings.Model.Sound = board.SoundBlaster
				m := Run(t, run.DOS(file), settings, strings.Join(header("keys"), ""), 10*time.Second)
				if status := m.Status().DOS; string(status.Output) != want || !status.Exited || m.Err() != nil {
					t.Errorf("on the %s it printed\n%s\nand exited: %v (%v). Want\n%s", model, status.Output, status.Exited, m.Err(), want)
				}
			}
		})
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
