package recording

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
)

// A diskIndex finds a recording's DiskNotes, whose bulk stays in the file.
type diskIndex struct {
	parts   map[DiskCall][]int64 // the offsets of the lines that answer it
	failed  map[failure]bool
	digests []DiskNote
}

type failure struct {
	DiskCall
	number int
}

func (x *diskIndex) add(n *DiskNote, offset int64) {
	if x.parts == nil {
		x.parts, x.failed = map[DiskCall][]int64{}, map[failure]bool{}
	}
	switch {
	case n.Failed > 0:
		x.failed[failure{n.DiskCall, n.Failed}] = true
	case n.SHA256 != "":
		x.digests = append(x.digests, *n)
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
	var changed []string
	for _, n := range p.recording.disk.digests {
		file, err := host.Open(drive.Shipped, string(n.Path))
		if err != nil {
			changed = append(changed, fmt.Sprintf("the data file %q is missing or cannot be read", n.Path))
			continue
		}
		if digest(file) != n.SHA256 {
			changed = append(changed, fmt.Sprintf("the data file %q has changed", n.Path))
		}
		_ = file.Close()
	}
	if len(changed) > mostNamed {
		changed = append(changed[:mostNamed], fmt.Sprintf("and %d more", len(changed)-mostNamed))
	}
	p.changed = strings.Join(changed, ", ")
	return &replayedDisk{host, p.recording, &p.calls}
}

type replayedDisk struct {
	host  drive.Host
	r     *Recording
	calls *callCounts
}

var errFailedThen = errors.New("it failed in the recorded run")

func (d *replayedDisk) outcome(call DiskCall) error {
	if d.r.disk.failed[failure{call, d.calls.next(call)}] {
		return errFailedThen
	}
	return nil
}

func (d *replayedDisk) List(layer drive.Layer, dir string) (entries []drive.HostEntry, _ error) {
	call := diskCall(opList, layer, dir)
	parts := d.r.disk.parts[call]
	if parts == nil && !call.Saved { // as in every version 1 recording
		return d.host.List(layer, dir)
	}
	for _, offset := range parts {
		for _, f := range d.r.noteAt(offset).Files {
			entries = append(entries, drive.HostEntry{Name: string(f.Name), Size: f.Size, Dir: f.Dir, ReadOnly: f.ReadOnly})
		}
	}
	return entries, d.outcome(call)
}

func (d *replayedDisk) Open(layer drive.Layer, path string) (fs.File, error) {
	call := diskCall(opRead, layer, path)
	switch err := d.outcome(call); {
	case err != nil:
		return nil, err
	case call.Saved:
		return &savedFile{r: d.r, parts: d.r.disk.parts[call]}, nil
	}
	return d.host.Open(layer, path)
}

func (d *replayedDisk) Save(path string, _ []byte) error {
	return d.outcome(diskCall(opSave, drive.Saved, path))
}

func (d *replayedDisk) MakeDirectory(path string) error {
	return d.outcome(diskCall(opMkdir, drive.Saved, path))
}

func (d *replayedDisk) Remove(path string) error {
	return d.outcome(diskCall(opRemove, drive.Saved, path))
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
