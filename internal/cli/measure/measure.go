// Package measure is the commands that measure one run, "trace" and "profile". Both retro and a game's own program have them.
package measure

import "github.com/spf13/cobra"

// hideWindowFlags leaves them taken, so that "run" can be changed to the command's name.
func hideWindowFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Lookup("headless").Usage = "changes nothing: a " + cmd.Name() + " has no window"
	for _, name := range []string{"scale", "fullscreen", "crt", "blend", "volume", "mute"} {
		if flag := flags.Lookup(name); flag != nil {
			flag.Hidden = true
		}
	}
}
