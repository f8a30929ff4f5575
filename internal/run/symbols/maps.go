package symbols

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/pc/board"
)

// hex reads digits that a pattern has matched.
func hex(digits string) int {
	n, _ := strconv.ParseUint(digits, 16, 31)
	return int(n)
}

var (
	nasmOrigin  = regexp.MustCompile(`-- Program origin -+\s+([0-9A-F]+)`)
	nasmSection = regexp.MustCompile(`(?m)^ *[0-9A-F]+ +[0-9A-F]+ +([0-9A-F]+) +0*[1-9A-F][0-9A-F]* +progbits `)
	nasmSymbol  = regexp.MustCompile(`(?m)^ +([0-9A-F]+) +[0-9A-F]+  (\S+) *$`)
)

// nasmMap reads what [map all game.map] or [map symbols game.map] writes. Only the first says how long the program is.
func (l layout) nasmMap(text string) (symbols []Symbol, err error) {
	labels := nasmSymbol.FindAllStringSubmatch(text, -1)
	if len(labels) == 0 {
		return nil, errors.New("the map lists no labels: ask for them with [map all game.map]")
	}
	origin := int(l.origin)
	if m := nasmOrigin.FindStringSubmatch(text); m != nil {
		origin = hex(m[1])
	} else if hex(labels[0][1]) < origin {
		origin = 0 // there was no org
	}
	length := 0
	for _, m := range nasmSection.FindAllStringSubmatch(text, -1) {
		length = max(length, hex(m[1])-origin)
	}
	if length != 0 && length != len(l.file) && l.Kind != loader.Boot {
		return nil, errStale
	}
	for _, m := range labels {
		if offset := hex(m[1]) - origin; offset >= l.header && !strings.HasPrefix(m[2], "..") { // those are a macro's own
			symbols = append(symbols, Symbol{Name: m[2], At: l.at(offset), Local: strings.Contains(m[2], ".")})
		}
	}
	if len(symbols) == 0 {
		return nil, errStale
	}
	return symbols, nil
}

var (
	linkerHeading = regexp.MustCompile(`(?m)Publics by (Name|Value)|\| +Memory Map +\||^ Start +Stop +Length +Name`)
	// Watcom marks an address with *, + or s. The others put a word before the name: Abs is a constant.
	linkerSymbol = regexp.MustCompile(`(?m)^ *([0-9A-Fa-f]{4}):([0-9A-Fa-f]{4})[*+s]? +(?:(Abs|Imp|Unr|[Ii]dle|Res|Ovl) +)?(\S.*?) *$`)
	// The C libraries' constants, which a map may list as if they were addresses in the first segment.
	linkerConstant = regexp.MustCompile(`^_*(AHSHIFT|AHINCR|F[IJ][A-Z]RQQ|turboC[rv]t|set(argv|envp)__)$`)
	linkerEntry    = regexp.MustCompile(`(?:Program entry point at|Entry point address:) ([0-9A-Fa-f]{4}):([0-9A-Fa-f]{4})`)
)

// linkerMap reads what LINK /M, TLINK /m or WLINK's "option map" writes, and says whether its entry point is the program's.
func (l layout) linkerMap(text string) (symbols []Symbol, fits bool, err error) {
	linear := func(m []string) uint32 {
		return l.start - l.origin + board.Address{Segment: uint16(hex(m[1])), Offset: uint16(hex(m[2]))}.Linear()
	}
	if from := max(strings.Index(text, "Publics by Name"), strings.Index(text, "Publics by Value"), strings.Index(text, "Memory Map")); from >= 0 {
		for _, m := range linkerSymbol.FindAllStringSubmatch(text[from:], -1) {
			if m[3] != "Abs" && m[3] != "Imp" && m[3] != "Unr" && !linkerConstant.MatchString(m[4]) && linear(m) >= l.start {
				symbols = append(symbols, Symbol{Name: m[4], At: linear(m)})
			}
		}
	}
	if len(symbols) == 0 {
		return nil, false, errors.New("the map lists no real-mode symbols: link with /M, and make the routines public")
	}
	entry := l.start + board.Address{Segment: l.Header.Entry.Segment, Offset: l.Header.Entry.Offset}.Linear()
	m := linkerEntry.FindStringSubmatch(text)
	return symbols, m == nil || linear(m) == entry, nil
}
