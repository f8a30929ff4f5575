package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run/store"
)

func savesCommand() *cobra.Command {
	cmd := command.SavesCommand(findSaves)
	cmd.ValidArgsFunction = completeFirst(savedGameIDs, cobra.ShellCompDirectiveDefault)
	return cmd
}

func savedGameIDs() (ids []string) {
	games, _ := store.Open(command.Files, nil).Games() // the command will report it
	for _, g := range games {
		ids = append(ids, g.ID)
	}
	return ids
}

// findSaves takes a name for what "retro run" would, and failing that for one in the list.
func findSaves(kept *store.Store, name string, toChange bool) (store.Game, error) {
	if command.Files.Exists(filepath.Join(name, ".retro")) {
		return kept.InFolder(name), nil
	}
	program, notRunnable := new(launch).find(name)
	if choice, several := errors.AsType[choiceError](notRunnable); several {
		program, notRunnable = (&launch{program: choice.programs[0]}).find(name) // they share a disk
	}
	if notRunnable == nil {
		return kept.Of(program)
	}
	game, err := kept.Find(name)
	if !errors.Is(err, store.ErrNoGame) {
		return game, err
	}
	// An earlier release's --save-dir looks like any folder, so it is only read.
	if info, err := command.Files.Stat(name); err == nil && info.IsDir() && !toChange {
		return kept.InFolder(name), nil
	}
	return game, command.Usagef(`nothing is kept for %.100q: name a game that "retro saves" lists, or give its path`, name)
}
