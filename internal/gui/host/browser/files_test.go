package browser

import (
	"errors"
	"io/fs"
	"maps"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/internal/files"
)

// A fakeDatabase is what tabs share. It tells none of them of another's change.
type fakeDatabase struct {
	memory
	mutex sync.Mutex
	full  bool
}

var errFull = errors.New("full")

func (db *fakeDatabase) change(changes ...record) error {
	if db.full {
		return errFull
	}
	return db.memory.change(changes...)
}

func (db *fakeDatabase) lock() error {
	db.mutex.Lock()
	return nil
}

func (db *fakeDatabase) unlock() { db.mutex.Unlock() }

func newTab(db *fakeDatabase) (f *Files, downloads map[string]string) {
	downloads = map[string]string{}
	return &Files{download: func(name string, data []byte) { downloads[name] = string(data) }, stored: storage{database: db}}, downloads
}

func TestOutputsDownloadAndOwnFilesAreStored(t *testing.T) {
	db := new(fakeDatabase)
	f, downloads := newTab(db)
	scores, _ := f.UserFile("scores.json")
	wav, _ := f.Create("a.wav")
	log, _ := f.Create("a.rec")
	spoilt, _ := f.Create("a.gif")
	for _, out := range []files.Output{wav, log, spoilt} {
		_, _ = out.Write([]byte("0000"))
	}
	err := errors.Join(wav.Patch(1, []byte("12")), wav.Commit(), log.Publish(), files.Write(f, scores, []byte("7")), f.Rename(scores, scores+".old"))
	log.Abort()
	spoilt.Abort()
	if err != nil || !maps.Equal(downloads, map[string]string{"a.wav": "0120", "a.rec": "0000"}) || f.Exists(scores) || string(db.records["/retro/scores.json.old"].data) != "7" {
		t.Errorf("downloaded %v and stored %v (%v)", downloads, db.records, err)
	}
	for _, name := range []string{"", ".", "/retro", "../retro/scores.json"} {
		if _, err := f.Create(name); err == nil {
			t.Errorf("%q can be written", name)
		}
	}
}

func TestAFolderKeepsToItself(t *testing.T) {
	for _, top := range []string{"/retro/game", "game"} {
		f, downloads := newTab(new(fakeDatabase))
		saves := f.Folder(top)
		if err := errors.Join(saves.WriteFile("A/B.DAT", []byte("b")), saves.WriteFile("C.DAT", nil), saves.MkdirAll("D"), saves.Remove("C.DAT"), saves.Remove("C.DAT")); err != nil {
			t.Fatal(err)
		}
		if saves.Remove("A") == nil || saves.WriteFile("../scores.json", nil) == nil || saves.WriteFile("A/B.DAT/E", nil) == nil || saves.WriteFile("A", nil) == nil {
			t.Error("a full folder was removed or replaced, or a file written outside or under another")
		}
		if err := fstest.TestFS(saves, "A/B.DAT", "D"); err != nil {
			t.Error(err)
		}
		if _, err := fs.Stat(saves, "C.DAT"); !errors.Is(err, fs.ErrNotExist) || len(downloads) > 0 {
			t.Errorf("downloaded %v, and the removed file gives %v", downloads, err)
		}
		if info, _ := fs.Stat(saves, "A/B.DAT"); info.Mode()&0o200 == 0 {
			t.Error("a file is read-only")
		}
	}
}

func TestAFailedWriteIsReportedAndLeavesTheOldFile(t *testing.T) {
	db := new(fakeDatabase)
	f, _ := newTab(db)
	first := files.Write(f, "/retro/a", []byte("old"))
	db.full = true
	second := files.Write(f, "/retro/a", []byte("new"))
	if data, _ := fs.ReadFile(f, "/retro/a"); first != nil || !errors.Is(second, errFull) || string(data) != "old" {
		t.Errorf("got %v, then %v, and %q is left", first, second, data)
	}
}

func TestTabsLoseNoChangeUnderTheLock(t *testing.T) {
	const tabs, goroutines, each = 2, 2, 50
	db := new(fakeDatabase)
	count := func(f *Files) {
		outer, _ := f.Lock("/retro/outer")
		inner, _ := f.Lock("/retro/count")
		text, _ := fs.ReadFile(f, "/retro/count")
		n, _ := strconv.Atoi(string(text))
		if err := errors.Join(files.Write(f, "/retro/count", []byte(strconv.Itoa(n+1))), inner.Close(), outer.Close()); err != nil {
			t.Error(err)
		}
	}
	var all sync.WaitGroup
	for range tabs {
		f, _ := newTab(db)
		for range goroutines {
			all.Go(func() {
				for range each {
					count(f)
				}
			})
		}
	}
	all.Wait()
	if got := string(db.records["/retro/count"].data); got != strconv.Itoa(tabs*goroutines*each) {
		t.Errorf("counted to %s", got)
	}
}
