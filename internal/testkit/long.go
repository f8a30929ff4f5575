package testkit

import "os"

// Long reports whether the long sweeps are wanted, as they are in .ci/run. Without
// them, a test tries a sample of its cases.
func Long() bool { return os.Getenv("RETRO_LONG_TESTS") != "" }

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
