package cli

import "github.com/spf13/cobra"

// A browser has no compiler, and would only have more to download.
func shipCommands() []*cobra.Command { return nil }
