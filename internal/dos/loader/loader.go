// Package loader recognises the files that a DOS PC can start: .COM programs,
// MZ .EXE programs, and boot sectors or floppy images.
package loader

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// MaxFileSize is the longest file that is looked at. An .EXE may carry data
	// after its code, so this is far more than fits in memory.
	MaxFileSize = 16 << 20

	// MaxCOMSize is a segment, less the PSP and the one word that DOS puts on the stack.
	MaxCOMSize = 0x10000 - 0x100 - 2

	sectorSize    = 512
	smallestDisk  = 160 << 10
	maxFloppySize = 2880 << 10
)

// A Kind is a way of loading.
type Kind int

const (
	COM Kind = iota
	EXE
	Boot
)

func (k Kind) String() string { return [...]string{".COM program", ".EXE program", "boot disk"}[k] }

// An Image is a file that is ready to be put in memory.
type Image struct {
	Kind Kind
	// Body is what is loaded: a whole .COM file or disk, or an .EXE without its header.
	Body []byte
	// Surplus is how many of an .EXE's last bytes lie beyond the length that its header gives.
	Surplus int
	// Header is for an EXE only.
	Header Header
}

// Parse tells what a file is, by its content and then by its name. Errors do not repeat the name.
func Parse(name string, data []byte) (Image, error) {
	extension := strings.ToLower(filepath.Ext(name))
	signed := len(data) >= sectorSize && data[510] == 0x55 && data[511] == 0xAA
	switch {
	case len(data) == 0:
		return Image{}, errors.New("the file is empty")
	case len(data) > MaxFileSize:
		return Image{}, ErrTooLarge
	case slices.Contains(diskExtensions, extension) && signed:
		return parseDisk(data, signed)
	case bytes.HasPrefix(data, []byte("MZ")), bytes.HasPrefix(data, []byte("ZM")):
		return parseEXE(data) // as in DOS, this outranks the name
	}
	if what := foreign(data); what != "" {
		return Image{}, fmt.Errorf("it is %s", what)
	}
	switch {
	case extension == ".com":
		return parseCOM(data) // even with a boot signature: some programs are built to be both
	case slices.Contains(diskExtensions, extension), signed && extension != ".exe":
		return parseDisk(data, signed)
	case isText(data):
		return Image{}, errors.New("it is text, not a program: give a .COM, an .EXE, a .BAT or a boot disk image")
	case extension == ".exe" || extension == "":
		return parseCOM(data) // DOS runs the first as one, and nasm's output has no extension
	case extension == ".bin":
		_, err := parseDisk(data, signed)
		return Image{}, fmt.Errorf("%w; %s", cmp.Or(err, errUnsigned), renameAdvice)
	}
	return Image{}, errors.New("it is not an .EXE or a boot disk image: " + renameAdvice)
}

const renameAdvice = "if it is a .COM program, end its name in .com"

var errUnsigned = errors.New("the image is not bootable: its first sector does not end in 55 AA")

// ErrTooLarge is the refusal of a file longer than MaxFileSize.
var ErrTooLarge = fmt.Errorf("the file is too large for a DOS program: the limit is %d MiB", MaxFileSize>>20)

var diskExtensions = []string{".img", ".ima", ".flp", ".vfd", ".dsk", ".mbr", ".boot"}

// foreign names a file that belongs to another system, or returns "".
func foreign(data []byte) string {
	for _, f := range []struct{ magic, what string }{
		{"\x7fELF", "a Linux (ELF) executable, not a DOS program"},
		{"\xcf\xfa\xed\xfe", "a macOS executable, not a DOS program"},
		{"\xca\xfe\xba\xbe", "a macOS or Java executable, not a DOS program"},
		{"PK\x03\x04", "a ZIP archive: unpack it, and give the .COM or .EXE inside"},
	} {
		if bytes.HasPrefix(data, []byte(f.magic)) {
			return f.what
		}
	}
	return ""
}

func isText(data []byte) bool {
	const endOfFile = 0x1A
	plain := 0
	for _, c := range data {
		switch {
		case c == '\t' || c == '\n' || c == '\r' || c == endOfFile || c >= ' ' && c < 0x7F:
			plain++
		case c < ' ':
			return false
		}
	}
	return plain*10 >= len(data)*9
}

func parseCOM(data []byte) (Image, error) {
	if len(data) > MaxCOMSize {
		return Image{}, fmt.Errorf("the file is too large for a .COM program: it has %d bytes, and the limit is %d", len(data), MaxCOMSize)
	}
	return Image{Kind: COM, Body: data}, nil
}

func parseDisk(data []byte, signed bool) (Image, error) {
	switch {
	case len(data) < sectorSize:
		return Image{}, fmt.Errorf("the boot sector is truncated: it has %d bytes of %d", len(data), sectorSize)
	case len(data) > maxFloppySize:
		return Image{}, fmt.Errorf("the image is too large for a floppy: it has %d bytes, the limit is %d, and hard disks are not emulated",
			len(data), maxFloppySize)
	}
	// The IBM PC never looked for the signature, and many self-booting games lack it.
	wholeDisk := len(data) >= smallestDisk && len(data)%sectorSize == 0
	if blank := bytes.Count(data[:sectorSize], data[:1]) == sectorSize; !signed && (!wholeDisk || blank) {
		return Image{}, errUnsigned
	}
	return Image{Kind: Boot, Body: data}, nil
}
