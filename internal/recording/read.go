package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/machine"
)

// A Recording is a file that has been read and found sound.
type Recording struct {
	Header
	Path   string
	Length time.Duration // the time of its last entry
	Cut    bool          // it stops before the end of its run

	lines []byte // the entries, which take less room as text
}

var errNotOne = errors.New("not a recording: make one with retro run GAME --record FILE")

// Load reads the recording at path.
func Load(path string) (*Recording, error) {
	data, err := readFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot replay %q: %w", path, err)
	}
	return Parse(path, data)
}

func readFile(path string) ([]byte, error) {
	errTooLarge := fmt.Errorf("it is over the limit of %d MiB for a recording", MaxSize>>20)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
		return nil, errTooLarge
	}
	// Some other large file, or an endless one, is turned away by how it starts.
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, maxLine)); err != nil {
		return nil, err
	}
	if !bytes.Contains(data.Bytes(), []byte(formatName)) {
		return nil, errNotOne
	}
	if _, err := data.ReadFrom(io.LimitReader(file, MaxSize)); err != nil {
		return nil, err
	}
	if data.Len() > MaxSize {
		return nil, errTooLarge
	}
	return data.Bytes(), nil
}

// Parse checks all of a recording, so that a replay never stops at a bad line.
func Parse(path string, data []byte) (*Recording, error) {
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\n"))
	header, err := parseHeader(first)
	if err != nil {
		return nil, fmt.Errorf("cannot replay %q: %w", path, err)
	}
	r := &Recording{Header: header, Path: path, Cut: true}
	number, size := 1, 0
	for line := range bytes.Lines(rest) {
		number++
		if err := r.take(line); err != nil {
			if line[len(line)-1] != '\n' && r.Cut && !json.Valid(line) {
				break // the cut came in mid-line
			}
			return nil, fmt.Errorf("%s:%d: the recording is damaged (%.200s): delete from that line on to play the rest", path, number, oneLine(err))
		}
		size += len(line)
	}
	r.lines = rest[:size]
	return r, nil
}

func parseHeader(line []byte) (Header, error) {
	var first firstLine
	if len(line) > maxLine || !bytes.Contains(line, []byte(formatName)) {
		return Header{}, errNotOne
	}
	// A newer format may have any shape, so the stamp is read by itself.
	err := json.Unmarshal(line, &first.stamp)
	switch {
	case err != nil:
	case first.Format != formatName || first.Version < 1:
		return Header{}, errNotOne
	case first.Version > Version:
		return Header{}, fmt.Errorf("it is in format %d, and this retro reads up to %d: update retro", first.Version, Version)
	default:
		if err = json.Unmarshal(line, &first); err == nil {
			err = first.check()
		}
	}
	if err != nil {
		return Header{}, fmt.Errorf("its first line is damaged (%.200s): record the run again", oneLine(err))
	}
	return first.Header, nil
}

func (h Header) check() error {
	switch {
	case h.Program.Name == "":
		return errors.New("it names no program")
	case strings.ContainsFunc(h.Program.Name+h.Settings.Model.Name, unicode.IsControl):
		return errors.New("a name has a control character")
	case len(h.Scores) > machine.TableSize:
		return fmt.Errorf("it has %d scores", len(h.Scores))
	}
	return h.Settings.Check()
}

// take checks one line against those before it.
func (r *Recording) take(line []byte) error {
	if len(line) > maxLine {
		return errors.New("the line is too long")
	}
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var e Entry
	if err := json.Unmarshal(line, &e); err != nil {
		return err
	}
	isEvent := e.Event != machine.Event{}
	switch {
	case !r.Cut:
		return errors.New("it goes on after its end")
	case e.At < r.Length:
		return fmt.Errorf("time goes back from %v to %v", r.Length, e.At)
	case e.At > MaxLength:
		return fmt.Errorf("time %v is past the limit of %v", e.At, MaxLength)
	case isEvent == (e.Hash != ""):
		return errors.New("a line must have an event or a hash")
	case e.End != "" && (isEvent || e.End != Stopped && e.End != Exited):
		return fmt.Errorf("%q is no way to end", e.End)
	case isEvent:
		if err := e.Event.Check(); err != nil {
			return err
		}
	}
	r.Length, r.Cut = e.At, e.End == ""
	return nil
}

// oneLine makes an error that quotes the file safe to print.
func oneLine(err error) string {
	return strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), " ")
}

// Locate finds a recorded DOS program's file: where it was relative to the
// recording, or else by its name beside the recording or in the working folder.
func (r *Recording) Locate() (string, error) {
	path, folder := filepath.FromSlash(r.Program.Path), filepath.Dir(r.Path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	name := filepath.Base(path)
	for _, place := range []string{path, filepath.Join(folder, name), name} {
		if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
			return place, nil
		}
	}
	return "", fmt.Errorf("%s needs the program %q: put %q beside the recording", r.Path, path, name)
}
