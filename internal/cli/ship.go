//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/cli/ship"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/suggest"
)

type shipment struct {
	system, folder string
	output, icon   string
	serve          bool
}

var (
	systems = []string{"web", "windows", "linux"}
	endings = map[string]string{"web": "-web.zip", "windows": ".exe", "linux": "-linux-" + runtime.GOARCH + ".tar.gz"}
)

func shipCommands() []*cobra.Command {
	s := shipment{folder: "."}
	cmd := &cobra.Command{
		Use:   "ship web|windows|linux [FOLDER] [flags]",
		Short: "Build your own game into a file to hand to players",
		Long: `Build the Go game in FOLDER (this one), which calls desktop.Main or desktop.Run.

  web      NAME-web.zip, with index.html at its top, for a game jam's site or any web server
  windows  NAME.exe, with an icon and no console; it needs MinGW-w64
  linux    NAME` + endings["linux"] + `; it needs a C compiler and the window's libraries`,
		Example: `  retro ship web
  retro ship web --serve    and try it in your browser
  retro ship windows ./catch --icon art/ball.png`,
		Args: command.Arguments(1, 2, "web, windows or linux"),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return systems, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if s.system = strings.ToLower(args[0]); len(args) > 1 {
				s.folder = args[1]
			}
			switch {
			case !slices.Contains(systems, s.system):
				return command.Usage(suggest.Unknown("system", args[0], systems))
			case s.serve && s.system != "web":
				return command.Usagef("--serve is for the web: leave it out")
			}
			ctx, stop := command.Interruptible(cmd)
			defer stop()
			err := s.run(ctx, cmd)
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted")
			}
			return err
		},
	}
	cmd.Flags().SortFlags = false
	command.FileFlag(cmd, &s.output, "output", "write this `FILE` (named after FOLDER, in the current folder)")
	command.FileFlag(cmd, &s.icon, "icon", "take the icon from the PNG `FILE` (icon.png in FOLDER, or else retro's)")
	cmd.Flags().BoolVar(&s.serve, "serve", false, "then open the game in your browser, and serve it until Ctrl+C")
	return []*cobra.Command{cmd}
}

func (s *shipment) run(ctx context.Context, cmd *cobra.Command) error {
	game, err := ship.Find(ctx, s.folder, cmd.ErrOrStderr())
	if err != nil {
		return command.Usage(err)
	}
	if own := filepath.Join(s.folder, "icon.png"); command.Files.Exists(own) {
		s.icon = cmp.Or(s.icon, own)
	}
	if s.icon != "" {
		if game.Icon, err = ship.ReadIcon(s.icon); err != nil {
			return command.Usage(err)
		}
	}
	// In "--output main.go" a source would be lost.
	s.output = cmp.Or(s.output, game.Name+endings[s.system])
	if want := endings[s.system][strings.IndexByte(endings[s.system], '.'):]; !strings.HasSuffix(strings.ToLower(s.output), want) {
		return command.Usagef("--output %q: what is shipped for %s is a %s, so end the name with that", s.output, s.system, want)
	}
	out, err := command.Files.Create(s.output)
	if err != nil {
		return err
	}
	defer out.Abort()
	return map[string]func(context.Context, *cobra.Command, *ship.Game, files.Output) error{
		"web": s.web, "windows": s.windows, "linux": s.linux,
	}[s.system](ctx, cmd, game, out)
}

// deliver fills a file, and says what to do with it.
func deliver(cmd *cobra.Command, out files.Output, next string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	_, _ = out.Write(data.Bytes()) // Commit reports it
	if err := out.Commit(); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s (%.1f MB). %s\n", out.Path(), float64(data.Len())/1e6, next)
	return nil
}

func (s *shipment) web(ctx context.Context, cmd *cobra.Command, game *ship.Game, out files.Output) error {
	site, err := game.Web(ctx)
	if err == nil {
		err = deliver(cmd, out, "Upload it as an HTML game, or unpack it on any web server.", func(w io.Writer) error { return ship.WriteZIP(w, site) })
	}
	if err != nil || !s.serve {
		return err
	}
	return ship.Serve(ctx, site, func(url string) {
		fmt.Fprintf(cmd.OutOrStdout(), "It is at %s until you press Ctrl+C.\n", url)
		ship.OpenBrowser(url)
	})
}

func (s *shipment) windows(ctx context.Context, cmd *cobra.Command, game *ship.Game, out files.Output) error {
	p, err := game.Windows(ctx)
	licences := strings.TrimSuffix(s.output, filepath.Ext(s.output)) + "-licenses.txt"
	if err == nil {
		err = files.Write(command.Files, licences, p.Licences)
	}
	if err != nil {
		return err
	}
	return deliver(cmd, out, "It runs by itself; pass "+licences+" on with it.", func(w io.Writer) error {
		_, err := w.Write(p.File)
		return err
	})
}

func (s *shipment) linux(ctx context.Context, cmd *cobra.Command, game *ship.Game, out files.Output) error {
	p, err := game.Linux(ctx)
	if err != nil {
		return err
	}
	return deliver(cmd, out, "It runs on a Linux as new as this one.", func(w io.Writer) error { return game.WriteArchive(w, p) })
}
