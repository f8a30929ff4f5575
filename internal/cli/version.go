package cli

import "runtime/debug"

// release is the version that "make dist" names its files by.
const release = "1.1.0"

// version returns the release, with the commit if the Go toolchain noted it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return release + " (" + s.Value[:min(len(s.Value), 12)] + ")"
			}
		}
	}
	return release
}
