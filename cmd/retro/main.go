// Retro emulates how DOS PCs kept time, and runs games on that clock.
// Run "retro --help" for its commands.
package main

import (
	"os"

	"github.com/retro/retro/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
