package command

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/store"
)

// savesJob is what the flags of "retro saves" ask for.
type savesJob struct {
	restore, forget, json bool
	export, importFrom    string
	store                 *store.Store
	find                  FindSaves
	own                   bool // the program is one game, and may see no other's saves
}

// A FindSaves returns the game that a name means. If its saves are to be changed, toChange is set.
type FindSaves func(kept *store.Store, name string, toChange bool) (store.Game, error)

func SavesCommand(find FindSaves) *cobra.Command { return (&savesJob{find: find}).command() }

// ownSaves is the same for the bar of a game's own page. A jam's site keeps every game's saves in one storage.
func ownSaves(game run.Program) *cobra.Command {
	find := func(kept *store.Store, _ string, _ bool) (store.Game, error) { return kept.Of(game) }
	return (&savesJob{find: find, own: true}).command()
}

func (j *savesJob) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "saves [GAME [VERSION]]",
		Short: "List saved games, bring back an earlier version, or move them",
		Long: `List what retro keeps: scores, saved games, and the earlier versions of each file.
GAME is a name from that list, the game's own file, folder or ZIP, or a --save-dir.`,
		Example: `  retro saves
  retro saves zork1                       its files, and their earlier versions
  retro saves zork1 --restore             undo the last save or deletion
  retro saves zork1 --restore 3           bring back version 3
  retro saves zork1 --export zork.zip
  retro saves --import zork.zip`,
		Args: Arguments(0, 2, ""),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.store = store.Open(Files, Sayer(cmd))
			if j.own && len(args) == 0 {
				args = []string{""}
			}
			if err := j.check(args); err != nil {
				return err
			}
			return j.run(cmd, args)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&j.restore, "restore", false, "bring back what was replaced last, or the VERSION given by its number or its file's name")
	FileFlag(cmd, &j.export, "export", "write the game's saves to `FILE`, as a ZIP")
	FileFlag(cmd, &j.importFrom, "import", "add the saves in `FILE`, which is such a ZIP or a folder")
	cmd.Flags().BoolVar(&j.forget, "forget", false, "delete all that is kept for the game")
	cmd.Flags().BoolVar(&j.json, "json", false, "print the list as JSON")
	return cmd
}

func (j *savesJob) check(args []string) error {
	var asked []string
	for i, given := range []bool{j.restore, j.export != "", j.forget, j.importFrom != "", j.json} {
		if given {
			asked = append(asked, []string{"--restore", "--export", "--forget", "--import", "--json"}[i])
		}
	}
	switch {
	case len(asked) > 1:
		return Usagef("%s cannot go together: give one at a time", strings.Join(asked, " and "))
	case len(args) == 0 && (j.restore || j.forget || j.export != ""):
		return Usagef(`%s needs a game: name one that "retro saves" lists`, asked[0])
	case len(args) == 2 && !j.restore:
		return Usagef("unexpected argument %.100q: a version goes with --restore, and a name with spaces needs quotes", args[1])
	}
	return nil
}

func (j *savesJob) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && j.importFrom != "" {
		return j.importInto(cmd, nil)
	} else if len(args) == 0 {
		games, err := j.store.Games()
		if err != nil {
			return err
		}
		return j.list(cmd, games, false)
	}
	game, err := j.find(j.store, args[0], j.restore || j.importFrom != "")
	if err != nil {
		return err
	}
	var did string
	switch {
	case j.importFrom != "":
		return j.importInto(cmd, &game)
	case j.export != "":
		return j.exportFrom(cmd, game)
	case j.restore:
		did, err = game.Restore(strings.Join(args[1:], ""))
	case j.forget:
		did, err = game.Forget()
		did = fmt.Sprintf("%s is forgotten. To undo that: retro saves --import %q", game.Name, did)
	default:
		return j.list(cmd, []store.Game{game}, true)
	}
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), did)
	}
	return err
}

