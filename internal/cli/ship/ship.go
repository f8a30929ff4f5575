// Package ship builds a user's game into something to hand to players, and retro's own site.
// It drives the go command in the game's module, so the game gets the release of retro that it asks for.
package ship

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files"
)

const module = "github.com/retro/retro"

// A Game is a main package, ready to be built.
type Game struct {
	Name string      // its folder's
	Icon image.Image // nil for retro's own
	// Log takes the compiler's messages, and says what is being built.
	Log io.Writer

	folder string
}

// Find checks that a folder holds a game, and that there is a Go to build it with.
func Find(ctx context.Context, folder string, log io.Writer) (*Game, error) {
	full, _ := filepath.Abs(folder)
	g := &Game{Name: filepath.Base(full), Log: log, folder: full}
	switch info, err := os.Stat(folder); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w: name the folder of the game's main package", folder, files.Cause(err))
	case !info.IsDir():
		return nil, fmt.Errorf("%s is a file: name the folder of the game's main package", folder)
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is not on the PATH: install Go from https://go.dev/dl")
	}
	if sources, _ := os.ReadDir(full); !slices.ContainsFunc(sources, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		return nil, fmt.Errorf("%s holds no Go files: name the folder of the game's main package", full)
	}
	if path, err := g.ask(ctx, nil, "env", "GOMOD"); err != nil {
		return nil, err
	} else if path == "" || path == os.DevNull {
		return nil, fmt.Errorf(`%s is in no Go module: run "go mod init %s" and "go mod tidy" there`, full, g.Name)
	}
	return g, nil
}

// A target is the environment in which Go builds for one system.
type target []string

func (g *Game) goCommand(ctx context.Context, t target, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.folder
	cmd.Env = append(cmd.Environ(), t...)
	return cmd
}

// ask returns what the go command prints.
func (g *Game) ask(ctx context.Context, t target, args ...string) (string, error) {
	var said bytes.Buffer
	cmd := g.goCommand(ctx, t, args...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		why := cmp.Or(strings.Join(strings.Fields(said.String()), " "), err.Error())
		return "", cmp.Or(ctx.Err(), fmt.Errorf(`go %s failed (%.400s): mend that, as "go mod tidy" often does`, args[0], why))
	}
	return strings.TrimSpace(string(out)), nil
}

// A linked is one of the packages that make up the game.
type linked struct{ path, name, folder, module, version, moduleFolder string }

// packages lists them, with the game's own last.
func (g *Game) packages(ctx context.Context, t target) (all []linked, err error) {
	const format = "{{.ImportPath}}\t{{.Name}}\t{{.Dir}}\t{{with .Module}}{{.Path}}\t{{.Version}}\t{{.Dir}}{{else}}\t\t{{end}}\t."
	out, err := g.ask(ctx, t, "list", "-buildvcs=false", "-deps", "-f", format)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(out) {
		if f := strings.Split(line, "\t"); len(f) == 7 {
			all = append(all, linked{f[0], f[1], f[2], f[3], f[4], f[5]})
		}
	}
	switch {
	case len(all) == 0 || all[len(all)-1].name != "main":
		return nil, fmt.Errorf("%s is not a main package: name the folder whose main function calls desktop.Main", g.folder)
	case !slices.ContainsFunc(all, func(p linked) bool { return p.path == module+"/internal/cli/command" }):
		return nil, fmt.Errorf("%s opens no window: import %s/runtime/desktop, and call desktop.Main", g.Name, module)
	}
	return all, nil
}

// build returns the program.
func (g *Game) build(ctx context.Context, t target, linkerFlags string) (program []byte, err error) {
	err = inScratch(func(scratch string) error {
		path := filepath.Join(scratch, "game")
		args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags", "-w " + linkerFlags, "-o", path}
		cmd := g.goCommand(ctx, t, args...)
		if cmd.Stderr = g.Log; cmd.Run() != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("%s does not build: mend what the compiler says above", g.Name))
		}
		program, err = os.ReadFile(path)
		return err
	})
	return program, err
}

// inScratch lends a temporary folder, so that nothing is left in the game's.
func inScratch(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "retro-ship-*")
	if err != nil {
		return fmt.Errorf("cannot build in %s (%w): set TMPDIR to a folder that you may write to", os.TempDir(), files.Cause(err))
	}
	defer func() { _ = os.RemoveAll(folder) }()
	return use(folder)
}
