package drive_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/store"
)

type files = map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t *testing.T, content files) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range content {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func checkFolder(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.Contains(name, ".retro") {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			got[name] = string(data)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// mount returns a drive on two folders, either of which may be "".
func mount(shipped, saves string) *drive.Drive {
	return drive.New(folders(shipped, saves))
}

func folders(shipped, saves string) (f drive.Folders) {
	if shipped != "" {
		f.Shipped = atomicfile.Folder(shipped)
	}
	if saves != "" {
		f.Saves = store.Open(atomicfile.OS, nil).Begin(run.Program{Traits: run.Traits{X86: true}, SaveDir: saves}, store.Unused, false, nil).Saves
	}
	return f
}

// read returns a file's content, or the error's text.
func read(d *drive.Drive, path string) string {
	f, err := d.Open(path, false)
	if err != nil {
		return err.Error()
	}
	defer d.Close(f)
	data, _ := d.Read(f, 1<<20, 0)
	return string(data)
}

func write(d *drive.Drive, path, text string) error {
	f, err := d.Create(path, drive.Stamp{})
	if err != nil {
		return err
	}
	defer d.Close(f)
	d.Write(f, []byte(text), 0, drive.Stamp{})
	return d.Save(f)
}

func link(t *testing.T, to, from string) {
	t.Helper()
	if err := os.Symlink(to, from); err != nil {
		t.Skip("this system makes no links:", err)
	}
}

func TestNames(t *testing.T) {
	d := mount(folder(t, files{
		"Data/Map.Dat": "map", "highscores.text": "long", "levelone.a": "exact", "levelone2.a": "cut", "café": "accent", ".hidden": "x",
	}), "")
	for path, want := range map[string]string{
		`data\map.dat`: "map", `C:\DATA/MAP.DAT`: "map", `a:data\..\.\data\map.dat`: "map",
		"HIGHSCOR.TEX": "long", "highscores.text": "long", "LEVELONE.A": "exact", "CAF\x82.": "accent",
		".hidden": "DOS error 2", "data\\*.dat": "DOS error 2", `data\map.dat\x`: "DOS error 3",
	} {
		if got := read(d, path); got != want {
			t.Errorf("%q: got %q, want %q", path, got, want)
		}
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	before := files{"secret": "secret", "game/own": "own", "saves/old": "old"}
	top := folder(t, before)
	secret := filepath.Join(top, "secret")
	for _, dir := range []string{"game", "saves"} {
		link(t, "../secret", filepath.Join(top, dir, "relative"))
		link(t, secret, filepath.Join(top, dir, "absolute"))
		link(t, "..", filepath.Join(top, dir, "up"))
		link(t, "../unborn", filepath.Join(top, dir, "dangling"))
	}
	link(t, "own", filepath.Join(top, "game", "alias"))
	link(t, filepath.Join(top, "game", "own"), filepath.Join(top, "game", "full"))
	d := drive.New(folders(filepath.Join(top, "game"), filepath.Join(top, "saves")))
	if got := read(d, "alias") + read(d, "full"); got != "ownown" {
		t.Errorf("a link within the folder gave %q", got)
	}
	_ = d.MakeDirectory("up", drive.Stamp{})
	for _, path := range []string{
		`..\secret`, "../secret", `\..\secret`, `C:..\secret`, `D:\secret`, `...\secret`, `.. \secret`, `..\game\own`, secret,
		"relative", "absolute", "dangling", `up\secret`,
	} {
		if got := read(d, path); !strings.HasPrefix(got, "DOS error") {
			t.Errorf("%s gave %q", path, got)
		}
		// These may work in memory, or in the save folder, but nowhere else.
		_ = write(d, path, "changed")
		_ = d.Remove(path)
	}
	if d.ChangeDirectory("..") == nil {
		t.Error("the root has a parent")
	}
	must(t, os.RemoveAll(filepath.Join(top, "saves")))
	delete(before, "saves/old")
	checkFolder(t, top, before)
}

func TestChangesStayInMemory(t *testing.T) {
	before := files{"a": "1", "b": "2", "c": "3"}
	dir := folder(t, before)
	d := mount(dir, "")
	_, err := d.Rename("c", "d")
	must(t, errors.Join(err, write(d, "a", "new"), d.Remove("b"), d.MakeDirectory("e", drive.Stamp{}), write(d, `e\f`, "f")))
	if got := read(d, "a") + read(d, "b") + read(d, "d") + read(d, `e\f`); got != "new"+"DOS error 2"+"3"+"f" {
		t.Errorf("got %q", got)
	}
	checkFolder(t, dir, before)
}

func TestSavingInTheProgramsFolderKeepsNames(t *testing.T) {
	dir := folder(t, files{"high.sco": "old"})
	must(t, write(mount(dir, dir), "HIGH.SCO", "new"))
	checkFolder(t, dir, files{"high.sco": "new"})
}

func TestLimits(t *testing.T) {
	d := mount("", "")
	big, err := d.Create("big", drive.Stamp{})
	must(t, err)
	d.Resize(big, drive.Capacity+1, drive.Stamp{})
	if n := d.Write(big, []byte("abc"), drive.Capacity-1, drive.Stamp{}); n != 1 || d.Free() != 0 {
		t.Errorf("wrote %d bytes, leaving %d", n, d.Free())
	}
	if must(t, d.Remove("big")); d.Free() != 0 {
		t.Error("a deleted file's space came back while it was open")
	}
	if d.Close(big); d.Free() != drive.Capacity {
		t.Error("its space never came back")
	}
	for n := range drive.MaxCreated {
		must(t, write(d, fmt.Sprint(n), ""))
	}
	if err := write(d, "more", ""); !errors.Is(err, drive.ErrDenied) {
		t.Errorf("one file too many gave %v", err)
	}
}

func FuzzPaths(f *testing.F) {
	for _, seed := range []string{`..\secret`, "c:/sub/../a", `\\`, "*.*", "sub", "con", "a:", "\x00\xff"} {
		f.Add(seed, "b")
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		top := folder(t, files{"secret": "secret", "game/sub/a": "a", "saves/a": "a"})
		d := drive.New(folders(filepath.Join(top, "game"), filepath.Join(top, "saves")))
		_ = d.MakeDirectory(second, drive.Stamp{})
		_ = d.ChangeDirectory(second)
		if read(d, first) == "secret" {
			t.Error("it read outside its folder")
		}
		_ = write(d, first, "x")
		_, _ = d.Rename(first, second)
		_ = d.Remove(second)
		_ = d.RemoveDirectory(first)
		must(t, os.RemoveAll(filepath.Join(top, "saves")))
		checkFolder(t, top, files{"secret": "secret", "game/sub/a": "a"})
	})
}
