package x86

import (
	"fmt"
	"slices"
	"strings"
)

// A Model is a kind of CPU. Each has the instructions of those before it.
type Model uint8

// The models.
const (
	I8088 Model = iota
	I8086       // both with their undocumented aliases
	I80286
	I80386
	I80486 // an early one, without CPUID
	Pentium

	afterPentium // the model of instructions that no CPU here has
	never        // and of those that no CPU has
)

var modelNames = []string{"8088", "8086", "286", "386", "486", "pentium"}

// ParseModel returns the CPU of that name.
func ParseModel(name string) (Model, error) {
	if i := slices.Index(modelNames, strings.ToLower(name)); i >= 0 {
		return Model(i), nil
	}
	return 0, fmt.Errorf("there is no CPU %.40q: use 8088, 8086, 286, 386, 486 or pentium", name)
}

// String returns the name that ParseModel takes.
func (m Model) String() string {
	if m > Pentium {
		return "later"
	}
	return modelNames[m]
}

// Title returns the name as it is written in a sentence.
func (m Model) Title() string { return strings.Replace(m.String(), "p", "P", 1) }

// MarshalText implements encoding.TextMarshaler.
func (m Model) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (m *Model) UnmarshalText(text []byte) (err error) {
	*m, err = ParseModel(string(text))
	return err
}
