package loader

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A Pointer is an address in an .EXE, its segment counted from where the body is loaded.
type Pointer struct{ Offset, Segment uint16 }

// A Header is what an .EXE asks of DOS.
type Header struct {
	Entry, Stack Pointer
	// MinExtra and MaxExtra are the paragraphs that it needs, and would like, beyond its body.
	MinExtra, MaxExtra uint16
	// Relocations are the words to which the body's segment must be added.
	Relocations []Pointer
}

// mzHeader is the start of the file.
type mzHeader struct {
	Magic, LastPageBytes, Pages, Relocations, HeaderParagraphs uint16
	MinExtra, MaxExtra, SS, SP, Checksum, IP, CS               uint16
	RelocationTable, Overlay                                   uint16
}

const (
	paragraph = 16
	pageSize  = 512
)

func parseEXE(data []byte) (Image, error) {
	var h mzHeader
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return Image{}, fmt.Errorf("the .EXE is truncated: its header has %d bytes of %d", len(data), binary.Size(h))
	}
	if err := checkNotNewer(data, h); err != nil {
		return Image{}, err
	}
	// DOS reads whole pages, and minds only if all of the last one is missing.
	start, pages := int(h.HeaderParagraphs)*paragraph, int(h.Pages)*pageSize
	end := min(pages, len(data))
	// A last page of 0 bytes is a full one. Early linkers wrote 4 there whatever the length.
	promised := pages
	if h.LastPageBytes != 0 && h.LastPageBytes != 4 && h.LastPageBytes < pageSize {
		promised += int(h.LastPageBytes) - pageSize
	}
	switch {
	case pages-end >= pageSize:
		return Image{}, fmt.Errorf("the .EXE is truncated: it has %d bytes, and its header promises %d", len(data), promised)
	case start >= end:
		return Image{}, errors.New("the .EXE is damaged: its header leaves no room for any code")
	}
	if name := extender(data[start:], data[min(max(promised, 0), len(data)):]); name != "" {
		return Image{}, fmt.Errorf("it is built on the %s extender: protected mode is not emulated", name)
	}
	relocations := make([]Pointer, h.Relocations)
	if len(relocations) > 0 {
		table := data[min(int(h.RelocationTable), len(data)):]
		if _, err := binary.Decode(table, binary.LittleEndian, relocations); err != nil {
			return Image{}, fmt.Errorf("the .EXE is truncated or damaged: its %d relocations run past the end of the file", h.Relocations)
		}
	}
	body := data[start:end]
	if h.LastPageBytes != 4 && h.LastPageBytes < pageSize && promised > end { // it may count on the memory
		body = slices.Concat(body, make([]byte, promised-end))
	}
	return Image{Kind: EXE, Body: body, Surplus: max(0, end-max(start, promised)), Header: Header{
		Entry: Pointer{h.IP, h.CS}, Stack: Pointer{h.SP, h.SS},
		MinExtra: h.MinExtra, MaxExtra: h.MaxExtra, Relocations: relocations,
	}}, nil
}

// extender names the DOS extender whose stub a program is, by its code or by the header that follows that.
func extender(code, after []byte) string {
	switch {
	case bytes.HasPrefix(code, []byte("go32stub")):
		return "DJGPP"
	case len(after) > pageSize && bytes.HasPrefix(after, []byte("BW")) && bytes.Contains(code, []byte("DOS/16M")):
		return "DOS/4GW or DOS/16M"
	}
	return ""
}

// ErrWindows ends the refusal of a program for Windows.
var ErrWindows = errors.New("not a DOS program")

// checkNotNewer refuses a file whose DOS program is only a stub before one for another system.
func checkNotNewer(data []byte, h mzHeader) error {
	const pointerAt, newHeaderSize = 0x3C, 0x40
	if len(data) < newHeaderSize {
		return nil
	}
	rest := data[min(uint64(binary.LittleEndian.Uint32(data[pointerAt:])), uint64(len(data))):]
	switch {
	case bytes.HasPrefix(rest, []byte("PE\x00\x00")):
		return fmt.Errorf("it is a Windows (PE) executable, %w", ErrWindows)
	case h.RelocationTable < newHeaderSize && h.RelocationTable != 0:
		return nil // the pointer is a relocation or code, and two letters could be chance
	case bytes.HasPrefix(rest, []byte("NE")):
		return fmt.Errorf("it is a 16-bit Windows or OS/2 (NE) executable, %w", ErrWindows)
	case bytes.HasPrefix(rest, []byte("LE")), bytes.HasPrefix(rest, []byte("LX")):
		return errors.New("it is a 32-bit (LE) executable for a DOS extender, Windows or OS/2: protected mode is not emulated")
	}
	return nil
}

// Paragraphs returns the size of the body in 16-byte units, rounded up.
func (i Image) Paragraphs() int { return (len(i.Body) + paragraph - 1) / paragraph }
