package config

import (
	"strconv"

	"github.com/retro/retro/internal/pc/board"
)

// A part is one thing that a machine of the user's own may have otherwise than its base.
type part struct {
	word string
	set  func(m board.Model, text string) (board.Model, error)
	get  func(board.Model) string // as both TOML and JSON spell it
}

const baseWord = "base"

// parts are in the order that they are fitted: a CPU brings its usual bus and RAM, which the later ones change.
var parts = []part{
	{"mhz", withMHz, showMHz},
	{"video", withVideo, func(m board.Model) string { return showVideo(m.Video) }},
}

func partWords() []string {
	words := []string{baseWord}
	for _, p := range parts {
		words = append(words, p.word)
	}
	return words
}

func withMHz(m board.Model, text string) (board.Model, error) {
	mhz, err := ParseMHz(text)
	if err != nil {
		return m, err
	}
	return m.WithMHz(mhz)
}

func withVideo(m board.Model, text string) (_ board.Model, err error) {
	m.Video, err = ParseVideo(text)
	return m, err
}

func showMHz(m board.Model) string { return strconv.FormatFloat(m.Hz.MHz(), 'f', -1, 64) }
