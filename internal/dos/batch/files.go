package batch

import (
	"fmt"
	"slices"
	"strings"
)

const (
	noFile   = "File not found"
	tooFew   = "Required parameter missing"
	anyBytes = 1<<31 - 1
)

// matching returns the paths of the files that a pattern covers, or that are in a directory.
func (s step) matching(pattern string) (list []string) {
	if s.IsDirectory(pattern) {
		pattern = inDirectory(pattern, "*.*")
	}
	directory, _ := cutDirectory(pattern)
	for _, name := range s.Find(pattern) {
		list = append(list, directory+name)
	}
	return list
}

// show is TYPE.
func (s step) show(tail string) {
	if list := Paths(tail); len(list) == 0 {
		s.say(tooFew)
	} else if text, err := s.Read(list[0], 0, anyBytes); err != nil {
		s.say(noFile + " - " + list[0])
	} else {
		s.Print(beforeEnd(text))
	}
}

func (s step) remove(tail string) {
	list := Paths(tail)
	if len(list) == 0 {
		s.say(tooFew)
		return
	}
	found := s.matching(list[0])
	if len(found) == 0 {
		s.say(noFile)
	}
	for _, path := range found {
		if s.Remove(path) != nil {
			s.say("Access denied")
		}
	}
}

// nameLike fills a pattern's wildcards from a file's name.
func nameLike(pattern, path string) string {
	if !isWild(pattern) {
		return pattern
	}
	fill := func(pattern, from string) (out string) {
		for i := range len(pattern) {
			switch rest := from[min(i, len(from)):]; pattern[i] {
			case '*':
				return out + rest
			case '?':
				out += rest[:min(1, len(rest))]
			default:
				out += pattern[i : i+1]
			}
		}
		return out
	}
	_, name := cutDirectory(path)
	base, extension, _ := strings.Cut(name, ".")
	basePattern, extensionPattern, _ := strings.Cut(pattern, ".")
	return strings.TrimSuffix(fill(basePattern, base)+"."+fill(extensionPattern, extension), ".")
}

func (s step) rename(tail string) {
	list := Paths(tail)
	if len(list) < 2 {
		s.say(tooFew)
		return
	}
	directory, _ := cutDirectory(list[0])
	_, pattern := cutDirectory(list[1])
	found := s.Find(list[0])
	failed := len(found) == 0
	for _, name := range found {
		failed = s.Rename(directory+name, directory+nameLike(pattern, name)) != nil || failed
	}
	if failed {
		s.say("Duplicate file name or file not found")
	}
}

// copy copies files, or joins them if they have + between them or the target is one file.
func (s step) copy(tail string) {
	list := Paths(strings.ReplaceAll(tail, "+", " + "))
	if len(list) == 0 {
		s.say(tooFew)
		return
	}
	joins, target := slices.Contains(list, "+"), "."
	switch last := len(list) - 1; {
	case last > 0 && list[last-1] != "+" && list[last] != "+":
		list, target = list[:last], list[last]
	case joins:
		target = list[0]
	}
	var sources []string
	for _, pattern := range slices.DeleteFunc(list, func(word string) bool { return word == "+" }) {
		found := s.matching(pattern)
		if len(found) == 0 {
			s.say(noFile + " - " + pattern)
		}
		sources = append(sources, found...)
	}
	if s.IsDirectory(target) {
		target = inDirectory(target, "*.*")
	}
	groups := slices.Collect(slices.Chunk(sources, 1))
	if len(sources) > 1 && (joins || !isWild(target)) {
		groups = [][]string{sources}
	}
	copied := 0
	directory, pattern := cutDirectory(target)
	for _, group := range groups {
		asText := len(group) > 1 && !strings.Contains(upper(tail), "/B")
		if failure := s.join(group, directory+nameLike(pattern, group[0]), asText); failure != "" {
			s.say(failure)
			break
		}
		copied++
	}
	s.say(fmt.Sprintf("%9d file(s) copied", copied))
}

// join writes some files as one, and returns what to say if it cannot. The target is not touched until all have been read.
func (s step) join(sources []string, target string, asText bool) (failure string) {
	const diskSize = 32 << 20
	from, _ := s.FullPath(sources[0]) // it has been found
	if to, _ := s.FullPath(target); to == from && len(sources) == 1 {
		return "File cannot be copied onto itself"
	}
	var whole strings.Builder
	for _, path := range sources {
		data, err := s.Read(path, 0, diskSize+1)
		if asText {
			data = beforeEnd(data)
		}
		whole.WriteString(data)
		switch {
		case err != nil:
			return "Access denied - " + path
		case whole.Len() > diskSize:
			return "Insufficient disk space"
		}
	}
	if s.Write(target, whole.String()) != nil {
		return "File creation error"
	}
	return ""
}
