package recording

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

// A Writer records a run. Nothing is buffered: a kill loses no entry.
type Writer struct {
	mu    sync.Mutex // copies of the machine read its disk on other goroutines
	disk  *recordedDisk
	file  files.Output
	size  int64
	last  time.Duration
	ended bool // it is closed, or lacks something that a replay would need from here on
	hash  Hash
	calls callCounts
}

// NewWriter writes the header, and puts the file in place at once.
func NewWriter(file files.Output, header Header) (*Writer, error) {
	if header.Program.Path != "" {
		header.Program.Path = Name(filepath.Base(string(header.Program.Path)))
	}
	w := &Writer{file: file}
	if err := w.writeLine(json.Marshal(firstLine{stamp{formatName, Version}, run.Release, header})); err != nil {
		return nil, err
	}
	return w, file.Publish()
}

// lock returns the function that unlocks.
func (w *Writer) lock() func() {
	w.mu.Lock()
	return w.mu.Unlock
}

func (w *Writer) Event(at time.Duration, e machine.Event) error {
	defer w.lock()()
	return w.write(Entry{At: at, Event: stored(e)})
}

// Check records the machine's state now.
func (w *Writer) Check(m *run.Machine) error {
	defer w.lock()()
	return w.check(m, "")
}

// Full reports whether the file must be closed now to stay within MaxSize.
func (w *Writer) Full() bool {
	defer w.lock()()
	return w.ended || w.size > MaxSize-4*maxLine
}

// expect ends the recording, as if cut short, if there is no room for so many more bytes.
func (w *Writer) expect(size int64) { w.ended = w.ended || w.size+size > MaxSize }

// Close records the end of the run, and closes the file.
func (w *Writer) Close(m *run.Machine) error {
	defer w.lock()()
	end := Stopped
	if m.Done() {
		end = Exited
	}
	_ = w.check(m, end) // Commit reports it
	w.ended = true
	return w.file.Commit()
}

func (w *Writer) check(m *run.Machine, end End) error {
	if w.disk != nil && len(w.disk.twins) > 0 {
		w.disk.follow(m.Journal())
	}
	w.hash = w.hash.Next(m.Hash())
	return w.write(Entry{At: m.Now(), Hash: w.hash, End: end})
}

func (w *Writer) write(e Entry) error {
	w.last = e.At
	return w.writeLine(json.Marshal(e))
}

func (w *Writer) writeLine(data []byte, err error) error {
	if w.expect(int64(len(data)) + 1); w.ended {
		return nil
	}
	if err == nil && len(data) >= maxLine {
		err = fmt.Errorf("the names and arguments pass the limit of %d KiB", maxLine>>10)
	}
	if w.ended = err != nil; w.ended {
		return fmt.Errorf("cannot write %q: %w", w.file.Path(), err)
	}
	n, err := w.file.Write(append(data, '\n'))
	w.size += int64(n)
	return err
}
