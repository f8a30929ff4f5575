package main

import (
	"embed"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
	"github.com/retro/retro/runtime/dos"
)

//go:embed game
var disk embed.FS

func main() {
	desktop.App{
		Title:  "Sliding Box",
		Config: runtime.Config{Machine: runtime.Machine286, Locked: true, Bare: true},
		DOS:    runtime.Must(dos.Load(disk, "game/vsync.com")),
	}.Main()
}
