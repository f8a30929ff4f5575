package choose

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// jsdosFolder is where a js-dos bundle keeps its dosbox.conf.
const jsdosFolder = ".jsdos"

// IsConf reports whether a name is that of DOSBox's settings.
func IsConf(name string) bool { return strings.EqualFold(path.Base(name), "dosbox.conf") }

// Folder returns the folder in which something starts.
func Folder(name string) string {
	folder := path.Dir(name)
	if path.Base(folder) == jsdosFolder {
		return path.Dir(folder)
	}
	return folder
}

// section returns the lines of all sections of a name, but for comments.
func section(conf []byte, name string) (lines []string) {
	inside := false
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(conf), "\uFEFF"), func(r rune) bool { return r == '\r' || r == '\n' }) {
		switch text := strings.TrimSpace(line); {
		case strings.HasPrefix(text, "["):
			inside = strings.HasPrefix(strings.ToLower(text), "["+name+"]")
		case inside && text != "" && text[0] != '#':
			lines = append(lines, text)
		}
	}
	return lines
}

// jsdosBanner is what js-dos adds to every bundle: its own address, and the echo that DOSBox's prompt wants back.
var jsdosBanner = regexp.MustCompile(`(?i)^@?(type jsdos~1.*|echo on)$`)

// Autoexec returns the commands that a dosbox.conf starts with, in DOS's code page.
func Autoexec(conf []byte) string {
	var script strings.Builder
	for _, line := range section(conf, "autoexec") {
		if coded, err := charmap.CodePage437.NewEncoder().String(line); err == nil { // else it is in that already
			line = coded
		}
		if !jsdosBanner.MatchString(line) {
			script.WriteString(line + "\n")
		}
	}
	return script.String()
}

var cyclesSetting = regexp.MustCompile(`(?i)\b(?:cpu_)?cycles[\s=]+(?:fixed\s+)?(\w+%?)`)

// cyclesIn returns the fixed speed that a line sets, which is 0 for one such as "max".
func cyclesIn(line string) (cycles int, sets bool) {
	found := cyclesSetting.FindStringSubmatch(line)
	if found == nil {
		return 0, false
	}
	number, err := strconv.ParseInt(found[1], 10, 32)
	if err != nil {
		return 0, true
	}
	return int(number), true
}

// Cycles returns the fixed speed at which DOSBox would run a program, in its instructions a millisecond, or 0.
func (s *Survey) Cycles(program string) (cycles int) {
	var lines []string
	if folder := Folder(s.conf); s.conf != "" && (folder == "." || strings.HasPrefix(program, folder+"/")) {
		lines = section(s.start(s.conf, longestScript), "cpu")
	}
	for _, line := range append(lines, s.trace(program).settings...) {
		if n, sets := cyclesIn(line); sets {
			cycles = n
		}
	}
	return cycles
}
