package batch

import (
	"slices"
	"strings"
)

const (
	blanks     = " \t"
	separators = " \t,;=" // between a command's words
)

// upper changes only the letters whose case DOS ignores. The text need not be UTF-8.
func upper(text string) string {
	out := []byte(text)
	for i, c := range out {
		if c >= 'a' && c <= 'z' {
			out[i] -= 'a' - 'A'
		}
	}
	return string(out)
}

// cutLine takes any of the three usual line ends, and drops the mark with which an editor may start a file.
func cutLine(text string) (line, rest string) {
	line, rest = cutAny(strings.TrimPrefix(text, "\xEF\xBB\xBF"), "\r\n")
	return line, strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
}

// cutAny cuts text before the first of some characters.
func cutAny(text, characters string) (before, rest string) {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func cutWord(text string) (word, rest string) {
	return cutAny(strings.TrimLeft(text, separators), separators)
}

// cutPath is cutWord for a word that may be in quotes, which are dropped.
func cutPath(text, ends string) (path, rest string) {
	text = strings.TrimLeft(text, separators)
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		path, rest, _ = strings.Cut(quoted, `"`)
		return path, rest
	}
	return cutAny(text, ends)
}

func words(text string) (list []string) {
	for word, rest := cutWord(text); word != ""; word, rest = cutWord(rest) {
		list = append(list, word)
	}
	return list
}

// Paths returns the words of a command's tail that are no switches.
func Paths(tail string) (list []string) {
	for strings.Trim(tail, separators) != "" {
		var path string
		path, tail = cutPath(tail, separators+"/")
		if path != "" {
			list = append(list, path)
		}
		if strings.HasPrefix(tail, "/") {
			_, tail = cutAny(tail[1:], separators+"/+")
		}
	}
	return list
}

// afterSwitches skips what LH and its like take before their command.
func afterSwitches(tail string) string {
	tail = strings.TrimLeft(tail, blanks)
	for strings.HasPrefix(tail, "/") || strings.HasPrefix(tail, "-") {
		_, tail = cutAny(tail, blanks)
		tail = strings.TrimLeft(tail, blanks)
	}
	return tail
}

// cutProgram returns the word that would name a program, and its command tail.
func cutProgram(line string) (name, tail string) {
	return cutPath(strings.TrimLeft(line, "@"+separators), separators+"/")
}

// cutCommand is cutProgram in capitals. But a built-in command's name ends sooner, as in CD.. and ECHO.
func cutCommand(line string) (name, tail string) {
	line = strings.TrimLeft(line, "@"+separators)
	name, tail = cutAny(line, separators+`/\.:+[]"`)
	name = upper(name)
	word, rest := cutProgram(line)
	word = upper(word)
	if slices.Contains([]string{"CD", "CHDIR", "MD", "RD", "DEL", "TYPE", "PATH", "ECHO", "GOTO", "REM"}, name) && (name == "ECHO" || !isProgram(word)) {
		return name, tail
	}
	return word, rest
}

// Endings are those of the files that a command can start, in the order that they are tried.
var Endings = []string{".COM", ".EXE", ".BAT"}

func isProgram(name string) bool {
	return slices.ContainsFunc(Endings, func(ending string) bool { return strings.HasSuffix(upper(name), ending) })
}

// IsDrive reports whether a command is a drive's letter.
func IsDrive(name string) bool {
	name = strings.TrimSuffix(name, `\`)
	return len(name) == 2 && name[1] == ':'
}

// cutDirectory splits a path after its last backslash or colon.
func cutDirectory(path string) (directory, name string) {
	i := strings.LastIndexAny(path, `\/:`) + 1
	return path[:i], path[i:]
}

func inDirectory(directory, name string) string {
	if _, last := cutDirectory(directory); last != "" {
		directory += `\`
	}
	return directory + name
}

func indexUnquoted(line, characters string) int {
	quoted := false
	for i, c := range []byte(line) {
		quoted = quoted != (c == '"')
		if !quoted && strings.IndexByte(characters, c) >= 0 {
			return i
		}
	}
	return -1
}

func cutUnquoted(line string, c byte) (before, after string, found bool) {
	if i := indexUnquoted(line, string(c)); i >= 0 {
		return line[:i], line[i+1:], true
	}
	return line, "", false
}

// A Redirection points a command's input or output at a file or a device.
type Redirection struct {
	Kind Direction
	Path string
}

// A Direction is a kind of Redirection, as it is written.
type Direction string

const (
	Input  Direction = "<"
	Output Direction = ">"
	Append Direction = ">>"
)

func cutRedirections(line string) (command string, list []Redirection) {
	for i := indexUnquoted(line, "<>"); i >= 0; i = indexUnquoted(line, "<>") {
		r, rest := Redirection{Kind: Direction(line[i : i+1])}, ""
		if strings.HasPrefix(line[i:], string(Append)) {
			r.Kind = Append
		}
		r.Path, rest = cutPath(line[i+len(r.Kind):], separators+"<>")
		line, list = line[:i]+rest, append(list, r)
	}
	return line, list
}

// A test is the condition of an IF.
type test struct {
	not         bool
	kind        string // EXIST, ERRORLEVEL or ==
	left, right string
}

func cutTest(tail string) (t test, command string, ok bool) {
	word, rest := cutWord(tail)
	if upper(word) == "NOT" {
		t.not = true
		word, rest = cutWord(rest)
	}
	t.kind = upper(word)
	if t.kind == "EXIST" || t.kind == "ERRORLEVEL" {
		t.right, command = cutPath(rest, separators)
		return t, command, t.right != ""
	}
	rest, equals := strings.CutPrefix(strings.TrimLeft(rest, blanks), "==")
	t.kind, t.left = "==", word
	t.right, command = cutWord(rest)
	return t, command, equals && t.right != ""
}

// A Line is a command of a batch file, for those who would know what the file does without running it.
type Line struct{ Command, Tail string }

// Lines returns a batch file's commands in capitals, as if every IF held and no GOTO jumped.
// What CALL, LH and their like go on to do stands in their place.
func Lines(text string) (list []Line) {
	for text = beforeEnd(text); text != ""; {
		var line string
		line, text = cutLine(text)
		line, _, _ = cutUnquoted(line[:min(len(line), longestLine)], '|')
		line, _ = cutRedirections(line)
		if name, tail := bare(line); name != "" && name[0] != ':' {
			list = append(list, Line{name, strings.Trim(upper(tail), separators)})
		}
	}
	return list
}

func bare(line string) (name, tail string) {
	name, tail = cutCommand(line)
	switch name {
	case "IF":
		_, command, _ := cutTest(tail)
		return bare(command)
	case "CALL", "LH", "LOADHIGH", "LOADFIX":
		return bare(afterSwitches(tail))
	case "COMMAND", "COMMAND.COM", "%COMSPEC%":
		command, _ := ShellCommand(tail)
		return bare(command)
	}
	return name, tail
}

// ShellCommand returns what COMMAND.COM's tail tells it to do, and false if it would give a prompt.
func ShellCommand(tail string) (string, bool) {
	for _, option := range []string{"/C", "/K"} {
		if i := strings.Index(upper(tail), option); i >= 0 {
			return tail[i+len(option):], true
		}
	}
	return "", false
}

// IsBuiltIn reports whether a Line's command is the shell's own, whatever files there are.
func IsBuiltIn(command string) bool {
	return simpleCommands[command] != nil || IsDrive(command) ||
		slices.Contains([]string{"GOTO", "FOR", "SHIFT", "EXIT", "PAUSE", "CLS"}, command)
}
