//go:build !js

package browsers

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/testkit/xvfb"
)

// With no DNS it calls no other site. Port 0 has it choose one, and write that in the profile.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("dom.storageManager.prompt.testing", true);
user_pref("dom.storageManager.prompt.testing.allow", true);
`

// StartFirefox starts a browser, which is stopped when the test ends. It gets an X server, since it has no WebGL without one.
func StartFirefox(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	if err != nil {
		t.Skip("firefox is missing: make test installs it")
	}
	tab, profile := &Tab{T: t, downloads: t.TempDir()}, t.TempDir()
	tab.check(os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, tab.downloads), 0o600))
	app := xvfb.Start(t, 1400, 800).Launch(exec.Command(path, "--marionette", "--no-remote", "--profile", profile))
	var port []byte
	xvfb.Await(t, "Firefox to listen", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	tab.check(err)
	m := &marionette{conn: conn, reader: bufio.NewReader(conn)}
	t.Cleanup(func() {
		if m.call("Marionette:Quit", nil, nil) == nil { // or its children would still be writing to the profile
			app.Wait()
		}
		_ = conn.Close()
	})
	_, err = m.read() // its greeting
	tab.check(err)
	tab.check(m.call("WebDriver:NewSession", nil, nil))
	w := &firefoxWindow{marionette: m}
	tab.check(m.value("WebDriver:GetWindowHandle", nil, &w.handle))
	tab.check(w.fit())
	tab.driver = w
	return tab
}

// marionette is Firefox's own protocol: WebDriver's commands, each as a length, a colon and some JSON.
type marionette struct {
	conn    net.Conn
	reader  *bufio.Reader
	current string // the window that commands go to
}

type object = map[string]any

func (m *marionette) read() ([]byte, error) {
	_ = m.conn.SetDeadline(time.Now().Add(patience)) // the read reports a closed connection
	var length int
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return nil, err
	}
	text := make([]byte, length)
	_, err := io.ReadFull(m.reader, text)
	return text, err
}

func (m *marionette) call(command string, parameters object, result any) error {
	if parameters == nil {
		parameters = object{}
	}
	text, _ := json.Marshal([]any{0, 1, command, parameters}) // all are plain data
	_ = m.conn.SetDeadline(time.Now().Add(patience))
	_, sent := fmt.Fprintf(m.conn, "%d:%s", len(text), text)
	text, err := m.read()
	var failure struct{ Error, Message string }
	if err := errors.Join(sent, err, json.Unmarshal(text, &[]any{nil, nil, &failure, result})); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	if failure.Error != "" {
		return fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
	}
	return nil
}

// value is call for a command that wraps its result.
func (m *marionette) value(command string, parameters object, value any) error {
	return m.call(command, parameters, &struct{ Value any }{value})
}

// A firefoxWindow is a driver.
type firefoxWindow struct {
	*marionette
	handle string
}

func (w *firefoxWindow) front() error {
	if w.current == w.handle {
		return nil
	}
	w.current = w.handle
	return w.call("WebDriver:SwitchToWindow", object{"handle": w.handle}, nil)
}

func (w *firefoxWindow) do(command string, parameters object, value any) error {
	return errors.Join(w.front(), w.value(command, parameters, value))
}

// fit sizes the window by its inside.
func (w *firefoxWindow) fit() error {
	var frame [2]int
	err := w.do("WebDriver:ExecuteScript", object{"script": "return [outerWidth - innerWidth, outerHeight - innerHeight]"}, &frame)
	return errors.Join(err, w.do("WebDriver:SetWindowRect", object{"width": 640 + frame[0], "height": 525 + frame[1]}, nil))
}

func (w *firefoxWindow) navigate(url string) error {
	return w.do("WebDriver:Navigate", object{"url": url}, nil)
}

func (w *firefoxWindow) evaluate(script string) (json.RawMessage, error) {
	var text string
	err := w.do("WebDriver:ExecuteScript", object{"script": "return " + script + ".then(JSON.stringify)"}, &text)
	return json.RawMessage(text), err
}

func (w *firefoxWindow) act(device string, steps ...object) error {
	return w.do("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": steps}}}, nil)
}

var directions = map[bool]string{true: "Down", false: "Up"}

func (w *firefoxWindow) key(k key, down bool) error {
	return w.act("key", object{"type": "key" + directions[down], "value": k.webDriver})
}

func (w *firefoxWindow) mouse(x, y float64, down bool) error {
	return w.act("pointer", object{"type": "pointerMove", "x": int(x), "y": int(y)}, object{"type": "pointer" + directions[down], "button": 0})
}

func (w *firefoxWindow) choose(selector string, paths []string) error {
	var element map[string]string
	err := w.do("WebDriver:FindElement", object{"using": "css selector", "value": selector}, &element)
	for _, id := range element {
		err = w.do("WebDriver:ElementSendKeys", object{"id": id, "text": strings.Join(paths, "\n")}, nil)
	}
	return err
}

func (w *firefoxWindow) screenshot() (picture []byte, err error) {
	err = w.do("WebDriver:TakeScreenshot", object{"full": false}, &picture)
	return picture, err
}

func (w *firefoxWindow) another() (driver, error) {
	var made struct{ Handle string }
	err := errors.Join(w.front(), w.call("WebDriver:NewWindow", object{"type": "tab"}, &made))
	return &firefoxWindow{w.marionette, made.Handle}, err
}

func (w *firefoxWindow) close() error {
	if err := w.front(); err != nil {
		return err
	}
	return w.call("WebDriver:CloseWindow", nil, nil)
}
