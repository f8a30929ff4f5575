package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/retro/retro/internal/files"
)

// A Position is how far a Writer or a Player has come, for it to go back to.
type Position struct {
	offset  int64
	at      time.Duration // of the last entry written, or the last hash matched
	hash    Hash
	changes int // calls that changed the disk
}

// callCounts numbers a drive's calls, which is how a recording names those that failed.
type callCounts struct {
	made    map[DiskCall]*int
	changes int
	latest  []*int // of those, in order, so that they can be taken back
}

// changes reports whether a call belongs to one path through the run. What is read is read once for all.
func (c DiskCall) changes() bool { return c.Op != opList && c.Op != opRead && c.Op != opCount }

func (c *callCounts) next(call DiskCall) int {
	if c.made == nil {
		c.made = map[DiskCall]*int{}
	}
	if c.made[call] == nil {
		c.made[call] = new(0)
	}
	n := c.made[call]
	if *n++; call.changes() {
		const most = 1 << 16 // a rewind past so many can misplace only a failure that follows it
		c.changes, c.latest = c.changes+1, append(c.latest[max(len(c.latest)-most, 0):], n)
	}
	return *n
}

func (c *callCounts) back(to Position) {
	kept := max(len(c.latest)-(c.changes-to.changes), 0)
	for _, n := range c.latest[kept:] {
		*n--
	}
	c.changes, c.latest = to.changes, c.latest[:kept]
}

// Position returns how far the Player has come. A nil one is at the zero Position.
func (p *Player) Position() Position {
	if p == nil {
		return Position{}
	}
	return Position{p.offset, p.matched, p.hash, p.calls.changes}
}

// Return takes the Player back, for a machine that is as the first was then. A failure stays.
func (p *Player) Return(to Position) {
	p.lines, p.next, p.matched, p.hash = p.recording.linesFrom(to.offset), Entry{}, to.at, to.hash
	p.calls.back(to)
	p.advance()
}

// Position returns how far the Writer has come. A nil one is at the zero Position.
func (w *Writer) Position() Position {
	if w == nil {
		return Position{}
	}
	defer w.lock()()
	return Position{w.size, w.last, w.hash, w.calls.changes}
}

// CanReturn refuses a recording that cannot be taken back.
func (w *Writer) CanReturn() error {
	if file, ok := w.file.(files.Rewriter); !ok || !file.CanRewrite() {
		return errors.New("the recording goes to a pipe or a device, so the run cannot be rewound: give --record a file")
	}
	return nil
}

// Return replaces the file, in one step, with one that ends at a Position. It keeps what
// has been read from the disk since, which the drive will not ask for again.
// If it fails, either nothing has changed or the next entry fails too.
func (w *Writer) Return(to Position) error {
	defer w.lock()()
	var size int64
	err := w.file.(files.Rewriter).Rewrite(func(old io.Reader, file io.Writer) (err error) {
		size, err = w.copyUpTo(to, old, file)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot rewind the recording: %w", err)
	}
	w.size, w.last, w.hash = size, to.at, to.hash
	w.calls.back(to)
	return nil
}

func (w *Writer) copyUpTo(to Position, old io.Reader, file io.Writer) (size int64, _ error) {
	rest, out := lines{reader: bufio.NewReaderSize(old, maxLine)}, bufio.NewWriter(file)
	size, err := io.CopyN(out, rest.reader, to.offset)
	for rest.offset = size; err == nil; {
		var line []byte
		var e Entry
		if line, err = rest.next(); bytes.Contains(line, []byte(`"disk"`)) && json.Unmarshal(line, &e) == nil && e.Disk != nil && !e.Disk.changes() {
			line, _ = json.Marshal(Entry{At: to.at, Disk: e.Disk})
			n, _ := out.Write(append(line, '\n')) // Flush reports it
			size += int64(n)
		}
	}
	if errors.Is(err, io.EOF) {
		if err = out.Flush(); rest.offset != w.size {
			err = fmt.Errorf("another program has changed %q", w.file.Path())
		}
	}
	return size, err
}
