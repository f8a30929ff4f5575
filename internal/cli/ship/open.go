package ship

import (
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser shows a page in the user's browser, if there is a desktop to have one.
func OpenBrowser(url string) {
	cmd := exec.Command("xdg-open", url)
	switch {
	case runtime.GOOS == "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case runtime.GOOS == "darwin":
		cmd = exec.Command("open", url)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return // xdg-open would take the terminal for a browser of text
	}
	go func() { _ = cmd.Run() }() // the caller prints the address too
}
