package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
)

// A bench is a drive on a save folder, with no machine.
type bench struct {
	*drive.Drive
	disk *disk
}

func newBench(t *testing.T, shipped, saves string) bench {
	d := Open(NewHome(t), nil).openDisk(run.Program{SaveDir: saves}, nil)
	return bench{drive.New(drive.Folders{Shipped: atomicfile.Folder(shipped), Saves: d}), d}
}

func (b bench) at(now time.Duration, s stage) { b.disk.follow(b.Drive, now, s) }

func (b bench) begin(path, text string) drive.File {
	f, _ := b.Create(path, drive.Stamp{})
	b.Write(f, []byte(text), 0, drive.Stamp{})
	return f
}

func (b bench) write(path, text string) error {
	f, err := b.Create(path, drive.Stamp{})
	if err != nil {
		return err
	}
	defer b.Close(f)
	b.Write(f, []byte(text), 0, drive.Stamp{})
	return b.Save(f)
}

func (b bench) patch(path, text string, offset int64) {
	f, _ := b.Open(path, true)
	b.Write(f, []byte(text), offset, drive.Stamp{})
}

func (b bench) read(path string) string {
	f, err := b.Open(path, false)
	if err != nil {
		return err.Error()
	}
	defer b.Close(f)
	data, _ := b.Read(f, 1<<20, 0)
	return string(data)
}