func (j *savesJob) exportFrom(cmd *cobra.Command, game store.Game) error {
	if err := store.Exported.Check(Files, j.export); err != nil {
		return Usagef("--export %q: %v: choose another name", j.export, err)
	}
	var archive bytes.Buffer
	if err := game.Export(&archive); err != nil {
		return err
	}
	if err := files.Write(Files, j.export, archive.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(ResultWriter(cmd, []File{{Path: j.export}}), "the saves of %s are in %s\n", game.Name, j.export)
	return nil
}

func (j *savesJob) importInto(cmd *cobra.Command, into *store.Game) error {
	tree, err := openSaves(j.importFrom)
	var game store.Game
	if err == nil {
		game, err = j.store.Import(tree, into)
	}
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", j.importFrom, files.Cause(err))
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s has the saves from %s. What they replaced is among its earlier versions.\n", game.Name, j.importFrom)
	if game.Disks != nil && game.Place() == "" && into == nil && !InPage {
		fmt.Fprintln(cmd.OutOrStdout(), "Its disk has not been played here. If the game does not find them, name its folder or ZIP, and import them again.")
	}
	return nil
}

func openSaves(path string) (fs.FS, error) {
	switch info, err := Files.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return Files.Folder(path), nil
	case !info.Mode().IsRegular() || info.Size() > 4*drive.Capacity:
		return nil, errors.New("it is no ZIP of saves: give one that --export wrote")
	}
	data, err := fs.ReadFile(Files, path)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is no ZIP, or is damaged: give one that --export wrote, or a folder of saves")
	}
	return archive, nil
}

// savesJSON is what "retro saves --json" prints.
type savesJSON struct {
	Games []store.Contents `json:"games"`
	Runs  []store.Headless `json:"runs"`
}

func (j *savesJob) list(cmd *cobra.Command, games []store.Game, one bool) error {
	kept := savesJSON{[]store.Contents{}, []store.Headless{}}
	for _, g := range games {
		contents, err := g.Contents()
		if err != nil && one {
			return err
		} else if err != nil {
			Say(cmd.ErrOrStderr(), "warning: %v", err)
		}
		kept.Games = append(kept.Games, contents)
	}
	if !one {
		kept.Runs = append(kept.Runs, j.store.Runs()...)
	}
	if j.json {
		return PrintJSON(cmd, kept)
	}
	w := Columns(cmd.OutOrStdout())
	for i, c := range kept.Games {
		if i > 0 {
			fmt.Fprintln(w)
		}
		printSaves(w, c, one)
	}
	if len(games) == 0 {
		fmt.Fprintln(w, "Nothing has been saved in a window yet.")
	}
	for i, r := range kept.Runs {
		if i == 0 {
			fmt.Fprintln(w, "\nWritten by headless runs:")
		}
		fmt.Fprintf(w, "  %s\t%s\n", when(r.Time), r.Folder)
	}
	return w.Flush()
}

func printSaves(w io.Writer, c store.Contents, inFull bool) {
	fmt.Fprint(w, c.Name)
	if c.Place != "" {
		fmt.Fprintf(w, ", from %s", c.Place)
	}
	fmt.Fprintln(w)
	if len(c.Scores)+len(c.Files) == 0 {
		fmt.Fprintln(w, "  nothing is kept")
	}
	if len(c.Scores) > 0 {
		fmt.Fprintf(w, "  %s, the best %d by %s\n", typed.Count(len(c.Scores), "score"), c.Scores[0].Points, c.Scores[0].Name)
	}
	for _, f := range c.Files {
		if f.Deleted {
			fmt.Fprintf(w, "  %s\tdeleted\t", f.Name)
		} else {
			fmt.Fprintf(w, "  %s\t%s\tsaved %s", f.Name, typed.Count(f.Size, "byte"), when(f.Time))
		}
		if len(f.Earlier) > 0 && !inFull {
			fmt.Fprintf(w, "\t%s", typed.Count(len(f.Earlier), "earlier version"))
		}
		fmt.Fprintln(w)
		for _, v := range f.Earlier {
			if inFull {
				fmt.Fprintf(w, "    version %d\t%s\treplaced %s\n", v.Number, typed.Count(v.Size, "byte"), when(v.Time))
			}
		}
	}
	if inFull && len(c.Files) > 0 {
		fmt.Fprintf(w, "Kept in %s\n", c.Folder)
	}
}

func when(t time.Time) string { return t.Local().Format(time.DateTime) }
