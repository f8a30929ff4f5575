package testkit

import (
	"maps"
	"os"
	"slices"
	"testing"
)

// Long reports whether the long sweeps are wanted, as they are in .ci/run. Without
// them, a test tries a sample of its cases.
func Long() bool { return os.Getenv("RETRO_LONG_TESTS") != "" }

// OnlyLong leaves the rest of a test to the long run.
func OnlyLong(t testing.TB) {
	t.Helper()
	if !Long() {
		t.Skip("a long test: set RETRO_LONG_TESTS=1")
	}
}

// Named returns all the cases of a long sweep, or else those with these names.
func Named[T any](cases map[string]T, names ...string) map[string]T {
	for _, name := range names {
		if _, ok := cases[name]; !ok {
			panic("there is no case named " + name)
		}
	}
	some := maps.Clone(cases)
	maps.DeleteFunc(some, func(name string, _ T) bool { return !Long() && !slices.Contains(names, name) })
	return some
}

// Sample returns all the cases of a long sweep, or else one in every so many.
func Sample[T any](cases []T, every int) (some []T) {
	for i, c := range cases {
		if Long() || i%every == 0 {
			some = append(some, c)
		}
	}
	return some
}

// Rounds returns how many random cases to try: all of a long sweep's, or else an eighth.
func Rounds(all int) int {
	if Long() {
		return all
	}
	return max(all/8, 1)
}
