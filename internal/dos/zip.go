package dos

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/retro/retro/internal/files"
)

// The limits on a ZIP, which is held in memory.
const (
	MaxZIPSize  = 64 << 20 // packed or unpacked
	maxZIPFiles = 10_000
)

const zipMagic = "PK\x03\x04"

// isZIP goes by the name too, so that a damaged one is called that.
func isZIP(host files.System, path string) bool {
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		return true
	}
	start := make([]byte, len(zipMagic))
	if file, err := host.Open(path); err == nil {
		_, _ = io.ReadFull(file, start) // a shorter file is none
		_ = file.Close()
	}
	return string(start) == zipMagic
}

var errDamagedZIP = errors.New("the ZIP is damaged or cut short: fetch it again")

// readZIP checks all of an archive, so that a run never meets a bad part of it.
func readZIP(host files.System, path string, size int64) (fs.FS, error) {
	errTooLarge := fmt.Errorf("the ZIP holds over %d MiB or %d files: unpack it, and run the folder", MaxZIPSize>>20, maxZIPFiles)
	if size > MaxZIPSize {
		return nil, errTooLarge
	}
	data, err := fs.ReadFile(host, path)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // checkMember names the file
		return nil, errDamagedZIP
	}
	// Members can share their packed bytes, so it is the sums that bound the work.
	packed, room := uint64(len(data)), uint64(MaxZIPSize)
	for i, member := range archive.File {
		switch {
		case member.UncompressedSize64 > room || i >= maxZIPFiles:
			return nil, errTooLarge
		case member.CompressedSize64 > packed:
			return nil, errDamagedZIP
		}
		packed, room = packed-member.CompressedSize64, room-member.UncompressedSize64
		if !utf8.ValidString(member.Name) {
			member.Name, _ = charmap.CodePage437.NewDecoder().String(member.Name) // every byte has a character
		}
		member.Name = strings.ReplaceAll(member.Name, `\`, "/")
		if err := checkMember(member); err != nil {
			return nil, err
		}
	}
	// This finds two members of one name.
	if fs.WalkDir(archive, ".", func(_ string, _ fs.DirEntry, err error) error { return err }) != nil {
		return nil, errDamagedZIP
	}
	return archive, nil
}

func checkMember(member *zip.File) error {
	const encrypted, deepest = 0x0001, 32
	parts := strings.Split(member.Name, "/")
	switch {
	case len(parts) > 1 && parts[0] == "" || strings.Contains(parts[0], ":") || slices.Contains(parts, ".."):
		return fmt.Errorf("the ZIP's %.100q leads out of its folder: use a copy that you trust", member.Name)
	case len(parts) > deepest:
		return fmt.Errorf("the ZIP's %.100q is over %d folders deep: unpack it, and run the folder", member.Name, deepest)
	case member.Flags&encrypted != 0:
		return errors.New("the ZIP is encrypted: unpack it with its password, and run the folder")
	}
	file, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("the ZIP's %.100q is packed by method %d, and only stored and deflated files are read: unpack it with unzip or 7-Zip, and run the folder",
			member.Name, member.Method)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, file)
		_ = file.Close()
	}
	if err != nil {
		return fmt.Errorf("at %.100q, %w", member.Name, errDamagedZIP)
	}
	return nil
}
