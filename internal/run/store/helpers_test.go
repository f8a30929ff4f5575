package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
)

// The tests outside the package use these too.

// A Home is the host's files, with retro's own in a folder.
type Home struct {
	files.System
	Root string
}

func NewHome(t testing.TB) Home { return Home{atomicfile.OS, t.TempDir()} }

func (h Home) UserFile(name string) (string, error) { return filepath.Join(h.Root, name), nil }

// A Tree is the text of each file.
type Tree map[string]string

func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (tree Tree) WriteTo(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range tree {
		Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// Check compares a folder with the tree, leaving out what is the store's own.
func (tree Tree) Check(t testing.TB, dir string) {
	t.Helper()
	got := Tree{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.Contains(name, ownDir) {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			got[name] = string(data)
		}
		return err
	}))
	if diff := cmp.Diff(tree, got); diff != "" {
		t.Error(diff)
	}
}

// Earlier returns the text of each version, the oldest first.
func (g Game) Earlier(t testing.TB) (texts []string) {
	t.Helper()
	versions, err := g.versions()
	Must(t, err)
	for _, v := range versions {
		data, err := fs.ReadFile(g.tree(), g.at(v.file()))
		Must(t, err)
		texts = append(texts, string(data))
	}
	return texts
}
