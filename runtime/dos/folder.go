package dos

import (
	"bytes"
	"io/fs"
	"testing/fstest"
)

// A memoryFolder is a files.Folder that lasts as long as its machine.
type memoryFolder struct{ fstest.MapFS }

func newMemoryFolder() *memoryFolder { return &memoryFolder{fstest.MapFS{}} }

func (f *memoryFolder) WriteFile(name string, data []byte) error {
	f.MapFS[name] = &fstest.MapFile{Data: bytes.Clone(data), Mode: 0o666}
	return nil
}

func (f *memoryFolder) MkdirAll(name string) error {
	f.MapFS[name] = &fstest.MapFile{Mode: fs.ModeDir | 0o777}
	return nil
}

func (f *memoryFolder) Remove(name string) error {
	delete(f.MapFS, name)
	return nil
}
