package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/pc/keys"
)

// A Chord is a key, with the modifiers that are held with it.
type Chord struct {
	Ctrl, Alt, Shift bool
	Key              keys.Key
}

// Keys are the chords of one action. Those not in use are zero, and come last.
type Keys [3]Chord

type Keymap [count]Keys

// Defaults returns the keys of a user who has changed none.
func Defaults() Keymap { return defaults }

var defaults = func() (m Keymap) {
	for a := range All {
		m[a], _ = ParseKeys(table[a].Default) // a test reads them all
	}
	return m
}()

// Bind gives an action these keys, and takes them from any other that it meets.
func (m *Keymap) Bind(a Action, chords Keys) {
	m[a] = chords
	for other := range All {
		if a.Meets(other) {
			_ = slices.DeleteFunc(m[other][:], func(c Chord) bool { return slices.Contains(chords[:], c) }) // it zeroes the rest
		}
	}
}

// List returns the chords that are in use.
func (k *Keys) List() []Chord {
	if i := slices.Index(k[:], Chord{}); i >= 0 {
		return k[:i]
	}
	return k[:]
}

// String spells the keys as ParseKeys reads them.
func (k Keys) String() string {
	var names []string
	for _, c := range k.List() {
		names = append(names, c.String())
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// ParseKeys reads chords with commas between them, such as "f9, alt+p", or "none".
func ParseKeys(text string) (k Keys, err error) {
	if strings.EqualFold(strings.TrimSpace(text), "none") {
		return k, nil
	}
	names := strings.Split(text, ",")
	if len(names) > len(k) {
		return k, fmt.Errorf("%.40q is too many keys for one action: give up to %d", text, len(k))
	}
	for i, name := range names {
		if k[i], err = ParseChord(name); err != nil {
			return Keys{}, err
		}
		if c := k[i]; !c.Ctrl && !c.Alt && slices.Contains(steering, c.Key) {
			return Keys{}, fmt.Errorf("%v steers the menus: add ctrl+ or alt+, or choose another key", c)
		}
	}
	return k, nil
}

var steering = []keys.Key{keys.Esc, keys.Enter, keys.Space, keys.Up, keys.Down, keys.Left, keys.Right}

// hostKeys are those of today's keyboards that no program here is sent.
var hostKeys = map[string]keys.Key{"menu": keys.Menu}

// ParseChord reads a key's name after any of "ctrl+", "alt+" and "shift+".
func ParseChord(text string) (c Chord, err error) {
	parts := strings.Split(strings.ToLower(strings.Join(strings.Fields(text), "")), "+")
	name := parts[len(parts)-1]
	for _, modifier := range parts[:len(parts)-1] {
		switch k, _ := keys.Named(modifier); k {
		case keys.Ctrl:
			c.Ctrl = true
		case keys.Alt:
			c.Alt = true
		case keys.LeftShift:
			c.Shift = true
		default:
			return c, fmt.Errorf("%.40q cannot be held with a key: use ctrl, alt or shift", modifier)
		}
	}
	c.Key, _ = keys.Named(name)
	switch c.Key = cmp.Or(c.Key, hostKeys[name]); {
	case name == "":
		return c, errors.New(`a key's name is missing: write one like "alt+p" or "ctrl+comma", or "none"`)
	case c.Key == 0:
		if near, ok := suggest.Nearest(name, append(keys.Names(), "menu", "none")); ok {
			return c, suggest.Unknown("key", name, []string{near})
		}
		return c, fmt.Errorf(`unknown key %.40q: write one like "f9", "alt+p" or "ctrl+shift+home", or "none"`, name)
	case c.Key.IsModifier() || c.Key == keys.NumLock || c.Key == keys.CapsLock:
		return c, fmt.Errorf(`%s only changes other keys: choose one like "alt+p"`, name)
	}
	return c, nil
}

// String spells the chord as ParseChord reads it.
func (c Chord) String() string {
	name := c.Key.String()
	for host, k := range hostKeys {
		if k == c.Key {
			name = host
		}
	}
	for i, held := range [...]bool{c.Shift, c.Alt, c.Ctrl} {
		if held {
			name = [...]string{"shift+", "alt+", "ctrl+"}[i] + name
		}
	}
	return name
}

var legends = map[string]string{
	"left": "←", "right": "→", "up": "↑", "down": "↓", "minus": "−", "equals": "=", "backquote": "`",
	"leftbracket": "[", "rightbracket": "]", "comma": ",", "period": ".", "pageup": "PgUp", "pagedown": "PgDn",
}

// Legend spells the chord as a keyboard would: "Ctrl+PgDn".
func (c Chord) Legend() string {
	parts := strings.Split(c.String(), "+")
	for i, name := range parts {
		parts[i] = cmp.Or(legends[name], strings.ToUpper(name[:1])+name[1:])
	}
	return strings.Join(parts, "+")
}
