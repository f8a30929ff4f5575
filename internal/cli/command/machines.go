package command

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run/config"
)

// UserModels returns our machines and those of the config, for a command that takes nothing else from
// it. A config that cannot be read is passed over with a warning, unless the command line depends on it.
func UserModels(cmd *cobra.Command, flags config.Flags) (config.Models, error) {
	layers, err := UserLayers(cmd, flags)
	return layers.Models(), err
}

// UserLayers is UserModels for a command that takes a little more.
func UserLayers(cmd *cobra.Command, flags config.Flags) (config.Layers, error) {
	layers, err := config.Load(Files, flags)
	switch {
	case err == nil:
	case cmd.Flags().Changed("config") || cmd.Flags().Changed("machine"):
		return layers, Usage(err)
	default:
		Say(cmd.ErrOrStderr(), "warning: your own machines are left out: %v", err)
	}
	return layers, nil
}

// FindModels finds the machines that --machine lists. It reads the config only for a name that is not one of ours.
func FindModels(cmd *cobra.Command, flags config.Flags, names []string) (found config.Models, err error) {
	models := config.Models(board.Models())
	if slices.ContainsFunc(names, func(name string) bool { _, err := models.Find(name); return err != nil }) {
		if models, err = UserModels(cmd, flags); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		model, err := models.Find(name)
		if err != nil {
			return nil, Usagef("--machine: %w", err)
		}
		found = append(found, model)
	}
	return found, nil
}

// MachineNames lists what --machine takes, for a shell. A broken config has no machines.
func MachineNames(cmd *cobra.Command) []string {
	var flags config.Flags
	if flag := cmd.Flags().Lookup("config"); flag != nil {
		flags.Path = flag.Value.String()
	}
	layers, _ := config.Load(Files, flags)
	return layers.Models().Names()
}

// ErrNeedsVGA refuses --video cga for a Go game.
var ErrNeedsVGA = Usagef("--video cga is for DOS programs, and Go games need the VGA: leave it out")

// Cards are the values of --video and --sound for a command that runs several machines. The zero value leaves each its own.
type Cards struct {
	kind  *video.Kind
	sound *board.SoundCard
}

const SoundUsage = "the sound `CARD` in every machine: speaker, adlib or sb (sb; speaker on the XT)"

func (c *Cards) SetSound(text string) error {
	card, err := config.ParseSound(text)
	c.sound = &card
	return err
}

// Under gives the sound card of the user's config a place below the flag's.
func (c *Cards) Under(layers config.Layers) { c.sound = cmp.Or(c.sound, layers.SoundCard()) }

func (c *Cards) SetVideo(text string) error {
	kind, err := config.ParseVideo(text)
	c.kind = &kind
	return err
}

func (c Cards) IsCGA() bool { return c.kind != nil && *c.kind == video.CGA }

func (c Cards) Fit(models []board.Model) {
	for i := range models {
		models[i].Video = *cmp.Or(c.kind, &models[i].Video)
		models[i].Sound = *cmp.Or(c.sound, &models[i].Sound)
	}
}
