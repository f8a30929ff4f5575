package store

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

// A trail is a list in a file, the latest first. It is only a convenience, so a
// run goes on without a word if it cannot be read or written.
type trail[T any] struct {
	name string
	most int
}

func (t trail[T]) load(s *Store) (list []T) {
	if s.err != nil {
		return nil
	}
	text, err := textfile.Load(s.host, filepath.Join(s.root, t.name), 1<<20)
	if err != nil || json.Unmarshal(text, &list) != nil {
		return nil
	}
	return list[:min(len(list), t.most)]
}

func (t trail[T]) add(s *Store, latest T, same func(T) bool) {
	if s.err != nil {
		return
	}
	path := filepath.Join(s.root, t.name)
	_ = s.locked(path, func() error {
		list := slices.Insert(slices.DeleteFunc(t.load(s), same), 0, latest)
		return files.Write(s.host, path, indented(list[:min(len(list), t.most)]))
	})
}

func closeFile(file fs.File) { _ = file.Close() } // it was only read

func indented[T any](contents T) []byte {
	text, _ := json.MarshalIndent(contents, "", "  ") // ours are plain data
	return append(text, '\n')
}

// A Recent is how a DOS program was started in a window.
type Recent struct {
	Path    recording.Name `json:"path"`
	Program recording.Name `json:"program,omitempty"`
	Args    []string       `json:"args,omitempty"`
	SaveDir recording.Name `json:"save_dir,omitempty"`
}

var recentTrail = trail[Recent]{"recent.json", 5}

// Recent lists the last few, the latest first.
func (s *Store) Recent() []Recent { return recentTrail.load(s) }

func (s *Store) AddRecent(latest Recent) {
	latest.Path, latest.SaveDir = s.absolute(string(latest.Path)), s.absolute(string(latest.SaveDir))
	recentTrail.add(s, latest, func(r Recent) bool {
		return r.Path == latest.Path && r.Program == latest.Program && slices.Equal(r.Args, latest.Args)
	})
}

func (s *Store) absolute(path string) recording.Name {
	if path != "" {
		path, _ = s.host.Abs(path)
	}
	return recording.Name(path)
}

type seenProgram struct {
	Hash string         `json:"hash"`
	Path recording.Name `json:"path"`
}

var seenTrail = trail[seenProgram]{"seen.json", 500}

// Saw notes where a program is, so that its recordings need not say.
func (s *Store) Saw(p run.Program) {
	if latest := (seenProgram{p.Revision, s.absolute(p.Path)}); p.Path != "" && !slices.Contains(seenTrail.load(s), latest) {
		seenTrail.add(s, latest, func(seen seenProgram) bool { return seen == latest })
	}
}

// LastSeen returns the paths at which the program with a hash has been, the latest first.
func (s *Store) LastSeen(hash string) (paths []string) {
	for _, seen := range seenTrail.load(s) {
		if seen.Hash == hash {
			paths = append(paths, string(seen.Path))
		}
	}
	return paths
}
