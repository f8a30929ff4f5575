package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/game/guest"
)

// Contents is what is kept for a game, as "retro saves --json" prints it.
type Contents struct {
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Place  string        `json:"place"`
	Folder string        `json:"folder"`
	Scores []guest.Score `json:"scores"`
	Files  []File        `json:"files"`
}

// A File is one that a game has saved, or deleted.
type File struct {
	Name    string    `json:"name"`
	Size    int64     `json:"size"`
	Time    time.Time `json:"saved,omitzero"`
	Deleted bool      `json:"deleted"`
	Earlier []Version `json:"earlier"` // the latest first
}

// hasScores reports whether the game is known by its title, as the scores are.
func (g Game) hasScores() bool { return g.ID == titleID(g.Name) }

func (g Game) Contents() (Contents, error) {
	c := Contents{ID: g.ID, Name: g.Name, Place: g.Place(), Folder: g.place(".").Path, Scores: []guest.Score{}, Files: []File{}}
	names, walkErr := g.walk()
	versions, err := g.versions()
	if g.hasScores() && err == nil {
		var scores []guest.Score
		scores, err = g.store.Scores(g.Name)
		c.Scores = append(c.Scores, scores...)
	}
	for _, v := range versions {
		names = append(names, v.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		file := File{Name: name, Deleted: true, Earlier: []Version{}}
		for _, v := range slices.Backward(versions) {
			if v.Name == name {
				file.Earlier = append(file.Earlier, v)
			}
		}
		info, err := fs.Stat(g.tree(), g.at(name))
		if err == nil && !info.IsDir() {
			file.Size, file.Time, file.Deleted = info.Size(), info.ModTime(), false
		}
		if err != nil || !info.IsDir() || len(file.Earlier) > 0 {
			c.Files = append(c.Files, file)
		}
	}
	return c, cmp.Or(walkErr, err)
}

// Restore brings something back: the version with a number, a file as it was before its last change, or given ""
// whatever was replaced last. What it replaces becomes a version in turn. It returns a sentence on what it did.
func (g Game) Restore(which string) (did string, err error) {
	c, err := g.Contents()
	if err != nil {
		return "", err
	}
	var best Version
	var named *File
	for _, file := range c.Files {
		isNamed := strings.EqualFold(file.Name, strings.ReplaceAll(which, `\`, "/"))
		if isNamed || which == "" && file.Deleted {
			named = &file
		}
		for _, v := range file.Earlier {
			if strconv.Itoa(v.Number) == which || (isNamed || which == "") && v.Number > best.Number {
				best = v
			}
		}
	}
	from, want := best.file(), state{kind: regular, indexEntry: indexEntry{note: best.note}}
	switch {
	case named != nil && which != "" && !named.Deleted && strings.HasSuffix(named.Name, drive.Unfinished):
		from, best.Name, want.note = named.Name, strings.TrimSuffix(named.Name, drive.Unfinished), note{}
		did = fmt.Sprintf("%s is now what was written of it", best.Name)
	case best.Number > 0:
		did = fmt.Sprintf("%s is back as it was in version %d", best.Name, best.Number)
	case named != nil && named.Deleted:
		return fmt.Sprintf("the game's own %s is back", named.Name), g.setAll(map[string]state{named.Name: {}})
	case named != nil:
		return fmt.Sprintf("%s is put aside as an earlier version, so the game finds it as it came", named.Name), g.setAll(map[string]state{named.Name: {}})
	case which == "":
		return "", fmt.Errorf("%s has no earlier version of anything", g.Name)
	default:
		return "", fmt.Errorf("%s has no earlier version %.100q: give a number or a file that \"retro saves %s\" lists", g.Name, which, g.ID)
	}
	if want.data, err = fs.ReadFile(g.tree(), g.at(from)); err != nil {
		return "", err
	}
	return did, g.setAll(map[string]state{best.Name: want})
}

// Forget deletes all that is kept for the game. It first exports it, and returns the path of that ZIP, which the next Forget replaces.
func (g Game) Forget() (zip string, err error) {
	if g.dir == "." {
		return "", errors.New("retro does not empty a folder of yours: delete it yourself")
	}
	if c, err := g.Contents(); err == nil && len(c.Files)+len(c.Scores) == 0 {
		return "", fmt.Errorf("nothing is kept for %s", g.Name)
	}
	var archive bytes.Buffer
	zip = filepath.Join(g.store.root, "forgotten.zip")
	return zip, g.locked(func() error {
		if err := g.Export(&archive); err != nil {
			return err
		}
		if err := files.Write(g.store.host, zip, archive.Bytes()); err != nil {
			return err
		}
		// The record stays, or the game would be given a copy of a relative's saves.
		err := cmp.Or(g.removeAll(".", recordName), g.tree().Remove(g.at(dataName)))
		if err != nil || !g.hasScores() {
			return err
		}
		return g.store.changeScores(g.Name, func([]guest.Score) []guest.Score { return nil })
	})
}
