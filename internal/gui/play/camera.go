package play

import (
	"cmp"
	"fmt"

	"github.com/retro/retro/internal/run/config/action"
)

// A camera takes the screenshots and GIFs that the user asks for.
type camera struct{ *stage }

func (c camera) screenshot() {
	c.session.Captures().SaveScreenshot(func(path string, err error) {
		c.view.Post(func() { c.saved(path, err) })
	})
}

func (c camera) toggleGIF() {
	if c.session.Captures().Filming() {
		c.saved(c.session.Captures().StopGIF())
	} else if path, err := c.session.Captures().StartGIF(); err != nil {
		c.view.Alert(err)
	} else {
		c.view.Toast(fmt.Sprintf("Making %s: %s finishes it", path, cmp.Or(c.view.KeyLabel(action.GIF), "the control bar")))
	}
}

func (c camera) saved(path string, err error) {
	if err != nil {
		c.view.Alert(err)
		return
	}
	c.view.Toast("Saved " + path)
	c.desktop.say("saved " + path)
}
