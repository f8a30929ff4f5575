package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
)

// The ways in which DOS programs replace SAVE.DAT. None looks for errors.
const (
	writeAndClose = "xor cx,cx; mov bx,ax; io 4000h,99,100h; dos 3E00h;"
	rewrite       = "path 3C00h,'save.dat';" + writeAndClose
	writeDraft    = "path 3C00h,'save.tmp';" + writeAndClose
	deleteOld     = "path 4100h,'save.dat';"
	renameDraft   = "text di,'save.dat'; path 5600h,'save.tmp';"
)

var savers = map[string]string{
	"rewriting":                rewrite,
	"deleting first":           deleteOld + rewrite,
	"renaming a draft":         writeDraft + deleteOld + renameDraft,
	"keeping a backup":         "text di,'save.bak'; path 5600h,'save.dat';" + rewrite,
	"emptying, then reopening": "path 3C00h,'save.dat'; mov bx,ax; dos 3E00h; path 3D01h,'save.dat';" + writeAndClose,
	"committing":               "path 3C00h,'save.dat'; mov bx,ax; io 4000h,99,100h; dos 6800h",
	"exiting with it open":     "path 3C00h,'save.dat'; mov bx,ax; io 4000h,99,100h",
	"by control block":         "text si,'save.dat'; mov di,5Ch; dos 2900h; mov dx,5Ch; dos 1600h; mov byte [7Ch],0; dos 1500h; dos 1000h",
	"in a child":               "jmp go; p: dw 0,80h,0,5Ch,0,6Ch,0; go: mov [p+4],cs; shrink; mov bx,p; path 4B00h,'child.com'",
}

func retro(line string) func() error {
	return func() error {
		if status := Main(strings.Fields(line)); status != 0 {
			return fmt.Errorf("retro %s: status %d", line, status)
		}
		return nil
	}
}

// TestNoFaultLosesAFile fails each write, sync, close and rename in turn, once and for good.
func TestNoFaultLosesAFile(t *testing.T) {
	assemble := func(source string) []byte { return dostest.Assemble(t, `%include "show.inc";`+source+"; dos 4C00h") }
	t.Chdir("../dos") // for the include
	child, programs := assemble(savers["exiting with it open"]), map[string][]byte{}
	for name, source := range testkit.Named(savers, "rewriting", "renaming a draft") {
		programs[name] = assemble(source)
	}
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	defer func(out, err *os.File) { os.Stdout, os.Stderr = out, err }(os.Stdout, os.Stderr)
	os.Stdout, os.Stderr = null, null
	defer func() { _ = null.Close() }()
	if err := errors.Join(err, os.WriteFile("child.com", child, 0o666),
		os.WriteFile("a.pit", []byte("case a\nwrite 43 14\nwrite 40 04\nclock 9\n"), 0o666)); err != nil {
		t.Fatal(err)
	}

	for name, program := range programs {
		t.Run("a DOS save, "+name, func(t *testing.T) {
			if err := os.WriteFile("a.com", program, 0o666); err != nil {
				t.Fatal(err)
			}
			failEachStep(t, "out/SAVE.DAT", "old", retro("run a.com --headless --save-dir out"))
		})
	}
	const play, compare = "run timer30 --headless --for 100ms ", "compare --headless --machine xt --pacing tick --for 300ms "
	for path, line := range testkit.Named(map[string]string{
		"a.png": play + "--screenshot", "a.gif": play + "--gif", "a.wav": play + "--wav", "a.rec": play + "--record",
		"a.csv": compare + "--csv", "a.html": compare + "--report", "a.svg": "pit a.pit --svg", "a.vcd": "pit a.pit --vcd",
	}, "a.wav", "a.rec", "a.csv") {
		t.Run(path, func(t *testing.T) { failEachStep(t, "out/"+path, "old", retro(line+" out/"+path)) })
	}
	t.Run("config", func(t *testing.T) { failEachStep(t, "out/a.toml", "", retro("config init out/a.toml")) })
	t.Run("scores", func(t *testing.T) {
		path, _ := atomicfile.OS.UserFile("scores.json")
		failEachStep(t, path, `{"version": 1}`, func() error {
			return store.Open(atomicfile.OS, nil).AddScores("game", guest.Score{Points: 1})
		})
	})
}

// failEachStep also looks at the file before every step, which is what a kill there would leave.
// With no old contents there is no old file.
func failEachStep(t *testing.T, path, old string, write func() error) {
	defer func(f func(string, string) error) { atomicfile.Fault = f }(atomicfile.Fault)
	var seen [][]byte
	look := func() []byte {
		data, err := os.ReadFile(path)
		if (err != nil) != (len(data) == 0) {
			data = []byte("empty")
		}
		seen = append(seen, data)
		return data
	}
	try := func(fails func(step int) bool) (steps int, err error) {
		err = cmp.Or(os.RemoveAll(filepath.Dir(path)), os.MkdirAll(filepath.Dir(path), 0o777))
		if old != "" {
			err = cmp.Or(err, os.WriteFile(path, []byte(old), 0o666))
		}
		if err != nil {
			t.Fatal(err)
		}
		atomicfile.Fault = func(string, string) error {
			look()
			if steps++; fails(steps) {
				return syscall.ENOSPC
			}
			return nil
		}
		err = write()
		return steps, err
	}

	steps, err := try(func(int) bool { return false })
	fresh := look()
	if err != nil || steps < 4 || string(fresh) == old || len(fresh) < 20 {
		t.Fatalf("with no fault: %v, after %d steps, leaving %.40q", err, steps, fresh)
	}
	stride := 1
	if !testkit.Long() && steps > 10 { // it shares no factor with the four steps of one file
		stride = 5
	}
	for n := 1; n <= steps; n += stride {
		for _, fails := range []func(int) bool{func(step int) bool { return step == n }, func(step int) bool { return step >= n }} {
			_, err := try(fails)
			// A DOS save is tried again, and is no failure if that works.
			mended := bytes.Equal(look(), fresh) && filepath.Ext(path) == ".DAT" && !fails(n+1)
			if err == nil && !mended {
				t.Errorf("the failure of step %d is not reported", n)
			}
			for _, data := range seen {
				// A recording takes its place at the start, and plays up to any line.
				grows := filepath.Ext(path) == ".rec" && bytes.HasPrefix(fresh, data) && bytes.HasSuffix(data, []byte("\n"))
				if string(data) != old && !bytes.Equal(data, fresh) && !grows {
					t.Fatalf("failing step %d of %d leaves %.40q", n, steps, data)
				}
			}
			seen = nil
		}
	}
}
