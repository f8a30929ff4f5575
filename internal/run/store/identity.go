package store

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
)

// A kinship is how sure it is that two disks are one game. Up to successor, the saves are copied, and never shared.
type kinship int

const (
	unrelated kinship = iota
	doubtful
	grown     // or shrunk, by too much to be sure
	successor // doubtful, and in the same place
	rebuilt
	moved
	unmoved
)

// counterpart returns the index of another disk's program on this one, by contents or else by name, or -1.
func (old sighting) counterpart(disk sighting) int {
	if i := slices.IndexFunc(old.Files, disk.Files[0].equals); i >= 0 {
		return i
	}
	return slices.IndexFunc(old.Files, disk.Files[0].isNamedAs)
}

func (f fingerprint) equals(other fingerprint) bool    { return f.Sum == other.Sum }
func (f fingerprint) isNamedAs(other fingerprint) bool { return f.Name == other.Name }

func (f fingerprint) resembles(other fingerprint) bool {
	return f.equals(other) || f.isNamedAs(other) && f.Sketch.resembles(other.Sketch)
}

// kinship also returns how many files agree. The program alone proves little, since many games come with one BASIC.
// Nor do the place and the names, since two downloads can both be game.zip, with GAME.EXE and README.TXT.
func (old sighting) kinship(disk sighting) (kinship, int) {
	theirs, ours := slices.Clone(old.Files), slices.Clone(disk.Files[1:])
	i := old.counterpart(disk)
	if i >= 0 {
		theirs = slices.Delete(theirs, i, i+1)
	}
	// pair takes the files that match out of both lists, and counts them.
	pair := func(match func(a, b fingerprint) bool) int {
		before := len(ours)
		ours = slices.DeleteFunc(ours, func(f fingerprint) bool {
			j := slices.IndexFunc(theirs, func(other fingerprint) bool { return match(f, other) })
			if j >= 0 {
				theirs = slices.Delete(theirs, j, j+1)
			}
			return j >= 0
		})
		return before - len(ours)
	}
	fewer, more := min(len(theirs), len(ours)), max(len(theirs), len(ours))
	agree := pair(fingerprint.equals)
	alike := agree + pair(fingerprint.resembles)
	kept := alike + pair(func(a, b fingerprint) bool { return a.isNamedAs(b) && (a.Sketch == nil || b.Sketch == nil) })
	replaced := pair(fingerprint.isNamedAs)
	var (
		sameProgram = i >= 0 && old.Files[i].equals(disk.Files[0])
		likeProgram = i >= 0 && old.Files[i].resembles(disk.Files[0])
		newProgram  = i < 0 && slices.ContainsFunc(disk.Files, old.Files[0].resembles) // beside the one that was run
		here        = disk.Place == old.Place && !old.Former && (disk.Place != "" || disk.Label == old.Label)
		onlyGrown   = sameProgram && agree == fewer // or shrunk
		mostlyKept  = (likeProgram || newProgram) && (2*kept > fewer || fewer == 0)
		amongOthers = likeProgram && disk.folder && disk.lone && disk.Label == old.Label && replaced == 0 // as in Downloads
	)
	switch {
	case onlyGrown && here && disk.Place != "":
		return unmoved, agree
	case onlyGrown && 2*agree >= more && !old.Former:
		return moved, agree
	case here && mostlyKept && disk.folder && replaced == 0:
		return rebuilt, agree
	case here && (mostlyKept || amongOthers || i >= 0 && 2*alike > more):
		return successor, 0 // so the one that was played last is taken
	case onlyGrown:
		return grown, agree
	case (i >= 0 || newProgram) && 2*agree > more:
		return doubtful, agree
	}
	return unrelated, 0
}

// mountFor returns the mount that gives another disk the same saves.
func (old sighting) mountFor(disk sighting) mount {
	if i := old.counterpart(disk); i >= 0 && old.Files[i].Dir != "" {
		return old.moved(old.Files[i].Dir, disk.Files[0].Dir)
	}
	if disk.Place != "" && disk.Place == old.Place {
		return old.mount
	}
	return disk.mount
}

