package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
)

// A diskIndex finds a recording's DiskNotes, whose bulk stays in the file.
type diskIndex struct {
	parts   map[DiskCall][]int64 // the offsets of the lines that answer it
	failed  map[failure]bool
	digests []DiskNote
	twins   map[DiskCall]Name
}

type failure struct {
	DiskCall
	number int
}

func (x *diskIndex) add(n *DiskNote, offset int64) {
	if x.parts == nil {
		x.parts, x.failed, x.twins = map[DiskCall][]int64{}, map[failure]bool{}, map[DiskCall]Name{}
	}
	switch {
	case n.Failed > 0:
		x.failed[failure{n.DiskCall, n.Failed}] = true
	case n.SHA256 != "":
		x.digests, x.twins[n.DiskCall] = append(x.digests, *n), n.SameAs
	default:
		x.parts[n.DiskCall] = append(x.parts[n.DiskCall], offset)
	}
}

// noteAt reads a line that Load has passed. If that fails now, Player.advance will say so.
func (r *Recording) noteAt(offset int64) DiskNote {
	line, _ := r.linesFrom(offset).next()
	if e, err := r.decode(line); err == nil && e.Disk != nil && e.Disk.check() == nil {
		return *e.Disk
	}
	return DiskNote{}
}

// Disk returns a host that answers as the recorded one did, and changes nothing.
// Of the real one it reads only the program's own files, and Mismatch names any that have changed.
func (p *Player) Disk(host drive.Host) drive.Host {
	const mostNamed = 5
	changed := p.recording.disk.changed(host)
	if len(changed) > mostNamed {
		changed = append(changed[:mostNamed], fmt.Sprintf("and %d more", len(changed)-mostNamed))
	}
	p.changed = strings.Join(changed, ", ")
	return &replayedDisk{host, p.recording, &p.calls, &p.takenOver, map[DiskCall]bool{}}
}

// changed says what is amiss with each of the game's own files that the run read.
func (x *diskIndex) changed(host drive.Host) (changed []string) {
	for _, n := range x.digests {
		if x.parts[n.DiskCall] != nil {
			continue // its bytes were recorded after all
		}
		name := cmp.Or(n.SameAs, n.Path)
		switch shippedDigest(host, string(name)) {
		case n.SHA256:
		case "":
			changed = append(changed, fmt.Sprintf("the data file %q is missing or cannot be read", name))
		default:
			changed = append(changed, fmt.Sprintf("the data file %q has changed", name))
		}
	}
	return changed
}

// TakeOver lets the Disk pass on what is saved from now on, and read the saved files that the recording lacks.
func (p *Player) TakeOver() { p.takenOver = true }

type replayedDisk struct {
	host     drive.Host
	r        *Recording
	calls    *callCounts
	over     *bool
	recorded map[DiskCall]bool // of what has been listed, by the call that would read it
}

var errFailedThen = errors.New("it failed in the recorded run")

func (d *replayedDisk) outcome(call DiskCall) error {
	if d.r.disk.failed[failure{call, d.calls.next(call)}] {
		return errFailedThen
	}
	return nil
}

// noted returns what the recording has of a directory.
func (d *replayedDisk) noted(layer drive.Layer, dir string) (entries []drive.HostEntry) {
	for _, offset := range d.r.disk.parts[diskCall(opList, layer, dir)] {
		for _, f := range d.r.noteAt(offset).Files {
			entries = append(entries, f.entry())
			d.recorded[diskCall(opRead, layer, path.Join(dir, string(f.Name)))] = true
		}
	}
	return entries
}

// List adds the rest of the host's directory to what was recorded, since a run that is taken over will need it.
func (d *replayedDisk) List(layer drive.Layer, dir string) ([]drive.HostEntry, error) {
	entries := d.noted(layer, dir)
	if d.r.listsWhole() && (layer == drive.Saved || d.r.disk.parts[diskCall(opList, layer, dir)] != nil) {
		for i := range entries {
			entries[i].Given = drive.Name{}
		}
		return entries, nil
	}
	below := map[string]drive.HostEntry{}
	if layer == drive.Saved {
		below = byName(d.noted(drive.Shipped, dir))
	}
	taken := byName(entries)
	rest, err := d.host.List(layer, dir)
	for _, e := range rest {
		_, recorded := taken[strings.ToUpper(e.Name)]
		shipped, hides := below[strings.ToUpper(e.Name)]
		if !recorded && (!hides || shipped.Dir && e.Dir) {
			e.Fresh = layer == drive.Saved
			entries = append(entries, e)
		}
	}
	return entries, err
}

func byName(entries []drive.HostEntry) map[string]drive.HostEntry {
	names := map[string]drive.HostEntry{}
	for _, e := range entries {
		names[strings.ToUpper(e.Name)] = e
	}
	return names
}

// Shows hides what the recorded run did not find, and so keeps it hidden after a take-over.
func (d *replayedDisk) Shows(s drive.Sighting) bool {
	recorded := func(layer drive.Layer) bool { return d.recorded[diskCall(opRead, layer, s.In[layer])] }
	return *d.over || d.r.listsWhole() || recorded(drive.Shipped) || recorded(drive.Saved)
}

func (d *replayedDisk) Count(dir string, listed int) int {
	if parts := d.r.disk.parts[diskCall(opCount, drive.Shipped, dir)]; parts != nil {
		return d.r.noteAt(parts[0]).Count
	}
	return listed
}

func (d *replayedDisk) Open(layer drive.Layer, path string) (fs.File, error) {
	call := diskCall(opRead, layer, path)
	switch err := d.outcome(call); {
	case err != nil:
		return nil, err
	case call.Saved && d.r.disk.parts[call] != nil:
		return &savedFile{r: d.r, parts: d.r.disk.parts[call]}, nil
	case d.r.disk.twins[call] != "":
		return d.host.Open(drive.Shipped, string(d.r.disk.twins[call]))
	}
	return d.host.Open(layer, path)
}

func (d *replayedDisk) Save(path string, data []byte) error {
	if *d.over {
		return d.host.Save(path, data)
	}
	return d.outcome(diskCall(opSave, drive.Saved, path))
}

func (d *replayedDisk) MakeDirectory(path string) error {
	if *d.over {
		return d.host.MakeDirectory(path)
	}
	return d.outcome(diskCall(opMkdir, drive.Saved, path))
}

// A savedFile is one that lies in a recording, dataInLine bytes to a part.
type savedFile struct {
	r      *Recording
	parts  []int64
	offset int64
}

func (f *savedFile) ReadAt(p []byte, offset int64) (n int, _ error) {
	for _, part := range f.parts[min(offset/dataInLine, int64(len(f.parts))):] {
		if n < len(p) {
			data := f.r.noteAt(part).Data
			n += copy(p[n:], data[min(int((offset+int64(n))%dataInLine), len(data)):])
		}
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (f *savedFile) Read(p []byte) (int, error) {
	n, err := f.ReadAt(p, f.offset)
	f.offset += int64(n)
	return n, err
}

func (f *savedFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (f *savedFile) Close() error { return nil }
