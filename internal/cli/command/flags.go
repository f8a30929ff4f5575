package command

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/run/keyscript"
)

// AddRunFlags adds the flags of a fresh run, but for its settings. Player is what plays a recording.
func (j *Job) AddRunFlags(cmd *cobra.Command, player string) {
	j.addSharedFlags(cmd, "10s when headless")
	j.addKeysFlag(cmd)
	FileFlag(cmd, &j.options.Record, "record", "record the run in `FILE`, for "+player)
}

// AddReplayFlags adds the flags of a replay, but for its settings.
func (j *Job) AddReplayFlags(cmd *cobra.Command) {
	j.addSharedFlags(cmd, "the whole recording; counted from power-on")
	j.addSeekFlags(cmd)
	j.addKeysFlag(cmd)
	cmd.Flags().Lookup("keys").Usage = "with --resume, play a `SCRIPT` of keys, whose times count from power-on"
	FileFlag(cmd, &j.options.Record, "record", "with --resume, record the whole run in `FILE`, from power-on")
}

func (j *Job) addSeekFlags(cmd *cobra.Command) {
	TimeFlag(cmd, &j.options.From, "from", "start this much emulated `TIME` into the recording")
	cmd.Flags().BoolVar(&j.options.Resume, "resume", false, "take over where the recording ends, or at --from, and play on")
}

// addSharedFlags adds the flags that run and replay share.
func (j *Job) addSharedFlags(cmd *cobra.Command, usualLength string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&j.Headless, "headless", false, "use no window or sound device, and run as fast as the host can")
	ForFlag(cmd, &j.options.For, usualLength)
	flags.BoolVar(&j.json, "json", false, "print the summary as JSON when the run ends")
	FileFlag(cmd, &j.options.Screenshot, "screenshot", "save the last picture in `FILE`, as a PNG")
	FileFlag(cmd, &j.options.GIF, "gif", "save the run in `FILE`, as a GIF at its true speed")
	FileFlag(cmd, &j.options.WAV, "wav", "save the sound in `FILE`")
}

const ProgramHelp = "the `NAME` of the program, in a folder or a ZIP that holds several"

const keysHelp = "play a `SCRIPT` of taps, presses and releases (1s:space,2s:+left,3s:-left), or a file of them"

func (j *Job) addKeysFlag(cmd *cobra.Command) {
	load := KeysInto(&j.options.Keys, &j.KeysFile)
	cmd.Flags().Func("keys", keysHelp, func(text string) error {
		j.script = text
		return load(text)
	})
}

// KeysFlag adds --keys. It sets file if the script comes from one.
func KeysFlag(cmd *cobra.Command, script *keyscript.Script, file *File) {
	cmd.Flags().Func("keys", keysHelp, KeysInto(script, file))
}

func KeysInto(script *keyscript.Script, file *File) func(string) error {
	return func(text string) (err error) {
		if len(*script) > 0 {
			return errors.New("it is given twice: join the scripts with a comma")
		}
		file.Role = "the key script"
		*script, file.Path, err = keyscript.Load(Files, text)
		return err
	}
}

func TimeFlag(cmd *cobra.Command, at *time.Duration, name, about string) {
	cmd.Flags().Func(name, about, func(text string) (err error) {
		*at, err = typed.Duration(text)
		return err
	})
}

// ForFlag adds --for. Its help gives usualLength as the default.
func ForFlag(cmd *cobra.Command, length *time.Duration, usualLength string) {
	cmd.Flags().Func("for", "stop after this much emulated `TIME`, such as 90s, 1h or 10d ("+usualLength+")", func(text string) (err error) {
		if *length, err = typed.Duration(text); err == nil && *length == 0 {
			return errors.New("a run must last some time: use one like 10s")
		}
		return err
	})
}
