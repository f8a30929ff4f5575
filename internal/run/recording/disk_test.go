package recording

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/testkit"
)

// A flakyFolder fails every third change.
type flakyFolder struct {
	fstest.MapFS
	changes int
}

func (f *flakyFolder) List(dir string) ([]drive.HostEntry, error) { return drive.List(f, dir) }
func (f *flakyFolder) Save(name string, _ []byte) error           { return f.MakeDirectory(name) }
func (f *flakyFolder) MakeDirectory(string) error {
	if f.changes++; f.changes%3 == 0 {
		return errors.New("the disk is full")
	}
	return nil
}

// answers makes a random program's calls on a drive, and returns what it is told.
func answers(host drive.Host, seed uint64, names []string) (said []string, d *drive.Drive) {
	random := rand.New(rand.NewPCG(seed, 0))
	d = drive.New(host)
	say := func(values ...any) { said = append(said, fmt.Sprint(values...)) }
	for range 12 {
		switch name := names[random.IntN(len(names))]; random.IntN(7) {
		case 0:
			say(d.Stat(name))
		case 1:
			say(d.Remove(name), d.RemoveDirectory(name), d.MakeDirectory(name, drive.Stamp{}))
		case 2:
			f, err := d.Create(name, drive.Stamp{})
			if say(err); err == nil {
				say(d.Write(f, []byte("new"), 0, drive.Stamp{}), d.Save(f))
			}
		case 3:
			search, _ := d.NewSearch([]string{"*.DAT", "S*.*", `SUB\*.*`}[random.IntN(3)])
			var e drive.Entry
			for range random.IntN(5) {
				e, _ = d.Next(search, e.Name, drive.Directory)
				say(e)
			}
		default:
			say(read(d, name))
		}
	}
	return said, d
}

func read(d *drive.Drive, name string) string {
	f, err := d.Open(name, false)
	if err != nil {
		return err.Error()
	}
	data, err := d.Read(f, drive.Capacity, 0)
	return fmt.Sprintf("%x %v", sha256.Sum256(data), err)
}

func startRecording(t *testing.T) (*Writer, *atomicfile.File) {
	file, err := atomicfile.Create(filepath.Join(t.TempDir(), "a.rec"))
	must(t, err)
	t.Cleanup(file.Abort)
	w, err := NewWriter(file, Header{Program: Program{Name: "A.COM", DOS: true}, Settings: run.Defaults()})
	must(t, err)
	return w, file
}

func folderOf(names ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, name := range names {
		folder[name] = &fstest.MapFile{Data: []byte("the bytes of " + name), Mode: 0o666}
	}
	return folder
}

// recorded returns the recording of what use does with a host, and its text.
func recorded(t *testing.T, host drive.Host, use func(drive.Host)) (*Recording, string) {
	var text bytes.Buffer
	w, err := NewWriter(files.Stream("a.rec", &text), Header{Program: Program{Name: "A.COM", DOS: true}, Settings: run.Defaults()})
	must(t, err)
	use(w.Disk(host))
	r, err := Parse("a.rec", text.Bytes())
	must(t, err)
	return r, text.String()
}

