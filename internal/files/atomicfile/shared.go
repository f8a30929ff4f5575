package atomicfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// sharing is what a File keeps as a files.Shared.
type sharing struct {
	reserved  bool
	hold      *flock.Flock // nil where the file system has no locks
	displaced string
	check     func() error
}

// Reserve locks a file that is named as a draft is, so one that a kill leaves is swept away.
// Names that differ only in case share it, since on some disks they are one.
func (f *File) Reserve() bool {
	if f.target == "" {
		return true
	}
	folder, name := filepath.Split(f.target)
	sum := sha256.Sum256([]byte(strings.ToLower(name)))
	for {
		hold := flock.New(fmt.Sprintf("%s.retro-%x.draft", folder, sum[:8]))
		got, err := hold.TryLock()
		if err != nil { // there are no locks here
			_ = os.Remove(hold.Path())
			f.reserved = true
			return true
		}
		if !got {
			_ = os.Truncate(hold.Path(), 1) // for Contested
			return false
		}
		held, _ := hold.Stat()
		if named, err := os.Stat(hold.Path()); err == nil && os.SameFile(held, named) {
			f.reserved, f.hold = true, hold
			return true
		}
		_ = hold.Close() // its last holder removed it meanwhile
	}
}

func (s *sharing) release() {
	if s.hold == nil {
		return
	}
	err := os.Remove(s.hold.Path())
	_ = s.hold.Close()
	if err != nil && runtime.GOOS == "windows" { // which removes no file that is open
		_ = os.Remove(s.hold.Path())
	}
	s.hold = nil
}

func (f *File) Contested() bool {
	if f.hold == nil {
		return false
	}
	info, err := f.hold.Stat()
	return err == nil && info.Size() > 0
}

func (f *File) Displaced() string { return f.displaced }

func (f *File) OnlyIf(check func() error) { f.check = check }

// displace gives what is at the target a free name such as best-old-1.rec. Where
// the disk has links, it keeps its own too, so that the path is never empty.
func (f *File) displace() error {
	if info, err := os.Stat(f.target); err != nil || info.Size() == 0 {
		return nil
	}
	extension := filepath.Ext(f.target)
	for n := 1; ; n++ {
		if name := fmt.Sprintf("%s-old-%d%s", strings.TrimSuffix(f.target, extension), n, extension); !OS.Exists(name) {
			err := os.Link(f.target, name)
			if err != nil {
				err = rename(f.target, name)
			}
			if err == nil {
				f.displaced = name
			}
			return err
		}
	}
}

// putBack undoes displace, unless the new file has taken the place.
func (f *File) putBack() {
	if sameExisting(f.displaced, f.target) && os.Remove(f.displaced) == nil || !OS.Exists(f.target) && os.Rename(f.displaced, f.target) == nil {
		f.displaced = ""
	}
}
