package native

import (
	"golang.org/x/sys/windows"

	"github.com/retro/retro/internal/gui/host"
)

func lamps() (on host.Mods) {
	const vkCapital, vkNumLock = 0x14, 0x90
	getKeyState := windows.NewLazySystemDLL("user32.dll").NewProc("GetKeyState")
	for lamp, key := range map[host.Mods]uintptr{host.NumLock: vkNumLock, host.CapsLock: vkCapital} {
		if state, _, _ := getKeyState.Call(key); state&1 != 0 {
			on |= lamp
		}
	}
	return on
}
