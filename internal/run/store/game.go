package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/run"
)

const savesDir = "saves"

// A Game is one that the store keeps things for. A DOS game is known by its disk, and any other by its title.
type Game struct {
	ID string // its folder's name, or the path of a folder that the user has named
	record
	folder
	mount  mount // for the disk that it was asked for by
	played time.Time
	// lookalike is the folder of saves that a player may miss, if the game has none.
	lookalike string
}

type record struct {
	Version int        `json:"version"`
	Name    string     `json:"name"`
	Disks   []sighting `json:"disks,omitempty"` // the latest first
	// Former is the title under which the page once filed the saves that this game began with.
	Former string `json:"former,omitempty"`
}

var recordFormat = jsonfile.Format[record]{What: "marks of the game", Version: 1, MaxSize: 1 << 20, Sound: func(r record) bool {
	return !slices.ContainsFunc(r.Disks, func(disk sighting) bool { return len(disk.Files) == 0 || !fs.ValidPath(disk.Top) })
}}

func (s *Store) game(id string, r record) Game {
	return Game{ID: id, record: r, folder: folder{s, filepath.Join(s.root, savesDir), id}, mount: mount{Top: "."}}
}

func (s *Store) titled(title string) Game { return s.game(titleID(title), record{Name: title}) }

// InFolder returns the game whose files are in a folder that the user has named.
func (s *Store) InFolder(dir string) Game {
	g := Game{ID: dir, folder: folder{s, dir, "."}}
	g.record, _ = recordFormat.Load(g.place(recordName)) // it only helps
	g.Name = cmp.Or(g.Name, filepath.Base(dir))
	return g
}

func (g Game) writeRecord() error {
	g.Version = recordFormat.Version
	if _, err := recordFormat.Load(g.place(recordName)); err != nil { // such as a newer release's
		return err
	}
	return g.tree().WriteFile(g.at(recordName), indented(g.record))
}

// Of returns the game that a program belongs to. A disk that is new to the store is known from then on.
func (s *Store) Of(p run.Program) (Game, error) {
	switch {
	case p.SaveDir != "":
		return s.inSaveDir(p), nil
	case s.err != nil:
		return Game{}, s.err
	case p.Medium.Place == "":
		g := s.titled(p.Name)
		g.mount.Top = path.Dir(p.Medium.Program)
		return g, nil
	}
	disk, former := s.sight(p), ""
	if disk.Place == "" {
		former = s.formerTitle(p.Path)
	}
	return s.identify(path.Base(p.Name), disk, former)
}

// formerTitle returns the longest end of a path under which the page once filed a DOS game's saves, or "".
func (s *Store) formerTitle(name string) string {
	for name != "" && s.titled(name).isEmpty() {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}

// inSaveDir notes only the disk's programs, by which a later run lines up with this one.
func (s *Store) inSaveDir(p run.Program) Game {
	g := s.InFolder(p.SaveDir)
	g.mount.Top = path.Dir(p.Medium.Program)
	if p.Medium.Place == "" {
		return g
	}
	disk := s.sight(p)
	disk.Place, disk.Files = "", slices.DeleteFunc(disk.Files, func(f fingerprint) bool { return f.Dir == "" })
	if len(g.Disks) > 0 {
		disk.mount = g.Disks[0].mountFor(disk)
	}
	g.Name, g.Disks, g.mount = path.Base(p.Name), []sighting{disk}, disk.mount
	return g
}

// all returns every game that has a folder or a file, even with nothing in it.
func (s *Store) all() (games []Game) {
	entries, _ := fs.ReadDir(s.host, filepath.Join(s.root, savesDir)) // there may be none
	for _, e := range entries {
		id, isData := strings.CutSuffix(e.Name(), ".json")
		if !isData && !e.IsDir() || slices.ContainsFunc(games, func(g Game) bool { return g.ID == id }) {
			continue
		}
		g := s.game(id, record{})
		at := g.place(recordName)
		g.record, _ = recordFormat.Load(at) // without it the game is still listed
		if info, err := s.host.Stat(at.Path); err == nil {
			g.played = info.ModTime()
		}
		games = append(games, g)
	}
	return games
}

func (g Game) isEmpty() bool {
	names, err := g.walk()
	versions, _ := g.versions()
	return err == nil && len(names)+len(versions) == 0
}

// Games returns those for which anything is kept, in order of name.
func (s *Store) Games() ([]Game, error) {
	scores, err := scoreTable.load(s)
	if err = cmp.Or(s.err, err); err != nil {
		return nil, err
	}
	byID := map[string]Game{}
	for _, g := range slices.DeleteFunc(s.all(), Game.isEmpty) {
		if g.Name == "" { // earlier releases kept only the folder's name
			g.Name = g.ID[:max(strings.LastIndexByte(g.ID, '-'), 0)]
		}
		byID[g.ID] = g
	}
	for title := range scores.Games {
		byID[titleID(title)] = s.titled(title)
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b Game) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.ID, b.ID))
	}), nil
}

// Place returns where the game's disk was last seen, if it has one.
func (g Game) Place() string {
	for _, disk := range g.Disks {
		if disk.Place != "" {
			return disk.Place
		}
	}
	return ""
}

// ErrNoGame is Find's answer to a name that it does not know.
var ErrNoGame = errors.New("nothing is kept for it")

// Find returns the game with an ID, or else with a name: its own, its disk's, or that of one of its programs.
func (s *Store) Find(name string) (Game, error) {
	games, err := s.Games()
	if err != nil {
		return Game{}, err
	}
	if known := s.game(name, record{}); filepath.IsLocal(name) && s.host.Exists(known.place(recordName).Path) { // it may have nothing yet
		known.record, err = recordFormat.Load(known.place(recordName))
		return known, err
	}
	is := func(file string) bool {
		stem := strings.TrimSuffix(file, path.Ext(file))
		return strings.EqualFold(file, name) || strings.EqualFold(stem, name) || strings.EqualFold(strings.Trim(stem, "_"), name)
	}
	for _, matches := range []func(Game) bool{
		func(g Game) bool { return g.ID == name || g.ID == titleID(name) },
		func(g Game) bool { return is(g.Name) },
		func(g Game) bool {
			return len(g.Disks) > 0 && (is(filepath.Base(g.Place())) || slices.ContainsFunc(g.Disks[0].Files, func(f fingerprint) bool { return f.Dir != "" && f.Name == nameSum(name) }))
		},
	} {
		var ids []string
		var game Game
		for _, g := range games {
			if matches(g) {
				game, ids = g, append(ids, g.ID)
			}
		}
		if len(ids) == 1 {
			return game, nil
		} else if len(ids) > 1 {
			return game, fmt.Errorf("%d games are called %.100q: give its path, or one of %s", len(ids), name, strings.Join(ids, ", "))
		}
	}
	return Game{}, ErrNoGame
}
