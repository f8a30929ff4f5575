package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/cli/compare"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/race"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run"
)

func compareCommand() *cobra.Command {
	cmd := compare.Command(newJob(), compare.Programs{Find: findCompared, FindGame: findGame})
	cmd.ValidArgsFunction = completeFirst(comparedNames, cobra.ShellCompDirectiveDefault)
	return cmd
}

func comparedNames() []string { return append(lab.ExperimentNames(), programNames()...) }

// findCompared finds a sample or a DOS program, by a name that may be a slip for an experiment's.
func findCompared(name, member string) (run.Program, error) {
	named := slices.ContainsFunc(programNames(), func(t string) bool { return strings.EqualFold(t, name) })
	if _, err := command.Files.Stat(name); err == nil || named || strings.ContainsAny(name, `./\`) {
		return (&launch{program: member}).find(name)
	}
	if near, ok := suggest.Nearest(name, comparedNames()); ok {
		return run.Program{}, command.Usagef("unknown experiment %.100q: did you mean %q?", name, near)
	}
	return run.Program{}, command.Usage(suggest.Unknown("experiment", name, lab.ExperimentNames()))
}

func findGame(name string) (run.Program, error) {
	game, ok := catalog.Find(name)
	if !ok {
		return game, suggest.Unknown("game", name, gameNames())
	}
	return game, nil
}

func experimentEntries(d *play.Desktop) (entries []menu.Entry) {
	for _, e := range lab.Experiments() {
		entries = append(entries, menu.Entry{
			Section: "Experiments", Name: e.Name, About: e.Title + ". " + e.Watch, Command: "retro compare " + e.Name,
			Open:    func() (window.Scene, error) { return race.New(compare.ForWindow(lab.NewPlan(e), d.Layers(), d.Say)) },
			Preview: func() (menu.Preview, error) { return race.NewPreview(e) },
		})
	}
	return entries
}
