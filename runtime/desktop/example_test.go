package desktop_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
	"github.com/retro/retro/runtime/dos"
)

func hello(pc *runtime.PC) error {
	pc.Text(image.Pt(116, 96), "Hello, 1992", 14)
	for !pc.KeyDown(runtime.KeyEsc) {
		pc.Halt()
	}
	return nil
}

func ExampleRun() {
	if err := desktop.Run("Hello", runtime.Config{}, hello); err != nil {
		log.Fatal(err)
	}
}

// A finished game fixes its machine, and hides our keys and hints.
func ExampleMain() {
	desktop.Main("Hello", runtime.Config{Machine: runtime.Machine386, Locked: true, Bare: true}, hello)
}

func ExampleApp_Run() {
	app := desktop.App{Title: "Hello", Config: runtime.Config{Locked: true}, Game: hello}
	fmt.Println(app.Run(context.Background(), []string{"--scale", "99"}))
	// Output: --scale: scale 99 is out of range: use 1 to 16, or 0 to suit the monitor
}

// With an embed.FS in place of the folder, a DOS game ships as one file.
func ExampleApp_Main() {
	game := runtime.Must(dos.Load(os.DirFS("game"), "GAME.EXE"))
	desktop.App{Title: "My Old Game", Config: runtime.Config{Machine: runtime.Machine286, Locked: true}, DOS: game}.Main()
}
