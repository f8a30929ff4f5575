//go:build linux

package atomicfile

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/files"
)

func TestOnlyAbandonedDraftsAreSwept(t *testing.T) {
	t.Chdir(t.TempDir())
	live, killed := begin(t, "live", "whole"), begin(t, "killed", "part")
	must(t, killed.lock.Close())
	const other = ".retro-notes.draft"
	must(t, os.WriteFile(other, nil, 0o666))
	swept.Clear()
	must(t, files.Write(OS, "next", nil))
	for name, want := range map[string]bool{live.draft: true, killed.draft: false, other: true} {
		if _, err := os.Stat(name); (err == nil) != want {
			t.Errorf("%s: %v; should it be there: %v", name, err, want)
		}
	}
	must(t, live.Commit())
	holds(t, "live", "whole", 3)
}

func TestABusyFileIsWaitedForThenTheNewOneKept(t *testing.T) {
	defer func(f func(string, string) error, wait time.Duration) { Fault, busyWait = f, wait }(Fault, busyWait)
	path, refusals, anyName := filepath.Join(t.TempDir(), "a.gif"), 2, false
	Fault = func(step, to string) error {
		if step != "rename" || to != path && !anyName || refusals == 0 {
			return nil
		}
		refusals--
		return syscall.EBUSY
	}
	must(t, files.Write(OS, path, []byte("old")))

	refusals, busyWait = -1, 0
	for i, name := range []string{`a-kept-\w+\.gif`, `\.retro-\w+\.draft`} {
		anyName = i == 1
		err := files.Write(OS, path, []byte("new"))
		if err == nil {
			t.Fatal("no error")
		}
		sweep(filepath.Dir(path) + "/")
		holds(t, path, "old", 2+i)
		holds(t, filepath.Join(filepath.Dir(path), regexp.MustCompile(name).FindString(err.Error())), "new", 2+i)
	}
}
