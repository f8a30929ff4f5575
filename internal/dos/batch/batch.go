// Package batch runs batch files as MS-DOS 5's COMMAND.COM does, with the few commands
// of DOSBox's that a bundle's dosbox.conf uses. There is no prompt.
//
// A Shell is plain data, and does one command a step. It never waits and never runs a
// program: it asks its caller to. So a machine can be copied between any two steps.
package batch

import (
	"slices"
	"strings"
	"time"
)

// A System is the DOS under a shell. All text is in its code page.
type System interface {
	Print(text string)
	// Redirect points standard input or output at a file, until Unredirect.
	Redirect(Redirection) error
	Unredirect()
	// Environment returns the variables, as NAME=value. SetEnvironment reports false if there is no room.
	Environment() []string
	SetEnvironment([]string) bool

	Read(path string, offset, count int) (string, error)
	// Write makes a file, or replaces one.
	Write(path, data string) error
	// Find returns the names of the files that a path with wildcards covers.
	Find(pattern string) []string
	IsDirectory(path string) bool
	// FullPath spells a path with its drive. Given "." it is the current directory.
	FullPath(path string) (string, error)
	Remove(path string) error
	Rename(from, to string) error
	MakeDirectory(path string) error
	RemoveDirectory(path string) error
	ChangeDirectory(path string) error
	SelectDrive(letter byte) error
	// Mount gives a letter to a folder of the disk.
	Mount(letter byte, folder string) error

	// PassOver lists something that was asked for and not done.
	PassOver(what string)
}

// A Request is what a step leaves for the caller to do before the next.
type Request struct {
	Kind       Kind
	Path, Tail string        // of a program
	Patience   time.Duration // for a key; 0 is for ever
}

// A Kind is a kind of Request.
type Kind int

const (
	Nothing    Kind = iota
	Run             // the program, and then call Ended
	ReadKey         // and then call Key, or NoKey
	ReadNewKey      // the same, with what was typed ahead dropped
	ClearScreen
	ClearAtEnd // the screen, with nothing more to show before the shell exits
	Missing    // nothing is to be done, but no program is called Path
	Exit       // with the shell's Status
)

// A Shell is a command processor in the middle of its work.
type Shell struct {
	files   []file   // the batch file in progress, after those that have called it
	pending []string // commands to do before its next line
	quiet   bool     // ECHO is off
	level   byte     // the last program's exit code
	tested  bool     // by IF ERRORLEVEL, since it was set
	asking  question
}

// A file is a batch file in progress. As in DOS each line is read when its turn comes, so a menu can rewrite the rest.
type file struct {
	path   string // "" for a script, which is on no disk
	script string
	offset int
	args   []string // from %0 on
	after  []string // what the caller had pending
}

// The limits on what a batch file can make a shell hold.
const (
	longestLine = 1024
	longestFile = 1 << 20 // that a label is looked for in
	deepestCall = 64
	mostPending = 4096
	longestTail = 126
)

// Command returns a shell that does one command, as COMMAND /C does.
func Command(line string) Shell { return Shell{pending: []string{line}} }

// File returns a shell that runs a batch file, given its full path and its arguments from %0 on.
func File(path, args string) Shell { return Shell{files: []file{{path: path, args: words(args)}}} }

// Script returns a shell that runs lines that are on no disk, and does not echo them.
func Script(text, args string) Shell {
	return Shell{files: []file{{script: text, args: words(args)}}, quiet: true}
}

// Clone returns a shell that goes on apart from this one.
func (s Shell) Clone() Shell {
	s.files = slices.Clone(s.files) // lists of strings are replaced or shortened, never changed
	return s
}

// Ended tells the shell how the program that it asked for has ended.
func (s *Shell) Ended(code byte) { s.level, s.tested = code, false }

// Status is the last program's exit code, or 0 if the batch file has dealt with that by testing it.
func (s *Shell) Status() byte {
	if s.tested {
		return 0
	}
	return s.level
}

// A step is a shell with its system, for the length of one command.
type step struct {
	*Shell
	System
}

// Step does the next command.
func (s *Shell) Step(system System) Request {
	at := step{s, system}
	if s.asking.open {
		return s.asking.request()
	}
	system.Unredirect()
	switch {
	case len(s.pending) > 0:
		line := s.pending[0]
		s.pending = s.pending[1:]
		return at.line(line)
	case len(s.files) == 0:
		return Request{Kind: Exit}
	}
	line, ok := at.nextLine()
	if !ok {
		s.endFile()
		return Request{}
	}
	line = strings.TrimLeft(at.expand(line), blanks)
	if line == "" || line[0] == ':' {
		return Request{}
	}
	if line[0] != '@' && !s.quiet && s.file().path != "" {
		here, _ := at.FullPath(".") // which is always a path
		at.say("\r\n" + here + ">" + line)
	}
	return at.line(line)
}

