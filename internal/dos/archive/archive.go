// Package archive reads a ZIP as a tree of files, as people really have them: made by
// any tool since PKZIP 0.9, and with members that nobody will ever open.
//
// Only the directory is read at first. A member is unpacked when it is opened, so
// whatever is wrong with it is found then.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// The limits on a ZIP. What has been unpacked stays in memory.
const (
	MaxMember   = 64 << 20
	maxUnpacked = 256 << 20 // in all; members can share their packed bytes
	maxMembers  = 100_000
	maxDepth    = 32
)

// Magic starts a ZIP.
const Magic = "PK\x03\x04"

// A ZIP is an fs.FS. Folders whose names differ only in letter case are one folder, as they are to DOS.
type ZIP struct {
	root *entry

	mu   sync.Mutex
	room uint64 // for what is yet to be unpacked
}

// An entry is a file or a folder.
type entry struct {
	name     string
	member   *zip.File         // nil for a folder
	children map[string]*entry // a file by its name, and a folder by its folderKey

	unpacked bool
	data     []byte
	err      error
}

func folderKey(name string) string { return strings.ToUpper(name) + "/" }

// Read reads a ZIP's directory. Its errors do not name the ZIP.
func Read(from io.ReaderAt, size int64) (*ZIP, error) {
	directory, err := zip.NewReader(from, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add names the file
		return nil, diagnose(from, size)
	}
	if len(directory.File) > maxMembers {
		return nil, fmt.Errorf("the ZIP holds over %d files: unpack it, and run the game's folder", maxMembers)
	}
	z := &ZIP{root: &entry{name: ".", children: map[string]*entry{}}, room: maxUnpacked}
	for _, member := range directory.File {
		if err := z.add(member); err != nil {
			return nil, err
		}
	}
	return z, nil
}

// add puts a member in the tree. Of two files with one name the later stays, as when a ZIP is unpacked.
func (z *ZIP) add(member *zip.File) error {
	const label, folder = 0x08, 0x10 // DOS's attributes
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	name = strings.ReplaceAll(name, `\`, "/")
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	if len(parts) > 1 && len(parts[0]) == 2 && parts[0][1] == ':' { // the drive that it was packed from
		parts = parts[1:]
	}
	empty := member.UncompressedSize64 == 0
	switch {
	case slices.Contains(parts, ".."):
		return fmt.Errorf("the ZIP's %.100q leads out of its folder: use a copy that you trust", name)
	case len(parts) == 0, len(parts) > maxDepth, member.Mode()&fs.ModeSymlink != 0, empty && member.ExternalAttrs&label != 0:
	case strings.HasSuffix(name, "/"), empty && (member.Mode().IsDir() || member.ExternalAttrs&folder != 0):
		z.root.folder(parts)
	default:
		dir, base := z.root.folder(parts[:len(parts)-1]), parts[len(parts)-1]
		if dir.children[folderKey(base)] == nil {
			dir.children[base] = &entry{name: base, member: member}
		}
	}
	return nil
}

// folder returns the one at a path, which it makes if need be. It takes the place of a file of that name.
func (e *entry) folder(parts []string) *entry {
	for _, part := range parts {
		key := folderKey(part)
		if e.children[key] == nil {
			e.children[key] = &entry{name: part, children: map[string]*entry{}}
			delete(e.children, part)
		}
		e = e.children[key]
	}
	return e
}

// diagnose says why a file has no ZIP directory that can be read.
func diagnose(from io.ReaderAt, size int64) error {
	const endMagic, endReach = "PK\x05\x06", 22 + 0xFFFF
	text := func(offset, length int64) string {
		data, _ := io.ReadAll(io.NewSectionReader(from, offset, length)) // what cannot be read matches nothing
		return string(data)
	}
	start, end := text(0, 64), text(max(0, size-endReach), endReach)
	_, record, ends := strings.Cut(end, endMagic)
	for _, other := range []struct{ magic, what string }{
		{"Rar!", "a RAR"}, {"7z\xBC\xAF", "a 7-Zip"}, {"\x1F\x8B", "a gzip"}, {"\x60\xEA", "an ARJ"},
	} {
		if strings.HasPrefix(start, other.magic) {
			return fmt.Errorf("it is %s archive, not a ZIP: unpack it with 7-Zip, and run the folder", other.what)
		}
	}
	switch {
	case size == 0:
		return errors.New("the file is empty: fetch it again")
	case strings.HasPrefix(start, "PK\x07\x08"), len(record) >= 2 && record[:2] != "\x00\x00": // its disk's number
		return errors.New("it is one part of a split ZIP: unpack the parts with 7-Zip, and run the folder")
	case strings.HasPrefix(strings.TrimSpace(start), "<"):
		return errors.New("it is a web page, not a ZIP: fetch it again, by the page's own download link")
	case strings.HasPrefix(start, "version https://git-lfs"):
		return errors.New(`it is a Git LFS pointer, not the ZIP itself: fetch that with "git lfs pull"`)
	case ends:
		return errors.New("the ZIP is damaged: its list of files cannot be read; fetch it again")
	case strings.HasPrefix(start, Magic):
		return errors.New("the ZIP is cut short: fetch it again")
	}
	return errors.New("it is not a ZIP, whatever its name says: fetch it again, or give it its true ending")
}
