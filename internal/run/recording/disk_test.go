package recording

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

// A flakyFolder fails every third change.
type flakyFolder struct {
	fstest.MapFS
	changes int
}

func (f *flakyFolder) WriteFile(name string, _ []byte) error { return f.Remove(name) }
func (f *flakyFolder) MkdirAll(name string) error            { return f.Remove(name) }
func (f *flakyFolder) Remove(string) error {
	if f.changes++; f.changes%3 == 0 {
		return errors.New("the disk is full")
	}
	return nil
}

// answers asks a host one of everything.
func answers(t *testing.T, host drive.Host) (said []string) {
	for _, layer := range []drive.Layer{drive.Shipped, drive.Saved} {
		entries, err := host.List(layer, ".")
		said = append(said, fmt.Sprint(entries, err))
		for _, e := range append(entries, drive.HostEntry{Name: "absent"}) {
			file, err := host.Open(layer, e.Name)
			if said = append(said, fmt.Sprint(err == nil)); err == nil {
				said = append(said, digest(file), digest(io.NewSectionReader(file.(io.ReaderAt), e.Size/3, e.Size/2)))
				must(t, file.Close())
			}
		}
	}
	for range 4 {
		said = append(said, fmt.Sprint(host.Save("a", nil) == nil, host.Save("a", nil) == nil, host.MakeDirectory("b") == nil, host.Remove("a") == nil))
	}
	return said
}

func startRecording(t *testing.T) (*Writer, *atomicfile.File) {
	file, err := atomicfile.Create(filepath.Join(t.TempDir(), "a.rec"))
	must(t, err)
	t.Cleanup(file.Abort)
	w, err := NewWriter(atomicfile.OS, file, Header{Program: Program{Name: "A.COM", DOS: true}, Settings: run.Defaults()})
	must(t, err)
	return w, file
}

func TestAReplayedDiskAnswersAsTheRealOneDid(t *testing.T) {
	shipped, saves := fstest.MapFS{"level": {Data: []byte("one")}}, &flakyFolder{MapFS: fstest.MapFS{}}
	for i, size := range append(make([]int, 2*filesInLine), 1, dataInLine, 5*dataInLine+7) {
		data := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		saves.MapFS[fmt.Sprint("save", i)] = &fstest.MapFile{Data: data, Mode: fs.FileMode(0o444 + i%2*0o200)}
	}
	w, file := startRecording(t)
	want := answers(t, w.Disk(drive.Folders{Shipped: shipped, Saves: saves}))
	r, err := Load(atomicfile.OS, file.Path())
	must(t, err)
	defer r.Close()

	shipped["new"] = &fstest.MapFile{}
	p := r.Play()
	if diff := cmp.Diff(want, answers(t, p.Disk(drive.Folders{Shipped: shipped}))); diff != "" || p.changed != "" {
		t.Error(p.changed, diff)
	}
}

type hugeFile struct {
	fs.File
	fs.FileInfo
}

func (f hugeFile) Stat() (fs.FileInfo, error) { return f, nil }
func (hugeFile) Size() int64                  { return MaxSize }

func TestASavedFileThatCannotFitEndsTheRecordingBeforeIt(t *testing.T) {
	w, file := startRecording(t)
	w.Disk(nil).(*recordedDisk).copy(DiskCall{Op: opRead}, hugeFile{})
	must(t, w.Event(CheckEvery, machine.Event{Kind: machine.MoveMouse}))
	if r, err := Load(atomicfile.OS, file.Path()); err != nil || !w.Full() || r.Length != 0 || !r.Cut {
		t.Errorf("full %v, %+v, %v", w.Full(), r, err)
	}
}