func TestAReplayedDiskAnswersAsTheRealOneDid(t *testing.T) {
	own := []string{"level.dat", "LEVEL.DAT", "savegame1.dat", "savegame2.dat", "savegame10.dat", "sub/a.dat", "sub/a long name.dat", "same.dat"}
	since := []string{"new.dat", "SAVEGAME.DAT", "savegame0.dat", "sub/b.dat", "BIG.DAT"}
	names := slices.Concat(own, since, []string{"sub", "copy.dat", "kept.dat", "absent"})
	big := make([]byte, 2*dataInLine+7)
	_, _ = rand.NewChaCha8([32]byte{}).Read(big)
	for seed := range uint64(testkit.Rounds(400)) {
		shipped, saves := folderOf(append(own, "taxes.doc")...), &flakyFolder{MapFS: folderOf("Level.dat", "kept.dat", "same.dat", "sub/c.dat", "diary.txt")}
		saves.MapFS["copy.dat"], saves.MapFS["big.dat"] = shipped["savegame1.dat"], &fstest.MapFile{Data: big[:len(big)-int(seed%2)*7]}
		var want []string
		r, text := recorded(t, drive.Folders{Shipped: shipped, Saves: saves}, func(host drive.Host) { want, _ = answers(host, seed, names) })
		for _, leak := range []string{"taxes", "diary", base64Of(shipped["same.dat"]), base64Of(shipped["savegame1.dat"])} {
			if strings.Contains(text, leak) {
				t.Fatalf("seed %d: %q is in\n%.2000s", seed, leak, text)
			}
		}

		maps.Copy(shipped, folderOf(since...))
		p := r.Play()
		now := drive.Folders{Shipped: shipped}
		if seed%3 != 0 { // the player has saved since
			now.Saves = &flakyFolder{MapFS: folderOf("kept.dat", "savegame2.dat", "savegame3.dat", "absent", "sub/a.dat", "sub/d.dat")}
		}
		got, d := answers(p.Disk(now), seed, names)
		if diff := cmp.Diff(want, got); diff != "" || p.changed != "" {
			t.Fatal("seed ", seed, p.changed, diff)
		}
		p.TakeOver()
		if got := read(d, "taxes.doc"); got != fmt.Sprintf("%x <nil>", sha256.Sum256([]byte("the bytes of taxes.doc"))) {
			t.Fatalf("seed %d: after a take-over, a file that the recording lacks gives %s", seed, got)
		}
	}
}

func base64Of(f *fstest.MapFile) string { return base64.StdEncoding.EncodeToString(f.Data) }

func TestASearchRecordsOnlyWhatItShows(t *testing.T) {
	_, text := recorded(t, drive.Folders{Shipped: folderOf("a.sav", "b/x", "b.sav", "c.sav", "letter.doc")}, func(host drive.Host) {
		d := drive.New(host)
		search, _ := d.NewSearch("*.*")
		first, _ := d.Next(search, drive.Name{}, 0)
		d.Next(search, first.Name, 0)
	})
	_, notes, _ := strings.Cut(text, "\n")
	if got := regexp.MustCompile(`"name":"[^"]*"`).FindAllString(notes, -1); !slices.Equal(got, []string{`"name":"a.sav"`, `"name":"b.sav"`}) {
		t.Errorf("it holds %s", got)
	}
}

func TestRemovingADirectoryRecordsNoNameFromIt(t *testing.T) {
	try := func(host drive.Host) {
		d := drive.New(host)
		got := []error{d.RemoveDirectory("work"), d.Remove("work/a"), d.RemoveDirectory("work"), d.RemoveDirectory("old"), d.Remove("old/a"), d.RemoveDirectory("old")}
		if want := []error{drive.ErrDenied, nil, drive.ErrDenied, drive.ErrDenied, nil, nil}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	r, text := recorded(t, drive.Folders{Shipped: folderOf("work/a", "work/taxes.doc", "old/a")}, try)
	if strings.Contains(text, "taxes") {
		t.Errorf("it holds\n%s", text)
	}
	try(r.Play().Disk(drive.Folders{Shipped: folderOf("work/a", "old/a", "old/since")}))
}

func TestASavedFileThatCannotFitEndsTheRecordingBeforeIt(t *testing.T) {
	w, file := startRecording(t)
	w.Disk(drive.Folders{Saves: &flakyFolder{MapFS: folderOf("huge")}}).(*recordedDisk).copy("huge", MaxSize)
	must(t, w.Event(CheckEvery, machine.Event{Kind: machine.MoveMouse}))
	if r, err := Load(atomicfile.OS, file.Path()); err != nil || !w.Full() || r.Length != 0 || !r.Cut {
		t.Errorf("full %v, %+v, %v", w.Full(), r, err)
	}
}
