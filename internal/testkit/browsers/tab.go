//go:build !js

// Package browsers drives Chromium or Firefox as a person would, on pages that a test serves itself.
package browsers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is for a machine that is running other tests too.
const patience = 90 * time.Second

// Serve serves a site from a sub-path on this computer, with no header of its own, and returns its address.
// Each address has its own storage in a browser.
func Serve(t testing.TB, site fs.FS) string {
	server := httptest.NewServer(http.StripPrefix("/some/folder/", http.FileServerFS(site)))
	t.Cleanup(server.Close)
	return server.URL + "/some/folder/"
}

// A driver is what differs from one browser to another.
type driver interface {
	navigate(url string) error
	evaluate(script string) (json.RawMessage, error)
	key(k key, down bool) error
	mouse(x, y float64, down bool) error
	choose(selector string, paths []string) error
	screenshot() ([]byte, error)
	another() (driver, error)
	close() error
}

// A Tab is a page of 640 by 525 in a browser with a new profile. If the page asks before it is left, the answer is yes.
type Tab struct {
	T         testing.TB
	driver    driver
	downloads string
}

func (t *Tab) check(err error) {
	t.T.Helper()
	if err != nil {
		t.T.Fatal(err)
	}
}

// Another opens a second tab beside this one, until the test ends.
func (t *Tab) Another() *Tab {
	t.T.Helper()
	d, err := t.driver.another()
	t.check(err)
	t.T.Cleanup(func() { _ = d.close() }) // the browser may have gone first
	return &Tab{T: t.T, driver: d, downloads: t.downloads}
}

// Eval returns the value of a JavaScript expression, or what it promises.
func Eval[T any](t *Tab, format string, args ...any) (value T) {
	t.T.Helper()
	text, err := t.driver.evaluate("(async () => (await (" + fmt.Sprintf(format, args...) + ")) ?? null)()")
	t.check(err)
	t.check(json.Unmarshal(text, &value))
	return value
}

// Run runs some statements of JavaScript.
func (t *Tab) Run(format string, args ...any) {
	t.T.Helper()
	Eval[*bool](t, "(async () => { %s })()", fmt.Sprintf(format, args...))
}

// Navigate goes to any page.
func (t *Tab) Navigate(url string) {
	t.T.Helper()
	t.check(t.driver.navigate(url))
}

// Open goes to a page of retro's, and waits until it has loaded its program or given up.
func (t *Tab) Open(url string) {
	t.T.Helper()
	t.Navigate(url)
	t.WaitFor(`(document.body.dataset.state ?? "loading") !== "loading"`)
}

// Until waits for something to come true.
func (t *Tab) Until(what string, met func() bool) {
	t.T.Helper()
	for start := time.Now(); !met(); time.Sleep(40 * time.Millisecond) {
		if time.Since(start) > patience {
			t.T.Fatalf("gave up waiting for %s; the page says %q", what, Eval[string](t, `[location.search, document.title, document.body.innerText].join("\n")`))
		}
	}
}

// WaitFor waits for some JavaScript to be true.
func (t *Tab) WaitFor(format string, args ...any) {
	t.T.Helper()
	condition := fmt.Sprintf(format, args...)
	t.Until(condition, func() bool { return Eval[bool](t, "Boolean(%s)", condition) })
}

// WaitForText waits for the page or its title to show some text.
func (t *Tab) WaitForText(text string) {
	t.T.Helper()
	t.WaitFor(`(document.title + "\n" + document.body.innerText).includes(%q)`, text)
}

// A key is one of the keyboard's, in each protocol's terms.
type key struct {
	code, name string // as a KeyboardEvent has them
	text       string // that it types
	virtual    int64  // Windows's code
	webDriver  string
}

var namedKeys = map[string]key{
	"Tab": {virtual: 9, webDriver: "\uE004"}, "Enter": {virtual: 13, text: "\r", webDriver: "\uE006"}, "Escape": {virtual: 27, webDriver: "\uE00C"},
	"Space": {virtual: 32, name: " ", text: " ", webDriver: " "}, "ShiftLeft": {virtual: 16, name: "Shift", webDriver: "\uE008"},
	"ArrowLeft": {virtual: 37, webDriver: "\uE012"}, "ArrowUp": {virtual: 38, webDriver: "\uE013"},
	"ArrowRight": {virtual: 39, webDriver: "\uE014"}, "ArrowDown": {virtual: 40, webDriver: "\uE015"},
}

// keyNamed takes one of namedKeys, a small letter or a digit.
func keyNamed(name string) key {
	k, ok := namedKeys[name]
	if ok {
		k.code = name
		if k.name == "" {
			k.name = name
		}
		return k
	}
	upper := strings.ToUpper(name)
	k = key{code: "Key" + upper, name: name, text: name, virtual: int64(upper[0]), webDriver: name}
	if upper == name {
		k.code = "Digit" + name
	}
	return k
}

// Key presses or releases a small letter, a digit, or a key such as "Enter" or "ArrowUp".
func (t *Tab) Key(name string, down bool) {
	t.T.Helper()
	t.check(t.driver.key(keyNamed(name), down))
}

// Tap presses and releases each key in turn.
func (t *Tab) Tap(names ...string) {
	t.T.Helper()
	for _, name := range names {
		t.Key(name, true)
		t.Key(name, false)
	}
}

// Type taps each of some small letters and digits.
func (t *Tab) Type(text string) {
	t.T.Helper()
	t.Tap(strings.Split(text, "")...)
}

// middle waits until what a CSS selector finds can be seen, with nothing over it, and returns where.
func (t *Tab) middle(selector string) (at []float64) {
	t.T.Helper()
	t.Until(selector+" to be in view", func() bool {
		at = Eval[[]float64](t, `((item) => {
			item?.scrollIntoView({ block: "nearest" });
			const r = item?.getBoundingClientRect();
			const at = r?.width && [r.x + r.width / 2, r.y + r.height / 2];
			return at && item.contains(document.elementFromPoint(...at)) ? at : null;
		})(document.querySelector(%q))`, selector)
		return at != nil
	})
	return at
}

// Hold presses the left button on what a CSS selector finds. The result lets go.
func (t *Tab) Hold(selector string) (letGo func()) {
	t.T.Helper()
	at := t.middle(selector)
	t.check(t.driver.mouse(at[0], at[1], true))
	return func() { t.check(t.driver.mouse(at[0], at[1], false)) }
}

// Click clicks what a CSS selector finds.
func (t *Tab) Click(selector string) {
	t.T.Helper()
	t.Hold(selector)()
}

// Choose gives files, or a folder, to an input that takes them.
func (t *Tab) Choose(selector string, paths ...string) {
	t.T.Helper()
	t.check(t.driver.choose(selector, paths))
}

// Picture returns what the tab shows.
func (t *Tab) Picture() image.Image {
	t.T.Helper()
	data, err := t.driver.screenshot()
	t.check(err)
	picture, err := png.Decode(bytes.NewReader(data))
	t.check(err)
	return picture
}

// Download waits for one, and moves it to a folder of its own, so that the name is free again.
func (t *Tab) Download(name string) (path string) {
	t.T.Helper()
	from := filepath.Join(t.downloads, name)
	t.Until("the download of "+name, func() bool {
		info, err := os.Stat(from)
		return err == nil && info.Size() > 0
	})
	path = filepath.Join(t.T.TempDir(), name)
	t.check(os.Rename(from, path))
	return path
}
