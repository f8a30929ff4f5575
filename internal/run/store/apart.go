package store

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/run"
)

// How many headless runs have their files kept.
const (
	mostRunsOfOne = 5
	mostRuns      = 40
)

// apart keeps what a headless run has written, when it ends. The folder is named for
// its contents, so that a run that repeats has the same summary, and adds nothing.
type apart struct {
	store   *Store
	program run.Program
}

func (apart) attend(*run.Machine, bool) {}
func (apart) takeOver(*run.Machine)     {}
func (apart) rewound(*run.Machine)      {}
func (apart) unsaved() bool             { return false }

func (a apart) close(m *run.Machine) (string, error) {
	at, all, sums := mount{Top: path.Dir(a.program.Medium.Program)}, map[string][]byte{}, ""
	for _, c := range m.Journal().Changes() {
		if c.Data == nil || c.Attributes&drive.Directory != 0 {
			continue
		}
		name := at.name(c.Place)
		if c.Progress == drive.CutShort || c.Progress == drive.Rewriting && stageOf(m) != exited {
			name += drive.Unfinished
		}
		all[name] = c.Data()
		sums += fmt.Sprintln(name, checksum(all[name]))
	}
	if len(all) == 0 {
		return "", nil
	}
	f := folder{a.store, filepath.Join(a.store.root, "runs"), folderName(path.Base(a.program.Name), shortSum(sums))}
	err := a.store.err
	if err == nil {
		err = a.store.locked(filepath.Join(f.root, ".runs"), func() error { return a.write(f, all) })
	}
	if err != nil {
		a.store.say("the files that %s wrote are not kept (%v): give --save-dir to keep them", a.program.Name, err)
		return "", nil
	}
	return f.place(".").Path, nil
}

func (a apart) write(f folder, all map[string][]byte) error {
	if err := f.removeAll(".", ""); err != nil { // which also makes it the latest
		return err
	}
	for name, data := range all {
		if err := f.tree().WriteFile(f.at(name), data); err != nil {
			return err
		}
	}
	program := f.dir[:strings.LastIndexByte(f.dir, '-')+1]
	ofOne := 1
	for i, other := range slices.DeleteFunc(a.store.Runs(), func(r Headless) bool { return r.id == f.dir }) {
		if strings.HasPrefix(other.id, program) {
			ofOne++
		}
		if i+1 >= mostRuns || ofOne > mostRunsOfOne && strings.HasPrefix(other.id, program) {
			_ = folder{a.store, f.root, other.id}.removeAll(".", "") // the next run tries again
			_ = f.tree().Remove(other.id)
		}
	}
	return nil
}

// A Headless is the folder of what one headless run wrote.
type Headless struct {
	Folder string    `json:"folder"`
	Time   time.Time `json:"time"`
	id     string
}

// Runs lists those that are kept, the latest first.
func (s *Store) Runs() (runs []Headless) {
	if s.err != nil {
		return nil
	}
	root := filepath.Join(s.root, "runs")
	entries, _ := fs.ReadDir(s.host, root) // there may be none
	for _, e := range entries {
		if info, err := e.Info(); err == nil && e.IsDir() {
			runs = append(runs, Headless{filepath.Join(root, e.Name()), info.ModTime(), e.Name()})
		}
	}
	slices.SortStableFunc(runs, func(a, b Headless) int { return b.Time.Compare(a.Time) })
	return runs
}
