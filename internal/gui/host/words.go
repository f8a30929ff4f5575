package host

import (
	"regexp"
	"strings"
	"sync"
)

// A rewording puts a way out that needs a terminal in terms of a page.
type rewording struct {
	from *regexp.Regexp
	to   string
}

var rewordings = sync.OnceValue(func() (all []rewording) {
	const flag = `\B--([a-z][a-z-]*)`
	for _, pair := range [][2]string{
		{`unknown flag ` + flag, `the link has an unknown setting, "$1"`},
		{`did you mean ` + flag, `did you mean "$1"`},
		{`(: )?see "[^"]* --help"`, `${1}check the link`},
		{`retro run GAME --record FILE`, `"Start again, and record" in a game's Capture menu`},
		{`, and it was not found: put it, with its files, beside .*`, `: open that too, with its files`},
		{`"retro saves[^"]*"`, `Saves`},
		{`one that --export wrote(, or a folder of saves)?`, `one that was exported`},
		{`"retro inspect"`, `"Inspect from here" in its Speed menu`},
		{` \(see --for\)`, ``},
		// The bar has a field for each of these, under that name. The rest can be given only in a link.
		{`^--(divisor|hz|machine|pacing): `, ``},
		{`\B--(divisor|machine|pacing)\b`, `$1`},
		{`^` + flag + `: `, `"$1" in the link: `},
		{flag + ` (\d[\w.:]*\b|[cv]ga\b)`, `"$1=$2" in the link`},
		{flag, `"$1" in the link`},
	} {
		all = append(all, rewording{regexp.MustCompile(pair[0]), pair[1]})
	}
	return all
})

// InPageWords returns a message that was worded for the command line, for the reader of a page.
func InPageWords(message string) string {
	for _, r := range rewordings() {
		message = r.from.ReplaceAllString(message, r.to)
	}
	if n := strings.Count(message, " in the link"); n > 1 && !strings.Contains(message, "\n") {
		message = strings.Replace(message, " in the link", "", n-1)
	}
	return message
}
