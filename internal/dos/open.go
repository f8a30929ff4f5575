package dos

import (
	"errors"
	"fmt"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
)

func (k *kernel) open(path string) error { return k.openAs(path, k.r.AX, false) }

func (k *kernel) create(path string) error { return k.openAs(path, uint16(readingAndWriting), true) }

func (k *kernel) openAs(path string, mode uint16, create bool) error {
	const accessBits, privateBit = 0x07, 0x80
	f := openFile{access: access(mode & accessBits), private: mode&privateBit != 0}
	if f.access > readingAndWriting {
		return errAccessMode
	}
	return k.newHandle(path, f, func() (drive.File, error) {
		if create {
			return k.createFile(path, drive.Attributes(k.r.CX))
		}
		return k.openOnDisk(path, f.access != reading)
	})
}

// openOnDisk ends the run at a file that is lost. No game goes on well without one, and DOS's codes could not say why.
func (k *kernel) openOnDisk(path string, write bool) (drive.File, error) {
	file, err := k.disk.Open(path, write)
	if loss, ok := errors.AsType[drive.Loss](err); ok {
		k.board.Stop(loss)
	}
	return file, err
}

// createFile gives a file that can be written until it is closed, even if it is to be read-only.
func (k *kernel) createFile(path string, attributes drive.Attributes) (drive.File, error) {
	const forFiles = drive.ReadOnly | drive.Hidden | drive.System | drive.Archive
	switch {
	case attributes == drive.Directory || attributes == drive.Label:
		return 0, drive.ErrDenied
	case attributes&^forFiles != 0: // the program has forgotten to load CX
		attributes = 0
	}
	file, err := k.disk.Create(path, k.stamp())
	if err != nil {
		return 0, err
	}
	return file, k.disk.SetAttributes(path, drive.Archive|attributes)
}

// device returns the character device that a path names, or "". Programs test
// for a directory by opening NUL in it, so that must exist, unless it is \DEV.
func (k *kernel) device(path string) string {
	device := drive.Device(path)
	if device == "" || strings.HasPrefix(strings.ToUpper(strings.ReplaceAll(path, "/", `\`)), `\DEV\`) {
		return device
	}
	if _, err := k.disk.NewSearch(path); err != nil {
		return ""
	}
	return device
}

func (k *kernel) createNew(path string) error {
	if _, err := k.disk.Stat(path); err == nil {
		return errExists
	}
	return k.create(path)
}

// createTemporary is function 5Ah. It adds a name, made from the time of day, to the directory at DS:DX.
func (k *kernel) createTemporary(directory string) error {
	if directory == "" || !strings.ContainsAny(directory[len(directory)-1:], `\/`) {
		directory += `\`
	}
	for number := k.long(biosTicks); ; number++ {
		path := fmt.Sprintf("%s%08X", directory, number)
		if err := k.createNew(path); !errors.Is(err, errExists) {
			if err == nil {
				k.setText(k.dsdx(), path)
			}
			return err
		}
	}
}

// openExtended is function 6Ch. The halves of DL say what to do if the file is there, and if it is not.
func (k *kernel) openExtended() error {
	const fail, open, replace, create = 0, 1, 2, 1
	const opened, created, replaced = 1, 2, 3
	k.payForSeek()
	path, ifThere, ifNot := k.text(at(k.r.DS, k.r.SI)), k.r.DX&0x0F, k.r.DX>>4&0x0F
	_, missing := k.disk.Stat(path)
	done := uint16(opened)
	switch {
	case byte(k.r.AX) != 0 || ifThere > replace || ifNot > create || ifThere+ifNot == fail:
		return errFunction
	case k.device(path) != "":
	case missing != nil && ifNot == fail:
		return missing
	case missing != nil:
		done = created
	case ifThere == fail:
		return errExists
	case ifThere != open:
		done = replaced
	}
	err := k.openAs(path, k.r.BX, done != opened)
	if err == nil {
		k.r.CX = done
	}
	return err
}
