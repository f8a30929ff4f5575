package cli

import (
	"runtime/debug"

	"github.com/retro/retro/internal/run"
)

// version returns the release, with the commit if the Go toolchain noted it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return run.Release + " (" + s.Value[:min(len(s.Value), 12)] + ")"
			}
		}
	}
	return run.Release
}
