package command

import (
	"errors"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/sys/windows"

	"github.com/retro/retro/internal/files/textfile"
)

// showIfUnseen puts a failure in a dialog when nobody would read standard error: a shipped
// game has none, and the console of a program that was double-clicked closes with it.
func showIfUnseen(program string, err error) {
	if _, silent := errors.AsType[Status](err); err == nil || silent {
		return
	}
	if kind, _ := windows.GetFileType(windows.Stderr); kind != windows.FILE_TYPE_UNKNOWN && !mousetrap.StartedByExplorer() {
		return
	}
	text, _ := windows.UTF16PtrFromString(textfile.Escape(err.Error())) // which leaves no NUL
	title, _ := windows.UTF16PtrFromString(program)
	_, _ = windows.MessageBox(0, text, title, windows.MB_ICONERROR)
}
