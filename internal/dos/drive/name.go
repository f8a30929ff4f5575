package drive

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// An Error is a DOS error code.
type Error uint16

// The codes that a drive gives.
const (
	ErrNoFile Error = 2
	ErrNoPath Error = 3
	ErrDenied Error = 5
	ErrInUse  Error = 16 // it is the current directory
)

func (e Error) Error() string { return fmt.Sprintf("DOS error %d", uint16(e)) }

// A Name is a file's name as a directory holds it: eight characters and three,
// in upper case and padded with spaces. In a pattern, ? matches any character.
type Name [11]byte

const baseLength = 8

// ParseName shortens a name or a pattern as DOS does, and reports whether it is a legal one.
func ParseName(text string) (name Name, ok bool) {
	base, extension, _ := strings.Cut(text, ".")
	fill(name[:baseLength], base)
	fill(name[baseLength:], extension)
	return name, name[0] != ' ' && !strings.ContainsFunc(base+extension, func(r rune) bool { return r < 0x80 && IsSeparator(byte(r)) })
}

func IsSeparator(c byte) bool { return c < ' ' || strings.IndexByte(`."/\[]:|<>+=;,`, c) >= 0 }

func fill(field []byte, text string) {
	pad := byte(' ')
	for i := range field {
		if i < len(text) && text[i] == '*' {
			text, pad = "", '?'
		}
		field[i] = pad
		if i < len(text) {
			field[i] = upper(text[i])
		}
	}
}

func upper(c byte) byte {
	if c >= 'a' && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

func (n Name) String() string {
	base, extension := strings.TrimRight(string(n[:baseLength]), " "), strings.TrimRight(string(n[baseLength:]), " ")
	if extension == "" {
		return base
	}
	return base + "." + extension
}

func (n Name) compare(other Name) int { return bytes.Compare(n[:], other[:]) }

func (n Name) Wild() bool { return strings.Contains(string(n[:]), "?") }

// Matches reports whether the pattern n covers a name.
func (n Name) Matches(name Name) bool {
	for i, c := range n {
		if c != '?' && c != name[i] {
			return false
		}
	}
	return true
}

// Device returns the character device that a path names, such as CON or NUL, or "".
// As in DOS, a device is in every directory and has any extension.
func Device(path string) string {
	name, _ := ParseName(strings.TrimSuffix(path[strings.LastIndexAny(strings.TrimSuffix(path, ":"), `\/:`)+1:], ":"))
	switch base := strings.TrimRight(string(name[:baseLength]), " "); base {
	case "CON", "NUL", "CLOCK$", "PRN", "AUX", "LPT1", "LPT2", "LPT3", "COM1", "COM2", "COM3", "COM4":
		return base
	}
	return ""
}

// A Stamp is a time as a directory packs it.
type Stamp struct {
	Date uint16 `json:"date"`
	Time uint16 `json:"time"`
}

// StampOf packs a time on its own zone's clock. One that DOS cannot hold gives the zero Stamp.
func StampOf(t time.Time) Stamp {
	const firstYear, years = 1980, 128
	if t.Year() < firstYear || t.Year() >= firstYear+years {
		return Stamp{}
	}
	return Stamp{Date: uint16((t.Year()-firstYear)<<9 | int(t.Month())<<5 | t.Day()), Time: uint16(t.Hour()<<11 | t.Minute()<<5 | t.Second()/2)}
}

// hostStamp dates a file that has no date of its own 1 January 1990, so that copying a folder cannot change a run.
var hostStamp = Stamp{Date: 10<<9 | 1<<5 | 1}

// Attributes are a file's attribute bits.
type Attributes byte

// The bits that mean something here.
const (
	ReadOnly  Attributes = 0x01
	Hidden    Attributes = 0x02
	System    Attributes = 0x04
	Label     Attributes = 0x08
	Directory Attributes = 0x10
	Archive   Attributes = 0x20

	// Lasting are those that a saved file keeps.
	Lasting = ReadOnly | Hidden | System
)

// An Entry is one line of a directory.
type Entry struct {
	Name       Name
	Attributes Attributes
	Stamp      Stamp
	Size       int64
}
