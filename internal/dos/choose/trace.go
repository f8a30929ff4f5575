package choose

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/batch"
	"github.com/retro/retro/internal/dos/drive"
)

const (
	longestScript = 64 << 10
	mostFollowed  = 2000 // lines, in a batch file and all that it calls
)

// A trace is what a batch file would do if every line of it ran.
type trace struct {
	started  []string // programs, batch files and disks
	settings []string // the lines that speak to DOSBox
}

// A tracer follows batch files over a drive of its own.
type tracer struct {
	*Survey
	trace
	disk   *drive.Drive
	search []string // the PATH
	lines  int
}

func (s *Survey) trace(name string) trace {
	if known, ok := s.traces[name]; ok || isCode(name) {
		return known
	}
	if s.blank == nil {
		s.blank = drive.New(drive.Folders{Shipped: s.tree})
	}
	t := tracer{Survey: s, disk: s.blank.Clone(), search: []string{`C:\`}}
	t.disk.StartIn(Folder(name))
	t.follow(name)
	s.traces[name] = t.trace
	return t.trace
}

func (t *tracer) follow(name string) {
	text := t.start(name, longestScript)
	if IsConf(name) {
		text = []byte(Autoexec(text))
	}
	for _, line := range batch.Lines(string(text)) {
		t.lines++
		if t.lines > mostFollowed {
			return
		}
		t.do(line)
	}
}

// do passes over what fails, as a batch file does.
func (t *tracer) do(line batch.Line) {
	letter, mounted, mounts := batch.CutMount(line.Tail)
	switch command := line.Command; {
	case command == "CD" || command == "CHDIR":
		_ = t.disk.ChangeDirectory(strings.Trim(line.Tail, `"`))
	case command == "MOUNT" && mounts:
		_ = t.disk.Mount(letter, mounted)
	case command == "IMGMOUNT" && mounts && letter == 'A':
		t.note(mounted)
	case command == "BOOT" && slices.ContainsFunc(batch.Paths(line.Tail), t.note):
	case command == "PATH" || command == "SET" && strings.HasPrefix(line.Tail, "PATH="):
		t.search = append(t.search, strings.Split(strings.TrimPrefix(line.Tail, "PATH="), ";")...)
		t.search = t.search[:min(len(t.search), 32)]
	case command == "CYCLES" || command == "CPU_CYCLES" || command == "CONFIG" && strings.Contains(line.Tail, "CYCLES"):
		t.settings = append(t.settings, command+" "+line.Tail)
	case batch.IsDrive(command):
		_ = t.disk.Select(command[0])
	case !batch.IsBuiltIn(command):
		for _, path := range batch.Spellings(command, t.search) {
			if t.note(path) {
				break
			}
		}
	}
}

// note adds what a path leads to, and reports whether there is such a file.
func (t *tracer) note(path string) bool {
	name, ok := t.disk.HostPath(path)
	if ok && !slices.Contains(t.started, name) {
		t.started = append(t.started, name)
		if IsBatch(name) {
			t.follow(name)
		}
	}
	return ok
}

// Main returns the game's own program, which for a batch file is the largest that it starts. With none, it is the batch file.
func (s *Survey) Main(program string) string {
	code := narrow(those(s.trace(program).started, isCode), func(name string) bool { return !isChore(name) })
	if len(code) == 0 {
		return program
	}
	return slices.MaxFunc(code, func(a, b string) int { return cmp.Compare(s.size(a), s.size(b)) })
}

// TakesArguments reports whether a program could use any. A batch file must pass them on.
func (s *Survey) TakesArguments(program string) bool {
	return isCode(program) || bytes.Contains(s.start(program, longestScript), []byte("%1"))
}
