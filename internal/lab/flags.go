package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/pc/clock"
)

// A Flag is one of those of "retro compare", with its value.
type Flag struct{ Name, Value string }

// Flags returns the choices that a race can change as it runs, as the flags that make them.
// A race's link and a report's command both take them from here.
func (p Plan) Flags() (flags []Flag) {
	add := func(name, separator string, values []string) {
		if len(values) > 0 {
			flags = append(flags, Flag{name, strings.Join(values, separator)})
		}
	}
	var machines []string
	for _, m := range p.Grid.Models {
		machines = append(machines, m.Name)
	}
	add("machine", ",", machines)
	add("mhz", ", ", words(p.Grid.MHz)) // without the space, 4,77 could be one number
	if slices.ContainsFunc(p.Grid.Divisors, func(d clock.Divisor) bool { return d < 100 }) {
		add("divisor", ", ", words(p.Grid.Divisors))
	} else {
		add("divisor", ",", words(p.Grid.Divisors))
	}
	if p.Load > 0 {
		flags = append(flags, Flag{"load", strconv.Itoa(p.Load)})
	}
	return flags
}

func words[T clock.Divisor | float64](values []T) (all []string) {
	for _, v := range values {
		all = append(all, fmt.Sprint(v))
	}
	return all
}
