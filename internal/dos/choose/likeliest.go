package choose

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/loader"
)

// What people take from a program's name, in small letters and with only its letters and digits.
var (
	chores = regexp.MustCompile(`setup|install|config|settings|readme|catalog|crack|trainer|cheat` +
		`|^(set(snd|sound|blast|d$|m$)|inst|unins|order|regist|dealer|vendor|licen|update|upgrade|patch|build|compile|dpmi|brun\d|unzip|pk(un)?zip)` +
		`|(help|hints?|manual|guide|edit|editor|view|viewer|trn|inst|cfg|mouse|ansi)$|^(help|edit|view|manual)` +
		`|^(info|docs?|make|clean|read|list|browse|command|loadfix|choice|exists|dosbox|dos4gw|dos32a|cwsdpmi|rtm|univbe|lha|arj|deice` +
		`|sound|nosound|adlibg?|sblaster|sbpro|sb16|sbclone|pas16|midpak|ibmsnd|ultramid|soundrv)$`)
	// A batch file for a card or a link that is not emulated.
	otherHardware = regexp.MustCompile(`gus$|^gus|mt32|roland|^net|modem|serial|ipx`)
	starters      = regexp.MustCompile(`^(auto(run|exec)|dosbox|(start|play|run)(me|game)?|go|begin)$`)
	sideshows     = regexp.MustCompile(`intro|demo|^(end|ending|title|logo|credits)$`)
	// cards are in the order of choice. The last are not emulated.
	cards = []*regexp.Regexp{
		regexp.MustCompile(`vga|mcga|256`), regexp.MustCompile(`ega`), regexp.MustCompile(`cga`), regexp.MustCompile(`tdy|tandy|tga|herc|hrc|hgc|mono`),
	}
	notPlain = regexp.MustCompile(`[^a-z0-9]`)
)

func plain(text string) string { return notPlain.ReplaceAllString(strings.ToLower(text), "") }

func word(name string) string { return plain(stem(name)) }

// isChore is true of DOSBox itself, but not of the DOSBOX.BAT that DOSBox Pure starts.
func isChore(name string) bool {
	if IsBatch(name) && otherHardware.MatchString(word(name)) {
		return true
	}
	return chores.MatchString(word(name)) && !strings.EqualFold(path.Base(name), "dosbox.bat")
}

// narrow keeps those that pass a test, unless none does.
func narrow(list []string, passes func(string) bool) []string {
	if kept := those(list, passes); len(kept) > 0 {
		return kept
	}
	return list
}

// Likeliest returns the program that a person would start, or the several between which they could only guess.
// Title is the name of the folder or the ZIP.
func (s *Survey) Likeliest(title string) []string {
	if len(s.Programs) > 0 && IsConf(s.Programs[0]) {
		return s.Programs[:1]
	}
	c := contest{s, stem(title)}
	list := narrow(s.Programs, func(name string) bool { return !isChore(name) || word(name) == plain(c.title) && !isChore(c.title) })
	if len(list) > mostWeighed || len(list) < 2 {
		return list
	}
	for _, rule := range []rule{c.forDOS, c.startsTheGame, c.notStartedByAnother} {
		list = narrow(list, rule(list))
	}
	depth := func(name string) int { return strings.Count(name, "/") }
	top := those(list, func(name string) bool { return depth(name) == depth(list[0]) })
	if slices.ContainsFunc(top, func(name string) bool { return path.Dir(name) != path.Dir(top[0]) }) {
		return list // a collection of games
	}
	for _, rule := range []rule{
		c.batchThatSaysStart, c.hasTheTitle, c.noSideshow, c.notNamedByAnother, c.sharesTheTitle, c.saysStart,
		c.isBatch, c.namedAfterItsProgram, c.stemOfOthers, c.bestCard, c.farLargest,
	} {
		if len(top) > 1 {
			top = narrow(top, rule(top))
		}
	}
	return top
}

// A contest weighs programs by rules. A rule is given those still in the running, and tells which pass.
type contest struct {
	*Survey
	title string
}

type rule func(rivals []string) func(name string) bool