// describe lists all that a program could find below a directory.
func (b bench) describe(dir string) (all string) {
	const wanted = drive.Directory | drive.Hidden
	search, _ := b.NewSearch(dir + `\*.*`)
	for e, ok := b.Next(search, drive.Name{}, wanted); ok; e, ok = b.Next(search, e.Name, wanted) {
		path := dir + `\` + e.Name.String()
		all += fmt.Sprintln(path, e.Attributes, b.read(path)) + b.describe(path)
	}
	return all
}

// Whatever a program does, with pauses and rewinds, the next run finds the disk as this one left it.
func TestAnyRunLeavesTheDiskThatItSees(t *testing.T) {
	shipped := Tree{"a": "A", "d/a": "DA", "d/e/b": "DEB"}.WriteTo(t, t.TempDir())
	seeds := 6
	if testkit.Long() {
		seeds = 60
	}
	for seed := range uint64(seeds) {
		r, saves := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		place := func() string { return []string{"a", "b", "d", "d/a", "d/e", "d/e/b", "b/a"}[r.IntN(7)] }
		var log []string
		for range 3 {
			b, now := newBench(t, shipped, saves), time.Duration(0)
			earlier := b.Clone()
			for step := range 14 {
				op, from, to := r.IntN(10), place(), place()
				log = append(log, fmt.Sprint(op, " ", from, " ", to))
				switch op { // many of these are refused
				case 0, 1:
					_ = b.write(from, strings.Repeat(fmt.Sprint(step), r.IntN(3)))
				case 2, 3, 4:
					_, _ = b.Remove(from), b.RemoveDirectory(from)
				case 5:
					_, _ = b.Rename(from, to)
				case 6:
					_ = b.MakeDirectory(from, drive.Stamp{})
				case 7:
					earlier = b.Clone()
				case 8:
					b.Drive = earlier.Clone()
					b.GoLive()
					b.disk.forgetProgress(b.Drive)
					b.at(now, stopped)
				case 9:
					now += grace
				}
				b.at(now, running)
			}
			b.at(now, exited)
			log = append(log, "exit")
			if was, is := b.describe(""), newBench(t, shipped, saves).describe(""); was != is || b.disk.failure() != nil {
				t.Fatalf("seed %d, %q: %v; it was\n%s\nand is\n%s", seed, log, b.disk.failure(), was, is)
			}
		}
	}
}

func TestWhatARunLeaves(t *testing.T) {
	const later = time.Minute
	for name, tt := range map[string]struct {
		run  func(bench)
		end  stage // running is a kill
		want Tree
	}{
		"stopped while rewriting":  {func(b bench) { b.begin("a", "part") }, stopped, Tree{"a": "old", "a.unfinished": "part"}},
		"killed while rewriting":   {func(b bench) { b.begin("a", "part"); b.at(0, running) }, running, Tree{"a": "old", "a.unfinished": "part"}},
		"exited while rewriting":   {func(b bench) { b.begin("a", "part"); b.at(0, running); b.at(later, running) }, exited, Tree{"a": "part"}},
		"stopped in a replacement": {func(b bench) { _ = b.Remove("a"); b.begin("b", "part") }, stopped, Tree{"a": "old", "B": "part"}},
		"deleted with a log open":  {func(b bench) { b.begin("b", "log"); b.at(0, running); _ = b.Remove("a") }, stopped, Tree{"B": "log"}},
		"emptied":                  {func(b bench) { _ = b.write("a", "") }, stopped, Tree{"a": ""}},
		"emptied and reopened":     {func(b bench) { _ = b.write("a", ""); _, _ = b.Open("a", true) }, stopped, Tree{"a": "old"}},
		"deleted, and a crash":     {func(b bench) { _ = b.Remove("a") }, crashed, Tree{"a": "old"}},
		"deleted long before it":   {func(b bench) { _ = b.Remove("a"); b.at(0, running) }, crashed, Tree{}},
		"deleted and made again":   {func(b bench) { _ = b.Remove("a"); _ = b.write("A", "new") }, stopped, Tree{"a": "new"}},
		"stopped in overwriting":   {func(b bench) { b.patch("a", "n", 0) }, stopped, Tree{"a": "old", "a.unfinished": "nld"}},
		"killed long after that":   {func(b bench) { b.patch("a", "n", 0); b.at(0, running) }, running, Tree{"a": "nld"}},
		"stopped while adding":     {func(b bench) { b.patch("a", "er", 3) }, stopped, Tree{"a": "older"}},
		"a scratch file":           {func(b bench) { _ = b.write("t", "x"); _ = b.Remove("t"); b.at(0, running) }, running, Tree{"a": "old"}},
		"renamed":                  {func(b bench) { _, _ = b.Rename("a", "b") }, exited, Tree{"B": "old"}},
		"a directory in its place": {func(b bench) {
			_, _, _ = b.Remove("a"), b.MakeDirectory("a", drive.Stamp{}), b.write("a/b", "new")
		}, exited, Tree{"a/B": "new"}},
		"a file in a directory's": {func(b bench) {
			_, _ = b.MakeDirectory("d", drive.Stamp{}), b.write("d/b", "x")
			_, _, _ = b.Remove("d/b"), b.RemoveDirectory("d"), b.write("d", "new")
		}, exited, Tree{"a": "old", "D": "new"}},
		"the drive filled up": {func(b bench) {
			f := b.begin("a", "part")
			b.Write(f, []byte("more"), drive.Capacity, drive.Stamp{})
			_ = b.Save(f)
		}, exited, Tree{"a": "old", "a.unfinished": "part"}},
	} {
		t.Run(name, func(t *testing.T) {
			saves := Tree{"a": "old"}.WriteTo(t, t.TempDir())
			b := newBench(t, t.TempDir(), saves)
			tt.run(b)
			b.at(later, tt.end)
			Must(t, b.disk.failure())
			tt.want.Check(t, saves)
			if kept := b.disk.store.InFolder(saves).Earlier(t); tt.want["a"] != "old" && !slices.Contains(kept, "old") {
				t.Errorf("the old file is not among the versions %q", kept)
			}
		})
	}
}

func TestTheNextRunSeesTheSameDisk(t *testing.T) {
	before := Tree{"Sub/High.sco": "shipped", "keep": "kept", "Deep/Er/drop": "x", "savegame1.dat": "1", "savegame2.dat": "2", "move": "me"}
	shipped, saves := before.WriteTo(t, t.TempDir()), Tree{"gone": "x", "from": "moved"}.WriteTo(t, t.TempDir())
	b := newBench(t, shipped, saves)
	_, err := b.Rename("from", "to")
	_, err2 := b.Rename("move", "sub/moved")
	Must(t, errors.Join(err, err2, b.write("new.txt", "new"), b.Remove("gone"), b.Remove("deep/er/drop"), b.RemoveDirectory("deep/er"),
		b.Remove("savegame2.dat"), b.write("savegame2.dat", "two"), b.write("savegame15.dat", "15"), b.SetAttributes("new.txt", drive.Archive|drive.Hidden)))
	b.patch(`SUB\HIGH.SCO`, "S", 0)
	b.at(0, exited)
	Must(t, b.disk.failure())
	before.Check(t, shipped)
	Tree{"Sub/High.sco": "Shipped", "Sub/MOVED": "me", "NEW.TXT": "new", "TO": "moved", "savegame2.dat": "two", "SAVEGAME15.DAT": "15"}.Check(t, saves)

	next := newBench(t, shipped, saves)
	if was, is := b.describe(""), next.describe(""); was != is {
		t.Errorf("it was\n%s\nand is\n%s", was, is)
	}
	// A deleted original can be made and deleted again.
	Must(t, errors.Join(next.write("move", "again"), next.Remove("move")))
	next.at(0, exited)
	if got := newBench(t, shipped, saves).read("move"); got != "DOS error 2" {
		t.Errorf("the original is back: %q", got)
	}
}

func TestReadOnlyFiles(t *testing.T) {
	shipped, saves := Tree{"cd": "old"}.WriteTo(t, t.TempDir()), Tree{"kept": "old"}.WriteTo(t, t.TempDir())
	Must(t, errors.Join(os.Chmod(filepath.Join(shipped, "cd"), 0o444), os.Chmod(filepath.Join(saves, "kept"), 0o444)))
	b := newBench(t, shipped, saves)
	_, renamed := b.Rename("kept", "other")
	for i, err := range []error{renamed, b.SetAttributes("kept", 0), b.Remove("kept"), b.write("kept", "new")} {
		if !errors.Is(err, drive.ErrDenied) {
			t.Errorf("change %d gave %v", i, err)
		}
	}
	Must(t, b.write("cd", "new"))
	b.at(0, exited)
	Tree{"kept": "old", "cd": "new"}.Check(t, saves)
}

func TestOnlyTheLiveCopySaves(t *testing.T) {
	saves := Tree{"a": "old a", "b": "old b"}.WriteTo(t, t.TempDir())
	live := newBench(t, t.TempDir(), saves)
	copied := bench{live.Clone(), live.disk}
	Must(t, errors.Join(live.write("a", "new a"), live.Remove("b"), copied.write("c", "c")))
	live.at(0, exited)
	Tree{"a": "new a"}.Check(t, saves)
	if got := copied.read("a") + copied.read("b") + live.read("c"); got != "old a"+"old b"+"DOS error 2" {
		t.Errorf("got %q", got)
	}
	copied.GoLive()
	Must(t, live.write("e", "e"))
	copied.at(0, stopped)
	Tree{"a": "old a", "b": "old b", "C": "c"}.Check(t, saves)
}

func TestConstantSavingKeepsWhatTheRunFound(t *testing.T) {
	saves := Tree{"a": "found"}.WriteTo(t, t.TempDir())
	b := newBench(t, t.TempDir(), saves)
	for i := range 12 {
		Must(t, b.write("a", fmt.Sprint(i)))
	}
	if got := strings.Join(b.disk.store.InFolder(saves).Earlier(t), " "); got != "found 3 4 5 6 7 8 9 10" {
		t.Errorf("the versions are %s", got)
	}
}

func TestVersionsAreBoundedInAll(t *testing.T) {
	many := Tree{}
	for i := range mostVersions + 5 {
		why := own
		if i == 0 {
			why = found
		}
		many[Version{Number: i + 1, Name: fmt.Sprint(i), why: why}.file()] = string(why)
	}
	g := Open(NewHome(t), nil).InFolder(many.WriteTo(t, t.TempDir()))
	keep := func() []Version {
		_, err := g.keep("a", state{data: []byte("a")}, own)
		Must(t, err)
		all, _ := g.versions()
		return all
	}
	all := keep()
	if len(all) != mostVersions || all[0].why != found {
		t.Fatalf("%d are kept, from %v", len(all), all[0])
	}
	Must(t, os.Truncate(g.place(all[200].file()).Path, mostBytes))
	if all = keep(); slices.ContainsFunc(all, func(v Version) bool { return v.Size == mostBytes }) || all[0].why != found {
		t.Error("the wrong one gave way to the limit on size")
	}
}

func TestNoChangeFollowsALinkOutOfTheFolder(t *testing.T) {
	top := Tree{"secret": "secret", "saves/old": "old"}.WriteTo(t, t.TempDir())
	saves := filepath.Join(top, "saves")
	Must(t, errors.Join(os.Symlink("../secret", filepath.Join(saves, "LINK")), os.Symlink("..", filepath.Join(saves, "UP"))))
	b := newBench(t, t.TempDir(), saves)
	_ = b.MakeDirectory("up", drive.Stamp{})
	for _, path := range []string{"link", "up/secret"} {
		_, _ = b.write(path, "changed"), b.Remove(path)
	}
	b.at(0, exited)
	Tree{"secret": "secret", "saves/old": "old"}.Check(t, top)
}
