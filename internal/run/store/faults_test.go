package store_test

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/testkit"
)

// A faulty host asks before each thing that it does, reads too.
type faulty struct {
	store.Home
	fault func() error
}

func attempt[T any](fault func() error, do func(string) (T, error), path string) (none T, _ error) {
	if err := fault(); err != nil {
		return none, err
	}
	return do(path)
}

func (h faulty) Open(path string) (fs.File, error)     { return attempt(h.fault, h.Home.Open, path) }
func (h faulty) Stat(path string) (fs.FileInfo, error) { return attempt(h.fault, h.Home.Stat, path) }
func (h faulty) Create(path string) (files.Output, error) {
	return attempt(h.fault, h.Home.Create, path)
}
func (h faulty) Lock(path string) (io.Closer, error) { return attempt(h.fault, h.Home.Lock, path) }
func (h faulty) Folder(path string) files.Folder     { return faultyFolder{h.Home.Folder(path), h.fault} }

type faultyFolder struct {
	files.Folder
	fault func() error
}

func (f faultyFolder) Open(name string) (fs.File, error) {
	return attempt(f.fault, f.Folder.Open, name)
}

func (f faultyFolder) Remove(name string) error {
	if err := f.fault(); err != nil {
		return err
	}
	return f.Folder.Remove(name)
}

func (f faultyFolder) WriteFile(name string, data []byte) error {
	if err := f.fault(); err != nil {
		return err
	}
	return f.Folder.WriteFile(name, data)
}

// Each operation fails in turn: once, and for good, which leaves what a kill there would.
func TestNoFaultLosesASave(t *testing.T) {
	d := newDesk(t, "slots", nil)
	d.play("1", "2")
	template := d.Root
	playing := func(pressed ...string) func(files.System) error {
		return func(host files.System) error {
			w := d.open(func(o *session.Options) { o.Files = host })
			w.press(pressed...)
			if err := w.Close(); err != nil || len(*w.said) == 0 {
				return err
			}
			return errors.New((*w.said)[0])
		}
	}
	managing := func(do func(store.Game) (string, error)) func(files.System) error {
		return func(host files.System) error {
			g, err := store.Open(host, nil).Of(d.program)
			if err == nil {
				_, err = do(g)
			}
			return err
		}
	}
	for name, tt := range map[string]struct {
		do   func(files.System) error
		want string
	}{
		"saving":     {playing("3"), loaded(3)},
		"deleting":   {playing("d", "esc"), "FAILED"},
		"restoring":  {managing(func(g store.Game) (string, error) { return g.Restore("") }), loaded(1)},
		"forgetting": {managing(store.Game.Forget), "FAILED"},
	} {
		try := func(fails func(step int) bool) (steps int) {
			d.Home = store.NewHome(t)
			must(t, os.CopyFS(d.Root, os.DirFS(template)))
			failed := 0
			err := tt.do(faulty{d.Home, func() error {
				if steps++; fails(steps) {
					failed = cmp.Or(failed, steps)
					return errors.New("input/output error")
				}
				return nil
			}})
			got := d.play("l")
			kept := got == loaded(2) || slices.Contains(d.game().Earlier(t), save(2)) || d.Exists(filepath.Join(d.Root, "forgotten.zip"))
			if !kept || got != tt.want && (err == nil || got != loaded(2)) {
				t.Errorf("%s, failing from step %d: %v; the next run gets %q; the old save is kept: %v", name, failed, err, got, kept)
			}
			return steps
		}
		steps := try(func(int) bool { return false })
		for n := 1; n <= steps; n++ {
			if testkit.Long() || n%4 == 0 {
				try(func(step int) bool { return step == n })
				try(func(step int) bool { return step >= n })
			}
		}
	}
}

func TestAnAlertGoesWhenARetryWorks(t *testing.T) {
	d := newDesk(t, "slots", nil)
	var full error
	var told []string
	w := d.open(func(o *session.Options) {
		o.Files = faulty{d.Home, func() error { return full }}
		o.Alert = func(error) { told = append(told, "failed") }
		o.Mended = func() { told = append(told, "mended") }
	})
	w.press("1")
	for range 2 {
		full = errors.New("no space left on device")
		w.press("2")
		full = nil
		w.press("3")
	}
	if want := []string{"failed", "mended", "failed", "mended"}; !slices.Equal(told, want) {
		t.Errorf("the player was told %q, want %q", told, want)
	}
	must(t, w.Close())
	expect(t, d.play("l"), loaded(3))
}
