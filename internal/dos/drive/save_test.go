package drive_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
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
	d := mount(shipped, saves)
	first := owners(d)
	if len(first) != len(content) || first["savegame1.dat"] != "SAVEGAME.DAT" {
		t.Fatalf("the names are %q", first)
	}
	if got := read(d, "SAVEGAME2.DAT") + read(d, "savegame4.dat"); got != "savegame2.dat"+"DOS error 2" {
		t.Errorf("by their long names: %q", got)
	}
	must(t, errors.Join(d.Remove("savegame2.dat"), write(d, "savegame2.dat", "savegame2.dat"), write(d, "savegame15.dat", "new")))
	checkFolder(t, saves, files{"savegame2.dat": "savegame2.dat", "SAVEGAME15.DAT": "new"})
	first["new"] = owners(d)["new"]
	if next := owners(mount(shipped, saves)); fmt.Sprint(next) != fmt.Sprint(first) {
		t.Errorf("the next run has %q, not %q", next, first)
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
	d := drive.New(crowd{size: 66000})
	_, err := d.Stat("f65999")
	must(t, err)
}

func TestAFileThatCannotBeReadIsAnError(t *testing.T) {
	shipped := fstest.MapFS{"a": {Data: []byte("all of it")}}
	d := drive.New(drive.Folders{Shipped: shipped})
	names(d)
	if shipped["a"].Data = []byte("all"); read(d, "a") != "DOS error 5" {
		t.Errorf("got %q", read(d, "a"))
	}
}

// Each copy is held against a plain slice.
func TestCopiesGoTheirOwnWays(t *testing.T) {
	type pair struct {
		*drive.Drive
		want []byte
	}
	r, start := rand.New(rand.NewPCG(1, 2)), []byte(strings.Repeat("shipped", 9000))
	all := []*pair{{drive.New(drive.Folders{Shipped: fstest.MapFS{"a": {Data: start}}}), slices.Clone(start)}}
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
	d := drive.New(crowd{size: 10000})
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
