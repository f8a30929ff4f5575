package symbols

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/loader"
)

// A listing counts each section from 0, and does not say where that ends up. So a section
// is placed by finding its bytes in the program, which also shows that the two belong together.

var (
	listingCode = regexp.MustCompile(`(?m)^[ \d]{5}\d [0-9A-F]{8} \S`)
	// listingBytes matches a byte, or an address that was not yet known.
	listingBytes = regexp.MustCompile(`^(?:[0-9A-F]{2}|[\[(][0-9A-Fs]+[\])])`)
	listingWord  = regexp.MustCompile(`%*[\w$#@~.?]+:?`)
	dataWord     = regexp.MustCompile(`^(d[bwdqt]|res[bwdqt]|times|incbin)$`)
	usesLabel    = regexp.MustCompile(`^(call|j\w+|loop\w*|mov|dw)$`)
)

type line struct {
	offset int // in its section, or -1
	bytes  string
	words  []string
}

func splitListing(text string) (lines []line) {
	const offsetAt, bytesAt, depthAt, sourceAt = 7, 16, 35, 40
	for row := range strings.Lines(text) {
		row += strings.Repeat(" ", max(sourceAt-len(row), 0))
		l := line{offset: -1, bytes: strings.TrimSpace(row[bytesAt:depthAt])}
		if strings.HasPrefix(l.bytes, "*") { // a warning
			continue
		}
		if listingCode.MatchString(row) {
			l.offset = hex(row[offsetAt : bytesAt-1])
		}
		source, _, _ := strings.Cut(row[sourceAt:], ";")
		l.words = listingWord.FindAllString(source, -1)
		lines = append(lines, l)
	}
	return lines
}

// word returns one of the line's in lower case, or "".
func (l line) word(n int) string {
	if n >= len(l.words) {
		return ""
	}
	return strings.ToLower(l.words[n])
}

// label returns the one that the line defines, or "". With no colon, it is known by what follows it or by its use.
func (l line) label(used map[string]bool) string {
	if len(l.words) == 0 || l.word(1) == "equ" || l.words[0][0] == '%' || strings.HasPrefix(l.words[0], "..") {
		return ""
	}
	name, colon := strings.CutSuffix(l.words[0], ":")
	if colon || used[name] || dataWord.MatchString(l.word(1)) && !dataWord.MatchString(l.word(0)) {
		return name
	}
	return ""
}

type section struct {
	labels  []Symbol // counted from its start
	pending []Symbol // those that wait for the next line with an offset
	bytes   []listedByte
	size    int
}

type listedByte struct {
	offset int
	value  byte
}

func (s *section) add(l line) {
	for _, label := range s.pending {
		label.At = uint32(l.offset)
		s.labels = append(s.labels, label)
	}
	s.pending, s.size = nil, l.offset
	for rest := l.bytes; listingBytes.MatchString(rest); {
		token := listingBytes.FindString(rest)
		if len(token) == 2 {
			s.bytes = append(s.bytes, listedByte{s.size, byte(hex(token))})
		}
		s.size, rest = s.size+max(len(token)/2-1, 1), rest[len(token):]
	}
}

// find returns the first offset in a file, from a given one, at which the section's bytes are, or -1.
func (s *section) find(file []byte, from int) int {
	for at := from; at < len(file); at++ {
		if !slices.ContainsFunc(s.bytes, func(b listedByte) bool { return at+b.offset >= len(file) || file[at+b.offset] != b.value }) {
			return at
		}
	}
	return -1
}

// readSections returns a listing's sections, in the order of their first use.
func readSections(lines []line) []*section {
	used := map[string]bool{}
	for _, l := range lines {
		if len(l.words) > 1 && (usesLabel.MatchString(l.word(0)) || usesLabel.MatchString(l.word(1))) {
			used[l.words[len(l.words)-1]] = true
		}
	}
	current := &section{}
	all, named := []*section{current}, map[string]*section{".text": current}
	outside, parent, macros, beforeBranch := current, "", 0, 0
	for _, l := range lines {
		switch first := l.word(0); {
		case first == "%macro" || first == "%imacro":
			macros++
		case first == "%endmacro":
			macros--
		case macros > 0:
		case first == "section" || first == "segment":
			if named[l.word(1)] == nil {
				named[l.word(1)] = &section{}
				all = append(all, named[l.word(1)])
			}
			current = named[l.word(1)]
		case first == "struc" || first == "absolute":
			outside, current = current, &section{}
		case first == "endstruc":
			current = outside
		case strings.HasPrefix(first, "%if"):
			beforeBranch = len(current.pending)
		case strings.HasPrefix(first, "%el") || first == "%endif": // a branch that was not taken is listed too
			current.pending = current.pending[:min(beforeBranch, len(current.pending))]
		default:
			if name := l.label(used); strings.HasPrefix(name, ".") {
				current.pending = append(current.pending, Symbol{Name: parent + name, Local: true})
			} else if name != "" {
				parent, current.pending = name, append(current.pending, Symbol{Name: name})
			}
			if l.offset >= 0 {
				current.add(l)
				beforeBranch = 0
			}
		}
	}
	return all
}

// nasmListing reads what nasm -l writes.
func (l layout) nasmListing(text string) (symbols []Symbol, err error) {
	const alignment = 4 // of the first section that is not in the file
	end, reserved := 0, false
	for _, s := range readSections(splitListing(text)) {
		at := (len(l.file) + alignment - 1) &^ (alignment - 1)
		if len(s.bytes) > 0 {
			at = s.find(l.file, end)
			if at < 0 {
				at = s.find(l.file, 0)
			}
			end = at + s.size
		} else if len(s.labels) == 0 || reserved || l.Kind != loader.COM {
			continue
		}
		if at < 0 {
			return nil, errStale
		}
		reserved = reserved || len(s.bytes) == 0
		for _, label := range s.labels {
			if offset := at + int(label.At); offset >= l.header {
				label.At = l.at(offset)
				symbols = append(symbols, label)
			}
		}
	}
	if len(symbols) == 0 {
		return nil, errors.New("the listing has no labels: give the program some")
	}
	return symbols, nil
}
