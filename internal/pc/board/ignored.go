package board

import (
	"fmt"
	"slices"
)

// mostIgnored bounds the list, since a program may sweep every port.
const mostIgnored = 32

// An unknown is a port or a service function that nothing here answers.
type unknown struct {
	isPort           bool
	number, function uint16
	words            string // for anything else
}

func (b *Board) ignorePort(port uint16) { b.ignore(unknown{isPort: true, number: port}) }

// PassOver lists something that the program asked for in vain.
func (b *Board) PassOver(what string) { b.ignore(unknown{words: what}) }

func (b *Board) ignore(u unknown) {
	if len(b.ignored) <= mostIgnored && !slices.Contains(b.ignored, u) {
		if len(b.ignored) == mostIgnored {
			u = unknown{words: "and others"}
		}
		b.ignored = append(b.ignored, u)
	}
}

// Ignored lists the first unknown ports, functions and registers that the program used.
func (b *Board) Ignored() []string {
	names := make([]string, len(b.ignored))
	for i, u := range b.ignored {
		names[i] = fmt.Sprintf("INT %02Xh function %02Xh", u.number, u.function)
		if u.isPort {
			names[i] = fmt.Sprintf("port %Xh", u.number)
		} else if u.words != "" {
			names[i] = u.words
		}
	}
	return append(names, b.VGA.Ignored()...)
}
