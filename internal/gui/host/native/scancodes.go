//go:build cgo

package native

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/pc/keys"
)

// scancodes gives the PC key at the place of each of GLFW's.
var scancodes = func() map[glfw.Key]keys.Key {
	names := map[glfw.Key]string{
		glfw.KeyEscape: "esc", glfw.KeyEnter: "enter", glfw.KeyTab: "tab", glfw.KeySpace: "space",
		glfw.KeyBackspace: "backspace", glfw.KeyInsert: "insert", glfw.KeyDelete: "delete",
		glfw.KeyUp: "up", glfw.KeyDown: "down", glfw.KeyLeft: "left", glfw.KeyRight: "right",
		glfw.KeyHome: "home", glfw.KeyEnd: "end", glfw.KeyPageUp: "pageup", glfw.KeyPageDown: "pagedown",
		glfw.KeyCapsLock: "capslock", glfw.KeyScrollLock: "scrolllock", glfw.KeyNumLock: "numlock",
		glfw.KeyLeftShift: "shift", glfw.KeyLeftControl: "ctrl", glfw.KeyLeftAlt: "alt",
		glfw.KeyRightShift: "rightshift", glfw.KeyRightControl: "rightctrl", glfw.KeyRightAlt: "rightalt",
		glfw.KeyKPDecimal: "kpperiod", glfw.KeyKPDivide: "kpdivide", glfw.KeyKPMultiply: "kpmultiply",
		glfw.KeyKPSubtract: "kpminus", glfw.KeyKPAdd: "kpplus", glfw.KeyKPEnter: "kpenter",
		glfw.KeyWorld1: "intlbackslash", glfw.KeyWorld2: "intlbackslash", // Windows gives the second
	}
	for k := glfw.KeyApostrophe; k <= glfw.KeyGraveAccent; k++ {
		names[k] = string(rune(k)) // GLFW numbers these by their ASCII codes
	}
	for i := range glfw.Key(12) {
		names[glfw.KeyF1+i] = fmt.Sprint("f", int(i+1))
	}
	for i := range glfw.Key(10) {
		names[glfw.KeyKP0+i] = fmt.Sprint("kp", int(i))
	}
	table := map[glfw.Key]keys.Key{glfw.KeyPause: keys.Pause, glfw.KeyMenu: keys.Menu}
	for k, name := range names {
		if key, ok := keys.Named(name); ok {
			table[k] = key
		}
	}
	return table
}()
