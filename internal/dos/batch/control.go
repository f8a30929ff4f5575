package batch

import (
	"slices"
	"strconv"
	"strings"
)

const syntaxError = "Syntax error"

// condition is IF. DOS would empty the file of a redirection even if the test fails, which no batch file means.
func (s step) condition(tail string) Request {
	t, command, ok := cutTest(tail)
	holds := t.left == t.right
	switch t.kind {
	case "EXIST":
		holds = s.exists(t.right)
	case "ERRORLEVEL":
		least, err := strconv.Atoi(t.right)
		holds, ok, s.tested = int(s.level) >= least, err == nil, true
	}
	switch {
	case !ok:
		s.say(syntaxError)
	case holds != t.not:
		return s.line(command)
	}
	return Request{}
}

// exists is true of no directory, but NUL is in every one.
func (s step) exists(path string) bool {
	if directory, name := cutDirectory(path); upper(name) == "NUL" {
		return s.IsDirectory(directory + ".")
	}
	return len(s.Find(path)) > 0
}

// labelOf returns the part of a label that counts.
func labelOf(text string) string {
	const significant = 8
	word, _ := cutWord(strings.TrimLeft(text, separators+":"))
	word, _, _ = strings.Cut(word, ":")
	return upper(word[:min(len(word), significant)])
}

func (s step) goTo(tail string) {
	if len(s.files) == 0 {
		return
	}
	s.pending = nil // the rest of a FOR
	whole, wanted := s.text(0, longestFile), labelOf(tail)
	for rest := whole; rest != ""; {
		var line string
		line, rest = cutLine(rest)
		if strings.HasPrefix(strings.TrimLeft(line, blanks), ":") && labelOf(line) == wanted {
			s.file().offset = len(whole) - len(rest)
			return
		}
	}
	s.say("Label not found")
	s.endFile()
}

func (s step) shift() {
	if len(s.files) > 0 && len(s.file().args) > 0 {
		s.file().args = s.file().args[1:]
	}
}

// loop is FOR. It queues its command once for each word of the set, or each file that the word covers.
func (s step) loop(tail, suffix string) {
	head, rest, _ := strings.Cut(tail, "(")
	set, rest, _ := strings.Cut(rest, ")")
	before := words(head)
	do, command := cutWord(rest)
	if name, _ := bare(command); len(before) != 2 || before[0][0] != '%' || upper(before[1]) != "IN" || upper(do) != "DO" || name == "FOR" {
		s.say(syntaxError)
		return
	}
	var lines []string
	add := func(item string) {
		if len(lines) < mostPending {
			line := strings.ReplaceAll(command, before[0], item)
			lines = append(lines, line[:min(len(line), longestLine)]+suffix)
		}
	}
	for _, word := range words(set) {
		if !isWild(word) {
			add(word)
			continue
		}
		directory, _ := cutDirectory(word)
		for _, name := range s.Find(word) {
			add(directory + name)
		}
	}
	s.queue(lines...)
}

func isWild(path string) bool { return strings.ContainsAny(path, "*?") }

// redirectedFor has every turn of the loop add to the file.
func (s step) redirectedFor(line string, redirections []Redirection) Request {
	suffix := ""
	for _, r := range redirections {
		if r.Kind == Output {
			r.Kind = Append
		}
		suffix += string(r.Kind) + r.Path
	}
	if _, tail := cutCommand(line); s.redirect(redirections) {
		s.loop(tail, suffix)
	}
	return Request{}
}

func (s step) call(line string) Request {
	if name, _ := cutCommand(line); name == "" || IsBuiltIn(name) {
		return s.do(line)
	}
	return s.start(line, true)
}

// Spellings returns the paths at which a command's file is looked for: in the current directory, and then in others.
func Spellings(name string, others []string) (list []string) {
	directory, base := cutDirectory(name)
	places, endings := []string{""}, Endings
	switch {
	case base == "" || isWild(name):
		return nil
	case isProgram(base):
		endings = []string{""}
	}
	if directory == "" {
		places = append(places, others...)
	}
	for _, place := range places {
		for _, ending := range endings {
			list = append(list, inDirectory(place, name)+ending)
		}
	}
	return list
}

func (s step) locate(name string) (path string, ok bool) {
	for _, path := range Spellings(name, strings.FieldsFunc(s.variable("PATH"), func(r rune) bool { return r == ';' })) {
		if len(s.Find(path)) > 0 {
			path, err := s.FullPath(path)
			return path, err == nil
		}
	}
	return "", false
}

// start runs a program or a batch file. Unless it is called, a batch file takes the place of the one in progress.
func (s step) start(line string, called bool) Request {
	name, tail := cutProgram(line)
	path, found := s.locate(name)
	_, base := cutDirectory(upper(name))
	base = strings.TrimSuffix(strings.TrimSuffix(base, ".COM"), ".EXE")
	switch {
	case found && strings.HasSuffix(path, ".BAT"):
		s.enter(file{path: path, args: append([]string{name}, words(tail)...)}, called)
	case found:
		return Request{Kind: Run, Path: path, Tail: tail[:min(len(tail), longestTail)]}
	case base == "COMMAND":
		return Request{Kind: Run, Path: ShellPath, Tail: tail[:min(len(tail), longestTail)]}
	case base == "CHOICE":
		return s.choice(tail)
	case slices.Contains(needless, base):
		s.PassOver("the command " + base)
	default:
		s.say("Bad command or file name")
		return Request{Kind: Missing, Path: name}
	}
	return Request{}
}

// ShellPath is where the shell is said to be.
const ShellPath = `C:\COMMAND.COM`

// needless are programs of DOS's and settings of DOSBox's that a game can do without.
var needless = strings.Fields(`MOUSE MODE KEYB CHCP GRAFTABL GRAPHICS SMARTDRV DOSKEY SHARE ATTRIB MORE DIR
	IMGMOUNT CONFIG MIXER RESCAN IPXNET CYCLES CPU_CYCLES CORE CPUTYPE MEMSIZE SBTYPE SCALER ASPECT FRAMESKIP XMS EMS UMB`)

func (s step) enter(f file, called bool) {
	switch {
	case len(s.files) >= deepestCall && called:
		s.say("Out of memory")
		s.files = nil
	case called || len(s.files) == 0 || s.file().path == "": // DOSBox goes on with its own lines
		f.after = s.pending
		s.files = append(s.files, f)
	default:
		f.after = s.file().after
		*s.file() = f
	}
	s.pending = nil
}

func (s step) exit(tail string) Request {
	if code, err := strconv.ParseUint(strings.Trim(tail, separators), 10, 8); err == nil {
		s.Ended(byte(code))
	}
	return Request{Kind: Exit}
}

// isWindingUp reports whether the shell will only tidy up, and then exit.
func (s step) isWindingUp() bool {
	const mostLines = 32
	ahead := step{new(s.Clone()), s.System}
	for range mostLines {
		if len(ahead.pending) > 0 || len(ahead.files) == 0 {
			return len(ahead.pending) == 0
		}
		line, ok := ahead.nextLine()
		switch name, _ := cutCommand(line); {
		case !ok:
			ahead.endFile()
		case name == "EXIT":
			return true
		case !slices.Contains([]string{"", "REM", "CLS", "CD", "SET", "PATH", "DEL"}, name) && name[0] != ':' && !IsDrive(name):
			return false
		}
	}
	return false
}
