package drive_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/dos/drive"
)

func names(d *drive.Drive) (all []string) {
	search, _ := d.NewSearch("*.*")
	for e, ok := d.Next(search, drive.Name{}, drive.Directory); ok; e, ok = d.Next(search, e.Name, drive.Directory) {
		all = append(all, e.Name.String())
	}
	return all
}

// owners says which content each short name has.
func owners(d *drive.Drive) files {
	found := files{}
	for _, name := range names(d) {
		found[read(d, name)] = name
	}
	return found
}

func TestEachLongNameHasItsOwnShortOne(t *testing.T) {
	content := files{}
	for _, name := range []string{"savegame1.dat", "savegame2.dat", "SaveGame3.data", "save.game.dat", "a+b", "日本.txt"} {
		content[name] = name
	}
	shipped, saves := folder(t, content), t.TempDir()
	d := mount(t, shipped, saves)
	first := owners(d)
	if len(first) != len(content) || first["savegame1.dat"] != "SAVEGAME.DAT" {
		t.Fatalf("the names are %q", first)
	}
	if got := read(d, "SAVEGAME2.DAT") + read(d, "savegame4.dat"); got != "savegame2.dat"+"DOS error 2" {
		t.Errorf("by their long names: %q", got)
	}
	must(t, errors.Join(d.Remove("savegame2.dat"), write(d, "savegame2.dat", "savegame2.dat"), write(d, "savegame15.dat", "new")))
	d.End(true)
	checkFolder(t, saves, files{"savegame2.dat": "savegame2.dat", "SAVEGAME15.DAT": "new"})
	first["new"] = owners(d)["new"]
	if next := owners(mount(t, shipped, saves)); fmt.Sprint(next) != fmt.Sprint(first) {
		t.Errorf("the next run has %q, not %q", next, first)
	}
	if got := names(drive.New(drive.Release1{Host: folders(shipped, "")}, nil)); !slices.Equal(got, []string{"SAVEGAME.DAT"}) {
		t.Errorf("the first release's machine has %q", got)
	}
}

// crowd is a host whose shipped folder lists many empty files.
type crowd struct {
	drive.Folders
	size int
}

func (c crowd) List(layer drive.Layer, _ string) (list []drive.HostEntry, _ error) {
	for i := range c.size * int(drive.Saved-layer) {
		list = append(list, drive.HostEntry{Name: fmt.Sprint("F", i)})
	}
	return list, nil
}

func TestAFolderOfManyFiles(t *testing.T) {
	d := drive.New(crowd{size: 66000}, func(err error) { t.Error(err) })
	_, err := d.Stat("f65999")
	must(t, err)
}

func TestReadOnlyFiles(t *testing.T) {
	shipped, saves := folder(t, files{"cd": "old"}), folder(t, files{"kept": "old"})
	must(t, errors.Join(os.Chmod(filepath.Join(shipped, "cd"), 0o444), os.Chmod(filepath.Join(saves, "kept"), 0o444)))
	d := mount(t, shipped, saves)
	_, renamed := d.Rename("kept", "other")
	for i, err := range []error{renamed, d.SetAttributes("kept", 0), d.Remove("kept"), write(d, "kept", "new")} {
		if !errors.Is(err, drive.ErrDenied) {
			t.Errorf("change %d gave %v", i, err)
		}
	}
	must(t, write(d, "cd", "new"))
	d.End(true)
	checkFolder(t, saves, files{"kept": "old", "cd": "new"})
}

func TestWhatARunLeaves(t *testing.T) {
	begin := func(d *drive.Drive, path string) drive.File {
		f, _ := d.Create(path, drive.Stamp{})
		d.Write(f, []byte("part"), 0, drive.Stamp{})
		return f
	}
	for name, tt := range map[string]struct {
		run    func(*drive.Drive)
		exited bool
		want   files
	}{
		"stopped while rewriting":  {func(d *drive.Drive) { begin(d, "a") }, false, files{"a": "old", "a.unfinished": "part"}},
		"exited while rewriting":   {func(d *drive.Drive) { begin(d, "a") }, true, files{"a": "part"}},
		"stopped in a replacement": {func(d *drive.Drive) { _ = d.Remove("a"); begin(d, "b") }, false, files{"a": "old", "B": "part"}},
		"emptied":                  {func(d *drive.Drive) { _ = write(d, "a", "") }, false, files{"a": ""}},
		"deleted and made again":   {func(d *drive.Drive) { _ = d.Remove("a"); _ = write(d, "A", "new") }, false, files{"a": "new"}},
		"a directory in its place": {func(d *drive.Drive) {
			_, _, _ = d.Remove("a"), d.MakeDirectory("a", drive.Stamp{}), write(d, "a/b", "new")
		}, true, files{"a/B": "new"}},
		"the drive filled up": {func(d *drive.Drive) {
			f := begin(d, "a")
			d.Write(f, []byte("more"), drive.Capacity, drive.Stamp{})
			_ = d.Save(f)
		}, true, files{"a": "old", "a.unfinished": "part"}},
	} {
		t.Run(name, func(t *testing.T) {
			saves := folder(t, files{"a": "old"})
			d := mount(t, "", saves)
			tt.run(d)
			d.End(tt.exited)
			checkFolder(t, saves, tt.want)
		})
	}
}

