package dos

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/retro/retro/internal/dos/archive"
	"github.com/retro/retro/internal/dos/choose"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/files"
)

// A Bundle is a folder or a ZIP with programs in it. It is drive C to all of them.
type Bundle struct {
	*choose.Survey
	tree   fs.FS
	path   string
	zipped bool
}

// OpenBundle finds the programs in a folder or a ZIP. For any other path it returns nil. Its errors start with the path.
func OpenBundle(host files.System, path string) (*Bundle, error) {
	b := &Bundle{path: path}
	info, err := host.Stat(path)
	switch {
	case err == nil && info.IsDir():
		err = b.look(host.Folder(path))
	case err == nil && info.Mode().IsRegular() && isZIP(host, path):
		b.zipped = true
		err = b.unwrap(host, path, info.Size())
	default:
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	return b, nil
}

func (b *Bundle) look(tree fs.FS) (err error) {
	b.tree = tree
	b.Survey, err = choose.Look(tree)
	return err
}

// isZIP goes by the name too, so that a damaged one is called that.
func isZIP(host files.System, path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".zip", ".jsdos", ".dosz":
		return true
	}
	start := make([]byte, len(archive.Magic))
	if file, err := host.Open(path); err == nil {
		_, _ = io.ReadFull(file, start) // a shorter file is none
		_ = file.Close()
	}
	return string(start) == archive.Magic
}

// unwrap reads a ZIP or, if that holds no program and one ZIP, the one inside.
func (b *Bundle) unwrap(from fs.FS, name string, size int64) error {
	const deepest = 4
	for depth := 1; ; depth++ {
		packed, err := readerOf(from, name, size)
		if err != nil {
			return err
		}
		tree, err := archive.Read(packed, size)
		if err != nil && depth > 1 {
			return fmt.Errorf("in %.100q, %w", name, err)
		} else if err != nil {
			return err
		}
		if err := b.look(tree); err != nil || len(b.Programs) > 0 || len(b.ZIPs) != 1 || depth == deepest {
			return err
		}
		info, err := tree.Stat(b.ZIPs[0])
		if err != nil {
			return err
		}
		from, name, size = tree, b.ZIPs[0], info.Size()
	}
}

// readerOf holds a file in memory, so that it may be moved while it is played. One that is too large stays open instead.
func readerOf(from fs.FS, name string, size int64) (io.ReaderAt, error) {
	file, err := from.Open(name)
	if err != nil {
		return nil, err
	}
	if reader, ok := file.(io.ReaderAt); ok && size > archive.MaxMember {
		return reader, nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	return bytes.NewReader(data), err
}

// Open reads one of the programs, batch files or disk images, or the dosbox.conf.
func (b *Bundle) Open(program string) (*File, error) {
	f, err := b.open(program, b.Main(program))
	if err == nil {
		f.cycles = b.Cycles(program)
	}
	return f, err
}

// open is told the game's own program, which is the one that is started unless that is a batch file.
func (b *Bundle) open(program, main string) (*File, error) {
	f, err := readStart(b.tree, program, main)
	switch {
	case errors.As(err, new(drive.Loss)): // which names its file
		return nil, fmt.Errorf("%s: %w", b.path, err)
	case err != nil && b.zipped:
		return nil, fmt.Errorf("%s in %s: %w", program, b.path, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", filepath.Join(b.path, program), err)
	}
	f.Folder, f.place, f.zipped, f.start, f.main = b.tree, b.path, b.zipped, program, main
	if b.zipped {
		f.path, f.member = b.path, main
	} else if b.path != "" {
		f.path = filepath.Join(b.path, filepath.FromSlash(main))
	}
	return f, nil
}

func isScript(name string) bool { return choose.IsBatch(name) || choose.IsConf(name) }

// readStart is read for what may be a batch file. That is known by its game's hash, since many games have the same PLAY.BAT.
func readStart(tree fs.FS, name, main string) (*File, error) {
	if !isScript(name) || choose.IsImage(main) { // one that boots a disk has nothing else to do
		return read(tree, main)
	}
	text, err := readAll(tree, name)
	if err != nil {
		return nil, err
	}
	if choose.IsBatch(name) && (bytes.HasPrefix(text, []byte("\xFF\xFE")) || bytes.HasPrefix(text, []byte("\xFE\xFF"))) {
		return nil, errors.New("the batch file is in UTF-16, which DOS cannot read: save it as plain text")
	}
	code, err := readAll(tree, main)
	if err != nil && !errors.Is(err, loader.ErrTooLarge) {
		return nil, err
	}
	f := &File{Name: path.Base(main), Image: shellImage, hash: fmt.Sprintf("%x", sha256.Sum256(code))}
	if choose.IsConf(name) {
		f.script = choose.Autoexec(text)
	}
	return f, nil
}
