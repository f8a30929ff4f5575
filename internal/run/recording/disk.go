package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/retro/retro/internal/dos/drive"
)

// A DiskNote is part of the host's answer to a DOS program's drive. A long answer takes several.
type DiskNote struct {
	DiskCall
	Files  []ListedFile `json:"files,omitempty"`
	Data   []byte       `json:"data,omitempty"`   // of a saved file
	SHA256 string       `json:"sha256,omitempty"` // of one in the program's folder
	Failed int          `json:"failed,omitempty"` // this one of such calls failed, counting from 1
}

// A DiskCall is one thing that a drive asks of its host.
type DiskCall struct {
	Op    DiskOp `json:"op"`
	Saved bool   `json:"saved,omitempty"` // in the save folder, not the program's
	Path  Name   `json:"path"`
}

// A DiskOp is what a DiskCall does.
type DiskOp string

const (
	opList   DiskOp = "list"
	opRead   DiskOp = "read"
	opSave   DiskOp = "save"
	opMkdir  DiskOp = "mkdir"
	opRemove DiskOp = "remove"
)

// A ListedFile is a drive.HostEntry as a recording stores it.
type ListedFile struct {
	Name     Name  `json:"name"`
	Size     int64 `json:"size,omitempty"`
	Dir      bool  `json:"dir,omitempty"`
	ReadOnly bool  `json:"read_only,omitempty"`
}

// What one line holds, so that it stays within maxLine.
const (
	filesInLine = 24
	dataInLine  = 24 << 10
)

func diskCall(op DiskOp, layer drive.Layer, path string) DiskCall {
	return DiskCall{op, layer == drive.Saved, Name(path)}
}

func (n *DiskNote) check() error {
	if !slices.Contains([]DiskOp{opList, opRead, opSave, opMkdir, opRemove}, n.Op) ||
		slices.ContainsFunc(n.Files, func(f ListedFile) bool { return f.Size < 0 || f.Name == "" }) {
		return errors.New("no disk does that")
	}
	return nil
}

// Disk returns a host that passes every call on, and records what a replay will
// need: listings, the bytes of saved files, digests of the others, and failures.
func (w *Writer) Disk(host drive.Host) drive.Host {
	return &recordedDisk{host, w, map[DiskCall]bool{}}
}

type recordedDisk struct {
	host  drive.Host
	w     *Writer
	known map[DiskCall]bool // files whose contents have been noted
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
	call := diskCall(opList, layer, dir)
	entries, err := d.host.List(layer, dir)
	if len(entries) == 0 && !call.Saved {
		d.note(DiskNote{DiskCall: call})
	}
	for part := range slices.Chunk(entries, filesInLine) {
		note := DiskNote{DiskCall: call}
		for _, e := range part {
			note.Files = append(note.Files, ListedFile{Name(e.Name), e.Size, e.Dir, e.ReadOnly})
		}
		d.note(note)
	}
	return entries, d.outcome(call, err)
}

func (d *recordedDisk) Open(layer drive.Layer, path string) (fs.File, error) {
	call := diskCall(opRead, layer, path)
	file, err := d.host.Open(layer, path)
	if d.outcome(call, err) != nil || d.known[call] {
		return file, err
	}
	d.known[call] = true
	if call.Saved {
		d.copy(call, file)
	} else {
		d.note(DiskNote{DiskCall: call, SHA256: digest(file)})
	}
	// The same file again, since another copy of retro may have replaced the one of that name.
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(0, io.SeekStart)
		return file, err
	}
	_ = file.Close()
	return d.host.Open(layer, path)
}

func (d *recordedDisk) copy(call DiskCall, file fs.File) {
	if info, err := file.Stat(); err == nil {
		d.w.expect(info.Size() / 3 * 4)
	}
	data := make([]byte, dataInLine)
	for err := error(nil); err == nil && !d.w.ended; {
		var n int
		n, err = io.ReadFull(file, data)
		d.note(DiskNote{DiskCall: call, Data: data[:n]})
	}
}

// digest takes a failure for the file's end, which is what the program will find.
func digest(file io.Reader) string {
	sum := sha256.New()
	_, _ = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil))
}

func (d *recordedDisk) Save(path string, data []byte) error {
	return d.outcome(diskCall(opSave, drive.Saved, path), d.host.Save(path, data))
}

func (d *recordedDisk) MakeDirectory(path string) error {
	return d.outcome(diskCall(opMkdir, drive.Saved, path), d.host.MakeDirectory(path))
}

func (d *recordedDisk) Remove(path string) error {
	return d.outcome(diskCall(opRemove, drive.Saved, path), d.host.Remove(path))
}
