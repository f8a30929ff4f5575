package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/config"
	"github.com/retro/retro/internal/keyscript"
	"github.com/retro/retro/internal/session"
)

// headlessLength is how long a headless run lasts unless --for says otherwise.
const headlessLength = 10 * time.Second

func runCommand() *cobra.Command {
	var (
		j       job
		saveDir string
	)
	cmd := &cobra.Command{
		Use:   "run GAME|FILE [flags] [-- ARGS]",
		Short: "Run a sample game, or a DOS program",
		Long: `Run a sample by name (see "retro list"), or a DOS .COM, .EXE or boot sector.
Flags override the config file, but an edit saved during the run applies at once.
Defaults are in brackets.`,
		Example: `  retro run bricks
  retro run bricks --hz 60 --pacing elapsed --machine xt
  retro run letter --headless --for 1h --json
  retro run bricks --headless --keys 1s:space,2s:+left,3s:-left --screenshot bricks.png
  retro run GAME.EXE --machine 286 -- /nosound`,
		Args:              arguments(1, -1, `a game from "retro list", or a DOS program`),
		ValidArgsFunction: completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); len(args) > 1 && (dash < 0 || dash > 1) {
				return usagef("unexpected argument %.100q: a flag starts with --, and a DOS program's arguments follow a lone --", args[1])
			}
			if err := j.loadConfig(); err != nil {
				return err
			}
			t, err := findTarget(args[0], args[1:], saveDir)
			if err != nil {
				return err
			}
			j.options.Args = args[1:]
			return j.start(cmd, t)
		},
	}
	j.addRunFlags(cmd, `"retro replay"`)
	fileFlag(cmd, &saveDir, "save-dir", "keep the files that a DOS program writes in `FOLDER` (in memory only)")
	j.flags.Register(cmd.Flags())
	completeSettings(cmd)
	return cmd
}

// A job is one session, as run and replay describe it.
type job struct {
	options        session.Options
	headless, json bool

	flags    config.Flags
	layers   config.Layers
	defaults config.Config // what the layers lie over
}

// start runs a target under the config, which must have been loaded.
func (j *job) start(cmd *cobra.Command, t target) error {
	j.options.Program, j.options.Path = t.program, t.path
	j.defaults = config.WindowDefaults(t.defaults, time.Now())
	if j.headless {
		j.defaults, j.options.For = config.Defaults(t.defaults), cmp.Or(j.options.For, headlessLength)
	}
	j.options.Settings = j.layers.Over(j.defaults).Machine
	return t.saves.after(j.run(cmd))
}

// addRunFlags adds the flags of a fresh run, but for its settings. Player is what plays a recording.
func (j *job) addRunFlags(cmd *cobra.Command, player string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	j.addFlags(cmd, "10s when headless")
	flags.Func("keys", "play a `SCRIPT` of taps, presses and releases: 1s:space,2s:+left,3s:-left", func(text string) (err error) {
		if len(j.options.Keys) > 0 {
			return errors.New("it is given twice: join the scripts with a comma")
		}
		j.options.Keys, err = keyscript.Parse(text)
		return err
	})
	fileFlag(cmd, &j.options.Record, "record", "record the run in `FILE`, for "+player)
}

// addFlags adds the flags that run and replay share.
func (j *job) addFlags(cmd *cobra.Command, usualLength string) {
	flags := cmd.Flags()
	flags.BoolVar(&j.headless, "headless", false, "use no window or sound device, and run as fast as the host can")
	flags.Func("for", "stop after this much emulated `TIME`, such as 90s, 1h or 10d ("+usualLength+")", func(text string) (err error) {
		if j.options.For, err = config.ParseDuration(text); err == nil && j.options.For == 0 {
			return errors.New("a run must last some time: use one like 10s")
		}
		return err
	})
	flags.BoolVar(&j.json, "json", false, "print the summary as JSON when the run ends")
	fileFlag(cmd, &j.options.Screenshot, "screenshot", "save the last picture in `FILE`, as a PNG")
	fileFlag(cmd, &j.options.GIF, "gif", "save the run in `FILE`, as a GIF at its true speed")
	fileFlag(cmd, &j.options.WAV, "wav", "save the speaker's sound in `FILE`")
}

// fileFlag adds a flag that takes a path.
func fileFlag(cmd *cobra.Command, path *string, name, about string) {
	cmd.Flags().Func(name, about, func(text string) error {
		// In "--gif --json" the name was forgotten.
		if text == "" || text[0] == '-' {
			return errors.New("a name must follow it; start one that begins with a dash with ./")
		}
		*path = text
		return nil
	})
}

func (j *job) loadConfig() (err error) {
	j.layers, err = config.Load(j.flags)
	return usage(err)
}
