// Package files says how the rest of retro reaches files, without saying whose
// they are. What belongs below it is the reading of typed text, and the safe
// replacing of a file.
package files

import "io/fs"

// A Folder is a tree of files that can be changed. Names are spelt as in io/fs.
type Folder interface {
	fs.FS
	// WriteFile replaces a file in one step, and makes the folders above it.
	WriteFile(name string, data []byte) error
	MkdirAll(name string) error
	// Remove deletes a file or an empty folder. It is no error if there is none.
	Remove(name string) error
}
