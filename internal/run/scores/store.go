package scores

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
)

const (
	// Version is the newest format that this build reads, and the one it writes.
	Version = 1
	// MaxSize is the most bytes in a score file: room for thousands of games.
	MaxSize = 4 << 20
)

var (
	errDamaged = errors.New("is damaged")
	errNewer   = errors.New("is from a newer retro")
)

type file struct {
	Version int              `json:"version"`
	Games   map[string]Table `json:"games"`
}

// A Store is a score file, which several processes may share.
type Store struct {
	Files files.System
	Path  string
	// Notify, if set, is told when a damaged file has been put aside.
	Notify func(message string)
}

// DefaultPath returns retro/scores.json in the user's config folder.
func DefaultPath(host files.System) (string, error) {
	path, err := host.UserFile("scores.json")
	if err != nil {
		return "", fmt.Errorf("scores will not be saved: %w", err)
	}
	return path, nil
}

// Load returns a game's table, which is empty if none was saved.
func (s Store) Load(game string) (Table, error) {
	f, err := s.read()
	if errors.Is(err, errDamaged) {
		err = s.locked(func(found file) error { f = found; return nil })
	}
	return f.Games[key(game)].With(), err
}

// Add merges new results into the table as it is on disk now, so that none of
// another process's are lost.
func (s Store) Add(game string, entries ...Entry) error {
	return s.locked(func(f file) error {
		if f.Games == nil {
			f.Games = map[string]Table{}
		}
		f.Version, f.Games[key(game)] = Version, f.Games[key(game)].With(entries...)
		data, err := json.MarshalIndent(f, "", "  ")
		if err != nil {
			return err
		}
		if len(data) >= MaxSize {
			return fmt.Errorf("%s would pass its limit of %d MiB: remove some games from it", s.Path, MaxSize>>20)
		}
		return files.Write(s.Files, s.Path, append(data, '\n'))
	})
}

// key is a game's name as it comes back from JSON.
func key(game string) string { return strings.ToValidUTF8(game, "?") }

// locked gives use the file's contents while no other process may change them.
func (s Store) locked(use func(file) error) error {
	lock, err := s.Files.Lock(s.Path)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()

	f, err := s.read()
	if errors.Is(err, errDamaged) {
		err = s.putAside(err)
	}
	if err != nil {
		return err
	}
	return use(f)
}

// putAside renames the file to a name that no earlier casualty has.
func (s Store) putAside(why error) error {
	aside := s.Path + ".damaged"
	for n := 2; s.Files.Exists(aside); n++ {
		aside = fmt.Sprintf("%s.damaged-%d", s.Path, n)
	}
	if err := s.Files.Rename(s.Path, aside); err != nil {
		return fmt.Errorf("%v, and cannot be put aside: %w", why, err)
	}
	if s.Notify != nil {
		s.Notify(fmt.Sprintf("%v: it is kept as %s, and the scores start afresh", why, filepath.Base(aside)))
	}
	return nil
}

func (s Store) read() (file, error) {
	source, err := s.Files.Open(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return file{}, nil
	} else if err != nil {
		return file{}, fmt.Errorf("cannot read the scores: %w", err)
	}
	defer func() { _ = source.Close() }()
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return file{}, fmt.Errorf("cannot read the scores: %w", err)
	}
	f, err := parse(data)
	if err != nil {
		return file{}, fmt.Errorf("%s %w", s.Path, err)
	}
	return f, nil
}

func parse(data []byte) (file, error) {
	if len(data) > MaxSize {
		return file{}, fmt.Errorf("is over the limit of %d MiB: it is left alone; move it away to save scores", MaxSize>>20)
	}
	data, err := textfile.Read(bytes.NewReader(data), MaxSize)
	// A newer format may have any shape, so the version is read by itself.
	var head struct{ Version int }
	if err != nil || json.Unmarshal(data, &head) != nil || head.Version < 1 {
		return file{}, errDamaged
	}
	if head.Version > Version {
		return file{}, fmt.Errorf("%w (format %d): it is left alone; update retro to save scores", errNewer, head.Version)
	}
	// Saving would drop a field that is not known, so that counts as damage.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var f file
	if decoder.Decode(&f) != nil {
		return file{}, errDamaged
	}
	return f, nil
}
