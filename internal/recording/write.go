package recording

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"github.com/retro/retro/internal/atomicfile"
	"github.com/retro/retro/internal/machine"
)

// A Writer records a run. Nothing is buffered: a kill loses no entry.
type Writer struct {
	file *atomicfile.File
	size int
	hash Hash
}

// NewWriter writes the header, and puts the file in place at once.
func NewWriter(file *atomicfile.File, header Header) (*Writer, error) {
	if header.Program.Path != "" {
		header.Program.Path = Name(relative(string(header.Program.Path), filepath.Dir(file.Path())))
	}
	w := &Writer{file: file}
	if err := write(w, firstLine{stamp{formatName, Version}, header}); err != nil {
		return nil, err
	}
	return w, file.Publish()
}

func relative(path, folder string) string {
	if full, err := filepath.Abs(path); err == nil {
		folder, _ = filepath.Abs(folder)
		if path, err = filepath.Rel(folder, full); err != nil {
			path = full // on another drive
		}
	}
	return filepath.ToSlash(path)
}

// Event records an input or a live change.
func (w *Writer) Event(at time.Duration, e machine.Event) error {
	return write(w, Entry{At: at, Event: e})
}

// Check records the machine's state now.
func (w *Writer) Check(m *machine.Machine) error { return w.check(m, "") }

// Full reports whether the file must be closed now to stay within MaxSize.
func (w *Writer) Full() bool { return w.size > MaxSize-2*maxLine }

// Close records the end of the run, and closes the file.
func (w *Writer) Close(m *machine.Machine) error {
	end := Stopped
	if m.Done() {
		end = Exited
	}
	_ = w.check(m, end) // Commit reports it
	return w.file.Commit()
}

func (w *Writer) check(m *machine.Machine, end End) error {
	w.hash = w.hash.Next(m.Hash())
	return write(w, Entry{At: m.Now(), Hash: w.hash, End: end})
}

func write[Line firstLine | Entry](w *Writer, line Line) error {
	data, err := json.Marshal(line)
	if err == nil && len(data) >= maxLine {
		err = fmt.Errorf("the names and arguments pass the limit of %d KiB", maxLine>>10)
	}
	if err != nil {
		return &atomicfile.Error{Path: w.file.Path(), Err: err}
	}
	n, err := w.file.Write(append(data, '\n'))
	w.size += n
	return err
}
