package files

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Kind is a format that a command writes. An output replaces only a file of its own kind.
type Kind struct {
	Name       string   // such as "a PNG"
	Extensions []string // the usual one first
	Start      string   // a regular expression for how such a file begins, if that tells
}

// kinds has the kind for each flag that names an output, in every command.
var kinds = map[string]Kind{
	"--screenshot": {"a PNG", []string{".png"}, `.PNG\r\n`},
	"--gif":        {"a GIF", []string{".gif"}, `GIF8[79]a`},
	"--wav":        {"a WAV", []string{".wav"}, `RIFF.{1,4}WAVE`},
	"--record":     {"a recording", []string{".rec"}, `\x{FEFF}?\{"format":"retro recording"`},
	"--report":     {"an HTML page", []string{".html", ".htm"}, `(?i)<!doctype html`},
	"--csv":        {"a CSV table", []string{".csv"}, `pacing,\w+,`},
	"--svg":        {"an SVG picture", []string{".svg"}, `(<\?xml[^>]*>\s*)?<svg\s`},
	"--vcd":        {"a VCD trace", []string{".vcd"}, `\$(version|date|timescale)\s`},
	"--pprof":      {"a profile", []string{".pprof", ".prof"}, `\x1F.{2,9}retro\.pprof\x00`},
}

// KindFor returns what a flag writes. One that is not listed is known by its name: --xyz replaces only a .xyz file.
func KindFor(flag string) Kind {
	if kind, ok := kinds[flag]; ok {
		return kind
	}
	extension := "." + strings.TrimLeft(flag, "-")
	return Kind{Name: "a " + extension + " file", Extensions: []string{extension}}
}

// Check refuses a path that holds a file of another kind, by both its extension and its content.
// An empty file, a pipe and a device have nothing to lose.
func (k Kind) Check(s System, path string) error {
	info, err := s.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || slices.Contains(k.Extensions, strings.ToLower(filepath.Ext(path))) {
		return nil
	}
	var start []byte
	if file, err := s.Open(path); err == nil {
		start, _ = io.ReadAll(io.LimitReader(file, 256)) // what cannot be read is not known to be ours
		_ = file.Close()
	}
	if k.Start != "" && regexp.MustCompile(`(?s)\A(`+k.Start+`)`).Match(start) {
		return nil
	}
	return fmt.Errorf("the file there is not %s", k.Name)
}