// counter is a host that only counts the files that it holds.
type counter struct {
	drive.Folders
	files *int
}

func (c counter) Save(string, []byte) error { *c.files++; return nil }
func (c counter) Remove(string) error       { *c.files--; return nil }

func TestScratchFilesDoNotPileUp(t *testing.T) {
	host := counter{files: new(int)}
	d := drive.New(host, nil)
	for i := range drive.MaxCreated + 50 {
		must(t, errors.Join(write(d, fmt.Sprint(i), "x"), d.Remove(fmt.Sprint(i))))
	}
	if *host.files > drive.MaxCreated {
		t.Errorf("the host has %d files", *host.files)
	}
}

func TestAFileThatCannotBeReadIsAnError(t *testing.T) {
	shipped := fstest.MapFS{"a": {Data: []byte("all of it")}}
	d := drive.New(drive.Folders{Shipped: shipped}, nil)
	names(d)
	if shipped["a"].Data = []byte("all"); read(d, "a") != "DOS error 5" {
		t.Errorf("got %q", read(d, "a"))
	}
}

func TestOnlyTheLiveCopySaves(t *testing.T) {
	saves := folder(t, files{"a": "old a", "b": "old b"})
	original := mount(t, "", saves)
	copied, idle := original.Clone(), original.Clone()
	must(t, errors.Join(write(original, "a", "new a"), original.Remove("b"), write(copied, "c", "c"), write(idle, "d", "d")))
	original.End(true)
	idle.End(true)
	checkFolder(t, saves, files{"a": "new a"})
	if got := read(copied, "a") + read(copied, "b") + read(original, "c"); got != "old a"+"old b"+"DOS error 2" {
		t.Errorf("got %q", got)
	}
	copied.GoLive()
	must(t, write(original, "e", "e"))
	checkFolder(t, saves, files{"a": "new a", "C": "c"})
}

// Each copy is held against a plain slice.
func TestCopiesGoTheirOwnWays(t *testing.T) {
	type pair struct {
		*drive.Drive
		want []byte
	}
	r, start := rand.New(rand.NewPCG(1, 2)), []byte(strings.Repeat("shipped", 9000))
	all := []*pair{{drive.New(drive.Folders{Shipped: fstest.MapFS{"a": {Data: start}}}, nil), slices.Clone(start)}}
	f, err := all[0].Open("a", true)
	must(t, err)
	for step := range 600 {
		p, at := all[r.IntN(len(all))], r.IntN(70000)
		switch r.IntN(12) {
		case 0:
			all = append(all, &pair{p.Clone(), slices.Clone(p.want)})
		case 1:
			p.Resize(f, int64(at), drive.Stamp{})
			p.want = append(p.want, make([]byte, at)...)[:at]
		case 2:
			_, _ = p.Rename(fmt.Sprintf("%c", 'a'+r.IntN(2)), fmt.Sprintf("%c", 'a'+r.IntN(2)))
		case 3:
			_ = p.Remove("b")
		default:
			data := slices.Repeat([]byte{byte(step)}, 1+r.IntN(20000))
			p.Write(f, data, int64(at), drive.Stamp{})
			p.want = append(p.want, make([]byte, max(0, at+len(data)-len(p.want)))...)
			copy(p.want[at:], data)
		}
	}
	for i, p := range all {
		if got, _ := p.Read(f, 1<<20, 0); !slices.Equal(got, p.want) {
			t.Errorf("copy %d differs", i)
		}
	}
}

// BenchmarkClone includes the first write after each copy, which pays for it.
func BenchmarkClone(b *testing.B) {
	d := drive.New(crowd{size: 10000}, nil)
	for i := range drive.MaxCreated - 1 {
		_ = write(d, fmt.Sprint(i), "x")
	}
	f, _ := d.Create("big", drive.Stamp{})
	d.Write(f, make([]byte, 30<<20), 0, drive.Stamp{})
	for b.Loop() {
		d.Clone()
		d.Write(f, []byte("x"), 0, drive.Stamp{})
	}
}
