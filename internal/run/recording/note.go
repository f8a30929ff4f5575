package recording

import (
	"cmp"
	"errors"
	"slices"

	"github.com/retro/retro/internal/dos/drive"
)

// A DiskNote is part of the host's answer to a DOS program's drive. A long answer takes several.
type DiskNote struct {
	DiskCall
	Files  []ListedFile `json:"files,omitempty"`
	Data   []byte       `json:"data,omitempty"`    // of a saved file
	SHA256 string       `json:"sha256,omitempty"`  // of one in the program's folder
	SameAs Name         `json:"same_as,omitempty"` // that one's path, if it stands for a saved file
	Count  int          `json:"count,omitempty"`   // of a directory's entries
	Failed int          `json:"failed,omitempty"`  // this one of such calls failed, counting from 1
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
	opCount  DiskOp = "count"
	opSave   DiskOp = "save"
	opMkdir  DiskOp = "mkdir"
	opRemove DiskOp = "remove" // only in format 2, and of no consequence
)

// A ListedFile is a drive.HostEntry as a recording stores it.
type ListedFile struct {
	Name Name `json:"name"`          // in place of the entry's own
	DOS  Name `json:"dos,omitempty"` // DOS's name for it, if that is not its own cut short
	drive.HostEntry
}

func listed(e drive.HostEntry, as drive.Name) ListedFile {
	f := ListedFile{Name: Name(e.Name), HostEntry: e}
	if f.entry().Given != as {
		f.DOS = Name(as.String())
	}
	return f
}

// entry undoes listed. A file keeps its DOS name, though the others that made it so are not recorded.
func (f ListedFile) entry() drive.HostEntry {
	e := f.HostEntry
	e.Name = string(f.Name)
	e.Given, _ = drive.ParseName(string(cmp.Or(f.DOS, f.Name)))
	return e
}

// dataInLine keeps a line within maxLine.
const dataInLine = 24 << 10

func diskCall(op DiskOp, layer drive.Layer, path string) DiskCall {
	return DiskCall{op, layer == drive.Saved, Name(path)}
}

func (n *DiskNote) check() error {
	if !slices.Contains([]DiskOp{opList, opRead, opCount, opSave, opMkdir, opRemove}, n.Op) ||
		slices.ContainsFunc(n.Files, func(f ListedFile) bool { return f.Size < 0 || f.Name == "" }) {
		return errors.New("no disk does that")
	}
	return nil
}
