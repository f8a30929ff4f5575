package scores

import (
	"fmt"
	"strings"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/jsonfile"
)

const (
	// Version is the newest format that this build reads, and the one it writes.
	Version = 1
	// MaxSize is the most bytes in a score file: room for thousands of games.
	MaxSize = 4 << 20
)

type file struct {
	Version int              `json:"version"`
	Games   map[string]Table `json:"games"`
}

var format = jsonfile.Format[file]{What: "scores", Version: Version, MaxSize: MaxSize}

// A Store is a score file, which several processes may share.
type Store jsonfile.Place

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
	f, err := format.Load(jsonfile.Place(s))
	return f.Games[key(game)].With(), err
}

// Add merges new results into the table as it is on disk now, so that none of
// another process's are lost.
func (s Store) Add(game string, entries ...Entry) error {
	return format.Update(jsonfile.Place(s), func(f *file) {
		if f.Games == nil {
			f.Games = map[string]Table{}
		}
		f.Version, f.Games[key(game)] = Version, f.Games[key(game)].With(entries...)
	})
}

// key is a game's name as it comes back from JSON.
func key(game string) string { return strings.ToValidUTF8(game, "?") }
