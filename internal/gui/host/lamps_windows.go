//go:build cgo

package host

import "golang.org/x/sys/windows"

func lamps() (on Mods) {
	const vkCapital, vkNumLock = 0x14, 0x90
	getKeyState := windows.NewLazySystemDLL("user32.dll").NewProc("GetKeyState")
	for lamp, key := range map[Mods]uintptr{NumLock: vkNumLock, CapsLock: vkCapital} {
		if state, _, _ := getKeyState.Call(key); state&1 != 0 {
			on |= lamp
		}
	}
	return on
}
