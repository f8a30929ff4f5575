package command

import (
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/browser"
	"github.com/retro/retro/internal/gui/host/native"
)

func openHost() (h host.Host, inPage bool) {
	if page, ok := browser.Open(); ok {
		return page, true
	}
	return native.Host{}, false // under Node, which has files and no window
}