func (c contest) forDOS([]string) func(string) bool {
	return func(name string) bool {
		const headers = 4 << 10
		_, err := loader.Parse(name, c.start(c.Main(name), headers))
		return !errors.Is(err, loader.ErrWindows)
	}
}

func (c contest) startsTheGame([]string) func(string) bool {
	return func(name string) bool { return isCode(name) || isCode(c.Main(name)) && !isChore(c.Main(name)) }
}

func (c contest) notStartedByAnother(rivals []string) func(string) bool {
	return unbeaten(rivals, func(a, b string) bool { return slices.Contains(c.trace(a).started, b) })
}

// unbeaten passes those that no rival beats, unless they beat it too.
func unbeaten(rivals []string, beats func(a, b string) bool) func(string) bool {
	return func(name string) bool {
		return !slices.ContainsFunc(rivals, func(rival string) bool { return beats(rival, name) && !beats(name, rival) })
	}
}

func (contest) saysStart([]string) func(string) bool {
	return func(name string) bool { return starters.MatchString(word(name)) }
}

func (contest) batchThatSaysStart([]string) func(string) bool {
	return func(name string) bool { return IsBatch(name) && starters.MatchString(word(name)) }
}

func (contest) isBatch([]string) func(string) bool { return IsBatch }

func (contest) noSideshow([]string) func(string) bool {
	return func(name string) bool { return !sideshows.MatchString(word(name)) }
}

// titled passes a program whose name, or whose own program's, is like that of the bundle or of its folder.
func (c contest) titled(like func(title, name string) bool) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc([]string{plain(c.title), plain(path.Base(path.Dir(name)))}, func(title string) bool {
			return title != "" && (like(title, word(name)) || like(title, word(c.Main(name))))
		})
	}
}

func (c contest) hasTheTitle([]string) func(string) bool {
	return c.titled(func(title, name string) bool { return title == name })
}

func (c contest) sharesTheTitle([]string) func(string) bool { return c.titled(alike) }

func alike(a, b string) bool {
	const whole, start = 3, 4 // letters; fewer would be chance
	short := min(len(a), len(b))
	return short >= whole && (strings.Contains(a, b) || strings.HasPrefix(b, a)) || short >= start && a[:start] == b[:start]
}

func (c contest) namedAfterItsProgram([]string) func(string) bool {
	return func(name string) bool { return isCode(name) || alike(word(name), word(c.Main(name))) }
}

// stemOfOthers prefers GP to GPEGA and GPCGA, among which it chooses. But KEEN and KEEN2 are two games.
func (contest) stemOfOthers(rivals []string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(rivals, func(rival string) bool { return strings.HasPrefix(word(rival), word(name)) && cardOf(rival) >= 0 }) && cardOf(name) < 0
	}
}

func cardOf(name string) int {
	return slices.IndexFunc(cards, func(card *regexp.Regexp) bool { return card.MatchString(word(name)) })
}

func (contest) bestCard(rivals []string) func(string) bool {
	return unbeaten(rivals, func(a, b string) bool {
		return cardOf(b) == len(cards)-1 || cardOf(a) >= 0 && cardOf(a) < cardOf(b)
	})
}

// notNamedByAnother prefers a loader to the program whose file name is in it.
func (c contest) notNamedByAnother(rivals []string) func(string) bool {
	const mostSearched = 12
	code := map[string][]byte{}
	for _, name := range rivals[:min(len(rivals), mostSearched)] {
		code[name] = c.start(name, 1<<20)
	}
	return unbeaten(rivals, func(a, b string) bool {
		return slices.ContainsFunc([]string{strings.ToUpper(path.Base(b)), strings.ToLower(path.Base(b))}, func(name string) bool {
			return bytes.Contains(code[a], []byte(name+"\x00"))
		})
	})
}

// farLargest prefers a program of a game's size to the little tools beside it.
func (c contest) farLargest(rivals []string) func(string) bool {
	const least, times = 32 << 10, 4
	return unbeaten(rivals, func(a, b string) bool { return c.size(a) >= max(least, times*c.size(b)) })
}
