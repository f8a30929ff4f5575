package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

var draftName = regexp.MustCompile(`^\.retro-[0-9a-f]{16}\.draft$`)

var swept sync.Map // of folders

// startDraft opens a new draft in a folder, which is "" or ends in a separator.
func (f *File) startDraft(folder string) (err error) {
	full, _ := filepath.Abs(folder)
	if _, done := swept.LoadOrStore(full, true); !done {
		sweep(folder)
	}
	for {
		draft := fmt.Sprintf("%s.retro-%016x.draft", folder, rand.Uint64())
		if f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return err
		}
		f.lock = lockOn(draft)
		if runtime.GOOS != "windows" { // whose locks stop writing, and which removes no file that is open
			_ = f.lock.Lock() // where the file system has no locks, nothing is swept either
		}
		if _, err := os.Lstat(draft); !errors.Is(err, fs.ErrNotExist) {
			f.draft = draft
			return nil
		}
		_, _ = f.file.Close(), f.lock.Close() // another run swept it away before it was locked
	}
}

func lockOn(draft string) *flock.Flock { return flock.New(draft, flock.SetFlag(os.O_WRONLY)) }

// sweep removes the drafts that killed runs have left in a folder.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if !draftName.MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.Mode()&0o222 == 0 {
			continue
		}
		lock, abandoned := lockOn(folder+entry.Name()), time.Since(info.ModTime()) > time.Minute // time enough to close and rename it
		if runtime.GOOS != "windows" {
			abandoned, _ = lock.TryLock()
		}
		if abandoned {
			_ = os.Remove(lock.Path())
		}
		_ = lock.Close()
	}
}

// keptMark is the same all through a run, so that a file saved again and again is kept once.
var keptMark = fmt.Sprintf("-kept-%06x", rand.Uint32N(1<<24))

// keepDraft saves a finished draft from being swept away, and says where it is.
func (f *File) keepDraft(why string) error {
	extension := filepath.Ext(f.target)
	kept := strings.TrimSuffix(f.target, extension) + keptMark + extension
	if rename(f.draft, kept) != nil {
		kept = f.draft
		_ = os.Chmod(kept, 0o444) // sweep spares these
	}
	return fmt.Errorf("%s; the new one is kept as %q", why, kept)
}

// rename is os.Rename, with retry. It syncs the folder, or a power cut could undo it, or keep only a later one.
func rename(from, to string) error {
	err := retry(func() error {
		if err := Fault("rename", to); err != nil {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
		}
		return os.Rename(from, to)
	})
	if err != nil {
		return err
	}
	parent, _ := filepath.Split(to)
	if folder, err := os.Open(parent + "."); err == nil {
		_, _ = folder.Sync(), folder.Close() // Windows and some file systems cannot
	}
	return nil
}

// busyWait is how long another program gets to let go of a file.
var busyWait = 2 * time.Second

// retry tries again for a while if a file is busy. On Windows it is while a
// player, a virus scanner or another copy of retro has it open.
func retry(try func() error) error {
	const sharingViolation = syscall.Errno(32)
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		err := try()
		busy := errors.Is(err, syscall.EBUSY) ||
			runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
		if !busy || time.Since(start) > busyWait {
			return err
		}
	}
}
