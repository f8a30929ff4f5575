package recording

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Name is a file's name or path, which may hold any bytes. JSON's strings
// cannot, so one that is not UTF-8 is stored as {"bytes": BASE64}.
type Name string

type rawName struct {
	Bytes []byte `json:"bytes"`
}

// MarshalJSON implements json.Marshaler.
func (n Name) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(n)) {
		return json.Marshal(string(n))
	}
	return json.Marshal(rawName{[]byte(n)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Name) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(n))
	}
	var raw rawName
	err := json.Unmarshal(data, &raw)
	*n = Name(raw.Bytes)
	return err
}

// Locate finds a recorded DOS program's file: where it was relative to the
// recording, or else by its name beside the recording or in the working folder.
func (r *Recording) Locate() (string, error) {
	path, folder := filepath.FromSlash(string(r.Program.Path)), filepath.Dir(r.Path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	name := filepath.Base(path)
	for _, place := range []string{path, filepath.Join(folder, name), name} {
		for _, place := range append([]string{place}, r.spellings(place)...) {
			if info, err := r.host.Stat(place); err == nil && info.Mode().IsRegular() {
				return place, nil
			}
		}
	}
	return "", fmt.Errorf("%s needs the program %q: put %q beside the recording", r.Path, path, name)
}

// spellings returns the files that a path may have meant in version 1, which stored U+FFFD for each byte that is not UTF-8.
func (r *Recording) spellings(path string) []string {
	if r.Version > 1 {
		return nil
	}
	slashed := filepath.ToSlash(path)
	found, _ := fs.Glob(r.host, strings.NewReplacer("\uFFFD", "?", "*", "?", "[", "?").Replace(slashed))
	return slices.DeleteFunc(found, func(other string) bool { return !slices.Equal([]rune(other), []rune(slashed)) })
}
