package batch

import (
	"slices"
	"strings"
)

// simpleCommands are those that are done when they return.
var simpleCommands = map[string]func(s step, tail string){
	"ECHO": step.echo, "SET": step.set, "PATH": step.path,
	"CD": step.changeDirectory, "CHDIR": step.changeDirectory,
	"MD": step.makeDirectory, "MKDIR": step.makeDirectory,
	"RD": step.removeDirectory, "RMDIR": step.removeDirectory,
	"COPY": step.copy, "TYPE": step.show,
	"DEL": step.remove, "ERASE": step.remove,
	"REN": step.rename, "RENAME": step.rename,
	"MOUNT": step.mount,
	"VER":   func(s step, _ string) { s.say("\r\nMS-DOS Version 5.00") },
	"REM":   nothing, "BREAK": nothing, "VERIFY": nothing, "PROMPT": nothing, "CTTY": nothing,
}

func nothing(step, string) {}

func (s step) echo(tail string) {
	switch word := upper(strings.Trim(tail, separators)); {
	case word == "ON" || word == "OFF":
		s.quiet = word == "OFF"
	case strings.Trim(tail, blanks) != "":
		s.say(tail[1:])
	case s.quiet:
		s.say("ECHO is off")
	default:
		s.say("ECHO is on")
	}
}

func (s step) variable(name string) string {
	for _, entry := range s.Environment() {
		if value, ok := strings.CutPrefix(entry, upper(name)+"="); ok {
			return value
		}
	}
	return ""
}

func (s step) set(tail string) {
	name, value, ok := strings.Cut(strings.TrimLeft(tail, blanks), "=")
	switch {
	case name == "" && !ok:
		for _, entry := range s.Environment() {
			s.say(entry)
		}
	case name == "" || !ok:
		s.say(syntaxError)
	default:
		s.setVariable(upper(name), value)
	}
}

func (s step) setVariable(name, value string) {
	list := slices.DeleteFunc(s.Environment(), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
	if value != "" {
		list = append(list, name+"="+value)
	}
	if !s.SetEnvironment(list) {
		s.say("Out of environment space")
	}
}

func (s step) path(tail string) {
	switch value := upper(strings.Trim(tail, blanks+"=")); {
	case value != "":
		s.setVariable("PATH", strings.TrimPrefix(value, ";"))
	case s.variable("PATH") == "":
		s.say("No Path")
	default:
		s.say("PATH=" + s.variable("PATH"))
	}
}

func (s step) selectDrive(letter byte) {
	if s.SelectDrive(letter) != nil {
		s.say("Invalid drive specification")
	}
}

// directoryIn takes all of a tail, since a long name may have spaces.
func directoryIn(tail string) string { return strings.Trim(tail, separators+`"`) }

func (s step) changeDirectory(tail string) {
	switch path := directoryIn(tail); {
	case path == "" || len(path) == 2 && IsDrive(path):
		here, _ := s.FullPath(path + ".") // a drive that is not there prints nothing
		s.say(here)
	case s.ChangeDirectory(path) != nil:
		s.say("Invalid directory")
	}
}

func (s step) makeDirectory(tail string) {
	if s.MakeDirectory(directoryIn(tail)) != nil {
		s.say("Unable to create directory")
	}
}

func (s step) removeDirectory(tail string) {
	if s.RemoveDirectory(directoryIn(tail)) != nil {
		s.say("Invalid path, not directory,\r\nor directory not empty")
	}
}

// CutMount returns the letter and the host's path in one of DOSBox's commands to mount.
func CutMount(tail string) (letter byte, path string, ok bool) {
	name, rest := cutWord(tail)
	name = upper(strings.TrimRight(name, `:\`))
	path, _ = cutPath(rest, blanks)
	if len(name) != 1 || name[0] < 'A' || name[0] > 'Z' || path == "" {
		return 0, "", false
	}
	return name[0], path, true
}

func (s step) mount(tail string) {
	if letter, path, ok := CutMount(tail); !ok || s.Mount(letter, path) != nil {
		s.PassOver("a MOUNT of no folder in the bundle")
	}
}
