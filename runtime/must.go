package runtime

// Must returns v, and panics if err is not nil. It is for the sprites, maps, tunes
// and samples that are part of the program, and so can be made as it starts.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
