// Icon writes the window's icon, at each of its sizes, into an icon theme's folder.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/retro/retro/internal/gui/ui"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: icon FOLDER")
	}
	for _, icon := range ui.Icons() {
		if err := write(os.Args[1], icon); err != nil {
			log.Fatal(err)
		}
	}
}

func write(theme string, icon image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, icon); err != nil {
		return err
	}
	folder := filepath.Join(theme, fmt.Sprintf("%dx%d", icon.Bounds().Dx(), icon.Bounds().Dy()), "apps")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "retro.png"), data.Bytes(), 0o644)
}
