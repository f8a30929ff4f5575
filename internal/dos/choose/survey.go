// Package choose finds what can be started in a folder or a ZIP, and which of those a person would start.
package choose

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/batch"
	"github.com/retro/retro/internal/dos/drive"
)

// A search looks no further than this, since a folder may be someone's whole home.
const (
	searchDepth = 4 // once it has found a program
	searchNames = 20_000
	mostWeighed = 100 // of the programs, which must be read
)

// A Survey is what a tree of files holds.
type Survey struct {
	// Programs are the paths of its programs and batch files, or else of its disk images, the
	// shallowest first. Before them is its dosbox.conf, if that starts something.
	Programs []string
	// ZIPs are those inside it.
	ZIPs []string

	tree   fs.FS
	conf   string
	traces map[string]trace
	blank  *drive.Drive // that no batch file has been traced over
}

func Look(tree fs.FS) (*Survey, error) {
	s := &Survey{tree: tree, traces: map[string]trace{}}
	var images []string
	for queue, seen := []string{"."}, 0; len(queue) > 0 && seen < searchNames; queue = queue[1:] {
		entries, err := fs.ReadDir(tree, queue[0])
		if err != nil && queue[0] == "." {
			return nil, err
		}
		seen += len(entries)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			switch ending := strings.ToUpper(path.Ext(name)); {
			case strings.HasPrefix(entry.Name(), ".") && entry.Name() != jsdosFolder: // macOS keeps a ._GAME.EXE beside each file
			case entry.IsDir():
				if strings.Count(name, "/") < searchDepth || len(s.Programs) == 0 {
					queue = append(queue, name)
				}
			case slices.Contains(batch.Endings, ending):
				s.Programs = append(s.Programs, name)
			case IsImage(name):
				images = append(images, name)
			case ending == ".ZIP":
				s.ZIPs = append(s.ZIPs, name)
			case IsConf(name) && s.conf == "":
				s.conf = name
			}
		}
	}
	// Beside a program, an .IMG is far more often a picture than a disk.
	if !slices.ContainsFunc(s.Programs, isCode) {
		s.Programs = append(s.Programs, images...)
	}
	if s.conf != "" && s.confLeads() {
		s.Programs = slices.Insert(s.Programs, 0, s.conf)
	}
	return s, nil
}

// confLeads reports whether the dosbox.conf starts something, and is not that of one game among several.
func (s *Survey) confLeads() bool {
	folder, started := Folder(s.conf), s.trace(s.conf).started
	outside := func(program string) bool { return folder != "." && !strings.HasPrefix(program, folder+"/") }
	for slices.ContainsFunc(started, outside) { // it lies with DOSBox, in a folder of the game's
		folder = path.Dir(folder)
	}
	return len(started) > 0 && !slices.ContainsFunc(s.Programs, outside)
}

func IsBatch(name string) bool { return strings.EqualFold(path.Ext(name), ".bat") }

func IsImage(name string) bool {
	return strings.EqualFold(path.Ext(name), ".img") || strings.EqualFold(path.Ext(name), ".ima")
}

func isCode(name string) bool { return !IsBatch(name) && !IsConf(name) }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// start returns the first bytes of a file, or none if it cannot be read.
func (s *Survey) start(name string, count int64) []byte {
	if info, err := fs.Stat(s.tree, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := s.tree.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, count)) // starting it would report a failure
	return data
}

func (s *Survey) size(name string) int64 {
	if info, err := fs.Stat(s.tree, name); err == nil {
		return info.Size()
	}
	return 0
}

// Match returns the programs that a name could mean: by path, by file name, or by that
// with no extension, in any letter case. In one folder that last is as at DOS's prompt: .COM, then .EXE, then .BAT.
func (s *Survey) Match(name string) []string {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	if info, err := fs.Stat(s.tree, name); err == nil && !info.IsDir() {
		return []string{name}
	}
	for _, spelling := range []func(string) string{path.Clean, path.Base, stem} {
		found := those(s.Programs, func(file string) bool { return strings.EqualFold(spelling(file), name) })
		if len(found) > 0 {
			return those(found, func(file string) bool { return !slices.ContainsFunc(found, outranks(file)) })
		}
	}
	return nil
}

func outranks(file string) func(other string) bool {
	rank := func(name string) int { return slices.Index(batch.Endings, strings.ToUpper(path.Ext(name))) }
	return func(other string) bool { return path.Dir(other) == path.Dir(file) && rank(other) < rank(file) }
}

func those(list []string, wanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return !wanted(name) })
}

// Digest stands for a list of programs, wherever their bundle lies and whatever it is called.
func (s *Survey) Digest(programs []string) string {
	sum := sha256.New()
	for _, name := range programs[:min(len(programs), mostWeighed)] {
		fmt.Fprintf(sum, "%q %d %x\n", name, s.size(name), s.start(s.Main(name), 1<<10))
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}
