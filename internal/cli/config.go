package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/store"
)

func configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Write a config file, or show the settings in force",
		Long: `Settings come from the game's defaults, then the config file, then the flags.
The file is the one that --config names, else retro.toml here, else
retro/retro.toml in your config folder.`,
		Example: `  retro config init
  retro config show`,
		Args: command.NoSuch,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return command.Usagef("config needs init or show: see %s", command.HelpFor(cmd))
		},
	}
	cmd.AddCommand(configInitCommand(), configShowCommand())
	return cmd
}

func configInitCommand() *cobra.Command {
	var path string
	var forUser bool
	cmd := &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a retro.toml with every line commented out",
		Long:  "Write a config file that explains each setting and changes none. It never overwrites a file.",
		Example: `  retro config init             retro.toml, for runs started in this folder
  retro config init --user      the file for runs started anywhere else
  retro config init slow.toml   one to name with --config`,
		Args: command.Arguments(0, 1, ""),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case len(args)+cmd.Flags().NFlag() > 1:
				return command.Usagef("give only one of a file name, --config and --user")
			case len(args) == 1:
				path = args[0]
			case forUser:
				if path, err = config.UserPath(command.Files); err != nil {
					return fmt.Errorf("cannot find your config folder: %w: name a file instead", err)
				}
				if err := command.Files.MkdirAll(filepath.Dir(path)); err != nil {
					return &atomicfile.Error{Path: path, Err: err}
				}
			}
			path = cmp.Or(path, config.FileName)
			if err := config.Init(command.Files, path); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Take away the # before a setting to use it.\n", path)
			return nil
		},
	}
	cmd.Flags().BoolVar(&forUser, "user", false, "write the file in your config folder")
	command.FileFlag(cmd, &path, "config", "write `FILE`; the same as naming it")
	return cmd
}

func configShowCommand() *cobra.Command {
	var flags config.Flags
	var asJSON bool
	var l launch
	cmd := &cobra.Command{
		Use:   "show [GAME|FILE] [-- ARGS]",
		Short: "Show each setting's value and where it comes from",
		Long: `Show the settings that "retro run --headless" would use with the same game and flags.
In a window, the start time defaults to now and the seed to a new one.`,
		Example: `  retro config show
  retro config show bricks --hz 60
  retro config show --config slow.toml --json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() == 1 {
				args = args[:1]
			}
			return command.Arguments(0, 1, "")(cmd, args)
		},
		ValidArgsFunction: completeProgram,
		RunE: func(cmd *cobra.Command, args []string) error {
			layers, err := config.Load(command.Files, flags)
			if err != nil {
				return command.Usage(err)
			}
			program := run.Program{Defaults: run.Defaults()}
			if len(args) > 0 {
				l.args = args[1:]
				if program, err = l.find(args[0]); err != nil {
					return err
				}
			}
			values := layers.Values(config.Defaults(program.Defaults))
			values = append(values, rememberedFor(cmd, program)...)
			if asJSON {
				return command.PrintJSON(cmd, shownConfig(layers.Path(), values))
			}
			w := command.Columns(cmd.OutOrStdout())
			fmt.Fprintf(w, "Config file: %s\n\nKEY\tVALUE\tSOURCE\n", cmp.Or(layers.Path(), `none ("retro config init" writes one)`))
			for _, v := range values {
				fmt.Fprintf(w, "%s\t%s\t%s\n", v.Key, v.Value, v.Source)
			}
			return w.Flush()
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the settings as JSON")
	l.addFlag(cmd)
	flags.Register(cmd.Flags())
	return cmd
}

// rememberedFor names the machine that the window keeps for a program, if there is one.
func rememberedFor(cmd *cobra.Command, program run.Program) []config.Value {
	if !program.X86 {
		return nil
	}
	kept := store.Open(command.Files, command.Sayer(cmd))
	choice, err := kept.Choice(program)
	if err != nil {
		command.Say(cmd.ErrOrStderr(), "warning: %v", err)
	}
	if choice == nil {
		return nil
	}
	value, _ := json.Marshal(choice.String())
	return []config.Value{{Key: "remembered", Value: string(value), Source: kept.ChoiceFile() + ", for a window with no machine named"}}
}

type configJSON struct {
	File     *string       `json:"file"`
	Settings []settingJSON `json:"settings"`
}

type settingJSON struct {
	Key    string          `json:"key"`
	Value  json.RawMessage `json:"value"`
	Source string          `json:"source"`
}

func shownConfig(path string, values []config.Value) (shown configJSON) {
	if path != "" {
		shown.File = &path
	}
	for _, v := range values {
		shown.Settings = append(shown.Settings, settingJSON{v.Key, json.RawMessage(v.Value), v.Source})
	}
	return shown
}
