package keyscript

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
)

func Tapped(key keys.Key, at time.Duration) Script {
	return Script{{At: at, Kind: machine.SetKey, Key: key, Down: true}, {At: at + Tap, Kind: machine.SetKey, Key: key}}
}

func (s Script) Until(t time.Duration) Script {
	if i := slices.IndexFunc(s, func(step Step) bool { return step.At > t }); i >= 0 {
		return s[:i:i]
	}
	return s
}

// String writes the script as Parse reads it.
func (s Script) String() string {
	var items []string
	s = slices.Clone(s)
	for i := 0; i < len(s); i++ {
		step, name := s[i], s[i].Key.String()
		if step.Kind == machine.SetButton {
			name = buttonNames[step.Button-1]
		}
		release := slices.IndexFunc(s[i+1:], func(later Step) bool { return later.Key == step.Key && later.Button == step.Button }) + i + 1
		switch {
		case step.Kind == machine.PlugPad: // which using the pad implies
			continue
		case step.Kind == machine.MoveMouse, step.Kind == machine.MoveStick:
			name = fmt.Sprintf("%s@%d/%d", step.Kind, step.X, step.Y)
		case !step.Down:
			name = "-" + name
		case !s[release].Down && s[release].At == step.At+Tap:
			s = slices.Delete(s, release, release+1)
		default:
			name = "+" + name
		}
		items = append(items, clock.Span(step.At)+":"+name)
	}
	return strings.Join(items, ",")
}
