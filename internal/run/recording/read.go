package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
)

// A Recording is a file that has been checked and found sound. Its entries stay in the file until they are played.
type Recording struct {
	Header
	Path    string
	Version int
	Release string // of the retro that made it; empty before format 3
	// Migrated is set if its machine has had to be described anew, so that its hashes cannot be checked.
	Migrated bool
	Length   time.Duration // the time of its last entry
	Exited   bool          // the program ended by itself
	Cut      bool          // it stops before the end of its run

	host    files.System
	text    *io.SectionReader // up to its last whole line
	entries int64             // where they start
	disk    diskIndex
	release func()
}

var errNotOne = errors.New("not a recording: make one with retro run GAME --record FILE")

// Load opens the recording at path and checks all of it, so that a replay never stops at a bad line. Call Close when done.
func Load(host files.System, path string) (*Recording, error) {
	r := &Recording{Path: path, host: host}
	err := r.open()
	if err != nil {
		err = r.refuse(err)
	} else if err = r.scan(); err == nil {
		return r, nil
	}
	r.Close()
	return nil, err
}

// Parse is Load for a recording in memory.
func Parse(path string, data []byte) (*Recording, error) {
	r := &Recording{Path: path, text: inMemory(data)}
	return r, r.scan()
}

func (r *Recording) refuse(err error) error {
	return fmt.Errorf("cannot replay %q: %w", r.Path, files.Cause(err))
}

func (r *Recording) scan() error {
	if r.text.Size() > MaxSize {
		return r.refuse(errTooLarge)
	}
	lines := r.linesFrom(0)
	line, err := lines.next()
	if err == nil {
		err = r.takeHeader(bytes.TrimPrefix(line, []byte("\uFEFF")))
	} else if errors.Is(err, io.EOF) || errors.Is(err, errLongLine) {
		err = errNotOne
	}
	if err != nil {
		return r.refuse(err)
	}
	r.entries, r.Cut = lines.offset, true
	for number := 2; ; number++ {
		start := lines.offset
		switch line, err = lines.next(); {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			err = r.take(line, start)
		case !errors.Is(err, errLongLine):
			return r.refuse(err)
		}
		if err == nil {
			continue
		}
		if r.Cut && !json.Valid(line) && lines.atLast(line) { // the cut came in mid-line
			r.text = io.NewSectionReader(r.text, 0, start)
			return nil
		}
		return fmt.Errorf("%s:%d: the recording is damaged (%.200s): delete from that line on to play the rest", r.Path, number, oneLine(err))
	}
}

func (r *Recording) takeHeader(line []byte) error {
	var first firstLine
	if !bytes.Contains(line, []byte(formatName)) {
		return errNotOne
	}
	// A newer format may have any shape, so the stamp is read by itself.
	err := json.Unmarshal(line, &first.stamp)
	switch {
	case err != nil:
	case first.Format != formatName || first.Version < 1:
		return errNotOne
	case first.Version > Version:
		return fmt.Errorf("it is in format %d, and this retro reads up to %d: update retro", first.Version, Version)
	default:
		if err = json.Unmarshal(line, &first); err == nil {
			r.Header, r.Version, r.Release = first.Header, first.Version, first.Release
			r.migrate(line)
			err = r.check()
		}
	}
	if errors.Is(err, board.ErrNewerDevice) {
		return fmt.Errorf("its %.200s", oneLine(err))
	} else if err != nil {
		return fmt.Errorf("its first line is damaged (%.200s): record the run again", oneLine(err))
	}
	return nil
}

func (h Header) check() error {
	switch {
	case h.Program.Name == "":
		return errors.New("it names no program")
	case strings.ContainsFunc(h.Settings.Model.Name, unicode.IsControl):
		return errors.New("the machine's name has a control character")
	case len(h.Scores) > guest.TableSize:
		return fmt.Errorf("it has %d scores", len(h.Scores))
	case len(h.Saved) > guest.MaxSaved:
		return fmt.Errorf("it has %d bytes of saved data", len(h.Saved))
	}
	return h.Settings.Check()
}

func blank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// decode reads a line that is not blank.
func (r *Recording) decode(line []byte) (Entry, error) {
	if e, ok := decodeHash(line); ok {
		return e, nil
	}
	var e Entry
	err := json.Unmarshal(line, &e)
	if e.Event.Kind == machine.SetMachine && r.Migrated {
		e.Event.Model = described(e.Event.Model)
	}
	return e, err
}

// decodeHash is the fast path for a hash as Writer spells it. Ten days have 3.5 million.
func decodeHash(line []byte) (Entry, bool) {
	rest, starts := bytes.CutPrefix(line, []byte(`{"ns":`))
	rest, ends := bytes.CutSuffix(rest, []byte("\"}\n"))
	digits, hash, _ := bytes.Cut(rest, []byte(`,"hash":"`))
	at, err := strconv.ParseUint(string(digits), 10, 63)
	notHex := func(c rune) bool { return (c < '0' || c > '9') && (c < 'a' || c > 'f') }
	if !starts || !ends || err != nil || digits[0] == '0' || bytes.ContainsFunc(hash, notHex) || len(hash) == 0 {
		return Entry{}, false
	}
	return Entry{At: time.Duration(at), Hash: Hash(hash)}, true
}

// take checks one line against those before it.
func (r *Recording) take(line []byte, offset int64) error {
	if blank(line) {
		return nil
	}
	e, err := r.decode(line)
	if err != nil {
		return err
	}
	isEvent := e.Event != Event{}
	switch {
	case !r.Cut:
		return errors.New("it goes on after its end")
	case e.At < r.Length:
		return fmt.Errorf("time goes back from %v to %v", r.Length, e.At)
	case e.At > MaxLength:
		return fmt.Errorf("time %v is past the limit of %v", e.At, MaxLength)
	case e.Disk != nil && e == Entry{At: e.At, Disk: e.Disk}:
		if err := e.Disk.check(); err != nil {
			return err
		}
		r.disk.add(e.Disk, offset)
	case isEvent == (e.Hash != "") || e.Disk != nil:
		return errors.New("a line must have an event or a hash")
	case e.End != "" && (isEvent || e.End != Stopped && e.End != Exited):
		return fmt.Errorf("%q is no way to end", e.End)
	case isEvent:
		if err := e.Event.live().Check(); err != nil {
			return err
		}
	}
	r.Length, r.Cut, r.Exited = e.At, e.End == "", e.End == Exited
	return nil
}

// oneLine makes an error that quotes the file safe to print.
func oneLine(err error) string {
	return strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), " ")
}
