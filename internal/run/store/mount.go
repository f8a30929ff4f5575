package store

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// upDir stands for ".." in a name.
const upDir = ".up"

// A mount lines a drive up with a game's folder. The same game may be opened by its own
// folder, or in a ZIP that has that inside, so names count from where its first program was.
type mount struct {
	Top  string `json:"top"`            // a directory of the drive's
	Base string `json:"base,omitempty"` // and its name in the folder, if that is not "."
}

// relative is filepath.Rel for two paths with slashes and no "..", which cannot fail.
func relative(from, to string) string {
	rel, _ := filepath.Rel(filepath.FromSlash("/"+from), filepath.FromSlash("/"+to))
	return filepath.ToSlash(rel)
}

func replacePart(name, old, with string) string {
	parts := strings.Split(name, "/")
	for i := 0; i < len(parts) && parts[i] == old; i++ {
		parts[i] = with
	}
	return strings.Join(parts, "/")
}

// name returns the folder's name for a place on the drive.
func (m mount) name(place string) string {
	return replacePart(path.Join(replacePart(m.Base, upDir, ".."), relative(m.Top, place)), "..", upDir)
}

// placeOf undoes name, for one that is on this drive.
func (m mount) placeOf(name string) (place string, ok bool) {
	const deep = "1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/g" // as far up as DOS can go
	absolute := func(name string) string { return path.Join(deep, replacePart(name, upDir, "..")) }
	place = path.Join(m.Top, relative(absolute(cmp.Or(m.Base, ".")), absolute(name)))
	return place, fs.ValidPath(place) && place != "." && m.name(place) == name
}

// moved returns the mount for another drive, on which the directory from is at to.
func (m mount) moved(from, to string) mount {
	for from != "." && to != "." && strings.EqualFold(path.Base(from), path.Base(to)) && from != m.Top && !within(from, m.Top) {
		from, to = path.Dir(from), path.Dir(to)
	}
	if from == m.Top || within(from, m.Top) {
		return mount{path.Join(to, relative(from, m.Top)), m.Base}
	}
	return mount{to, m.name(from)}
}
