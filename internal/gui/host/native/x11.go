//go:build cgo && linux && !wayland

package native

/*
#cgo LDFLAGS: -lX11
void watchDisplay(void *display, unsigned long window);
void expectDestroy(void);
int lockIsOn(const char *name);
#include <stdlib.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/gui/host"
)

// watch takes over from Xlib, whose answer to any failure is to end the process.
func (w *window) watch() {
	C.watchDisplay(unsafe.Pointer(glfw.GetX11Display()), C.ulong(w.glfw.GetX11Window()))
}

func expectDestroy() { C.expectDestroy() }

// displayFailed must not return to Xlib. The panic unwinds through it as a longjmp would.
//
//export displayFailed
func displayFailed(code C.int) {
	switch {
	case code < 0:
		panic(loss{errors.New("the display has gone")})
	case code == 0:
		panic(loss{errors.New("the window was destroyed")})
	}
	panic(loss{fmt.Errorf("the display gave X error %d", code)})
}

func lamps() (on host.Mods) {
	for lamp, name := range map[host.Mods]string{host.NumLock: "Num Lock", host.CapsLock: "Caps Lock"} {
		text := C.CString(name)
		if C.lockIsOn(text) != 0 {
			on |= lamp
		}
		C.free(unsafe.Pointer(text))
	}
	return on
}