func (s *Shell) file() *file { return &s.files[len(s.files)-1] }

func (s *Shell) endFile() { s.pending, s.files = s.file().after, s.files[:len(s.files)-1] }

func (s step) say(line string) { s.Print(line + "\r\n") }

// text returns part of the batch file, up to any end-of-file mark.
func (s step) text(offset, count int) string {
	f := s.file()
	text := f.script[min(offset, len(f.script)):]
	if f.path != "" {
		var err error
		text, err = s.Read(f.path, offset, count)
		if err != nil {
			s.say("Batch file missing")
		}
	}
	return beforeEnd(text)
}

func beforeEnd(text string) string {
	text, _, _ = strings.Cut(text, "\x1a")
	return text
}

func (s step) nextLine() (string, bool) {
	f := s.file()
	text := s.text(f.offset, longestLine)
	line, rest := cutLine(text)
	f.offset += len(text) - len(rest)
	return line, text != ""
}

// expand fills in a line's arguments and variables.
func (s step) expand(line string) string {
	var out strings.Builder
	for out.Len() < longestLine {
		plain, rest, _ := strings.Cut(line, "%")
		out.WriteString(plain)
		if rest == "" {
			break
		}
		name, after, closed := strings.Cut(rest, "%")
		switch args, n := s.file().args, int(rest[0])-'0'; {
		case n >= 0 && n <= 9:
			if n < len(args) {
				out.WriteString(args[n])
			}
			line = rest[1:]
		case name == "":
			out.WriteByte('%')
			line = after
		case closed:
			out.WriteString(s.variable(name))
			line = after
		default:
			line = rest
		}
	}
	return out.String()[:min(out.Len(), longestLine)]
}

// line does a command with its redirections, or splits a pipe into commands.
func (s step) line(line string) Request {
	switch name, tail := cutCommand(line); {
	case name == "REM" && !strings.HasPrefix(strings.TrimLeft(tail, blanks), ">"): // with no words, it is how an empty file is made
		return Request{}
	case name == "IF":
		return s.condition(tail)
	}
	if first, rest, piped := cutUnquoted(line, '|'); piped {
		return s.pipe(first, rest)
	}
	line, redirections := cutRedirections(line)
	switch name, _ := cutCommand(line); {
	case name == "FOR" && len(redirections) > 0:
		return s.redirectedFor(line, redirections)
	case name == "MORE" && len(redirections) == 1 && redirections[0].Kind == Input:
		line = `TYPE "` + redirections[0].Path + `"`
	}
	if !s.redirect(redirections) {
		return Request{}
	}
	return s.do(line)
}

func (s step) redirect(redirections []Redirection) bool {
	for _, r := range redirections {
		if s.Redirect(r) == nil {
			continue
		}
		s.Unredirect()
		if r.Kind == Input {
			s.say(noFile)
		} else {
			s.say("File creation error")
		}
		return false
	}
	return true
}

// pipe passes one command's output to the next through a file, as DOS does. MORE is left out: it only pauses.
func (s step) pipe(first, rest string) Request {
	if name, _ := cutCommand(rest); name == "MORE" {
		return s.line(first)
	}
	between := `\PIPE` + string(rune('A'+strings.Count(rest, "|")%26)) + ".$$$"
	second, later, more := cutUnquoted(rest, '|')
	second += "<" + between
	if more {
		second += "|" + later
	}
	s.queue(first+">"+between, second, "DEL "+between)
	return Request{}
}

func (s *Shell) queue(lines ...string) {
	lines = slices.Concat(lines, s.pending)
	s.pending = lines[:min(len(lines), mostPending)]
}

// do does a command that has no redirections.
func (s step) do(line string) Request {
	name, tail := cutCommand(line)
	switch name {
	case "":
	case "IF":
		return s.condition(tail)
	case "CALL":
		return s.call(tail)
	case "LH", "LOADHIGH", "LOADFIX":
		return s.do(afterSwitches(tail))
	case "GOTO":
		s.goTo(tail)
	case "FOR":
		s.loop(tail, "")
	case "SHIFT":
		s.shift()
	case "EXIT":
		return s.exit(tail)
	case "PAUSE":
		return s.pause()
	case "CLS":
		if s.isWindingUp() {
			return Request{Kind: ClearAtEnd}
		}
		return Request{Kind: ClearScreen}
	default:
		command := simpleCommands[name]
		switch {
		case command != nil:
			command(s, tail)
		case IsDrive(name):
			s.selectDrive(name[0])
		default:
			return s.start(line, false)
		}
	}
	return Request{}
}
