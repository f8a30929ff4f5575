// Licences prints the licence of Go and of every module that is linked into retro, on any desktop.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/retro/retro/internal/cli/ship"
)

func main() {
	log.SetFlags(0)
	ctx := context.Background()
	retro, err := ship.Find(ctx, filepath.Join("cmd", "retro"), os.Stderr)
	if err != nil {
		log.Fatal(err)
	}
	text, err := retro.Licences(ctx, []string{"GOOS=linux", "CGO_ENABLED=1"}, []string{"GOOS=windows", "CGO_ENABLED=1"})
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}
