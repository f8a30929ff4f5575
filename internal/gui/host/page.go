package host

import (
	"context"

	"github.com/retro/retro/internal/run/config/action"
)

// A Page is a Window in a browser. It has a control bar and a form of its own, which
// send Act and Set events. But for Yield, only the scenes' goroutine calls these methods.
type Page interface {
	Window
	// Keeps reports whether a key is the browser's, and so cannot be an action's.
	Keeps(action.Chord) bool
	// Yield lets events in. A page has one thread for us, which a busy goroutine would never give up. Any may call it.
	Yield()
	ShowControls(Controls)
	FocusControls()
	// Tell shows a toast as text. Trouble is shown nowhere else; an empty text takes it away.
	Tell(text string, trouble bool)
}

// A Lobby is a Host that shows a game's title, and waits to be asked before the game starts.
type Lobby interface{ AwaitPlayer(title string) }

// A Forker is a Host with one thread, which can run a second copy of the program on another.
type Forker interface {
	// Fork starts one with some arguments, which lasts until ctx is done. The function that it
	// returns puts one question at a time, and gives nil if the copy has ended.
	Fork(ctx context.Context, args []string) (ask func(question []byte) []byte)
	// Serve is for the copy to call. It returns only if answer fails.
	Serve(answer func(question []byte) ([]byte, error)) error
}

// Controls describe the scene on show, for a Page to offer.
type Controls struct {
	Buttons []Control `json:"buttons"`
	Fields  []Field   `json:"fields"`
	// Command is the arguments that would start the scene as it stands, with each flag as --name=value.
	// The page's address, its history and a race's report are all made from it.
	Command []string `json:"command"`
	// Lasting has the flags that go on from scene to scene, such as mute, by name. They
	// override those in any Command, and an empty value takes the flag away.
	Lasting map[string]string `json:"lasting"`

	Caption   string   `json:"caption"`   // its words, for a screen too small to read them on
	Shortcuts []string `json:"shortcuts"` // the names of the actions that those words ask for
	Played    bool     `json:"played"`    // it is played with keys, so a phone needs some
	AllKeys   bool     `json:"allKeys"`   // even with those that the page Keeps
	Bare      bool     `json:"bare"`      // it wants no control bar
	Recording bool     `json:"recording"`
	Unsaved   bool     `json:"unsaved"` // something would be lost if the page went now, with no Close
}

// Toggle returns the value in Controls.Lasting of a flag that is off unless it is given.
func Toggle(on bool) string {
	if on {
		return "true"
	}
	return ""
}

// A Control is an action on the control bar.
type Control struct {
	Name    string `json:"name"`
	Menu    string `json:"menu"`
	Label   string `json:"label"`
	Key     string `json:"key"`
	Repeats bool   `json:"repeats"`
	Held    bool   `json:"held"` // it goes on until an Act event with no name
}

// A Field is a setting in the form.
type Field struct {
	Name    string   `json:"name"` // its flag's, if it has one
	Label   string   `json:"label"`
	Value   string   `json:"value"`
	Unset   string   `json:"unset"`   // what an empty value means, if it may be empty
	Choices []Choice `json:"choices"` // none for a number
}

type Choice struct {
	Value string `json:"value"`
	Group string `json:"group"`
}

// Choices makes a Field's choices of some values.
func Choices(values []string) (choices []Choice) {
	for _, v := range values {
		choices = append(choices, Choice{Value: v})
	}
	return choices
}