// closest returns the game that a disk is most like, and which sighting of it. Below sure, one with no saves is passed over.
func closest(games []Game, disk sighting, sure kinship) (game Game, as sighting, kin kinship) {
	most := 0
	for _, g := range games {
		for _, old := range g.Disks {
			k, agree := old.kinship(disk)
			if k != unrelated && cmp.Or(int(k-kin), agree-most, g.played.Compare(game.played)) > 0 && (k >= sure || !g.isEmpty()) {
				game, as, kin, most = g, old, k, agree
			}
		}
	}
	return game, as, kin
}

// installer matches a program that is a poor name for its game.
var installer = regexp.MustCompile(`(?i)^(setup|install|config)`)

// identify returns the game that a disk is, and makes the store know it. Former is the title, if any, under which the page once filed its saves.
func (s *Store) identify(name string, disk sighting, former string) (Game, error) {
	lock, unwritable := s.host.Lock(filepath.Join(s.root, savesDir, ".games"))
	if unwritable == nil {
		defer func() { _ = lock.Close() }()
	}
	games := s.all()
	game, as, kin := closest(games, disk, rebuilt)
	if kin != unrelated {
		disk.mount = as.mountFor(disk)
	}
	if kin < rebuilt {
		from := game
		game = s.newGame(name, disk, games)
		game.Former = cmp.Or(former, from.Former)
		if former != "" && former != from.Former { // a relative that began with those has newer ones
			from = s.titled(former)
		}
		if unwritable != nil {
			return game, unwritable
		}
		if err := game.copyFrom(from); err != nil {
			return game, err
		}
	}
	isEmpty := game.isEmpty()
	if isEmpty || installer.MatchString(game.Name) && !installer.MatchString(name) {
		game.Name = name
	}
	for _, other := range games {
		if isEmpty && other.mayBeTakenFor(disk) {
			game.lookalike = other.place(".").Path
		}
	}
	game.Disks, game.mount = withSighting(game.Disks, disk), disk.mount
	if err := game.writeRecord(); err != nil && isEmpty {
		return game, err
	}
	return game, nil // on a full or read-only disk, saves can still be loaded
}

// mayBeTakenFor reports whether a player might expect the game's saves on a disk: it had that place, or was started in the same way.
func (g Game) mayBeTakenFor(disk sighting) bool {
	return disk.Place != "" && slices.ContainsFunc(g.Disks, func(old sighting) bool {
		return old.Place == disk.Place || old.Label == disk.Label && old.Files[0].equals(disk.Files[0])
	}) && !g.isEmpty()
}

// withSighting puts the latest first, in place of those that it makes needless.
func withSighting(all []sighting, disk sighting) []sighting {
	const most = 6
	kept := []sighting{disk}
	for _, old := range all {
		k, _ := old.kinship(disk)
		old.Former = old.Former || k == rebuilt
		if old.Place != disk.Place || k < moved {
			kept = append(kept, old)
		}
	}
	for i := len(kept) - 1; len(kept) > most && i > 0; i-- { // the oldest go, and first those that were rebuilt
		if kept[i].Former {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return kept[:min(len(kept), most)]
}

// newGame names a folder for a disk's contents, so that the same disk comes back to it if its record is lost.
func (s *Store) newGame(name string, disk sighting, games []Game) Game {
	for number := shortSum(fmt.Sprint(disk.Files)); ; number++ {
		id := folderName(name, number)
		if !slices.ContainsFunc(games, func(g Game) bool { return g.ID == id && g.Disks != nil }) {
			return s.game(id, record{Name: name})
		}
	}
}

func (g Game) copyFrom(other Game) error {
	if other.ID == "" {
		return nil
	}
	all, err := other.snapshot()
	delete(all, dataName)
	if err != nil || len(all) == 0 {
		return err
	}
	return g.setAll(all)
}
