package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/retro/retro/internal/dos/drive"
)

// Disk returns a host that passes every call on, and records what a replay will need: the files that the
// program comes upon, the digests of those that it reads, the bytes of those that only its saves have, and failures.
// Recordings get passed round, and a program may lie among its user's documents, so the rest of a listing stays out.
func (w *Writer) Disk(host drive.Host) drive.Host {
	w.disk = &recordedDisk{
		host: host, w: w, listed: map[DiskCall]drive.HostEntry{}, bySize: map[int64][]string{},
		known: map[DiskCall]bool{}, twins: map[string][]twin{},
	}
	return w.disk
}

// A recordedDisk works under its Writer's lock.
type recordedDisk struct {
	host   drive.Host
	w      *Writer
	listed map[DiskCall]drive.HostEntry // by the call that would read it
	bySize map[int64][]string           // the shipped ones
	known  map[DiskCall]bool            // files whose contents have been noted
	twins  map[string][]twin            // by the shipped file's path
}

// A twin is a saved file that has been noted as the same as a shipped one.
type twin struct {
	path, sum string
	size      int64
}

func (d *recordedDisk) note(n DiskNote) { _ = d.w.write(Entry{At: d.w.last, Disk: &n}) } // the next entry reports it

// outcome counts a call, and records its error.
func (d *recordedDisk) outcome(call DiskCall, err error) error {
	if number := d.w.calls.next(call); err != nil {
		d.note(DiskNote{DiskCall: call, Failed: number})
	}
	return err
}

func (d *recordedDisk) List(layer drive.Layer, dir string) ([]drive.HostEntry, error) {
	defer d.w.lock()()
	entries, err := d.host.List(layer, dir)
	for _, e := range entries {
		at := path.Join(dir, e.Name)
		d.listed[diskCall(opRead, layer, at)] = e
		if layer == drive.Shipped && e.Size > 0 {
			d.bySize[e.Size] = append(d.bySize[e.Size], at)
		}
	}
	return entries, err
}

func (d *recordedDisk) Shows(s drive.Sighting) bool {
	defer d.w.lock()()
	if !d.host.Shows(s) {
		return false
	}
	for layer, at := range s.In {
		if e, ok := d.listed[diskCall(opRead, drive.Layer(layer), at)]; ok {
			d.note(DiskNote{DiskCall: diskCall(opList, drive.Layer(layer), path.Dir(at)), Files: []ListedFile{listed(e, s.Name)}})
		}
	}
	return true
}

func (d *recordedDisk) Count(dir string, listed int) int {
	defer d.w.lock()()
	count := d.host.Count(dir, listed)
	d.note(DiskNote{DiskCall: diskCall(opCount, drive.Shipped, dir), Count: count})
	return count
}

func (d *recordedDisk) Open(layer drive.Layer, path string) (fs.File, error) {
	defer d.w.lock()()
	call := diskCall(opRead, layer, path)
	file, err := d.host.Open(layer, path)
	if d.outcome(call, err) != nil || d.known[call] {
		return file, err
	}
	d.known[call] = true
	sum, size := digest(file)
	note := DiskNote{DiskCall: call, SHA256: sum}
	if call.Saved {
		note.SameAs = d.shippedTwin(path, sum, size)
	}
	if source := string(note.SameAs); source != "" {
		d.twins[source] = append(d.twins[source], twin{path, sum, size})
	}
	if call.Saved && note.SameAs == "" {
		d.copy(path, size)
	} else {
		d.note(note)
	}
	// The same file again, since another copy of retro may have replaced the one of that name.
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(0, io.SeekStart)
		return file, err
	}
	_ = file.Close()
	return d.host.Open(layer, path)
}

// shippedTwin looks for a saved file's bytes in the game's own folder: at its own path, and then among a few of its size.
func (d *recordedDisk) shippedTwin(saved, sum string, size int64) Name {
	const mostTried = 8
	places := d.bySize[size]
	if slices.Contains(places, saved) {
		places = append([]string{saved}, places...)
	}
	for _, place := range places[:min(len(places), mostTried)] {
		if shippedDigest(d.host, place) == sum {
			return Name(place)
		}
	}
	return ""
}

// copy notes a saved file's bytes, which its host gives as they first were.
func (d *recordedDisk) copy(path string, size int64) {
	file, err := d.host.Open(drive.Saved, path)
	if err != nil {
		d.w.ended = true
		return
	}
	defer func() { _ = file.Close() }()
	d.w.expect(size / 3 * 4)
	data := make([]byte, dataInLine)
	for err == nil && !d.w.ended {
		var n int
		n, err = io.ReadFull(file, data)
		d.note(DiskNote{DiskCall: diskCall(opRead, drive.Saved, path), Data: data[:n]})
	}
}

// separate records the bytes of a shipped file's twins after all. The saves may be in the game's own folder, and so change it.
func (d *recordedDisk) separate(shipped string) {
	for _, t := range d.twins[shipped] {
		d.copy(t.path, t.size)
	}
	delete(d.twins, shipped)
}

// follow separates the twins of what the program has changed in some way that is not saved yet.
func (d *recordedDisk) follow(journal drive.Journal) {
	for _, c := range journal.Changes() {
		if c.Progress != drive.Closed {
			d.separate(c.Place)
		}
	}
}

// digest takes a failure for the file's end, which is what the program will find.
func digest(file io.Reader) (sum string, size int64) {
	h := sha256.New()
	size, _ = io.Copy(h, file)
	return hex.EncodeToString(h.Sum(nil)), size
}

// shippedDigest returns "" for a file that cannot be opened.
func shippedDigest(host drive.Host, path string) string {
	file, err := host.Open(drive.Shipped, path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	sum, _ := digest(file)
	return sum
}

func (d *recordedDisk) Save(path string, data []byte) error {
	defer d.w.lock()()
	err := d.outcome(diskCall(opSave, drive.Saved, path), d.host.Save(path, data))
	if twins := d.twins[path]; twins != nil && shippedDigest(d.host, path) != twins[0].sum {
		d.separate(path)
	}
	return err
}

func (d *recordedDisk) MakeDirectory(path string) error {
	defer d.w.lock()()
	return d.outcome(diskCall(opMkdir, drive.Saved, path), d.host.MakeDirectory(path))
}
