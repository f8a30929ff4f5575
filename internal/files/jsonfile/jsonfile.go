// Package jsonfile keeps what a player has earned in a JSON file that several
// processes may share. A file that cannot be understood is never overwritten:
// a damaged one is put aside, and one from a newer release is left alone.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
)

// A damage is why a file cannot be understood.
type damage string

const errDamaged damage = "is damaged"

func (d damage) Error() string { return string(d) }

// Is makes every damage errDamaged.
func (damage) Is(target error) bool { return target == errDamaged }

// A Format is one kind of file. T is its contents, and has a field "version".
type Format[T any] struct {
	What    string // such as "scores"
	Version int    // the newest that this build reads
	MaxSize int    // in bytes: a whole number of MiB
	// Sound, if set, reports whether contents that are good JSON are undamaged too.
	Sound func(T) bool
}

type Place struct {
	Files files.System
	Path  string
	// Notify, if set, is told when a damaged file has been put aside.
	Notify func(message string)
}

// Load returns a file's contents, which are zero if there is none.
func (f Format[T]) Load(at Place) (T, error) {
	contents, err := f.read(at)
	if errors.Is(err, errDamaged) {
		err = f.locked(at, func(found T) error { contents = found; return nil })
	}
	return contents, err
}

// Update changes the contents as they are on disk now.
func (f Format[T]) Update(at Place, change func(*T)) error {
	return f.locked(at, func(contents T) error {
		change(&contents)
		data, err := json.MarshalIndent(contents, "", "  ")
		if err != nil {
			return err
		}
		if len(data) >= f.MaxSize {
			return fmt.Errorf("%s would pass its limit of %d MiB: remove some games from it", at.Path, f.MaxSize>>20)
		}
		return files.Write(at.Files, at.Path, append(data, '\n'))
	})
}

// locked gives use the file's contents while no other process may change them.
func (f Format[T]) locked(at Place, use func(T) error) error {
	lock, err := at.Files.Lock(at.Path)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()

	contents, err := f.read(at)
	if errors.Is(err, errDamaged) {
		err = f.putAside(at, err)
	}
	if err != nil {
		return err
	}
	return use(contents)
}

// putAside renames the file to a name that no earlier casualty has.
func (f Format[T]) putAside(at Place, why error) error {
	aside := at.Path + ".damaged"
	for n := 2; at.Files.Exists(aside); n++ {
		aside = fmt.Sprintf("%s.damaged-%d", at.Path, n)
	}
	if err := at.Files.Rename(at.Path, aside); err != nil {
		return fmt.Errorf("%v, and cannot be put aside: %w", why, err)
	}
	if at.Notify != nil {
		at.Notify(fmt.Sprintf("%v: it is kept as %s, and the %s start afresh", why, filepath.Base(aside), f.What))
	}
	return nil
}

func (f Format[T]) read(at Place) (contents T, err error) {
	source, err := at.Files.Open(at.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return contents, nil
	} else if err != nil {
		return contents, fmt.Errorf("cannot read the %s: %w", f.What, err)
	}
	defer func() { _ = source.Close() }()
	data, err := io.ReadAll(io.LimitReader(source, int64(f.MaxSize)+1))
	if err != nil {
		return contents, fmt.Errorf("cannot read the %s: %w", f.What, err)
	}
	if contents, err = f.Parse(data); err != nil {
		err = fmt.Errorf("%s %w", at.Path, err)
	}
	return contents, err
}

// Parse reads a file's bytes. An error is worded to follow its name.
func (f Format[T]) Parse(data []byte) (none T, err error) {
	if len(data) > f.MaxSize {
		return none, fmt.Errorf("is over the limit of %d MiB: it is left alone; move it away to keep %s", f.MaxSize>>20, f.What)
	}
	data, err = textfile.Read(bytes.NewReader(data), int64(f.MaxSize))
	if errors.Is(err, textfile.ErrNotText) {
		return none, damage("is " + err.Error())
	}
	// A newer format may have any shape, so the version is read by itself.
	var head struct{ Version int }
	if err != nil || json.Unmarshal(data, &head) != nil || head.Version < 1 {
		return none, errDamaged
	}
	if head.Version > f.Version {
		return none, fmt.Errorf("is from a newer retro (format %d): it is left alone; update retro to keep %s", head.Version, f.What)
	}
	// Saving would drop a field that is not known, so that counts as damage.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var contents T
	if decoder.Decode(&contents) != nil || f.Sound != nil && !f.Sound(contents) {
		return none, errDamaged
	}
	return contents, nil
}
