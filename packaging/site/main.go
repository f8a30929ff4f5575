// Site builds retro's web site into a folder, and with -serve opens it in a browser.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/retro/retro/internal/cli/ship"
)

func main() {
	log.SetFlags(0)
	serve := flag.Bool("serve", false, "serve the site until Ctrl+C")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage, at the top of the source: site [-serve] FOLDER")
	}
	folder := flag.Arg(0)
	err := build(folder)
	if err == nil && !*serve {
		fmt.Printf("The site is in %s. Copy that to a web server, or try it with \"make serve\".\n", folder)
	} else if err == nil {
		err = ship.Serve(context.Background(), os.DirFS(folder), func(url string) {
			fmt.Printf("retro is at %s until you press Ctrl+C.\n", url)
			ship.OpenBrowser(url)
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// build leaves any other files in the folder, such as a program that a link names.
func build(folder string) error {
	ctx := context.Background()
	retro, err := ship.Find(ctx, filepath.Join("cmd", "retro"), os.Stderr)
	if err != nil {
		return err
	}
	site, err := retro.Site(ctx)
	if err != nil {
		return err
	}
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	site["LICENSE.txt"] = &fstest.MapFile{Data: licence}
	for name := range site {
		_ = os.Remove(filepath.Join(folder, name)) // CopyFS reports one that stays
	}
	return os.CopyFS(folder, site)
}
