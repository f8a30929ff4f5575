package dos

import (
	"cmp"
	"errors"
	"strings"

	"github.com/retro/retro/internal/dos/batch"
	"github.com/retro/retro/internal/dos/drive"
)

var (
	errTooBig     = errors.New("it does not fit in the memory that is left")
	errUnreadable = errors.New("it cannot be read")
)

// A shellSystem is the batch.System of the shell that is the current program.
type shellSystem struct {
	k *kernel
	*shell
}

func (s shellSystem) Print(text string) { s.k.print([]byte(text)...) }

func (s shellSystem) PassOver(what string) { s.k.board.PassOver(what) }

// open returns a handle of the shell's own.
func (s shellSystem) open(path string, mode access, create bool) (handle uint16, f *openFile, err error) {
	s.k.payForSeek()
	s.k.r.CX = 0 // a new file's attributes
	if err := s.k.openAs(path, uint16(mode), create); err != nil {
		return 0, nil, err
	}
	f, err = s.k.handle(s.k.r.AX)
	return s.k.r.AX, f, err
}

func (s shellSystem) Redirect(r batch.Redirection) error {
	k, standard, mode := s.k, uint16(standardOutput), writing
	if r.Kind == batch.Input {
		standard, mode = standardInput, reading
	}
	_, missing := k.disk.Stat(r.Path)
	handle, f, err := s.open(r.Path, mode, r.Kind == batch.Output || r.Kind == batch.Append && missing != nil)
	if err != nil {
		return err
	}
	if r.Kind == batch.Append && f.file != 0 {
		f.position = uint32(k.disk.Entry(f.file).Size)
	}
	s.restore(standard)
	from, _ := k.slot(handle)
	to, _ := k.slot(standard)
	s.saved[standard] = k.byte(to)
	k.setByte(to, k.byte(from))
	k.setByte(from, closed)
	return nil
}

func (s shellSystem) Unredirect() {
	s.restore(standardInput)
	s.restore(standardOutput)
}

func (s shellSystem) restore(standard uint16) {
	if s.saved[standard] != closed {
		_ = s.k.closeHandle(standard) // the drive reports a file that cannot be saved
		slot, _ := s.k.slot(standard)
		s.k.setByte(slot, s.saved[standard])
		s.saved[standard] = closed
	}
}

// Environment lies in the machine's memory, where a program that asks a question may leave the answer.
func (s shellSystem) Environment() []string {
	return strings.FieldsFunc(string(s.k.environment(0)), func(r rune) bool { return r == 0 })
}

func (s shellSystem) SetEnvironment(list []string) bool {
	segment, text := s.k.word(at(s.psp, pspEnvironment)), strings.Join(list, "\x00")+"\x00\x00"
	if b, err := s.k.block(segment - 1); err != nil || len(text) > 16*int(b.size) {
		return false
	}
	s.k.setBytes(at(segment, 0), []byte(text)...)
	return true
}

func (s shellSystem) Read(path string, offset, count int) (string, error) {
	if s.k.device(path) != "" {
		return "", nil
	}
	file, err := s.k.openOnDisk(path, false)
	if err != nil {
		return "", err
	}
	defer s.k.disk.Close(file)
	data, err := s.k.disk.Read(file, min(count, drive.Capacity+1), int64(offset))
	s.k.payForBytes(int64(len(data)))
	return string(data), err
}

func (s shellSystem) Write(path, data string) error {
	if int64(len(data)) > s.k.disk.Free() { // found out before the old file is emptied
		return drive.ErrDenied
	}
	handle, f, err := s.open(path, writing, true)
	if err != nil {
		return err
	}
	if s.k.put(f, []byte(data)) < len(data) {
		err = drive.ErrDenied
	}
	return cmp.Or(s.k.closeHandle(handle), err)
}

func (s shellSystem) Find(pattern string) (names []string) {
	if device := s.k.device(pattern); device != "" {
		return []string{device}
	}
	search, err := s.k.disk.NewSearch(pattern)
	for entry, ok := s.k.nextMatch(search, drive.Name{}, 0); ok && err == nil; entry, ok = s.k.nextMatch(search, entry.Name, 0) {
		names = append(names, entry.Name.String())
	}
	return names
}

func (s shellSystem) IsDirectory(path string) bool {
	entry, err := s.k.disk.Stat(path)
	return err == nil && entry.Attributes&drive.Directory != 0
}

func (s shellSystem) FullPath(path string) (string, error) { return s.k.disk.FullPath(path) }

func (s shellSystem) Remove(path string) error { return s.k.disk.Remove(path) }

func (s shellSystem) Rename(from, to string) error { return s.k.rename(from, to) }

func (s shellSystem) MakeDirectory(path string) error {
	return s.k.disk.MakeDirectory(path, s.k.stamp())
}

func (s shellSystem) RemoveDirectory(path string) error { return s.k.disk.RemoveDirectory(path) }

func (s shellSystem) ChangeDirectory(path string) error { return s.k.disk.ChangeDirectory(path) }

func (s shellSystem) SelectDrive(letter byte) error { return s.k.disk.Select(letter) }

func (s shellSystem) Mount(letter byte, folder string) error { return s.k.disk.Mount(letter, folder) }
