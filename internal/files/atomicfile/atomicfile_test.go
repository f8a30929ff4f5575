//go:build linux

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/files"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, path, text string) *File {
	t.Helper()
	f, err := Create(path)
	must(t, err)
	_, err = f.Write([]byte(text))
	must(t, err)
	return f
}

// holds checks a file's contents, and how many files its folder has.
func holds(t *testing.T, path, want string, count int) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
	if all, _ := os.ReadDir(filepath.Dir(path)); len(all) != count {
		t.Errorf("the folder has %v, want %d files", all, count)
	}
}

func TestOldContentsStayUntilCommit(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 255))
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	f := begin(t, path, "lost")
	holds(t, path, "old", 2)
	f.Abort()
	holds(t, path, "old", 1)

	f = begin(t, path, "?ew")
	must(t, f.Patch(0, []byte("n")))
	must(t, f.Commit())
	f.Abort()
	holds(t, path, "new", 1)
	if info, _ := os.Stat(path); info.Mode() != 0o600 {
		t.Errorf("mode %v, want the old file's", info.Mode())
	}
}

func TestPublishedFileGrowsInPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	f := begin(t, path, "one ")
	must(t, f.Publish())
	_, err := f.Write([]byte("two"))
	must(t, err)
	f.Abort()
	holds(t, path, "one two", 1)
}

func TestLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/down", 0o777))
	must(t, os.Symlink("deep/down", "short"))
	must(t, os.Symlink("../real", "deep/down/link"))
	for _, text := range []string{"dangling", "existing"} {
		if !Same("short/link", "deep/real") || Same("short/link", "real") {
			t.Errorf("Same does not follow a %s link", text)
		}
		must(t, files.Write(OS, "short/link", []byte(text)))
		holds(t, "deep/real", text, 2)
	}
}

func TestBadPathsFailEarly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("locked", nil, 0o444))
	must(t, os.Symlink("loop", "loop"))
	must(t, syscall.Mkfifo("pipe", 0o666))
	defer func(old time.Duration) { readerWait = old }(readerWait)
	readerWait = 0
	cases := map[string]string{
		"": "name is empty", ".": "is a folder", "new/": "is a folder", "no/such": "folder does not exist",
		"locked/x": "folder does not exist", "loop": "too many levels", "pipe": "nothing reads this pipe",
		"locked": "read-only",
	}
	for path, want := range cases {
		if _, err := Create(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Create(%q): %v; want %s", path, err, want)
		}
	}
}

func TestFullDiskKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	f := begin(t, path, "the start")
	must(t, f.file.Close())
	var err error
	f.file, err = os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	_, _ = f.Write([]byte("the rest"))
	if err := f.Commit(); !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path+`": no space left`) {
		t.Errorf("Commit: %v", err)
	}
	holds(t, path, "old", 1)
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o666))
	heard := make(chan string)
	go func() {
		data, _ := os.ReadFile(path)
		heard <- string(data)
	}()
	text := strings.Repeat("more than a pipe holds", 10000)
	f := begin(t, path, text)
	must(t, f.Patch(0, []byte("gone")))
	must(t, f.Commit())
	if got := <-heard; got != text {
		t.Errorf("the reader got %d bytes of %d", len(got), len(text))
	}
}

func TestRedirectedStandardOutputIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	out, err := os.Create(path)
	must(t, err)
	defer func(old *os.File) { os.Stdout = old }(os.Stdout)
	os.Stdout = out
	must(t, files.Write(OS, fmt.Sprint("/dev/fd/", out.Fd()), []byte("file, ")))
	_, err = io.WriteString(out, "then more")
	must(t, errors.Join(err, out.Close()))
	holds(t, path, "file, then more", 1)
}

func TestARelativeConfigHomeIsIgnored(t *testing.T) {
	t.Setenv("HOME", "/home/a")
	for xdg, want := range map[string]string{"here": "/home/a/.config/retro/x", "/there": "/there/retro/x"} {
		t.Setenv("XDG_CONFIG_HOME", xdg)
		if got, err := OS.UserFile("x"); got != want || err != nil {
			t.Errorf("with %q: %q, %v", xdg, got, err)
		}
	}
}
