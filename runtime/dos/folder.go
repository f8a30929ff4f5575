package dos

import (
	"io/fs"
	"testing/fstest"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/game/handle"
)

// closedFiles is a drive.Saves that starts empty, and lasts as long as its machine.
type closedFiles struct{ fstest.MapFS }

func (closedFiles) List(string) ([]drive.HostEntry, error) { return nil, nil }

func (closedFiles) MakeDirectory(string) error { return nil }

func (f closedFiles) Save(name string, data []byte) error {
	f.MapFS[name] = &fstest.MapFile{Data: data, Mode: 0o666}
	return nil
}

// writtenFiles is a machine's changed files, as they are whenever one is opened.
type writtenFiles struct{ m *Machine }

func (w writtenFiles) Open(name string) (fs.File, error) {
	tree, s := fstest.MapFS{}, (*handle.Slot(w.m.Machine)).Session()
	if s.Replaying() {
		return tree.Open(name)
	}
	_, exited := w.m.ExitCode()
	for _, c := range s.Machine().Journal().Changes() {
		partial := c.Progress == drive.CutShort || c.Progress == drive.Rewriting && !exited
		switch closed := w.m.closed.MapFS[c.Place]; {
		case c.Data == nil:
		case c.Attributes&drive.Directory != 0:
			tree[c.Place] = &fstest.MapFile{Mode: fs.ModeDir | 0o777}
		case s.Machine().Done() && !partial:
			tree[c.Place] = &fstest.MapFile{Data: c.Data(), Mode: 0o666}
		case closed != nil:
			tree[c.Place] = closed
		}
	}
	return tree.Open(name)
}
