package recording

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

var errTooLarge = fmt.Errorf("it is over the limit of %d MiB for a recording", MaxSize>>20)

// open gives r its text. That is read twice, to check it and to play it, so
// a pipe's is kept: in memory if it is short, and otherwise in a temporary file.
func (r *Recording) open() error {
	file, err := r.host.Open(r.Path)
	if err != nil {
		return err
	}
	if r.use(file) {
		return nil
	}
	defer func() { _ = file.Close() }()
	const short = 4 << 20
	start, err := io.ReadAll(io.LimitReader(file, short))
	// An endless device is turned away by how it starts.
	if err != nil || len(start) < short || !bytes.Contains(start[:maxLine], []byte(formatName)) {
		r.text = inMemory(start)
		return err
	}
	spool, err := r.host.Spool(io.MultiReader(bytes.NewReader(start), io.LimitReader(file, MaxSize)))
	if err == nil {
		r.use(spool)
	}
	return err
}

// use takes a file as r's text, if it can be read at any place.
func (r *Recording) use(file fs.File) bool {
	at, ok := file.(io.ReaderAt)
	if info, err := file.Stat(); ok && err == nil && info.Mode().IsRegular() {
		r.text, r.release = io.NewSectionReader(at, 0, info.Size()), func() { _ = file.Close() }
	}
	return r.text != nil
}

func inMemory(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// Close lets go of the file. The recording can no longer be played.
func (r *Recording) Close() {
	if r.release != nil {
		r.release()
	}
}

// lines reads a recording's text from some offset on.
type lines struct {
	reader *bufio.Reader
	offset int64 // of the next line
}

var errLongLine = errors.New("the line is too long")

func (r *Recording) linesFrom(offset int64) *lines {
	return &lines{bufio.NewReaderSize(io.NewSectionReader(r.text, offset, r.text.Size()-offset), maxLine), offset}
}

// next returns a line with its newline, if it has one, until the next call. After the last it returns io.EOF.
func (l *lines) next() ([]byte, error) {
	line, err := l.reader.ReadSlice('\n')
	l.offset += int64(len(line))
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		return line, errLongLine
	case errors.Is(err, io.EOF) && len(line) > 0:
		return line, nil
	}
	return line, err
}

// atLast reports whether the line just read runs to the end of the text with no newline.
// A crash can leave a long run of zeros there.
func (l *lines) atLast(line []byte) bool {
	for err := error(nil); !bytes.HasSuffix(line, []byte("\n")); {
		if line, err = l.next(); len(line) == 0 {
			return errors.Is(err, io.EOF)
		}
	}
	return false
}
