package store

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/game/guest"
)

const scoresName = ownDir + "/scores.json"

// Exported is the kind of file that Export writes. Its extension does not tell, since a game's own ZIP has that too.
var Exported = files.Kind{Name: "a ZIP of saves", Start: `PK\x03\x04.{1,26}\.retro/files\.json`}

// Export writes a ZIP of the game's folder, without its earlier versions and without the path of its disk.
func (g Game) Export(to io.Writer) error {
	all, err := g.snapshot()
	if err != nil {
		return err
	}
	x, r, contents := index{indexFormat.Version, map[string]indexEntry{}}, record{Version: recordFormat.Version, Name: g.Name}, map[string][]byte{}
	for name, s := range all {
		if s.note != (note{}) {
			x.Files[name] = indexEntry{note: s.note}
		}
		switch s.kind {
		case regular:
			contents[name] = s.data
		case directory:
			contents[name+"/"] = nil
		}
	}
	for _, disk := range g.Disks[:min(len(g.Disks), 1)] {
		disk.Place, disk.Label = "", 0
		r.Disks = append(r.Disks, disk)
	}
	if g.hasScores() || r.Disks != nil {
		contents[recordName] = indented(r)
	}
	if g.hasScores() {
		scores, err := g.store.Scores(g.Name)
		if err != nil {
			return err
		}
		contents[scoresName] = indented(scoreFile{scoreTable.Version, map[string][]guest.Score{scoreKey(g.Name): scores}})
	}
	archive := zip.NewWriter(to)
	names := slices.Insert(slices.Sorted(maps.Keys(contents)), 0, indexName)
	contents[indexName] = indented(x)
	for _, name := range names {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = member.Write(contents[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// A parcel is an exported game, or any tree of saved files.
type parcel struct {
	record
	files  map[string]state
	scores []guest.Score
}

// unpack reads all of a tree, so that a bad one changes nothing.
func unpack(tree fs.FS) (p parcel, err error) {
	const mostFiles = 4 * drive.MaxCreated
	room, ours := int64(2*drive.Capacity), map[string][]byte{}
	p.files = map[string]state{}
	err = fs.WalkDir(tree, ".", func(name string, e fs.DirEntry, err error) error {
		isOurs := slices.Contains([]string{".", ownDir, indexName, recordName, scoresName}, name)
		hidden := !isOurs && (strings.HasPrefix(e.Name(), ".") && e.Name() != upDir || path.Dir(name) == ownDir || name == "__MACOSX")
		switch {
		case err != nil:
			return err
		case hidden && e.IsDir():
			return fs.SkipDir
		case e.IsDir() && !isOurs:
			p.files[name] = state{kind: directory}
		case !hidden && e.Type().IsRegular():
			data, err := readAtMost(tree, name, room+1)
			if err != nil {
				return fmt.Errorf("%s cannot be read: %w", name, err)
			}
			room -= int64(len(data))
			if isOurs {
				ours[name] = data
			} else {
				p.files[name] = state{kind: regular, data: data}
			}
		}
		if room < 0 || len(p.files) > mostFiles {
			return fmt.Errorf("it holds over %d MiB or %d files, which is more than a game can save", 2*drive.Capacity>>20, mostFiles)
		}
		return nil
	})
	if err != nil {
		return p, err
	}
	if data, ok := p.files[dataName]; ok {
		ours[dataName] = data.data
	}
	x, indexErr := parseIn(ours, indexName, indexFormat.Parse)
	scores, scoresErr := parseIn(ours, scoresName, scoreTable.Parse)
	_, dataErr := parseIn(ours, dataName, dataFormat.Parse)
	p.record, err = parseIn(ours, recordName, recordFormat.Parse)
	p.scores = scores.Games[scoreKey(p.Name)]
	for name, e := range x.Files {
		if s := p.files[name]; s.kind == regular || e.Deleted && fs.ValidPath(name) && name != "." && !strings.HasPrefix(name, ownDir) {
			s.note = e.note
			p.files[name] = s
		}
	}
	return p, cmp.Or(err, indexErr, scoresErr, dataErr)
}

func readAtMost(tree fs.FS, name string, most int64) ([]byte, error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer closeFile(file)
	return io.ReadAll(io.LimitReader(file, most))
}

func parseIn[T any](contents map[string][]byte, name string, parse func([]byte) (T, error)) (parsed T, err error) {
	if data, ok := contents[name]; ok {
		if parsed, err = parse(data); err != nil {
			err = fmt.Errorf("its %s %w", name, err)
		}
	}
	return parsed, err
}

// Import adds what Export wrote, or any tree of saved files, to a game. If that is nil, the tree
// must say whose it is. The files that it replaces become earlier versions. It returns the game.
func (s *Store) Import(tree fs.FS, into *Game) (g Game, err error) {
	p, err := unpack(tree)
	switch {
	case err != nil:
		return g, err
	case len(p.files)+len(p.scores) == 0:
		return g, errors.New("it holds no saves")
	case into != nil:
		g = *into
	case s.err != nil:
		return g, s.err
	case p.Name == "":
		return g, errors.New("it does not say which game it is for: name the game too")
	case p.Disks == nil:
		g = s.titled(p.Name)
	default:
		// A game that has been played here would never look for them under another name.
		var kin kinship
		g, _, kin = closest(s.all(), p.Disks[0], grown)
		if kin != grown {
			g, err = s.identify(p.Name, p.Disks[0], "")
		}
		if err != nil {
			return g, err
		}
	}
	if p.Name != "" && p.Name != g.Name && (p.Disks == nil || g.hasScores() && g.Disks == nil && s.host.Exists(g.place(dataName).Path)) {
		return g, fmt.Errorf("it holds the saves of %.100q, not of %s: leave out the game, or name that one", p.Name, g.Name)
	}
	all, err := p.filesFor(g)
	if err == nil && g.hasScores() {
		err = cmp.Or(g.locked(g.writeRecord), s.changeScores(g.Name, func(old []guest.Score) []guest.Score {
			return ranked(old, slices.DeleteFunc(ranked(p.scores), func(score guest.Score) bool { return slices.Contains(old, score) })...)
		}))
	}
	if err != nil {
		return g, err
	}
	return g, g.setAll(all)
}

// filesFor names the files as a game's folder does.
func (p parcel) filesFor(g Game) (map[string]state, error) {
	names, err := g.walk()
	all := map[string]state{}
	for name, s := range p.files {
		if p.Disks != nil && g.Disks != nil {
			if place, ok := p.Disks[0].placeOf(name); ok {
				name = g.Disks[0].mountFor(p.Disks[0]).name(place)
			}
		}
		if i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
			name = names[i]
		}
		all[name] = s
	}
	return all, err
}
