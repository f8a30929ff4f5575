// Package keyscript reads timed keystrokes such as "1s:space,2s:+left,3s:-left":
// a tap, a press and a release. A script can work the mouse and the gamepad too.
package keyscript

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
)

const (
	// MaxSize is the most bytes in a script.
	MaxSize = 1 << 20

	// Tap is how long a tapped key stays down: just over the slowest tick, so
	// that a program which looks at held keys once a tick sees it.
	Tap = 60 * time.Millisecond
)

// A Step is a key or a button going down or coming up, or a move of the mouse or the stick.
type Step = machine.Input

// A Script is steps in order of time, for Machine.Schedule.
type Script []Step

// End returns the time of the last step, or 0.
func (s Script) End() time.Duration {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].At
}

// An entry is one item of the text.
type entry struct {
	Step
	tap bool
}

func (e entry) release(at time.Duration) Step {
	return Step{At: at, Kind: e.Kind, Key: e.Key, Button: e.Button}
}

// Load reads what --keys was given: a script, or the name of a file that holds one,
// with or without an @ before it. The path is empty for a script.
func Load(host files.System, given string) (script Script, path string, err error) {
	path, marked := strings.CutPrefix(given, "@")
	if !marked {
		script, err = Parse(given)
		if _, missing := host.Stat(given); err == nil || missing != nil {
			if errors.Is(err, errNoColon) {
				err = fmt.Errorf("%w, or name a file that exists", err)
			}
			return script, "", err
		}
	}
	text, err := textfile.Load(host, path, MaxSize)
	if err != nil {
		return nil, path, fmt.Errorf("cannot read %.200q: %w: name a file with lines such as 1s:space", path, err)
	}
	script, line, err := parse(string(text))
	if err != nil {
		err = fmt.Errorf("%s:%d: %w", path, line, err)
	} else if len(script) == 0 {
		err = fmt.Errorf("%s has no keys: write lines such as 1s:space", path)
	}
	return script, path, err
}

// Parse reads a script. Commas or line ends part its entries, which may come in any
// order; those at one time happen as written. The caller adds the flag's name to an error.
func Parse(text string) (Script, error) {
	if len(text) > MaxSize {
		return nil, fmt.Errorf("the key script is %d bytes long: the limit is %d", len(text), MaxSize)
	}
	plain, err := textfile.Read(strings.NewReader(text), MaxSize) // it may be "$(cat FILE)"
	if err != nil {
		return nil, fmt.Errorf("the key script is %w", err)
	}
	script, _, err := parse(string(plain))
	return script, err
}

// parse gives the number of the line at fault with an error.
func parse(text string) (_ Script, number int, _ error) {
	var entries []entry
	for line := range strings.Lines(strings.TrimRight(text, "\x1A\n")) { // DOS ends a file with Ctrl+Z
		number++
		line, _, _ = strings.Cut(line, "#")
		if strings.HasPrefix(strings.TrimSpace(line), ";") { // anywhere else, it is a key
			continue
		}
		for _, item := range split(line) {
			if item = strings.TrimSpace(item); item == "" {
				continue
			}
			e, err := parseEntry(item)
			if err != nil {
				return nil, number, fmt.Errorf("%.40q: %w", item, err)
			}
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.At, b.At) })
	return expand(entries), 0, nil
}

// commaInTime finds a line that starts with a time such as 1,5s. Further on, the 1 could be a key that lacks its time.
var commaInTime = regexp.MustCompile(`^\s*\d+,\d`)

// split parts a line into its entries.
func split(line string) []string {
	items := strings.Split(line, ",")
	if commaInTime.MatchString(line) {
		return slices.Replace(items, 0, 2, items[0]+","+items[1])
	}
	return items
}

var errNoColon = errors.New("write TIME:KEY, as in 1s:space,2s:+left,3s:-left")

func parseEntry(item string) (e entry, err error) {
	when, name, ok := strings.Cut(item, ":")
	if !ok && strings.Trim(item, "0123456789") == "" {
		return e, fmt.Errorf("a comma parts two entries here, so give a time a point, as in 1.5s, and %w", errNoColon)
	}
	if !ok {
		return e, errNoColon
	}
	if e.At, err = typed.Duration(when); err != nil {
		return e, err
	}
	name = strings.TrimSpace(name)
	if device, place, ok := strings.Cut(name, "@"); ok && device != "" {
		return e, e.parseMove(strings.ToLower(strings.TrimSpace(device)), place)
	}
	e.Down, e.tap = true, true
	if len(name) > 1 && (name[0] == '+' || name[0] == '-') { // "-" alone is a key
		e.Down, e.tap, name = name[0] == '+', false, strings.TrimSpace(name[1:])
	}
	if e.Button = buttonNamed(name); e.Button != 0 {
		e.Kind = machine.SetButton
		return e, nil
	}
	e.Key, err = parseKey(name)
	return e, err
}

func parseKey(name string) (keys.Key, error) {
	if key, ok := keys.Named(name); ok {
		return key, nil
	}
	hint := "use a letter, a digit or a name such as space, enter, esc, left or f1"
	switch near, ok := suggest.Nearest(name, slices.Concat(keys.Names(), buttonNames)); {
	case name == "":
		return 0, errors.New("the key is missing: name one, as in 1s:space (the comma key is called comma)")
	case strings.HasPrefix(name, "mouse"), strings.HasPrefix(name, "stick"):
		hint = "write mouse@160/100, click, rightclick or stick@-100/0"
	case strings.Contains(name, ":"):
		hint = "put a comma between entries"
	case strings.Contains(name[1:], ";"):
		hint = "put a comma between entries, and # before a comment"
	case strings.Contains(name[1:], "+"):
		hint = "press and release a modifier by itself, as in 1s:+ctrl,1s:c,2s:-ctrl"
	case ok:
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	return 0, fmt.Errorf("unknown key %.20q: %s", name, hint)
}

// expand gives each tap its release, early if the key is wanted again by then.
func expand(entries []entry) Script {
	var script Script
	if slices.ContainsFunc(entries, entry.needsPad) { // programs look for a stick as they start
		script = Script{{Kind: machine.PlugPad, Down: true}}
	}
	var tapped []Step // releases still to come, soonest first
	for _, e := range entries {
		for len(tapped) > 0 && tapped[0].At <= e.At {
			script, tapped = append(script, tapped[0]), tapped[1:]
		}
		if i := slices.IndexFunc(tapped, func(s Step) bool { return s.Key == e.Key && s.Button == e.Button }); i >= 0 {
			tapped = slices.Delete(tapped, i, i+1)
			if e.Down {
				script = append(script, e.release(e.At))
			}
		}
		script = append(script, e.Step)
		if e.tap {
			tapped = append(tapped, e.release(e.At+Tap))
		}
	}
	return append(script, tapped...)
}
