package measure

import (
	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run"
)

// A page has nowhere to print, and would only have more to download.

// AddTo adds nothing.
func AddTo(*cobra.Command, run.Program) {}

// Profile returns no command.
func Profile(command.Equip) []*cobra.Command { return nil }
