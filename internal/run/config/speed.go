package config

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/pc/board"
)

// Auto, in place of a machine's name, leaves the choice to retro. It reaches Over as the program's own machine.
const Auto = "auto"

// Auto reports whether the user has asked for that.
func (l Layers) Auto() bool { return l.winners()[modelKey].meaning == quoted(Auto) }

// ChoosesMachine reports whether the user has set anything that gives a DOS program its speed.
func (l Layers) ChoosesMachine() bool {
	winners := l.winners()
	return winners[modelKey].key != nil || winners[mhzKey].key != nil || winners[fpsKey].key != nil && winners[fpsKey].meaning != "0"
}

func parseFrameRate(text string) (board.FrameRate, error) {
	perSecond, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a number of frames a second: use one such as 25, or 0 for no limit", text)
	}
	return board.NewFrameRate(perSecond)
}

func showFrameRate(r board.FrameRate) string { return strconv.FormatFloat(r.PerSecond(), 'f', -1, 64) }
