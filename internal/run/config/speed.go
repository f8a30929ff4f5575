package config

import (
	"strconv"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
)

// Auto, in place of a machine's name, leaves the choice to retro. It reaches Over as the program's own machine.
const Auto = "auto"

// Auto reports whether the user has asked for that.
func (l Layers) Auto() bool { return l.winners()[modelKey].meaning == quoted(Auto) }

// SetsSpeed reports whether the user has set a CPU's clock or a frame rate.
func (l Layers) SetsSpeed() bool {
	winners := l.winners()
	return winners[mhzKey].key != nil || winners[fpsKey].key != nil && winners[fpsKey].meaning != "0"
}

func parseFrameRate(text string) (board.FrameRate, error) {
	perSecond, err := typed.Real(text, "fps", "hz")
	if err != nil {
		return 0, typed.Bad("frame rate", text, err, "use 1 to 1000, or 0 for no limit")
	}
	return board.NewFrameRate(perSecond)
}

func showFrameRate(r board.FrameRate) string { return strconv.FormatFloat(r.PerSecond(), 'f', -1, 64) }
