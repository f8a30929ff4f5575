package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
)

// A listing is the things of one kind that a command or flag takes by name.
type listing struct {
	kind, title string
	items       []item
}

type item struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func listings(models config.Models) []listing {
	return []listing{
		listOf("games", "Games, for retro run", catalog.Games(), func(g run.Program) item { return item{g.Name, g.About} }),
		listOf("examples", "DOS examples, for retro run and retro inspect", examples.All(), func(e examples.Example) item { return item(e) }),
		listOf("machines", "Machines, for --machine", models, func(m board.Model) item {
			about := fmt.Sprintf("%s at %g MHz, %d-bit bus, ", m.CPU.Title(), m.Hz.MHz(), m.BusBits)
			if m.Video == video.CGA {
				about += "CGA"
			} else {
				about += fmt.Sprintf("%d-bit VGA", m.Card.Bits)
			}
			if config.IsOwn(m) {
				about += " (your own)"
			}
			return item{m.Name, about}
		}),
		listOf("pacing", "Pacing methods, for --pacing", pacing.Methods(), func(m pacing.Method) item { return item{m.Name, m.About} }),
		listOf("clocks", "Clocks, for --clock", pacing.Clocks(), func(c pacing.Clock) item { return item{string(c.Name), c.About} }),
		listOf("experiments", "Experiments, for retro compare", lab.Experiments(), func(e lab.Experiment) item { return item{e.Name, e.Title} }),
	}
}

func listOf[T any](kind, title string, things []T, describe func(T) item) listing {
	l := listing{kind: kind, title: title}
	for _, thing := range things {
		l.items = append(l.items, describe(thing))
	}
	return l
}

func listKinds() (kinds []string) {
	for _, l := range listings(nil) {
		kinds = append(kinds, l.kind)
	}
	return kinds
}

func listCommand() *cobra.Command {
	var asJSON bool
	var flags config.Flags
	cmd := &cobra.Command{
		Use:   "list [KIND]",
		Short: "List the games, DOS examples, machines, pacing methods, clocks and experiments",
		Example: `  retro list
  retro list games
  retro list --json`,
		Args:              command.Arguments(0, 1, ""),
		ValidArgsFunction: completeFirst(listKinds, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			models, err := command.UserModels(cmd, flags)
			if err != nil {
				return err
			}
			lists := listings(models)
			if len(args) == 1 {
				if lists = slices.DeleteFunc(lists, func(l listing) bool { return !strings.EqualFold(l.kind, args[0]) }); len(lists) == 0 {
					return command.Usage(suggest.Unknown("list", args[0], listKinds()))
				}
			}
			if asJSON {
				byKind := map[string][]item{}
				for _, l := range lists {
					byKind[l.kind] = l.items
				}
				return command.PrintJSON(cmd, byKind)
			}
			w, gap := command.Columns(cmd.OutOrStdout()), ""
			for _, l := range lists {
				fmt.Fprintf(w, "%s%s:\n", gap, l.title)
				for _, it := range l.items {
					fmt.Fprintf(w, "  %s\t%s\n", it.Name, it.About)
				}
				gap = "\n"
			}
			return w.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the lists as JSON")
	flags.RegisterMachines(cmd.Flags())
	return cmd
}
