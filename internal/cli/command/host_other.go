//go:build !js

package command

import (
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/host/native"
)

func openHost() (h host.Host, inPage bool) { return native.Host{}, false }
