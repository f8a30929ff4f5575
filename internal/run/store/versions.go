package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// A reason is why a version was kept. Each has its own allowance, so that
// a game that saves every second pushes out only its own saves of this run.
type reason string

const (
	found  reason = "found" // when a run began, or by a restore or an import
	others reason = "other" // another copy wrote it during the run
	own    reason = "own"   // this run wrote it
)

// The bounds on earlier versions.
const (
	mostAlike    = 8 // of one file, for one reason
	mostVersions = 400
	mostBytes    = 128 << 20
)

// A Version is what a file held earlier. It is an ordinary file, named for all that is known of it.
type Version struct {
	Number int       `json:"number"`
	Name   string    `json:"-"`
	Size   int64     `json:"size"`
	Time   time.Time `json:"replaced"`

	why reason
	note
}

const versionHead = "%d-%s-%04X%04X%02X-"

var escape, unescape = strings.NewReplacer("%", "%25", "/", "%2F"), strings.NewReplacer("%25", "%", "%2F", "/")

func (v Version) file() string {
	return path.Join(earlierDir, fmt.Sprintf(versionHead, v.Number, v.why, v.Stamp.Date, v.Stamp.Time, v.Attributes)+escape.Replace(v.Name))
}

// versions lists them, the oldest first.
func (f folder) versions() (all []Version, err error) {
	entries, err := fs.ReadDir(f.tree(), f.at(earlierDir))
	for _, e := range entries {
		parts := strings.SplitN(e.Name(), "-", 4)
		info, err := e.Info()
		if len(parts) < 4 || err != nil {
			continue
		}
		v := Version{Name: unescape.Replace(parts[3]), Size: info.Size(), Time: info.ModTime(), why: reason(parts[1])}
		_, _ = fmt.Sscanf(parts[0]+" "+parts[2], "%d %4X%4X%2X", &v.Number, &v.Stamp.Date, &v.Stamp.Time, &v.Attributes)
		if path.Base(v.file()) == e.Name() && fs.ValidPath(v.Name) {
			all = append(all, v)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	slices.SortFunc(all, func(a, b Version) int { return a.Number - b.Number })
	return all, err
}

// keep makes a version of a file, and drops those that are then too many.
func (f folder) keep(name string, old state, why reason) (number int, err error) {
	all, err := f.versions()
	if err != nil {
		return 0, err
	}
	fresh := Version{Number: 1, Name: name, Size: int64(len(old.data)), why: why, note: old.note}
	if len(all) > 0 {
		fresh.Number = all[len(all)-1].Number + 1
	}
	if err := f.tree().WriteFile(f.at(fresh.file()), old.data); err != nil {
		return 0, err
	}
	// From the most wanted to the least: the latest first, and a run's own last.
	slices.Reverse(all)
	isOwn := func(v Version) bool { return v.why == own }
	all = append(slices.DeleteFunc(slices.Clone(all), isOwn), slices.DeleteFunc(all, func(v Version) bool { return !isOwn(v) })...)
	count, size, alike := 1, fresh.Size, 1
	for _, v := range all {
		isAlike := v.Name == name && v.why == why
		if count >= mostVersions || size+v.Size > mostBytes && (why != own || isOwn(v)) || isAlike && (alike >= mostAlike || f.holds(v, old.data)) {
			_ = f.tree().Remove(f.at(v.file())) // the next save tries again
			continue
		}
		count, size = count+1, size+v.Size
		if isAlike {
			alike++
		}
	}
	return fresh.Number, nil
}

func (f folder) holds(v Version, data []byte) bool {
	if v.Size != int64(len(data)) {
		return false
	}
	kept, err := fs.ReadFile(f.tree(), f.at(v.file()))
	return err == nil && bytes.Equal(kept, data)
}
