// Package saves keeps each game's own saved data, in a file of its own.
package saves

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/game/guest"
)

const version = 1

// A file has a checksum, because a changed letter would still be good base64.
type file struct {
	Version int    `json:"version"`
	Data    []byte `json:"data"`
	CRC     uint32 `json:"crc32"`
}

var format = jsonfile.Format[file]{What: "saves", Version: version, MaxSize: 1 << 20, Sound: func(f file) bool {
	return len(f.Data) <= guest.MaxSaved && f.CRC == crc32.ChecksumIEEE(f.Data)
}}

var unsafe = regexp.MustCompile(`[^a-z0-9]+`)

// Name returns where a game's saves belong, within retro's own folder. It is a
// good name on any system, and its number tells apart titles that look alike there.
func Name(game string) string {
	plain := unsafe.ReplaceAllString(strings.ToLower(game), "_")
	return filepath.Join("saves", fmt.Sprintf("%.40s-%08x", plain, crc32.ChecksumIEEE([]byte(game))))
}

// A Store is one game's file.
type Store jsonfile.Place

// Load returns the data, which is empty if none was saved.
func (s Store) Load() ([]byte, error) {
	f, err := format.Load(jsonfile.Place(s))
	return f.Data, err
}

// Save replaces the data.
func (s Store) Save(data []byte) error {
	return format.Update(jsonfile.Place(s), func(f *file) { *f = file{version, data, crc32.ChecksumIEEE(data)} })
}
