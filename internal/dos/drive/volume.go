package drive

import (
	"cmp"
	"slices"
	"strings"
)

// A volume is what a drive letter stands for: a directory of the disk, and the current one within that.
type volume struct{ root, current *node }

// letters is how a program's paths find their way about the disk.
type letters struct {
	volumes  [26]volume // A and B are C unless they are mounted, since many games insist on their floppy
	selected byte       // from 0 for A
	start    *node      // where the first program or batch file began

	// Home is the running program's own folder. Many games expect that to be the root,
	// so a path that leads nowhere from the root is tried from there.
	home      *node
	misplaced bool // that has been needed, so what the program makes at the root belongs there too
}

const driveC = 2

// wholeDisk starts a path that counts from the disk's own root, whatever is mounted. No program can spell it.
const wholeDisk = "\x00:"

// volume returns the one with a number, from 0 for A, or nil.
func (d *Drive) volume(number byte) *volume {
	switch {
	case int(number) < len(d.volumes) && d.volumes[number].root != nil:
		return &d.volumes[number]
	case number < driveC:
		return &d.volumes[driveC]
	}
	return nil
}

// cutLetter returns the number of a path's drive, and the rest.
func (d *Drive) cutLetter(path string) (number byte, rest string) {
	path = strings.ReplaceAll(path, "/", `\`)
	if len(path) >= 2 && path[1] == ':' {
		return upper(path[0]) - 'A', path[2:]
	}
	return d.selected, path
}

func (n *node) isWithin(dir *node) bool { return strings.HasPrefix(n.path+`\`, dir.path+`\`) }

// parse returns where a path starts, and its parts.
func (d *Drive) parse(path string) (dir *node, parts []string, err error) {
	if rest, ok := strings.CutPrefix(path, wholeDisk); ok {
		return d.root, strings.Split(rest, `\`), nil
	}
	number, path := d.cutLetter(path)
	v := d.volume(number)
	if v == nil {
		return nil, nil, ErrNoPath
	}
	dir, parts = v.current, strings.Split(path, `\`)
	if strings.HasPrefix(path, `\`) {
		dir = v.root
	}
	if dir.path == v.root.path && d.home.path != dir.path && d.home.isWithin(dir) && d.meansHome(dir, parts) {
		dir = d.home
	}
	return dir, parts, nil
}

// A reach is how far a path gets.
type reach int

const (
	nowhere reach = iota
	toItsDirectory
	toTheEnd
)

func (d *Drive) reach(from *node, parts []string) reach {
	dir, last := d.walk(from, parts[:len(parts)-1]), parts[len(parts)-1]
	if dir == nil {
		return nowhere
	}
	if d.step(dir, last).exists() {
		return toTheEnd
	}
	return toItsDirectory
}

func (d *Drive) meansHome(root *node, parts []string) bool {
	fromRoot := d.reach(root, parts)
	if fromRoot == toTheEnd || slices.Contains(parts, "..") {
		return false
	}
	fromHome := d.reach(d.home, parts)
	d.misplaced = d.misplaced || fromHome > fromRoot
	return fromHome > fromRoot || fromHome == toItsDirectory && d.misplaced
}

// Has reports whether there is a drive with a number, from 0 for A.
func (d *Drive) Has(number byte) bool { return d.volume(number) != nil }

// Count returns how many drive letters there are, up to the last in use.
func (d *Drive) Count() byte {
	count := byte(len(d.volumes))
	for !d.Has(count - 1) {
		count--
	}
	return count
}

// Selected returns the current drive's number.
func (d *Drive) Selected() byte { return d.selected }

// Select sets the current drive, by its letter.
func (d *Drive) Select(letter byte) error {
	if !d.Has(upper(letter) - 'A') {
		return ErrNoPath
	}
	d.selected = upper(letter) - 'A'
	return nil
}

// Directory returns a drive's current directory, with no leading backslash.
func (d *Drive) Directory(number byte) string {
	v := d.volume(number)
	return strings.TrimPrefix(v.current.path[len(v.root.path):], `\`)
}

// ChangeDirectory sets the current directory of the path's drive.
func (d *Drive) ChangeDirectory(path string) error {
	const longest = 63
	n, err := d.find(path)
	if err != nil || !n.isDir() {
		return ErrNoPath
	}
	number, _ := d.cutLetter(path)
	v := d.volume(number)
	if !n.isWithin(v.root) || len(n.path)-len(v.root.path)-1 > longest {
		return ErrNoPath
	}
	v.current = n
	return nil
}

// onHost returns the file or directory at one of the host's paths, or nil.
func (d *Drive) onHost(path string) *node {
	n := d.root
	for part := range strings.SplitSeq(path, "/") {
		if part != "." && n.exists() {
			n = d.atPlace(n, part)
		}
	}
	if !n.exists() {
		return nil
	}
	return n
}

// StartIn makes one of the host's folders the current directory, and the home.
func (d *Drive) StartIn(folder string) {
	d.start = cmp.Or(d.onHost(folder), d.root)
	d.volumes[driveC].current, d.home = d.start, d.start
	// A program has 64 bytes for the current directory. One that lies deeper has its own folder for a drive.
	if d.ChangeDirectory(".") != nil {
		d.volumes[driveC].root = d.start
	}
}

// SetHome is told of each program that a batch file starts, by its path. Given "", the home is the batch file's again.
func (d *Drive) SetHome(program string) {
	home := d.start
	if dir, _, err := d.split(program); err == nil && program != "" {
		home = dir
	}
	d.home, d.misplaced = home, false
}

// Mount gives a letter to a folder, named as DOSBox's host would name it. Only the disk can be reached, so
// ".." stops at its root, and the path's last parts are looked for on it. With none of them there, drive C is the folder that the run started in.
func (d *Drive) Mount(letter byte, folder string) error {
	parts := strings.FieldsFunc(folder, func(r rune) bool { return r == '/' || r == '\\' })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." })
	from := d.start
	for len(parts) > 0 && parts[0] == ".." {
		from, parts = cmp.Or(d.step(from, ".."), d.root), parts[1:]
	}
	var dir *node
	for i := 0; i < len(parts) && dir == nil; i++ {
		dir = cmp.Or(d.walk(from, parts[i:]), d.walk(d.root, parts[i:]))
	}
	number := upper(letter) - 'A'
	if int(number) >= len(d.volumes) || dir == nil && len(parts) > 0 && number != driveC {
		return ErrNoPath
	}
	dir = cmp.Or(dir, from)
	d.volumes[number] = volume{dir, dir}
	return nil
}

// HostPath returns the host's path for one of its files.
func (d *Drive) HostPath(path string) (string, bool) {
	n, err := d.find(path)
	if err != nil || n.isDir() || n.origin == nil {
		return "", false
	}
	return n.origin.in[Shipped], true
}

// PathOf returns DOS's full path for a file of the host's in the current directory, if it can have one.
func (d *Drive) PathOf(hostName string) (string, bool) {
	dir := d.volume(d.selected).current
	name, ok := cutName(hostName)
	if n := d.base.withLongName(dir, longName(hostName)); n != nil {
		name, ok = n.Name, true
	}
	return d.spell(d.selected, dir.pathOf(name)), ok
}

// spell turns a path on the disk into one on a drive.
func (d *Drive) spell(number byte, path string) string {
	return string('A'+rune(number)) + ":" + cmp.Or(strings.TrimPrefix(path, d.volume(number).root.path), `\`)
}
